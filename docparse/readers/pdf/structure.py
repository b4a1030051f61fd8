"""What a PDF says about itself: properties, bookmarks and tags."""

import re
from collections import defaultdict
from typing import Any

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw
from numpy.typing import NDArray

from docparse.page import Bookmark, Box
from docparse.readers.pdf import bulk, calls
from docparse.readers.pdf.frame import Frame
from docparse.readers.pdf.objects import Objects
from docparse.readers.pdf.tags import Tag, Tree

__all__ = ["Tag", "read_bookmarks", "read_metadata", "read_structure"]

_PROPERTIES = {
    "Title": "title", "Author": "author", "Subject": "subject", "Keywords": "keywords",
    "Creator": "creator", "Producer": "producer", "CreationDate": "created", "ModDate": "modified",
}  # fmt: skip
_DATE = re.compile(r"(?:D:)?(\d{4})(\d\d)(\d\d)(?:(\d\d)(\d\d)(\d\d)(?:(Z)|([+-]\d\d)'?(\d\d))?)?")
# What programs write when the author gave no description: a file's name, a shape's, or a guess.
_NO_DESCRIPTION = re.compile(
    r"(?is).*\.(?:png|jpe?g|gif|bmp|tiff?|[ew]mf|svg|eps|pdf)|\S*[_\\/:]\S*|\W*\w*\W*\d*"
    r"|.*(?:automatically generated|AI-generated content).*"
    r"|.*\n\n.*(?:autom[aá]t|\b(?-i:KI|IA)\b).*"
)


def read_metadata(pdf: pdfium.PdfDocument) -> dict[str, str]:
    metadata = {}
    for key, name in _PROPERTIES.items():
        if value := calls.read_string(raw.FPDF_GetMetaText, pdf.raw, key.encode()).strip():
            metadata[name] = _iso_date(value) if key.endswith("Date") else value
    return metadata


def _iso_date(value: str) -> str:
    if not (date := _DATE.match(value)):
        return value
    zone = date[7] or (f"{date[8]}:{date[9]}" if date[8] else "")
    time = f"T{date[4]}:{date[5]}:{date[6]}{zone}" if date[4] else ""
    return f"{date[1]}-{date[2]}-{date[3]}{time}"


def read_bookmarks(pdf: pdfium.PdfDocument) -> list[Bookmark]:
    bookmarks = []
    for item in pdf.get_toc():
        index = target.get_index() if (target := item.get_dest()) else None
        title = calls.read_string(raw.FPDFBookmark_GetTitle, item.raw)
        bookmarks.append(Bookmark(title, item.level + 1, None if index is None else index + 1))
    return bookmarks


def read_structure(
    page: pdfium.PdfPage, objects: Objects, text_objects: NDArray[Any], frame: Frame
) -> tuple[list[Tag], list[tuple[Box, str]]]:
    """A tag for each text object, and the figures' alternative texts; none without a structure."""
    tree = Tree(page)
    if not (tags := tree.tags):
        return [], []
    artifact, unlisted = Tag("Artifact", len(tags)), Tag("", len(tags))
    ids = bulk.results(calls.object_content_id, text_objects).tolist()
    found = [artifact if content_id < 0 else tags.get(content_id, unlisted) for content_id in ids]
    return found, _descriptions(tree, objects, frame)


def _descriptions(tree: Tree, objects: Objects, frame: Frame) -> list[tuple[Box, str]]:
    """Each alternative text that says something, with the box of what its figure draws."""
    figures = [(text, ids) for text, ids in tree.figures if not _NO_DESCRIPTION.fullmatch(text)]
    rows: dict[int, list[int]] = defaultdict(list)
    for row in np.flatnonzero(objects.kinds != raw.FPDF_PAGEOBJ_TEXT).tolist() if figures else ():
        # Only the page's own content is numbered, so what a form draws goes by the form.
        forms = objects.forms[int(objects.form[row])].handles
        outermost = forms[0] if forms else int(objects.handles[row])
        rows[calls.object_content_id(outermost)].append(row)
    descriptions = []
    for text, ids in figures:
        if drawn := [row for content_id in ids for row in rows[content_id]]:
            boxes = frame.boxes(objects.corners(np.array(drawn)))
            box = Box(*boxes[:, :2].min(0).tolist(), *boxes[:, 2:].max(0).tolist())
            descriptions.append((box, " ".join(text.split())))
    return descriptions
