"""The output model: plain dicts that `json.dumps` accepts. Keys that do not apply are absent."""

from typing import Literal, NotRequired, Required, TypedDict

SCHEMA_VERSION = 1

BlockType = Literal[
    "heading", "paragraph", "list_item", "table", "figure", "header", "footer",
    "caption", "footnote", "code", "formula", "note",
]  # fmt: skip
Source = Literal["text-layer", "structure", "ocr", "vlm"]
SpanStyle = Literal[
    "bold", "italic", "underline", "strike", "highlight", "sup", "sub", "code", "link"
]


class Span(TypedDict):
    start: int
    end: int
    style: SpanStyle
    url: NotRequired[str]
    footnote: NotRequired[str]  # on a `sup` span: the `id` of the footnote that it calls


class Place(TypedDict):
    page: int
    bbox: list[float]


class Picture(TypedDict):
    media_type: str
    data: str  # base64


class Block(TypedDict, total=False):
    type: Required[BlockType]
    source: Required[Source]
    text: str  # of a figure: its labels or its alt text; of a table: absent
    spans: list[Span]
    page: int
    bbox: list[float]  # left, top, right, bottom on the page as a viewer shows it
    continued: list[Place]  # the later parts of a block that runs over a column or page break
    level: int
    marker: str  # of a list item or a footnote, as printed; not part of `text`
    id: str  # of a footnote; unique in the document
    rows: list[list[str]]
    header_rows: int
    merges: list[list[int]]  # row, column, rowspan, colspan
    sheet: str
    range: str
    confidence: float
    image: Picture  # only when `extract` was asked for images


class PageInfo(TypedDict):
    number: int
    width: float
    height: float
    source: Source
    confidence: NotRequired[float]


class Sheet(TypedDict):
    name: str
    hidden: bool
    formulas: dict[str, str]
    merged: list[str]
    charts: int
    images: int


class Document(TypedDict):
    schema_version: int
    source: str
    format: str
    metadata: dict[str, str]
    pages: list[PageInfo]
    blocks: list[Block]
    sheets: list[Sheet]
    warnings: list[str]


def new_document(file_format: str) -> Document:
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
