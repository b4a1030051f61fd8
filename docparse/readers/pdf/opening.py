"""Opens a PDF and its pages with PDFium, and closes them again under the lock."""

from collections.abc import Iterator
from contextlib import contextmanager

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from docparse.errors import DamagedFileError, LimitError, PasswordError
from docparse.readers.pdf.calls import LOCK
from docparse.readers.pdf.overlays import apply_redactions
from docparse.support import limits


@contextmanager
def open_pdf(data: bytes, password: str | None) -> Iterator[pdfium.PdfDocument]:
    """Opens a PDF with its forms, or raises an error that says why it cannot be opened."""
    with LOCK:
        pdf = _load(data, password)
    try:
        with LOCK:
            if pdf.get_formtype() != raw.FORMTYPE_NONE:
                pdf.init_forms()
        yield pdf
    finally:
        with LOCK:
            pdf.close()


@contextmanager
def open_page(pdf: pdfium.PdfDocument, number: int) -> Iterator[pdfium.PdfPage]:
    """Opens a page, counted from 1, with its redaction marks painted black."""
    with LOCK:
        page = pdf[number - 1]
    try:
        with LOCK:
            apply_redactions(page, number - 1)
        yield page
    finally:
        with LOCK:
            page.close()


def page_count(pdf: pdfium.PdfDocument) -> int:
    with LOCK:
        return len(pdf)


def check_page_limit(numbers: list[int]) -> None:
    """Raises a `LimitError` if too many pages are chosen."""
    if len(numbers) > limits.MAX_PAGES:
        raise LimitError(f"The PDF has more than {limits.MAX_PAGES:,} pages; choose a page range.")


def _load(data: bytes, password: str | None) -> pdfium.PdfDocument:
    try:
        return pdfium.PdfDocument(data, password=password)
    except pdfium.PdfiumError as error:
        if error.err_code == raw.FPDF_ERR_SECURITY:
            raise PasswordError(
                "The PDF is locked by a certificate or DRM; save an unlocked copy."
            ) from error
        if error.err_code != raw.FPDF_ERR_PASSWORD:
            raise DamagedFileError(
                "The PDF is damaged or cut short; download or export it again."
            ) from error
        if not password:
            raise PasswordError("The PDF is encrypted; give its password.") from error
    try:
        return pdfium.PdfDocument(data)  # it may be locked only against editing
    except pdfium.PdfiumError as error:
        raise PasswordError("The password does not open this PDF; check it.") from error
