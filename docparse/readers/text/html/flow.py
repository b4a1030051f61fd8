"""Gathers the blocks of a page, or of one table cell."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import repeat

from selectolax.lexbor import LexborNode

from docparse.document import Block, BlockType
from docparse.readers.grid import GridCell, table_blocks
from docparse.readers.headings import HEADING_SIZE_RATIO
from docparse.readers.layout_tables import is_layout
from docparse.readers.office.symbols import bullet
from docparse.readers.office.xml import integer
from docparse.readers.pictures import picture_blocks
from docparse.readers.rich_text import (
    MAX_ICON_POINTS,
    MAX_QUOTE_DEPTH,
    excerpt,
    hidden_notes,
    joined,
    plain,
)
from docparse.readers.text.html.appearance import USUAL_SIZE, Appearance, pixels
from docparse.readers.text.html.element import Element
from docparse.readers.text.html.forms import CONTROLS, shown_value, tick
from docparse.readers.text.html.listings import code_cells
from docparse.readers.text.html.lists import LISTS, Numbering, word_level
from docparse.readers.text.html.page import Note, Page
from docparse.readers.text.html.paint import Paint
from docparse.readers.text.html.paragraph import Paragraph
from docparse.readers.text.html.tables import Table, table_part

# A step yields the steps to take before it goes on. Unclosed tags nest deeper than Python's stack.
Step = Iterator["Step"]

_KINDS: dict[str, BlockType] = {"pre": "code", "caption": "caption", "figcaption": "caption"}
_KINDS |= {f"h{level}": "heading" for level in range(1, 7)}
_UNSEEN = set(
    """head title script style template xml datalist noembed noframes video audio rp
    desc defs metadata symbol""".split()
)
_BLOCK_DISPLAYS = ("block", "flex", "grid", "list-item", "flow-root", "table", "table-row")
_BOX_DISPLAYS = ("inline-block", "inline-flex", "inline-grid", "inline-table", "table-cell")
_ROW_DISPLAYS = ("flex", "grid", "inline-flex", "inline-grid")  # each child is a box
_AROUND = {"rt": ("(", ")"), "q": ("“", "”")}
_ALWAYS_BLOCKS = {"li", *LISTS, *_KINDS}
_PLAIN = Appearance()


class Flow:
    """Walks elements in order, and turns their text into blocks."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._blocks: list[Block] = []
        self._paragraph = Paragraph()
        self._kind: BlockType = "paragraph"
        self._heading_level = 1
        self._lists: list[Numbering] = []
        self._word_level = 0
        self._marker: str | None = None  # for the next block

    def read(self, nodes: Iterable[LexborNode], outer: Appearance = _PLAIN) -> list[Block]:
        """Returns the blocks of these nodes, whose parent looks like `outer`."""
        return self._run(self._nodes(zip(nodes, repeat(outer))))

    def _cell(self, cell: Element) -> list[Block]:
        """Returns the blocks in a table's cell. Most hold one text, which needs no walk."""
        first = cell.node.first_child
        if first and first.is_text_node and not first.next:
            self._add(first.text_content or "", cell.appearance)
            return self._finish()
        return self._run(self._content(cell))

    def _run(self, first: Step) -> list[Block]:
        """Takes the step and all that it yields, and returns the blocks."""
        steps = [first]
        while steps:
            if (step := next(steps[-1], None)) is None:
                steps.pop()
            else:
                steps.append(step)
        return self._finish()

    def _finish(self) -> list[Block]:
        """Returns the blocks so far, and starts afresh."""
        self._flush()
        blocks, self._blocks, self._marker, self._word_level = self._blocks, [], None, 0
        return blocks

    def _nodes(self, nodes: Iterable[tuple[LexborNode, Appearance]], apart: bool = False) -> Step:
        for node, outer in nodes:
            if apart:
                self._paragraph.line(outer).keep_apart()
            if node.is_text_node:
                self._add(node.text_content or "", outer)
            elif (tag := node.tag) == "script" and node.attrs.sget("type").startswith("math/tex"):
                self._add_latex(node.text().strip(), "display" in node.attrs.sget("type"), outer)
            elif node.is_element_node and tag not in _UNSEEN:
                yield self._element(self._page.styled(node, outer), outer)

    def _content(self, element: Element) -> Step:
        nodes = zip(element.node.iter(include_text=True), repeat(element.appearance))
        return self._nodes(nodes, element.display in _ROW_DISPLAYS)

    def _element(self, element: Element, outer: Appearance) -> Step:
        tag, appearance = element.tag, element.appearance
        if mark := tick(element):  # a page that draws its own box hides the real one
            self._add_box(mark, outer._replace(font=""))
        if (call := self._page.calls.get(element.node.mem_id)) and not appearance.is_hidden:
            self._paragraph.shown.add_call(call.marker, call.id)
        elif note := self._page.notes.get(element.node.mem_id):
            self._footnote(element, note)
        elif tag == "svg" and (drawn := element.node.css_first("image")):
            self._picture(self._page.styled(drawn, appearance))
            yield self._content(element)
        elif tag == "br":
            is_shown = appearance.is_visible and not appearance.is_removed  # in any colour or size
            self._paragraph.line(_PLAIN if is_shown else appearance).end_line()
        elif tag == "img":
            self._picture(element)
        elif tag == "svg" and not element.node.css_first("text, foreignObject"):
            title = element.node.css_first("title")
            if self._paragraph.shown.last and element.get("aria-hidden") != "true":  # an icon
                self._add_box(
                    element.get("aria-label") or (title.text() if title else ""), appearance
                )
        elif tag in ("iframe", "frame"):
            if appearance.is_visible and not appearance.is_removed:
                self._page.note_frame(element.get("src"), bool(element.get("srcdoc")))
        elif element.style.get("mso-list") == "ignore" and self._kind == "paragraph":
            self._marker = bullet(element.node.text(), appearance.font)
        elif tag == "math":
            self._formula(element)
        elif tag in CONTROLS:
            self._add_box(
                "" if mark else shown_value(element), appearance._replace(white_space="pre-line")
            )
        elif appearance.is_removed:
            yield self._removed(element, outer)
        elif table := self._as_table(element):
            self._flush()
            listing = code_cells(table.rows)
            self._blocks += self._listing(listing) if listing else self._table(element, table)
        elif element.display in _BLOCK_DISPLAYS or tag in _ALWAYS_BLOCKS:
            yield self._block(element)
        else:
            yield self._inline(element)

    def _inline(self, element: Element) -> Step:
        is_box = element.display in _BOX_DISPLAYS or "float" in element.style
        add = self._add_box if is_box else self._add
        if not is_box and element.tag not in _AROUND and not element.appearance.is_illegible:
            yield self._content(element)
            return
        before, after = _AROUND.get(element.tag, ("", ""))
        add(before, element.appearance)
        yield self._content(element)
        add(after, element.appearance)

    def _removed(self, element: Element, outer: Appearance) -> Step:
        """Its text goes to a note, a line for each block, and the visible text runs on past it."""
        hidden = self._paragraph.line(element.appearance)
        if element.display in _BLOCK_DISPLAYS or element.tag == "tr" or not outer.is_removed:
            hidden.end_line(even_if_empty=False)
        elif table_part(element) == "cell":
            hidden.keep_apart()
        yield self._content(element)

    def _block(self, element: Element) -> Step:
        self._flush()
        outer, start = self._kind, len(self._blocks)
        self._kind = _KINDS.get(element.tag, outer)
        if element.get("role") == "heading":
            self._kind = "heading"
            self._heading_level = min(max(integer(element.get("aria-level"), 2), 1), 6)
        elif _KINDS.get(element.tag) == "heading":
            self._heading_level = int(element.tag[1])
        elif element.tag in LISTS:
            self._lists.append(Numbering(element))
        elif element.tag == "li":
            self._marker = self._lists[-1].label(element) if self._lists else "•"
        self._word_level = word_level(element)
        yield self._content(element)
        self._flush()
        self._kind = outer
        if element.tag == "blockquote" and self._page.marks_quotes:
            for block in self._blocks[start:]:
                block["quote"] = min(block.get("quote", 0) + 1, MAX_QUOTE_DEPTH)
        if element.tag == "li":
            self._marker = None
        elif element.tag in LISTS and self._lists:
            self._lists.pop()

    def _add(self, text: str, appearance: Appearance) -> None:
        shown = self._paragraph.shown
        if shown.breaks and text.strip() and not appearance.is_hidden and self._page.is_laid_out:
            # An empty line, or a drop from a title's size, is a paragraph's end made by hand.
            is_end = shown.breaks > 1 or shown.rich.size >= appearance.size * HEADING_SIZE_RATIO
            if is_end and self._kind == "paragraph" and not self._marker:
                self._flush()
        self._paragraph.add(text, appearance)

    def _add_box(self, text: str, appearance: Appearance) -> None:
        self._paragraph.line(appearance).keep_apart()
        self._add(text, appearance)
        self._paragraph.line(appearance).keep_apart()

    def _flush(self) -> None:
        if self._paragraph.is_empty():
            return
        paragraph, self._paragraph = self._paragraph, Paragraph()
        if block := paragraph.block(self._kind):
            if self._kind == "heading":
                block["level"] = self._heading_level
            elif self._marker and self._kind == "paragraph":
                block["type"], block["marker"] = "list_item", self._marker
                block["level"] = self._word_level or max(len(self._lists), 1)
            if not self._lists:
                self._page.looks.note(block, paragraph.shown.rich.size)
            self._blocks.append(block)
            self._marker = None
        self._blocks += paragraph.asides()

    def _footnote(self, element: Element, note: Note) -> None:
        """Adds the element as a footnote, as shown: an e-book hides one that pops up."""
        self._flush()
        flow, shown = (
            Flow(self._page),
            element.appearance._replace(is_removed=False, is_visible=True),
        )
        content = flow.read(element.node.iter(include_text=True), shown)
        block = joined((b for b in content if b["type"] != "figure"), "footnote") or plain(
            "", "footnote"
        )
        label = re.match(rf"[\[(]?{re.escape(note.marker)}(?!\d)(?:[\]).:]+\s*|\s+)", block["text"])
        back = len(block["text"].rstrip("↩\ufe0e\ufe0f \n"))
        block = excerpt(block, min(label.end() if label else 0, back), back)
        self._blocks.append({**block, "marker": note.marker, "id": note.id})
        self._blocks += [b for b in content if b["type"] == "figure"] + hidden_notes(content)

    def _formula(self, element: Element) -> None:
        from docparse.readers.mathml import to_latex

        is_displayed = element.get("display") == "block"
        self._add_latex(to_latex(element.node.html or ""), is_displayed, element.appearance)

    def _add_latex(self, latex: str, is_displayed: bool, appearance: Appearance) -> None:
        if latex and is_displayed and not appearance.is_hidden:
            self._flush()
            self._blocks.append(plain(latex, "formula"))
        else:
            self._add(latex, appearance._replace(styles=(*appearance.styles, "math"), font=""))

    def _picture(self, image: Element) -> None:
        """Adds a picture.

        One in a sentence leaves its alt text there, and its figure follows the paragraph.
        """
        alt_text, shown = " ".join(image.get("alt").split()), self._paragraph.shown
        if image.appearance.is_removed or not image.appearance.is_visible:
            self._add_box(alt_text, image.appearance)
            return
        sizes = (pixels(image.style.get(side) or image.get(side)) for side in ("height", "width"))
        size = next((size for size in sizes if size and "%" not in image.get("width")), None)
        is_in_a_sentence = bool(shown.last) and not shown.breaks and shown.last not in ".!?"
        is_beside = image.get("align").lower() in ("left", "right") or "float" in image.style
        is_word = size * 3 / 4 <= MAX_ICON_POINTS if size else is_in_a_sentence and not is_beside
        if is_word:
            # Newsletters put pictures into cells whose letters have no size.
            self._add_box(
                alt_text, image.appearance._replace(font="", size=USUAL_SIZE, paint=Paint())
            )
        elif shown.breaks:
            self._flush()
        data, media_type = self._page.resource(
            image.get("src") or image.get("xlink:href") or image.get("href")
        )
        figure = picture_blocks(
            data, media_type, "" if is_word else alt_text, self._page.options, self._page.warn
        )
        (self._paragraph.figures if self._paragraph.shown.last else self._blocks).extend(figure)

    def _as_table(self, element: Element) -> Table | None:
        if table_part(element) != "table":
            return None
        table = Table(self._page.styled).gather(element)
        return table if element.tag == "table" or sum(map(bool, table.rows)) > 1 else None

    def _listing(self, cells: list[Element]) -> list[Block]:
        lines, asides = [], list[Block]()
        for cell in cells:
            flow = Flow(self._page)
            flow._kind = "code"
            blocks = flow.read(
                cell.node.iter(include_text=True), cell.appearance._replace(white_space="pre")
            )
            lines.append("\n".join(block["text"] for block in blocks if block["type"] == "code"))
            asides += (block for block in blocks if block["type"] != "code")
        code = "\n".join(lines).replace("\xa0", " ").strip("\n")
        return [plain(code, "code"), *asides] if code else asides

    def _table(self, element: Element, table: Table) -> list[Block]:
        page, cells, header_rows = self._page, [], table.header_rows
        placed = table.placed(page.cells)
        page.cells.check(len({c.row for c, _ in placed}) * len({c.column for c, _ in placed}))
        flow = Flow(page)
        for cell, content in placed:
            cell.blocks = flow._cell(content)
            cells.append(cell)
        loose = flow._run(flow._nodes(table.loose))
        is_data = any(content.tag == "th" for _, content in placed) or header_rows
        is_data = is_data or any(block["type"] == "caption" for block in loose)
        lays_out = page.is_laid_out and (
            (element.get("role") in ("presentation", "none") and not _is_plain_grid(cells))
            or (not is_data and is_layout(cells, page.looks))
        )
        if len(cells) == 1 or lays_out:
            content_blocks = [block for cell in cells for block in cell.blocks]
        else:
            content_blocks = table_blocks(cells, header_rows, page.cells)
        notes = [block for block in loose if block["type"] == "note"]
        return [*(block for block in loose if block["type"] != "note"), *content_blocks, *notes]


def _is_plain_grid(cells: list[GridCell]) -> bool:
    """Rows of several values each. E-mails call every table a presentation, even an order's."""
    filled = [cell for cell in cells if cell.blocks]
    widths = Counter(cell.row for cell in filled).values()
    are_values = all([block["type"] for block in cell.blocks] == ["paragraph"] for cell in filled)
    return are_values and sum(width > 1 for width in widths) > 1
