"""Shapes that float over a Word document's text and hide some of it."""

from collections.abc import Iterator
from itertools import chain, islice

from docparse.diagnostics import Warn
from docparse.readers.office.colours import is_rectangle
from docparse.readers.office.covers import (
    Cover,
    Paragraph,
    Run,
    Stretches,
    covered,
    is_dark,
    set_text,
)
from docparse.readers.office.graphics import is_hidden
from docparse.readers.office.word.grounds import Grounds
from docparse.readers.office.word.styles import Styles
from docparse.readers.office.xml import EMU_PER_POINT, Element, W, attribute, integer, is_true

_TWIPS_PER_POINT = 20  # Word's unit of length
_SINGLE_SPACING = 240  # Word counts line spacing in 240ths of a line
_ALIGNMENTS = {"center": 0.5, "right": 1.0, "end": 1.0}
_MOST_PARAGRAPHS = 70  # that a page holds
_BREAKS = {W + "tab": "\t", W + "br": "\n", W + "cr": "\n"}
_CELL_MARGINS = 10.8  # points, left and right together, as Word sets them
_MIN_BAR_POINTS = 6  # a lower black box is a rule


def covered_words(body: Element, styles: Styles, grounds: Grounds, warn: Warn) -> Stretches:
    """Returns the words that opaque shapes cover.

    Text is set from the shape's paragraph on, or from the top of the first page.
    """
    found: Stretches = {}
    for anchor in body.iter("{*}anchor"):
        shape = anchor.find("{*}graphic/{*}graphicData/{*}wsp")
        is_in_front = anchor.find("{*}wrapNone") is not None and not is_true(
            anchor.get("behindDoc")
        )
        if shape is None or not is_in_front or is_hidden(anchor) or not is_rectangle(shape):
            continue
        if (fill := grounds.shape_fill(shape)) is None or fill.alpha < 1:
            continue
        is_bar = is_dark(fill) and shape.find(f".//{W}t") is None
        own = next(anchor.iterancestors(W + "p"), None)
        page = _Page(own, styles, grounds)
        if own is not None and (stretches := page.under(anchor, is_bar)) is not None:
            for owner, more in stretches.items():
                found[owner] = sorted({*found.get(owner, ()), *more})
        elif is_bar and _extent(anchor, "cy") >= _MIN_BAR_POINTS:
            warn(
                "hidden_text_kept",
                "A black box may cover text that was read all the same; "
                "export a PDF and read that.",
            )
    return found


class _Page:
    def __init__(self, own: Element, styles: Styles, grounds: Grounds) -> None:
        self._own, self._styles, self._grounds = own, styles, grounds

    def under(self, anchor: Element, is_bar: bool) -> Stretches | None:
        """Returns the words under the shape; None if its place among the lines is unknown."""
        own = self._own
        parent = own.getparent()
        outermost = [own, *own.iterancestors(W + "tbl")][-1]
        later = chain([outermost], outermost.itersiblings())
        section = next((end for one in later for end in one.iter(W + "sectPr")), None)
        if parent.tag not in (W + "body", W + "tc") or section is None:
            return None
        left, right, top = (_points(section, "pgMar", side) for side in ("left", "right", "top"))
        width = _points(section, "pgSz", "w") - left - right
        origins = {"page": -left, "leftMargin": -left, "margin": 0, "column": 0}
        if is_in_cell := parent.tag == W + "tc":
            width, origins = _cell_width(parent), {"column": 0}
        across, x = _position(anchor, "positionH")
        down, y = _position(anchor, "positionV")
        has_columns = integer(attribute(section, W + "cols", W + "num"), 1) > 1
        if across not in origins or x is None or y is None or has_columns or width <= 0:
            return None
        earlier = list(islice(own.itersiblings(preceding=True), _MOST_PARAGRAPHS))
        if down in ("page", "margin", "topMargin") and not is_in_cell:
            y -= top * (down != "margin")
            if (on_page := _since_page_top(own, earlier)) is None:
                return None
            earlier = on_page
        elif down == "paragraph":
            earlier = list(self._plain(iter(earlier))) if y < 0 else []
            y += set_text([self._paragraph(one) for one in reversed(earlier)], width)[1]
        else:
            return None
        below = islice(own.itersiblings(), _MOST_PARAGRAPHS)
        lines = list(self._plain(iter([*reversed(earlier), own, *below])))
        x += origins[across]
        box = x, y, x + _extent(anchor, "cx"), y + _extent(anchor, "cy")
        words, height = set_text([self._paragraph(one) for one in lines], width)
        is_last = bool(lines) and getattr(lines[-1].getnext(), "tag", None) == W + "sectPr"
        if (
            box[3] < 0
            or (is_in_cell and not -_CELL_MARGINS <= x < width)
            or (height < y and not is_last)
        ):
            return None
        return covered(words, [Cover(box, is_bar)])

    def _plain(self, elements: Iterator[Element]) -> Iterator[Element]:
        """Yields paragraphs up to the first thing of unknown height, such as a table."""
        for element in elements:
            if element.tag in (W + "bookmarkStart", W + "bookmarkEnd"):
                continue
            marks = element.iter(
                "{*}inline", "{*}wrapSquare", "{*}wrapTight", "{*}wrapTopAndBottom", W + "object"
            )
            if element.tag != W + "p" or next(marks, None) is not None or _ends_page(element):
                return
            yield element

    def _paragraph(self, paragraph: Element) -> Paragraph:
        styles = self._styles
        style = styles.paragraph(paragraph.find(W + "pPr"))

        def setting(name: str, key: str) -> str | None:
            found = styles.paragraph_setting(paragraph, style, W + name)
            return next(filter(None, (one.get(W + key) for one in found)), None)

        def length(name: str, key: str) -> float:
            return integer(setting(name, key)) / _TWIPS_PER_POINT

        def run_of(owner: Element | None, text: str, properties: Element | None) -> Run:
            form = styles.run(properties, style)
            font = self._grounds.theme.font(form.font or styles.usual_font or "+mn-lt")
            return Run(
                owner, "" if form.is_vanished else text, form.size / 2, font, "bold" in form.styles
            )

        runs = [
            run_of(child, _BREAKS.get(child.tag, child.text or ""), run.find(W + "rPr"))
            for run in paragraph.iter(W + "r")
            if next(run.iterancestors(W + "p")) is paragraph
            for child in run.iterchildren(W + "t", *_BREAKS)
        ]
        is_exact = setting("spacing", "lineRule") in ("exact", "atLeast")
        line = integer(setting("spacing", "line"), _SINGLE_SPACING)
        return Paragraph(
            [*runs, run_of(None, "", paragraph.find(f"{W}pPr/{W}rPr"))],
            indent=length("ind", "left") or length("ind", "start"),
            first_indent=length("ind", "firstLine")
            - length("ind", "hanging") * (not style.list_id),
            alignment=_ALIGNMENTS.get(setting("jc", "val") or "", 0),
            before=length("spacing", "before"),
            after=length("spacing", "after"),
            spacing=1 if is_exact else line / _SINGLE_SPACING,
            exact_line=line / _TWIPS_PER_POINT * (setting("spacing", "lineRule") == "exact"),
        )


def _cell_width(cell: Element) -> float:
    """Returns the points that a cell has for text; 0 if it does not state its width in twips."""
    is_stated = attribute(cell, f"{W}tcPr/{W}tcW", W + "type") == "dxa"
    return _points(cell.find(W + "tcPr"), "tcW", "w") - _CELL_MARGINS if is_stated else 0


def _since_page_top(own: Element, earlier: list[Element]) -> list[Element] | None:
    """Those of the elements before `own`, nearest first, that are on its page, if that is known."""
    for count, element in enumerate([own, *earlier]):
        if count and _ends_page(element):
            return earlier[: count - 1]
        if element.find(f"{W}r/{W}lastRenderedPageBreak") is not None:
            return earlier[:count]
    return earlier if len(earlier) < _MOST_PARAGRAPHS / 2 else None


def _ends_page(paragraph: Element) -> bool:
    return any(one.get(W + "type") == "page" for one in paragraph.iter(W + "br"))


def _position(anchor: Element, name: str) -> tuple[str, float | None]:
    offset = anchor.findtext(f"{{*}}{name}/{{*}}posOffset")
    origin = attribute(anchor, "{*}" + name, "relativeFrom") or ""
    return origin, None if offset is None else integer(offset) / EMU_PER_POINT


def _extent(anchor: Element, name: str) -> float:
    return integer(attribute(anchor, "{*}extent", name)) / EMU_PER_POINT


def _points(section: Element, name: str, key: str) -> float:
    return integer(attribute(section, W + name, W + key)) / _TWIPS_PER_POINT
