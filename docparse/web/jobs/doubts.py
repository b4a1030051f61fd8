"""Finds where each warning and each doubtful word is, on its page and in the text."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple, NotRequired, TypedDict

from docparse.diagnostics import doubt_warning, new_warning, warnings_of
from docparse.document import Document, Line, PageInfo, WarningDetail
from docparse.parts import in_part
from docparse.web.jobs.running_pages import Origins
from docparse.web.jobs.sections import Piece, Section
from docparse.writers.overlay import places_of

DOUBTFUL_WORD = 0.7  # OCR's confidence in a word, below which it is marked
DOUBTFUL_TEXT = 0.8  # its confidence in a page, below which that is listed with the warnings
_ABOUT_OCR = ("ocr_doubt", "text_unread")


class Spot(TypedDict):
    """One stop on the way through the doubts."""

    id: int
    section: int | None  # none for a warning about the whole file
    block: NotRequired[int]  # its index in the document
    page: NotRequired[int]  # its running number
    bbox: NotRequired[list[float]]
    warning: NotRequired[int]  # its index in `Doubts.warnings`; a doubtful word has none
    label: NotRequired[str]  # of a warning: its code in words


class Doubts(NamedTuple):
    """A result's warnings, and the places of those and of its doubtful words."""

    warnings: list[WarningDetail]
    spots: list[Spot]  # in reading order


def find_doubts(document: Document, origins: Origins, sections: list[Section]) -> Doubts:
    """Returns the doubts of a document whose pages are numbered in one run, and notes the
    doubtful words on the pieces that hold them."""
    warnings = warnings_of(document)
    warnings += _weak_pages(document["pages"], origins, warnings)
    finder = _SpotFinder(document["pages"], origins, sections)
    for number, warning in enumerate(warnings):
        finder.add_warning(number, warning)
    finder.add_words()
    return Doubts(warnings, sorted(finder.spots, key=_reading_order))


def _weak_pages(
    pages: list[PageInfo], origins: Origins, warnings: list[WarningDetail]
) -> list[WarningDetail]:
    """Returns a warning for each page that OCR is unsure of, unless OCR gave one itself."""
    warned = {(w.get("part", ""), w.get("page")) for w in warnings if w["code"] in _ABOUT_OCR}
    found = []
    for page in pages:
        path, own = origins[page["number"]]
        if 0 < page.get("confidence", 1) < DOUBTFUL_TEXT and (path, own) not in warned:
            message = f"OCR's confidence is only {page['confidence']:.0%}."
            warning = new_warning("ocr_doubt", message, page=own)
            found.append(in_part(path, warning) if path else warning)
    return found


def _reading_order(spot: Spot) -> tuple[int, int]:
    return -1 if spot["section"] is None else spot["section"], spot.get("block", -1)


class _SpotFinder:
    def __init__(self, pages: list[PageInfo], origins: Origins, sections: list[Section]) -> None:
        self.spots: list[Spot] = []
        self._sections = sections
        self._pages = {page["number"]: page for page in pages}
        self._running = {(path, own): number for number, (path, own) in origins.items()}
        self._first = {section.page: n for n, section in reversed(list(enumerate(sections)))}
        # The sections of each file, and of each page and sheet in it.
        self._within: dict[tuple[str, int | str | None], list[int]] = defaultdict(list)
        for number, section in enumerate(sections):
            for place in {None, section.page, section.sheet}:
                self._within[section.file, place].append(number)
        self._claimed: set[int] = set()  # the blocks that a warning without a box has led to

    def add_warning(self, number: int, warning: WarningDetail) -> None:
        path = warning.get("part", "")
        page = self._running.get((path, warning.get("page", 0)))
        within = self._within.get((path, page or warning.get("sheet")), [])
        if page and within and "boxes" in warning:
            spots = [self._add_box(page, box) for box in warning["boxes"]]
        elif found := self._block_meant(warning, within):
            spots = [self._add(*found)]
        elif page and within:
            spots = [self._add(within[0])]
            spots[0]["page"], spots[0]["bbox"] = page, [0, 0, *self._size(page)]
        else:
            has_place = path or "sheet" in warning
            spots = [self._add(within[0] if within and has_place else None)]
        for spot in spots:
            spot["warning"], spot["label"] = number, warning["code"].replace("_", " ")

    def add_words(self) -> None:
        on_pages = {
            id(word): self._add_box(page["number"], word["bbox"])
            for page in self._pages.values()
            for word in filter(_is_doubtful, page.get("words", ()))
        }
        pages = {spot["page"] for spot in on_pages.values()}
        for number, section in enumerate(self._sections):
            for piece in section.pieces:
                seen: Counter[str] = Counter()
                for word in self._words_in(piece, section, pages):
                    if _is_doubtful(word):
                        spot = on_pages.get(id(word)) or self._add(number)
                        spot["section"], spot["block"] = number, piece["index"]
                        doubt = word["text"], seen[word["text"]], spot["id"]
                        piece.setdefault("doubtful", []).append(doubt)
                    seen[word["text"]] += 1

    def _words_in(self, piece: Piece, section: Section, pages: set[int]) -> Iterator[Line]:
        """Yields the words that OCR read in a piece, if they are its own or on one of `pages`."""
        if piece.get("rows", [1])[0] == 1:
            yield from piece["block"].get("words", ())
        for place in places_of(piece["block"]):
            if place["page"] in pages and ("rows" not in piece or place["page"] == section.page):
                words = self._pages[place["page"]]["words"]
                yield from (word for word in words if _holds(place["bbox"], word["bbox"]))

    def _add(self, section: int | None, block: int | None = None) -> Spot:
        spot = Spot(id=len(self.spots), section=section)
        if block is not None:
            spot["block"] = block
        self.spots.append(spot)
        return spot

    def _add_box(self, page: int, box: list[float]) -> Spot:
        """Adds a spot on a page, with the block that fits it best, if one lies there."""
        section = self._first[page]
        around = [one for one in self._sections[section].outlines if _holds(one["bbox"], box)]
        best = min(around, key=lambda one: abs(_area(one["bbox"]) - _area(box)), default=None)
        spot = self._add(best["section"], best["index"]) if best else self._add(section)
        spot["page"] = page
        spot["bbox"] = list(map(min, box, self._size(page) * 2))  # it may lie off the page
        return spot

    def _size(self, page: int) -> list[float]:
        return [self._pages[page]["width"], self._pages[page]["height"]]

    def _block_meant(self, warning: WarningDetail, within: list[int]) -> tuple[int, int] | None:
        """Returns the section and the block that a warning without a box is about, if any is."""
        if not warning["code"].endswith(("_doubt", "_unread")):
            return None
        for number in within:
            for piece in self._sections[number].pieces:
                block = piece["block"]
                is_meant = "doubts" in block and doubt_warning(block)["code"] == warning["code"]
                if is_meant and piece["index"] not in self._claimed:
                    self._claimed.add(piece["index"])
                    return number, piece["index"]
                if "words" in block and warning["code"] in _ABOUT_OCR:
                    return number, piece["index"]
        return None


def _is_doubtful(word: Line) -> bool:
    return word.get("confidence", 1) < DOUBTFUL_WORD


def _holds(outer: list[float], inner: list[float]) -> bool:
    """Tells whether the centre of `inner` lies within `outer`."""
    x, y = (inner[0] + inner[2]) / 2, (inner[1] + inner[3]) / 2
    return outer[0] <= x <= outer[2] and outer[1] <= y <= outer[3]


def _area(box: list[float]) -> float:
    return (box[2] - box[0]) * (box[3] - box[1])
