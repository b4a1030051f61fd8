"""Printed page numbers: those that count up from page to page, wherever they stand."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from docparse.layout.document.furniture.margins import is_page_number
from docparse.layout.draft import Draft, DraftedPage
from docparse.layout.geometry import centre, overlap_down

_NUMBER = re.compile(r"(?<![\w.,/-])([A-Z]{1,2}-)?(\d{1,4})(?![\w/]|[.,-]\d)")
_ROMAN = re.compile(r"(?i)\b[ivx]+\b")
_YEAR = re.compile(r"(?:19|20)\d\d")
_SET_OFF = re.compile(r"(?i)^(\d{1,3}) ?[|•·] |(?: [|•·]|\bpage) (\d{1,4})(?: of \d+)?$")
_LONGEST_PRINTED_PAGE = 3  # in pages of the file
_FEWEST_IN_A_ROW = 3
_LARGEST = 1.3  # against the body's size
_DRIFT = 2  # in font sizes


class _Number(NamedTuple):
    series: str  # "A-" of "A-31"
    value: int
    page: int
    draft: Draft


def counting_up(pages: Sequence[DraftedPage], size: float) -> set[Draft]:
    """Numbers alone on their line, each one more than the last, a page or so before it."""
    numbers = [
        number
        for drafted in pages
        for draft in drafted.drafts
        if draft.kind == "paragraph" and draft.look.size < _LARGEST * size and is_page_number(draft)
        if not any(overlap_down(draft, d) > 0 for d in drafted.drafts if d is not draft and d.lines)
        for number in list(_numbers_in(draft, drafted.number))[:1]
        if not _YEAR.fullmatch(draft.text)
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


def _follows(last: _Number, number: _Number, size: float) -> bool:
    return (
        0 < number.page - last.page <= _LONGEST_PRINTED_PAGE
        and abs(centre(number.draft) - centre(last.draft)) < _DRIFT * size
    )


def _numbers_in(draft: Draft, page: int) -> Iterator[_Number]:
    return (_Number(m[1] or "", int(m[2]), page, draft) for m in _NUMBER.finditer(draft.text))


def printed_labels(pages: Sequence[DraftedPage]) -> dict[int, str]:
    """Of the numbers in a page's furniture, the one that keeps step with the pages around."""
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
    """One that needs no other page to show what it is."""
    if not is_page_number(draft):
        return next(filter(None, m.groups())) if (m := _SET_OFF.search(draft.text)) else ""
    found = _NUMBER.search(draft.text.strip("-–— ")) or _ROMAN.search(draft.text)
    return found[0] if found and not _YEAR.fullmatch(draft.text) else ""
