"""The output model: plain dicts that `json.dumps` accepts. Keys that do not apply are absent."""

import hashlib
import json
from typing import Literal, NotRequired, Required

from typing_extensions import TypedDict  # pydantic needs this one before Python 3.12

SCHEMA_VERSION = 1  # of the JSON; a new optional key does not raise it

BlockType = Literal[
    "heading", "paragraph", "list_item", "table", "figure", "header", "footer",
    "caption", "footnote", "code", "formula", "note",
]  # fmt: skip
Source = Literal["text-layer", "structure", "ocr", "vlm"]
SpanStyle = Literal[
    "bold", "italic", "underline", "strike", "insert", "highlight", "sup", "sub", "code", "link",
    "math",
]  # fmt: skip
FieldKind = Literal["text", "checkbox", "radio", "choice", "signature"]
WarningCode = Literal[
    "ocr_off", "picture_skipped", "ocr_doubt", "text_unread",
    "unmapped_characters", "wrong_characters", "reread_by_ocr", "hidden_text", "hidden_text_kept",
    "table_doubt", "table_unread", "chart_doubt", "chart_unread",
    "formula_doubt", "formula_unread", "field_doubt",
    "damaged", "unsupported", "part_unread", "part_unsupported", "parts_skipped",
    "tracked_changes", "uncomputed", "encoding", "delimiter", "irregular_rows", "simplified",
    "no_text", "pages_ignored", "vision_model", "output", "other",
]  # fmt: skip
Value = str | int | float | bool | None


class Span(TypedDict):
    start: int
    end: int
    style: SpanStyle
    url: NotRequired[str]
    footnote: NotRequired[str]  # on a `sup` span: the `id` of the footnote that it calls
    latex: NotRequired[str]  # on a `math` span over plain characters: the formula


class Place(TypedDict):
    page: int
    bbox: list[float]


class Picture(TypedDict):
    media_type: str
    data: NotRequired[str]  # base64
    path: NotRequired[str]  # in place of `data`, once the picture is saved


class Cell(TypedDict):
    """What a table's cell holds beyond the plain text in `rows`."""

    row: int
    column: int
    spans: NotRequired[list[Span]]
    blocks: NotRequired[list["Block"]]  # its whole content, where that includes a table
    estimated: NotRequired[bool]  # of a chart's value: it was measured from the drawing


class Block(TypedDict, total=False):
    type: Required[BlockType]
    source: Required[Source]
    text: str  # of a figure: its labels or its alt text; of a table: absent
    spans: list[Span]
    latex: str  # of a formula whose `text` is plain characters
    page: int
    bbox: list[float]  # left, top, right, bottom on the page as a viewer shows it
    continued: list[Place]  # the later parts of a block that runs over a column or page break
    level: int
    marker: str  # of a list item or a footnote, as printed; not part of `text`
    id: str  # of a footnote; unique in the document
    rows: list[list[str]]
    header_rows: int
    merges: list[list[int]]  # row, column, rowspan, colspan
    cells: list[Cell]
    doubts: list[str]  # of a table, a chart or a formula: the checks that it failed
    indents: list[int]  # of a table on a page: each row's level, from 0
    row_boxes: list[Place]  # of a table on a page: where each row is
    values: list[list[Value]]  # numbers as numbers, where `rows` is as shown
    title: str  # of a table or chart; of a note: what kind it is, such as "Speaker notes"
    unit: str  # of a table or chart, as printed: "in millions, except per share data"
    estimated: bool  # of a chart: some of its values were measured from the drawing
    hidden: bool  # on the heading of a hidden sheet
    sheet: str
    range: str
    confidence: float
    quote: int  # in a message or a book: how many quotations it lies within
    handwritten: bool  # OCR read it as handwriting
    part: str  # the `path` of the file within the file that it is from; `page` is then that file's
    words: list["PlacedWord"]  # on request, of text in an Office file's picture: in its pixels
    image: Picture  # only when `extract` was asked for images


class Line(TypedDict):
    """Text on one baseline with no wide gap in it: a line of a paragraph, a label, a value."""

    text: str
    bbox: list[float]
    confidence: NotRequired[float]


class PlacedWord(Line):
    # Of a word that OCR read, or that is turned: [x, y] of its top left, top right, bottom right
    # and bottom left, as it reads.
    corners: NotRequired[list[list[float]]]


class Attachment(TypedDict):
    name: str
    media_type: str
    data: str  # base64


class HiddenText(TypedDict):
    """Where text that cannot be seen was left out. It never holds the text itself."""

    reason: Literal["covered", "invisible", "clipped", "layer"]
    bbox: list[float]


class FormField(TypedDict):
    """A blank, a box to tick or a list to choose from, with what was entered."""

    label: str  # as printed; "" where it has none
    value: str | bool | list[str]  # text; whether it is ticked; all that are chosen, as shown
    kind: FieldKind
    page: int
    bbox: list[float]  # of the blank or the box
    question: NotRequired[str]  # of a box: what it is one answer to
    name: NotRequired[str]  # the PDF's own, in an interactive form
    doubts: NotRequired[list[str]]  # why its label or its value may be wrong


class PageInfo(TypedDict):
    number: int
    width: float
    height: float
    source: Source
    confidence: NotRequired[float]
    hidden: NotRequired[bool]  # of a slide
    label: NotRequired[str]  # its number as printed
    lines: NotRequired[list[Line]]  # of a PDF or an image
    words: NotRequired[list[PlacedWord]]  # only when `extract` was asked for words
    hidden_text: NotRequired[list[HiddenText]]  # of a PDF


class Sheet(TypedDict):
    name: str
    hidden: bool
    formulas: dict[str, str]
    merged: list[str]
    charts: int
    images: int
    hidden_rows: NotRequired[list[str]]  # "3:5"
    hidden_columns: NotRequired[list[str]]  # "C:C"


class Part(TypedDict):
    """A file within the file: an attachment, a message in a mailbox, a member of an archive."""

    path: str  # its name after those of the parts that hold it, joined by "/"; unique
    format: str
    metadata: dict[str, str]
    pages: list[PageInfo]
    sheets: list[Sheet]
    attachments: NotRequired[list[Attachment]]
    form: NotRequired[list[FormField]]


class WarningDetail(TypedDict):
    """A warning as data. Its sentence in `warnings` is made from `part`, `place` and `message`."""

    code: WarningCode
    place: str  # in words: "page 3", "slide 2", "sheet Q1", "line 7", "file"
    message: str
    part: NotRequired[str]  # the `path` of the file within the file; `page` is then that file's
    page: NotRequired[int]
    sheet: NotRequired[str]
    boxes: NotRequired[list[list[float]]]  # on that page, each like a block's `bbox`


class Document(TypedDict):
    schema_version: int
    source: str
    format: str
    metadata: dict[str, str]
    pages: list[PageInfo]
    blocks: list[Block]
    sheets: list[Sheet]
    warnings: list[str]  # only `docparse.diagnostics` writes this key and the next
    warning_details: NotRequired[list[WarningDetail]]  # one for each warning, in the same order
    page_count: NotRequired[int]  # only if pages were chosen: the file's pages, slides or sheets
    attachments: NotRequired[list[Attachment]]  # XML files in a PDF, such as an e-invoice
    form: NotRequired[list[FormField]]  # of a PDF or an image, in reading order
    parts: NotRequired[list[Part]]  # those that were read, at every depth, in reading order
    markdown: NotRequired[str]  # of a Markdown file that is safe to pass on: its source
    blocks_digest: NotRequired[str]  # beside `markdown`: of the blocks as they were read from it


def new_document(file_format: str) -> Document:
    """Returns an empty document."""
    return Document(
        schema_version=SCHEMA_VERSION,
        source="",
        format=file_format,
        metadata={},
        pages=[],
        blocks=[],
        sheets=[],
        warnings=[],
    )


def keep_source(document: Document, markdown: str) -> None:
    """Keeps a Markdown file's source, with a digest that shows if its blocks are edited later."""
    document["markdown"], document["blocks_digest"] = markdown, _digest(document["blocks"])


def unedited_source(document: Document) -> str | None:
    """Returns a Markdown file's source, unless its blocks were changed after it was read."""
    digest = document.get("blocks_digest")
    return None if digest and digest != _digest(document["blocks"]) else document.get("markdown")


def _digest(blocks: list[Block]) -> str:
    added = dict.fromkeys(["image", "values", "title", "unit"])  # after reading, and no edit
    content = [{**block, **added} for block in blocks]
    return hashlib.sha256(json.dumps(content, sort_keys=True, default=str).encode()).hexdigest()
