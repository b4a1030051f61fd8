"""Printed page numbers: those that count up from page to page, wherever they stand."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from docparse.language import words
from docparse.language.labels import division_in, is_imprint
from docparse.language.patterns import WordPattern
from docparse.layout.document.furniture.edges import RUNNING_ZONE, Edge
from docparse.layout.document.furniture.margins import is_page_number, is_set_right
from docparse.layout.draft import Draft, DraftedPage
from docparse.layout.geometry import centre_x, overlap_down
from docparse.layout.typography import (
    DISPLAY,
)

_NUMBER = re.compile(r"(?<![\w.,/-])([A-Z]{1,2}-)?(\d{1,4})(?![\w/]|[.,-]\d)")
_ROMAN = re.compile(r"(?i)\b[ivx]+\b")
_YEAR = re.compile(r"(?:19|20)\d\d")
_SET_OFF = WordPattern(r"^(\d{1,3}) ?[|•·] |(?: [|•·]|{page}) (\d{1,4})(?: {of} \d+)?$")
_CODE = re.compile(r"[\w-]*\d[\w-]*")
_OF_PAGES = re.compile(r"(?:\d ?(?:/|[^\W\d]{2,3}) ?|[|•·–—-] )\d{1,4}\W*$|^\d{1,4} ?[|•·–—-]")
_AT_AN_END = re.compile(r"^\d{1,3}\s|\s(?:\w{1,2}-)?\d{1,3}$")
_LONG_NUMBER = re.compile(r"\d{4}")  # counts pages only where they have running text
_LINES_OF_A_PAGE = 8  # lines of running text on a full page
_LONGEST_PRINTED_PAGE = 3  # pages of the file that one printed page may take
_FEWEST_IN_A_ROW = 3  # numbers that must count up
_OUTER = 0.08  # share of the page's height: the body's text seldom starts further out
_DRIFT = 2  # font sizes by which the number may move sideways


class _Number(NamedTuple):
    series: str  # "A-" of "A-31"
    value: int
    page: int
    draft: Draft


def counting_up(pages: Sequence[DraftedPage], size: float) -> set[Draft]:
    """Returns the numbers alone on their line that are each one more than the last."""
    numbers = [
        number
        for drafted in pages
        for draft in drafted.drafts
        if draft.kind == "paragraph" and draft.look.size < DISPLAY * size and is_page_number(draft)
        if not any(
            overlap_down(draft, d) > size / 2 for d in drafted.drafts if d is not draft and d.lines
        )
        for number in list(_numbers_in(draft, drafted.number))[:1]
        if not _YEAR.fullmatch(draft.text) and _has_a_place(draft, drafted)
    ]
    chains: list[list[_Number]] = []
    ends: dict[tuple[str, int], list[_Number]] = {}
    for number in numbers:
        chain = ends.get((number.series, number.value - 1))
        if not (chain and _follows(chain[-1], number, size)):
            chains.append(chain := [])
        chain.append(number)
        ends[number.series, number.value] = chain
    return {number.draft for chain in chains if len(chain) >= _FEWEST_IN_A_ROW for number in chain}


def _has_a_place(number: Draft, drafted: DraftedPage) -> bool:
    """Tells whether it stands in a margin, or in the middle under running text.

    That is where a printed page ends within the page of a file that was made from a web page.
    """
    if min(number.bottom, drafted.height - number.top) < RUNNING_ZONE * drafted.height:
        return not _LONG_NUMBER.search(number.text) or _is_full(drafted)
    return abs(centre_x(number) - drafted.width / 2) < _DRIFT * number.look.size and _is_full(
        drafted
    )


def _is_full(drafted: DraftedPage) -> bool:
    return sum(d.lines for d in drafted.drafts if d.lines > 1) >= _LINES_OF_A_PAGE


def is_identifier(draft: Draft, other: Draft) -> bool:
    """Tells whether the number in which two lines differ is that of a ticket, an order or so."""
    for code, rival in zip(*(_CODE.finditer(d.text) for d in (draft, other)), strict=False):
        before = draft.text[: code.start()]
        if code[0] != rival[0] and not _names_a_page(before):
            is_labelled = words.ends_with(before, "code", "number", "business")
            return (is_labelled or before.rstrip().endswith("#")) and not division_in(draft.text)
    return False


def _names_a_page(before: str) -> bool:
    return any(words.is_word(word, "page") for word in before.split()[-2:])


def may_count_pages(draft: Draft, edge: Edge) -> bool:
    """Tells whether a line in the body's type holds a number in the way of a page's number."""
    text = draft.text
    codes = list(_CODE.finditer(text))
    if _OF_PAGES.search(text) or any(_names_a_page(text[: code.start()]) for code in codes):
        return True
    if is_page_number(draft):
        is_in_a_line = len(edge.strips[0]) > 1 and _is_full(edge.drafted)
        return is_in_a_line or _has_a_place(draft, edge.drafted)
    is_aside = is_set_right(draft, edge.drafted) or edge.far(draft) < _OUTER * edge.drafted.height
    has_text = _is_full(edge.drafted) and (is_aside or not edge.at_top)
    return bool(is_imprint(text) or (has_text and _AT_AN_END.search(text)))


def _follows(last: _Number, number: _Number, size: float) -> bool:
    return (
        0 < number.page - last.page <= _LONGEST_PRINTED_PAGE
        and abs(centre_x(number.draft) - centre_x(last.draft)) < _DRIFT * size
    )


def _numbers_in(draft: Draft, page: int) -> Iterator[_Number]:
    return (_Number(m[1] or "", int(m[2]), page, draft) for m in _NUMBER.finditer(draft.text))


def printed_labels(pages: Sequence[DraftedPage]) -> dict[int, str]:
    """Returns each page's printed number: the one that keeps step with the pages around."""
    furniture = {drafted.number: [d for d in drafted.drafts if d.is_furniture] for drafted in pages}
    numbers = {
        page: [number for draft in drafts for number in _numbers_in(draft, page)]
        for page, drafts in furniture.items()
    }
    pages_with: dict[tuple[str, int], set[int]] = defaultdict(set)
    for number in (number for found in numbers.values() for number in found):
        pages_with[number.series, number.value - number.page].add(number.page)

    def keeps_step(number: _Number) -> bool:
        near = (number.page + step for step in (-2, -1, 1, 2))
        return not pages_with[number.series, number.value - number.page].isdisjoint(near)

    labels = {}
    for page, drafts in furniture.items():
        in_step = [f"{n.series}{n.value}" for n in numbers[page] if keeps_step(n)]
        if label := next(iter(in_step), "") or next(filter(None, map(_plain_label, drafts)), ""):
            labels[page] = label
    return labels


def _plain_label(draft: Draft) -> str:
    """Returns a number that needs no other page to show what it is."""
    if not is_page_number(draft):
        return next(filter(None, m.groups())) if (m := _SET_OFF.search(draft.text)) else ""
    found = _NUMBER.search(draft.text.strip("-–— ")) or _ROMAN.search(draft.text)
    return found[0] if found and not _YEAR.fullmatch(draft.text) else ""
