"""The files in a PDF: a portfolio's, attached ones, and those pinned to its pages."""

import base64
import io
import re
import zlib
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from docparse.diagnostics import warn
from docparse.document import Attachment, Document
from docparse.readers.containers.held import HeldFile, hold
from docparse.readers.pdf import calls
from docparse.support import limits

if TYPE_CHECKING:
    import pikepdf

_EMBEDDED_FILE = re.compile(rb"/EmbeddedFile\b")  # a stream's type, so never compressed itself
_NOT_CONTENT = (".joboptions", ".css")  # a printer's settings, and styles for the PDF's tags
_COPIES = ("/Source", "/Alternative")  # what the PDF was made from, or another form of it
_STEP = 1024**2  # bytes that are unpacked at a time, to count them


def add_attachments(
    document: Document, pdf: pdfium.PdfDocument, data: bytes, password: str | None
) -> None:
    """Keeps XML as it is, since an e-invoice states its fields there, and holds the other files."""
    count, kept = pdf.count_attachments(), set()
    for index in range(count):
        try:
            attachment = pdf.get_attachment(index)
            name = calls.read_string(raw.FPDFAttachment_GetName, attachment.raw)
            xml = bytes(attachment.get_data()) if name.lower().endswith(".xml") else b""
        except pdfium.PdfiumError:
            continue
        if 0 < len(xml) <= limits.MAX_KEPT_XML_BYTES:
            kept.add(name)
            document.setdefault("attachments", []).append(
                Attachment(
                    name=name, media_type="application/xml", data=base64.b64encode(xml).decode()
                )
            )
    if max(count, len(_EMBEDDED_FILE.findall(data))) > len(kept):
        _hold_others(document, data, password, kept)


def _hold_others(document: Document, data: bytes, password: str | None, kept: set[str]) -> None:
    import pikepdf

    try:
        pdf = pikepdf.open(io.BytesIO(data), password=password or "")
        files = list(_files(pdf))
    except (pikepdf.PdfError, pikepdf.PasswordError):
        warn(document, "damaged", "The files attached to it are damaged, and were not read.")
        return
    total = 0
    for name, specification, stream in files:
        if name in kept or name.lower().endswith(_NOT_CONTENT):
            continue
        if specification.get("/AFRelationship") in _COPIES:  # it may hold what the pages hide
            warn(
                document,
                "parts_skipped",
                f"{name!r} is attached as a copy of it, and was not read.",
            )
        elif total <= limits.MAX_UNPACKED_BYTES:  # else the file is refused for those so far
            total += (size := _size(stream))
            hold(HeldFile(name, size, partial(_open, pdf, stream)))


def _files(pdf: "pikepdf.Pdf") -> Iterator[tuple[str, Any, Any]]:
    """Each file's name, specification and stream, once."""
    import pikepdf

    def entry(owner: Any, key: str) -> Any:
        return owner.get(key) if isinstance(owner, pikepdf.Dictionary) else None

    tree = entry(entry(pdf.Root, "/Names"), "/EmbeddedFiles")
    listed = list(pikepdf.NameTree(tree).values()) if isinstance(tree, pikepdf.Dictionary) else []
    marks = (entry(page.obj, "/Annots") for page in pdf.pages)
    pinned = [
        entry(one, "/FS") for some in marks if isinstance(some, pikepdf.Array) for one in some
    ]
    seen = set()
    for specification in (*listed, *pinned):
        stream = entry(entry(specification, "/EF"), "/F") or entry(
            entry(specification, "/EF"), "/UF"
        )
        if isinstance(stream, pikepdf.Stream) and stream.objgen not in seen:
            seen.add(stream.objgen)
            name = specification.get("/UF") or specification.get("/F") or ""
            yield str(name), specification, stream


def _size(stream: Any) -> int:
    """Counts a stream's unpacked bytes without keeping them. Its stated size may be false."""
    import pikepdf

    try:
        data = stream.read_raw_bytes()
        filters = stream.get("/Filter")
        names = list(filters) if isinstance(filters, pikepdf.Array) else [filters]
        if any(name != "/FlateDecode" for name in names):
            return len(stream.read_bytes())
        pieces: Iterator[bytes] = iter([data])
        for _ in names:
            pieces = _inflated(pieces)
        size = 0
        while size <= limits.MAX_UNPACKED_BYTES and (piece := next(pieces, None)) is not None:
            size += len(piece)
    except (pikepdf.PdfError, zlib.error):
        return 0
    return size


def _inflated(pieces: Iterator[bytes]) -> Iterator[bytes]:
    inflater = zlib.decompressobj()
    for piece in pieces:
        for start in range(0, len(piece), _STEP):
            yield inflater.decompress(piece[start : start + _STEP], _STEP)
            while inflater.unconsumed_tail and not inflater.eof:
                yield inflater.decompress(inflater.unconsumed_tail, _STEP)
    yield inflater.flush()


def _open(_pdf: "pikepdf.Pdf", stream: Any) -> io.BytesIO:
    """Returns the stream's content. It takes the PDF too, since a stream dies with its PDF."""
    return io.BytesIO(stream.read_bytes())
