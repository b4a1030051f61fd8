"""Tables set between level rules of one length, as in journals and financial statements."""

from itertools import pairwise
from typing import Literal

from docparse.language.amounts import is_numeric
from docparse.language.labels import CAPTION
from docparse.layout.geometry import BoxIndex, around, encloses, grown, runs_of, width
from docparse.layout.measures import LINE_PITCH, MID_LETTER
from docparse.layout.survey import Survey
from docparse.layout.survey.rows import text_rows
from docparse.layout.survey.segments import Segment
from docparse.layout.tables.measures import FEWEST_ROWS, HEADING
from docparse.layout.tables.region import Region
from docparse.page import Box

_SAME_END = 5  # points between the ends of one table's rules
_SHORTEST_RULE = 70  # points
_PAGE_EDGE = 0.5  # points: a rule that starts this near it runs off the page
_EMPTY_MARGIN = 0.04  # of such a rule's length has no text beside it
_INSET = 3  # points by which text must reach into a band
_DOUBLE_RULE = 16  # points: a lower empty band parts nothing
_HEADINGS_REACH = 14  # points above the first rule
_FEW = 0.3  # of a band's lines or segments
_SAME_COLUMN = 0.08  # of the band's width, between texts that start one column
_PAST_THE_LABELS = 0.25  # of the band's width: where a heading over the figures starts
_FULL_LINE = 0.7  # of the band's width: running text
_FEWEST_BLANK_ROWS = 3  # of a form to be filled in
_PASSAGE = 4  # lines of running text at the left of a band without a header
_LONG_PASSAGE = 7  # lines of running text anywhere in it
_LONG_BAND = 20  # lines: under a header too, such text is then no cell
_TALL_ROW = 15  # lines of a row under a header, at most
_HEADER_BANDS = 3  # at the top, in one of which a header has cells
_NEAR_THE_LEFT = 3  # font sizes from the band's side to running text
_FIRST_LINES = 2.5  # font sizes from a band's top, within which its cells start
_ALIGNED = 1.5  # font sizes between the starts of cells in one column
_LONGEST_SKIP = 3.2  # font sizes of blank space in a band
_PADDING = 1.6  # font sizes of blank space around a section's label
Content = Literal["cells", "label", "nothing", "text"]


def find_banded(survey: Survey, taken: list[Box]) -> list[Region]:
    """The regions between like rules, but for those of the tables that are `taken`."""
    regions, tables = [], BoxIndex(taken)
    long_rules = [
        rule
        for rule in survey.ruling.level
        if width(rule) > _SHORTEST_RULE
        and not any(encloses(box, rule) for box in tables.touching(*grown(rule, 0, 1)))
    ]
    for same_left in runs_of(long_rules, lambda rule: rule.left, _SAME_END):
        for rules in runs_of(same_left, lambda rule: rule.right, _SAME_END):
            if len(rules) > 1:
                regions += _regions(
                    sorted(rules, key=lambda rule: rule.top), survey.text, survey.prose
                )
    return regions


def _regions(rules: list[Box], text: BoxIndex[Segment], prose: dict[Segment, int]) -> list[Region]:
    """Returns the runs of bands between these rules that hold cells."""
    left, top, right, bottom = around(rules)
    if left < _PAGE_EDGE and not text.touching(0, top, _EMPTY_MARGIN * right, bottom):
        return []  # they run off the page, far past its text
    runs: list[list[tuple[Box, Content]]] = [[]]
    bands = [Box(left, upper.top, right, lower.top) for upper, lower in pairwise(rules)]
    if len(rules) >= FEWEST_ROWS and any(s in prose for s in text.within(around(bands[:2]))):
        # The headings over tall rows of words often have no rule above them.
        over = text.within(Box(left, top - _HEADINGS_REACH, right, top))
        if len(over) > 1 and not any(segment.is_wordy for segment in over):
            bands.insert(0, Box(left, around(over).top - 1, right, top))
    for index, band in enumerate(bands):
        has_header = bool(runs[-1]) and any(
            content == "cells" for _, content in runs[-1][:_HEADER_BANDS]
        )
        content = _content(band, text, prose, has_header)
        if content == "text" and has_header and _is_record(band, runs[-1][-1][0], text):
            content = "cells"
        if content == "text" or _opens_section(band, runs[-1], text):
            runs.append([])
            continue
        if (
            index
            and not runs[-1]
            and content == "cells"
            and _is_record(bands[index - 1], band, text)
        ):
            runs[-1].append((bands[index - 1], "cells"))
        runs[-1].append((band, content))
    regions = []
    for run in runs:
        filled = [index for index, (_, content) in enumerate(run) if content == "cells"]
        if filled:
            first = filled[0]
            if first and run[first - 1][1] == "label" and _is_spanning(run[first - 1][0], text):
                first -= 1
            # A form to be filled in has labels only, below its header.
            last = (
                len(run) - 1
                if len(run) - filled[-1] > _FEWEST_BLANK_ROWS and len(filled) == 1
                else filled[-1]
            )
            box = around(band for band, _ in run[first : last + 1])
            regions.append(Region(box, text.within(box), "rules"))
    return regions


def _opens_section(band: Box, run: list[tuple[Box, Content]], text: BoxIndex[Segment]) -> bool:
    """Tells whether the band holds a heading, larger than all the rows above it."""
    if len(run) < 2:
        return False
    rows = [s.size for box, _ in (run[0], *run[-2:]) for s in text.within(box)]
    return bool(rows) and any(s.size > HEADING * max(rows) for s in text.within(band))


def _is_record(band: Box, above: Box, text: BoxIndex[Segment]) -> bool:
    """Tells whether it is a tall row of words whose columns start as those `above` do."""
    own, earlier = text.within(band), text.within(above)
    if not own or sum(is_numeric(s.text) for s in earlier) > _FEW * len(earlier):
        return False
    starts = [run[0].left for run in runs_of(earlier, lambda s: s.left, _SAME_COLUMN * width(band))]
    first = [s for s in own if s.top < band.top + _FIRST_LINES * s.size]
    aligned = [x for x in starts if any(abs(s.left - x) < _ALIGNED * s.size for s in first)]
    return len(aligned) >= max(2, len(starts) - 1)


def _is_spanning(band: Box, text: BoxIndex[Segment]) -> bool:
    return all(
        segment.left > band.left + _PAST_THE_LABELS * width(band) for segment in text.within(band)
    )


def _content(
    band: Box, text: BoxIndex[Segment], prose: dict[Segment, int], has_header: bool
) -> Content:
    """Returns what stands between two rules."""
    near = text.touching(band.left + _INSET, band.top, band.right - _INSET, band.bottom)
    inside = [s for s in near if band.top < s.baseline - MID_LETTER * s.size < band.bottom]
    if not inside:
        return "nothing" if band.bottom - band.top < _DOUBLE_RULE else "text"
    rows = text_rows(inside)
    if any(CAPTION.match(row[0].text) for row in rows):
        return "text"
    size = max(segment.size for segment in inside)
    edges = [band.top, *(y for row in rows for y in (row[0].top, row[0].bottom)), band.bottom]
    if max(b - a for a, b in zip(edges[::2], edges[1::2], strict=True)) > _LONGEST_SKIP * size:
        return "text"
    wide = sum(
        s in prose
        and width(s) > _FULL_LINE * width(band)
        and s.left < band.left + _NEAR_THE_LEFT * size
        for s in inside
    )
    with_cells = sum(len(row) > 1 for row in rows)
    longest = max(prose.get(segment, 0) for segment in inside)
    if wide > 1 or (longest >= _LONG_PASSAGE and (not has_header or len(rows) > _LONG_BAND)):
        return "text"
    if not with_cells:
        is_tight = band.bottom - band.top < (len(rows) * LINE_PITCH + _PADDING) * size
        return "label" if len(rows) <= 2 and is_tight else "text"
    if sum(prose.get(row[0], 0) >= _PASSAGE for row in rows) > _FEW * len(rows) and not has_header:
        return "text"
    return (
        "cells"
        if with_cells >= _FEW * len(rows) or (has_header and len(rows) < _TALL_ROW)
        else "text"
    )
