"""One module or folder per format; the only place that knows file formats."""

import base64
import warnings
from dataclasses import replace
from importlib import import_module

from docparse.diagnostics import warn
from docparse.document import Document
from docparse.errors import DocparseError, InternalError
from docparse.options import Options
from docparse.readers.detect import detect_format, is_xml
from docparse.readers.unseen import leave_out_hidden
from docparse.support import compiled, limits
from docparse.support.exceptions import explained
from docparse.support.garbage import collecting_rarely

IMAGE_FORMATS = ("png", "jpeg", "tiff", "bmp", "webp", "gif", "heic")
# Each has `read(data, file_format, options)`, and is imported when a file needs it.
_READERS = {
    "image": IMAGE_FORMATS,
    "office.word": ("docx",),
    "office.excel": ("xlsx", "xlsm"),
    "office.powerpoint": ("pptx",),
    "text.delimited": ("csv", "tsv"),
    "stored": ("json",),
    "text.plain": ("txt",),
    "text.markdown": ("md",),
    "text.html": ("html", "mhtml"),
    "containers.mail": ("eml",),
    "containers.outlook": ("msg", "tnef"),
    "containers.mailbox": ("mbox",),
    "containers.epub": ("epub",),
    "containers.zip_archive": ("zip",),
}


def read(data: bytes, name: str, options: Options) -> Document:
    """Reads any supported file. Whatever goes wrong in a reader comes out as a `DocparseError`."""
    callback_errors: list[Exception] = []

    def report(done: int, total: int) -> None:
        try:
            options.report(done, total)
        except Exception as error:
            callback_errors.append(error)
            raise

    try:
        with collecting_rarely():
            return _read(data, name, replace(options, progress=options.progress and report))
    except Exception as error:
        if callback_errors:  # the caller's own, perhaps its way to cancel
            raise callback_errors[0] from None
        if isinstance(error, DocparseError):
            raise
        if not (isinstance(found := explained(error), InternalError) and compiled.is_in_use()):
            raise found from error
        # Compiled code raises where a value's type is not as annotated, and Python would go on.
        document = compiled.call_uncompiled(read, data, name, replace(options, progress=None))
        message = f"compiled code failed ({error!r}), so the source ran; please report this."
        warnings.warn(f"docparse's {message}", RuntimeWarning, stacklevel=2)
        return document


def _read(data: bytes, name: str, options: Options) -> Document:
    file_format = detect_format(data, name)
    if file_format in ("encrypted", "doc", "xls", "ppt"):
        from docparse.readers.office.encryption import decrypt

        data = decrypt(data, options.password, surely_encrypted=file_format == "encrypted")
        file_format = detect_format(data, name)
    if file_format == "txt" and options.delimiter:
        file_format = "csv"
    if file_format == "pdf":
        from docparse.readers import pdf

        return pdf.read(data, options)
    reader = next((key for key in _READERS if file_format in _READERS[key]), "office.converted")
    document: Document = import_module(f"docparse.readers.{reader}").read(
        data, file_format, options
    )
    if reader != "stored" and not options.hidden:
        leave_out_hidden(document)
    if options.chooses_pages and not (document["pages"] or document["sheets"]):
        warn(document, "pages_ignored", "It has no fixed pages, so all of it was read.")
    if reader == "text.plain":
        _keep_xml(document, data, name)
    if reader not in (
        "image",
        "stored",
        "containers.mailbox",
        "containers.zip_archive",
    ) and not any(b.get("text") or "rows" in b for b in document["blocks"]):
        hint = "; the ocr_images option reads text in pictures" if document["blocks"] else ""
        warn(document, "no_text", f"No text was found in it{hint}.")
    return document


def _keep_xml(document: Document, data: bytes, name: str) -> None:
    """Keeps an XML file as a PDF's is kept, since it may be an e-invoice."""
    if is_xml(data, name) and len(data) <= limits.MAX_KEPT_XML_BYTES:
        content = base64.b64encode(data).decode()
        document["attachments"] = [{"name": name, "media_type": "application/xml", "data": content}]
