"""HTML, and web archives: what many systems export under the names .xls and .doc."""

import base64
import contextlib
import email
import email.policy
import re

import lxml.html
from lxml import etree

from docparse.document import Block, BlockType, Document, SpanStyle, new_document
from docparse.errors import LimitError
from docparse.options import Options
from docparse.readers.grid import CellBudget, GridCell, table_blocks
from docparse.readers.numerals import numeral
from docparse.readers.office.xml import Element, integer
from docparse.readers.pictures import picture_blocks
from docparse.readers.rich_text import RichText
from docparse.readers.text.decoding import decode

_STYLES: dict[str, SpanStyle] = {
    "b": "bold", "strong": "bold", "i": "italic", "em": "italic", "u": "underline", "s": "strike",
    "del": "strike", "strike": "strike", "mark": "highlight", "sup": "sup", "sub": "sub",
    "code": "code",
}  # fmt: skip
_KINDS: dict[str, BlockType] = {"pre": "code", "caption": "caption", "figcaption": "caption"}
_KINDS |= {f"h{level}": "heading" for level in range(1, 7)}
_BLOCKS = {
    "p", "div", "blockquote", "section", "article", "main", "header", "footer", "nav", "aside",
    "address", "figure", "center", "form", "dl", "dt", "dd", "hr", "details", "summary", "tr",
    "option", *_KINDS,
}  # fmt: skip
_UNSEEN = {"title", "script", "style", "template", "xml"}
_NUMERALS = {"a": "lowerLetter", "A": "upperLetter", "i": "lowerRoman", "I": "upperRoman"}
_SPACES = re.compile(r"[ \t\n\f]+")


def read(data: bytes, file_format: str, options: Options) -> Document:
    document = new_document(file_format)
    pages = [(data, options.encoding)]
    if file_format == "mhtml":
        parts = email.message_from_bytes(data, policy=email.policy.default).walk()
        pages = [
            (content, options.encoding or part.get_content_charset())
            for part in parts
            if part.get_content_type() == "text/html"
            and isinstance(content := part.get_payload(decode=True), bytes)
        ]
    for content, encoding in pages:
        document["blocks"] += html_blocks(decode(content, encoding, document), options, document)
    return document


def html_blocks(text: str, options: Options, document: Document | None = None) -> list[Block]:
    parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, huge_tree=True)
    # The parser drops what follows these, where a browser would show it.
    text = re.sub(r"(?i)</(?:body|html)\s*>", "", text)
    root = etree.fromstring(f"{text}<p>".encode(), parser)
    if any("depth" in error.message for error in parser.error_log):
        raise LimitError("The file's HTML is nested too deeply; simplify it or export a PDF.")
    if root is None:  # all of it is one unclosed comment or declaration
        return []
    if document and (title := (root.findtext("head/title") or "").strip()):
        document["metadata"].setdefault("title", title)
    return _Flow(options, CellBudget()).read(root)


class _Flow:
    """Gathers the blocks of a page or of one table cell."""

    def __init__(self, options: Options, budget: CellBudget) -> None:
        self._options = options
        self._budget = budget
        self._blocks: list[Block] = []
        self._text = RichText()
        self._after_space = True
        self._kind: BlockType = "paragraph"
        self._heading_level = 1
        self._counts: list[int] = []  # of the open lists
        self._marker: str | None = None  # for the next block

    def read(self, element: Element) -> list[Block]:
        self._children(element, (), "")
        self._flush()
        return self._blocks

    def _children(self, element: Element, styles: tuple[SpanStyle, ...], url: str) -> None:
        self._add(element.text, styles, url)
        for child in element:
            if isinstance(child.tag, str) and child.tag not in _UNSEEN:
                self._element(child, styles, url)
            self._add(child.tail, styles, url)

    def _element(self, element: Element, styles: tuple[SpanStyle, ...], url: str) -> None:
        tag = element.tag
        if tag == "br":
            self._text.add("\n")
            self._after_space = True
        elif tag == "img":
            self._flush()
            self._blocks += _picture(element, self._options)
        elif tag == "table":
            self._flush()
            self._blocks += self._table(element)
        elif tag in ("ul", "ol", "li") or tag in _BLOCKS:
            self._block(element, styles, url)
        else:
            if tag == "input" and element.get("type", "text") == "text":
                self._add(element.get("value"), styles, url)
            styles += (_STYLES[tag],) if tag in _STYLES and _STYLES[tag] not in styles else ()
            self._children(element, styles, element.get("href", "") if tag == "a" else url)

    def _block(self, element: Element, styles: tuple[SpanStyle, ...], url: str) -> None:
        self._flush()
        outer, is_list = self._kind, element.tag in ("ul", "ol")
        self._kind = _KINDS.get(element.tag, outer)
        if _KINDS.get(element.tag) == "heading":
            self._heading_level = int(element.tag[1])
        elif is_list:
            self._counts.append(integer(element.get("start"), 1) - 1)
        elif element.tag == "li":
            self._marker = "•"
            if (parent := element.getparent()).tag == "ol":
                self._counts[-1] = integer(element.get("value"), self._counts[-1] + 1)
                style = _NUMERALS.get(parent.get("type"), "decimal")
                self._marker = f"{numeral(self._counts[-1], style) or self._counts[-1]}."
        self._children(element, styles, url)
        self._flush()
        self._kind = outer
        if element.tag == "li":
            self._marker = None
        if is_list:
            self._counts.pop()

    def _add(self, text: str | None, styles: tuple[SpanStyle, ...], url: str) -> None:
        if text and self._kind != "code":
            text = _SPACES.sub(" ", text).lstrip(" " if self._after_space else "")
        if text:
            self._text.add(text, styles, url)
            self._after_space = text[-1] == " "

    def _flush(self) -> None:
        if block := self._text.block(self._kind):
            if self._kind == "heading":
                block["level"] = self._heading_level
            elif self._marker and self._kind == "paragraph":
                block["type"], block["marker"] = "list_item", self._marker
                block["level"] = max(len(self._counts), 1)
            self._blocks.append(block)
            self._marker = None
        self._text, self._after_space = RichText(), True

    def _table(self, table: Element) -> list[Block]:
        cells: list[GridCell] = []
        taken: set[tuple[int, int]] = set()
        rows = _rows(table)
        for number, row in enumerate(rows):
            column = 0
            for element in row:
                while (number, column) in taken:
                    column += 1
                width = min(max(integer(element.get("colspan"), 1), 1), 1000)  # as browsers do
                height = max(integer(element.get("rowspan"), 1) or len(rows), 1)
                height = min(height, len(rows) - number)
                if height > 1:
                    self._budget.spend(height * width)
                    taken.update(
                        (number + y, column + x) for y in range(height) for x in range(width)
                    )
                content = _Flow(self._options, self._budget).read(element)
                cells.append(GridCell(number, column, height, width, content))
                column += width
        header_rows = [*(all(cell.tag == "th" for cell in row) for row in rows), False].index(False)
        for row in rows:
            for element in row:
                element.clear(keep_tail=True)
        outside = _Flow(self._options, self._budget).read(table)  # its caption, and stray text
        if len(cells) == 1:
            return outside + cells[0].blocks
        return outside + table_blocks(cells, header_rows, self._budget)


def _rows(parent: Element) -> list[list[Element]]:
    """The cells of each row, through any sections or forms around the rows."""
    rows = [cells] if (cells := list(parent.iterchildren("td", "th"))) else []
    for child in parent:
        if child.tag not in ("td", "th", "table"):
            rows += _rows(child)
    return rows


def _picture(image: Element, options: Options) -> list[Block]:
    """Only a picture held in the page itself is read; nothing is fetched."""
    data, media_type = b"", ""
    if match := re.match(r"data:(image/[\w.+-]+);base64,", image.get("src", "")):
        with contextlib.suppress(ValueError):
            data, media_type = base64.b64decode(match.string[match.end() :]), match[1]
    return picture_blocks(data, media_type, image.get("alt", "").strip(), options)
