"""Reads a file for an output that needs more than its blocks: its words, or the file itself."""

import io
from dataclasses import replace
from typing import Any

from docparse.diagnostics import new_warning, set_warnings, warnings_of
from docparse.document import Document
from docparse.errors import OptionError, UnsupportedFormatError
from docparse.extract import FileSource, extract, load
from docparse.parts import split
from docparse.readers import IMAGE_FORMATS
from docparse.readers.detect import detect_format
from docparse.support.exceptions import explaining
from docparse.writers.output import Original, Output


def read_for(output: Output, source: FileSource, **keywords: Any) -> tuple[Document, Output]:
    """Reads a file as `output` needs it.

    Returns the document, and an `Output` ready to render it.
    """
    if output.writer.needs_words:
        keywords |= {"words": output.writer.needs_words, "attachments": False}  # of its own pages
    if not output.writer.needs_original:
        return extract(source, **keywords), output
    name, data = load(source)
    _is_pdf(data, name)  # another format is refused before it is read
    file = io.BytesIO(data)
    file.name = name
    return with_original(extract(file, **keywords), output, data, keywords.get("password"))


def to_searchable_pdf(
    document: Document, source: FileSource, *, password: str | None = None
) -> bytes:
    """The PDF or image `source`, with invisible text wherever OCR read some.

    `document` is what `extract` made of it with `words=True` or `words="ocr"`.
    """
    document = split(document)[""]
    is_read = any(block["source"] == "ocr" for block in document["blocks"])
    _is_pdf(data := load(source)[1], "")
    if is_read and not any("words" in page for page in document["pages"]):
        raise OptionError("The document has no word boxes; read it again with words=True.")
    document, output = with_original(document, Output("pdf"), data, password)
    with explaining():
        return output.render(document)


def _is_pdf(data: bytes, name: str) -> bool:
    """Whether it is a PDF rather than an image. Raises for any other format."""
    if (file_format := detect_format(data, name)) not in ("pdf", *IMAGE_FORMATS):
        raise UnsupportedFormatError(
            "Only a PDF or an image can become a searchable PDF; choose another output format."
        )
    return file_format == "pdf"


def with_original(
    document: Document, output: Output, data: bytes, password: str | None
) -> tuple[Document, Output]:
    """Prepares a searchable PDF: gives `output` the file as a PDF, and keeps only the words it
    lacks."""
    with explaining():
        if not _is_pdf(data, ""):
            from docparse.readers.image.as_pdf import as_pdf

            return document, replace(output, original=Original(as_pdf(data)))
        from docparse.readers.pdf.typed import is_signed, without_typed_words

        if any(page.get("words") for page in document["pages"]):
            document = without_typed_words(document, data, password)
        if any(page.get("words") for page in document["pages"]) and is_signed(data, password):
            voided = "Adding text voids its digital signature; keep the original too."
            set_warnings(document, [*warnings_of(document), new_warning("output", voided)])
    return document, replace(output, original=Original(data, password))
