"""Lines that come again at the edge of page after page."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from docparse.language.labels import SOURCE_NOTE, division_in, is_imprint
from docparse.language.units import names_a_scale
from docparse.layout.document.furniture.edges import RUNNING_ZONE, Edge
from docparse.layout.document.furniture.margins import is_page_number
from docparse.layout.document.furniture.page_numbers import is_identifier, may_count_pages
from docparse.layout.draft import Draft
from docparse.layout.geometry import runs_of
from docparse.layout.typography import (
    DISPLAY,
    LARGER,
    SMALLER,
)

_SAME_DEPTH = 4  # points by which a running line may move
_FEWEST_PAGES = 3  # pages that a line in the body's type must be on
_SHARE = 0.35  # share of the document's pages that it must be on
_SHARE_OF_DISPLAY = 0.8  # the same, for display type
_FEWEST_IN_A_SECTION = 5  # pages that a section's own running head is on
_SHARE_OF_SECTION = 0.45  # share of that section's pages
_LONGEST_SKIP = 4  # pages between two that have it
_LONGEST_LINE = 300  # characters in a running line
_NUMBER, _SIGN = re.compile(r"\d\d*"), re.compile(r"\W")  # with no repeat in front, for speed


class _Sighting(NamedTuple):
    depth: float
    draft: Draft
    page: int
    edge: Edge


class Repeats(NamedTuple):
    running: set[Draft]
    serial: set[Draft]  # alike but for a number that is not the page's: content, wherever it stands


def find_repeats(edges: Sequence[Edge], marginal: set[Draft], size: float) -> Repeats:
    """Finds the lines that come again at one edge, the top or the foot, of several pages.

    `marginal` is what looks like furniture on its own page, and `size` is the body's.
    """
    repeats, titles = Repeats(set(), set()), set[Draft]()
    for found in _alike(edges, size) if len(edges) > 1 else ():
        if _is_serial(found, size):
            repeats.serial.update(sighting.draft for sighting in found)
            continue
        for run in _runs(found, len(edges), marginal, size):
            repeats.running.update(sighting.draft for sighting in run)
            first = min(run, key=lambda sighting: sighting.page)
            if edges[0].at_top and first.draft not in marginal and _is_title(first, size):
                titles.add(first.draft)
    for edge in edges:
        repeats.running.difference_update(_within_the_body(edge, repeats, marginal))
    repeats.running.difference_update(titles)
    return repeats


def _alike(edges: Sequence[Edge], size: float) -> list[list[_Sighting]]:
    """Groups the lines that have the same words and the same place in the margin."""
    level: dict[str, list[_Sighting]] = defaultdict(list)
    outermost: dict[str, list[_Sighting]] = defaultdict(list)
    for edge in edges:
        for draft in filter(_may_run, edge.texts()):
            sighting = _Sighting(edge.near(draft), draft, edge.drafted.number, edge)
            is_in_zone = edge.far(draft) < RUNNING_ZONE * edge.drafted.height
            if is_in_zone:
                level[key_of(draft)].append(sighting)
            if draft in edge.strips[0] and (is_in_zone or _may_float(draft, edge, size)):
                outermost[key_of(draft)].append(sighting)
    groups = [
        run for alike in level.values() for run in runs_of(alike, lambda s: s.depth, _SAME_DEPTH)
    ]
    # Where pages end short, or were shifted in a scanner, the line goes with them.
    return groups + [alike for alike in outermost.values() if len(alike) >= _FEWEST_IN_A_SECTION]


def _may_float(draft: Draft, edge: Edge, size: float) -> bool:
    """Tells whether a line outside the margin has other signs of being furniture."""
    is_note = draft.look.size < SMALLER * size or is_imprint(draft.text)
    return is_note or "|" in draft.text or any(map(is_page_number, edge.strips[0]))


def _within_the_body(edge: Edge, repeats: Repeats, marginal: set[Draft]) -> Iterator[Draft]:
    """Yields the lines that have content between them and the edge, which ends the margin."""
    drafts = list(edge.texts())
    if edge.at_top and not repeats.serial.isdisjoint(drafts):  # each page opens a document
        yield from (draft for draft in drafts if draft not in marginal)
    is_past = False
    for strip in edge.strips:
        yield from strip if is_past else ()
        is_past |= not any(
            d.kind == "figure"
            or d in repeats.running
            or (d in marginal and d not in repeats.serial)
            for d in strip
        )


def _is_serial(found: list[_Sighting], size: float) -> bool:
    """Tells lines such as `Invoice A-1001` and `Invoice A-1002` from those that count pages."""
    if 2 * len({tuple(_NUMBER.findall(s.draft.text)) for s in found}) <= max(len(found), 2):
        return False
    _, draft, _, edge = found[0]
    is_small = draft.look.size < SMALLER * size
    return is_identifier(draft, found[-1].draft) or not (is_small or may_count_pages(draft, edge))


def _may_run(draft: Draft) -> bool:
    text = draft.text
    if draft.kind == "caption" or len(text) >= _LONGEST_LINE:
        return False
    return not names_a_scale(text)


def key_of(draft: Draft) -> str:
    """Returns its letters, with 0 for each number."""
    # Spaces go first, which is quicker than by pattern.
    return _SIGN.sub("", _NUMBER.sub("0", draft.text.casefold()).replace(" ", ""))


def _runs(
    found: list[_Sighting], page_count: int, marginal: set[Draft], size: float
) -> Iterator[list[_Sighting]]:
    """Yields all of them if they run through the document; else those through a section."""
    pages, draft = len({sighting.page for sighting in found}), found[0].draft
    if pages < 2 or (SOURCE_NOTE.match(draft.text) and pages < max(page_count, _FEWEST_PAGES)):
        return
    if 2 * sum(sighting.draft in marginal for sighting in found) >= len(found):
        if draft.look.size < SMALLER * size or _only_counts_pages(found):
            yield found
        return
    is_display = draft.look.size > DISPLAY * size
    is_title = is_display or draft.look.is_bold or division_in(draft.text)
    varies = len({sighting.draft.text for sighting in found}) > 1
    if is_title and varies and any(map(str.isalpha, draft.text)):
        return  # Lesson 1, Lesson 2
    share = _SHARE_OF_DISPLAY if is_display else _SHARE
    if pages >= max(share * page_count, min(_FEWEST_PAGES, page_count)):
        yield from [found] if _only_counts_pages(found) else ()
        return
    fewest = _FEWEST_IN_A_SECTION * (1 + is_display)  # slides share a title too
    for run in runs_of(found, lambda sighting: sighting.page, _LONGEST_SKIP):
        span = run[-1].page - run[0].page + 1
        if len(run) >= max(fewest, _SHARE_OF_SECTION * span) and _only_counts_pages(run):
            yield run


def _only_counts_pages(found: list[_Sighting]) -> bool:
    """Tells whether its numbers stay, or go up with the page, unlike those of `Total 12.50`."""
    numbers = ([int(n) for n in re.findall(r"\d{1,9}", s.draft.text)] for s in found)
    for column in zip(*numbers, strict=False):
        offsets = {number - sighting.page for number, sighting in zip(column, found, strict=True)}
        if min(len(set(column)), len(offsets)) > max(1, len(found) / _FEWEST_PAGES):
            return False
    return True


def _is_title(first: _Sighting, size: float) -> bool:
    """Tells whether it is a letterhead or a section's title, and so content where it first is."""
    look = first.draft.look
    return first.page == 1 or look.is_bold or look.size > LARGER * size
