"""Running heads, footers and page numbers. All the evidence for them is weighed here."""

from collections.abc import Container, Sequence
from statistics import median

from docparse.document import BlockType
from docparse.language import words
from docparse.language.labels import is_imprint
from docparse.layout.document.furniture.edges import RUNNING_ZONE, Edge
from docparse.layout.document.furniture.letterheads import mark_letterheads
from docparse.layout.document.furniture.margins import (
    in_the_margin,
    is_excerpt,
    is_page_number,
    is_set_right,
    names_its_page,
)
from docparse.layout.document.furniture.page_numbers import counting_up
from docparse.layout.document.furniture.repeats import find_repeats, key_of
from docparse.layout.draft import Draft, DraftedPage, words_of
from docparse.layout.geometry import centre_y, overlap_down, runs_of
from docparse.layout.typography import PASSAGE, SMALLER

_SHARE_AT_A_HEIGHT = 0.3  # share of the pages with a line there, for it to be a running one
_LINES_OF_PROSE = 8  # lines in passages, that tell a printed page from a form
_TILL_ROLL = 1.8  # a receipt's height against its width, at least
_LONGEST_TITLE = 60  # characters in a line that names a business document
_SAME_DEPTH = 2  # points between the depths of running lines


def mark_furniture(pages: Sequence[DraftedPage], size: float) -> None:
    """Marks headers and footers. `size` is the body's."""
    boxes = [
        draft for drafted in pages for draft in drafted.drafts if _may_be_boxed(draft, drafted)
    ]
    for box in boxes:
        box.text = words_of(box)
    numbers = counting_up(pages, size)
    kinds: dict[Draft, BlockType] = dict.fromkeys(numbers, "footer")
    for at_top in (False, True):
        found = _Side(pages, at_top, size, numbers).furniture()
        kinds.update(dict.fromkeys(found, "header" if at_top else "footer"))
    for draft in kinds.keys() - _all_of_a_page(pages, kinds):
        draft.kind, draft.marker, draft.grid, draft.doubts = kinds[draft], "", None, []
    for box in boxes:
        box.text = "" if box.grid else box.text
    mark_letterheads(pages)


def _may_be_boxed(draft: Draft, drafted: DraftedPage) -> bool:
    """Tells whether it is a table within a margin, where it may be a running head in a frame."""
    depth = min(draft.bottom, drafted.height - draft.top)
    return draft.grid is not None and depth < RUNNING_ZONE * drafted.height


def _all_of_a_page(pages: Sequence[DraftedPage], furniture: Container[Draft]) -> set[Draft]:
    """Returns the lines without which a page would have no text.

    A blank page in a book still loses the running lines that it shares with pages of text.
    """
    bare, shared = list[Draft](), list[Draft]()
    for drafted in pages:
        has_body = any((d.text or d.grid) and d not in furniture for d in drafted.drafts)
        (shared if has_body else bare).extend(d for d in drafted.drafts if d in furniture)
    keys = set(map(key_of, shared)) if bare else ()
    return {draft for draft in bare if key_of(draft) not in keys}


class _Side:
    """The tops of all pages, or their feet."""

    def __init__(
        self, pages: Sequence[DraftedPage], at_top: bool, size: float, numbers: set[Draft]
    ) -> None:
        self.at_top, self._size, self._numbers = at_top, size, numbers
        self._edges = [Edge(drafted, at_top) for drafted in pages]
        self._margins = {edge: self._margin(edge) for edge in self._edges}
        marginal = {draft for drafts in self._margins.values() for draft in drafts}
        self._running, self._serial = find_repeats(self._edges, marginal, size)
        self._regular = self._at_regular_heights()
        self._body_starts = self._usual_margin(marginal | self._running)

    def furniture(self) -> list[Draft]:
        guesses = ((draft, edge) for edge, drafts in self._margins.items() for draft in drafts)
        found = [*self._running, *(d for d, edge in guesses if not self._is_overruled(d, edge))]
        return [draft for draft in found if not (draft.group or draft.fields)]

    def _margin(self, edge: Edge) -> list[Draft]:
        drafted = edge.drafted
        if sum(bool(draft.text or draft.grid) for draft in drafted.drafts) < 2:
            return []
        drafts = in_the_margin(edge, self._size)
        if self.at_top and drafted.number == 1 and _opens_with(drafts, drafted, self._size):
            return list(filter(is_page_number, drafts))
        return drafts

    def _is_overruled(self, draft: Draft, edge: Edge) -> bool:
        """Tells whether the other pages have nothing there, or have their text there."""
        if draft in self._numbers or (draft.look.tag == "Artifact" and edge.drafted.number > 1):
            return False
        if draft in self._serial:
            return True
        if len(self._edges) == 1:
            return edge.drafted.source == "ocr" and _belongs_to_a_sheet(draft, edge.drafted)
        if any(
            names_its_page(other.text)
            for other in self._margins[edge]
            if overlap_down(draft, other) > 0
        ):
            return False
        is_lone = draft not in self._regular and not is_imprint(draft.text)
        is_small = draft.look.size < SMALLER * self._size
        if len(self._edges) == 2:  # a running head may start on the second
            has_number = any(map(is_page_number, self._margins[edge]))
            return is_lone and not has_number and (draft.look.is_bold or not is_small)
        is_in_body = (edge.near(draft) + edge.far(draft)) / 2 > self._body_starts - _SAME_DEPTH
        if is_page_number(draft):
            in_a_row = sum(d.top < centre_y(draft) < d.bottom for d in edge.drafted.drafts) > 1
            return is_in_body and is_lone and in_a_row  # a table's last figures
        return is_in_body or is_lone or (draft.lines > 1 and not is_small)

    def _at_regular_heights(self) -> set[Draft]:
        """Returns the lines that keep their place, though their words change with each chapter."""
        guesses = [(e.near(d), d, e) for e, drafts in self._margins.items() for d in drafts]
        least = max(2, _SHARE_AT_A_HEIGHT * len(self._edges))
        levels = runs_of(guesses, lambda guess: guess[0], _SAME_DEPTH)
        return {d for level in levels if len({e for *_, e in level}) >= least for _, d, _ in level}

    def _usual_margin(self, furniture: set[Draft]) -> float:
        """Returns how far from the edge the body starts, on the fuller half of the pages."""
        bodies = (
            [edge.near(d) for d in edge.drafted.drafts if d not in furniture and d.kind != "figure"]
            for edge in self._edges
        )
        starts = sorted(min(depths) for depths in bodies if depths)
        return median(starts[: len(starts) // 2 + 1]) if starts else float("inf")


def _opens_with(drafts: list[Draft], drafted: DraftedPage, size: float) -> bool:
    """Tells whether they are the document's title, or the letterhead of whoever sends it."""
    if any(
        len(d.text) < _LONGEST_TITLE and words.mentions(d.text, "business") for d in drafted.drafts
    ):
        return True
    if not drafts or is_excerpt(drafted):
        return False
    first = drafts[0]
    is_alone = not any(other.top < centre_y(first) < other.bottom for other in drafts[1:])
    is_aside = is_set_right(first, drafted) or is_imprint(first.text)
    return is_alone and first.look.is_bold and first.look.size >= size and not is_aside


def _belongs_to_a_sheet(draft: Draft, drafted: DraftedPage) -> bool:
    """Tells whether it is the sender or the terms, at the edge of a scanned form or receipt."""
    if is_page_number(draft) or (draft.lines == 1 and is_excerpt(drafted)):
        return False
    passages = (d for d in drafted.drafts if d.kind == "paragraph" and "\n" not in d.text)
    has_prose = sum(d.lines for d in passages if d.lines > PASSAGE) >= _LINES_OF_PROSE
    return not has_prose or draft.lines > 2 or drafted.height > _TILL_ROLL * drafted.width
