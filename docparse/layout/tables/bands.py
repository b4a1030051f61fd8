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
from docparse.layout.tables.region import Region
from docparse.page import Box

_SAME_END = 5.0
Content = Literal["cells", "label", "nothing", "text"]
# In points:
_SHORTEST_RULE, _PAGE_EDGE, _MOST_PADDING = 70, 0.5, 40
_INSET, _DOUBLE_RULE = 3, 16
# Shares:
_EMPTY_MARGIN, _FEW, _SAME_COLUMN = 0.04, 0.3, 0.08
_PAST_THE_LABELS, _FULL_LINE = 0.25, 0.7
_TEXT_COLUMN, _MUCH = 0.28, 0.4
# Counts:
_FEWEST_BLANK_ROWS, _LONG_PASSAGE, _LONG_BAND = 3, 7, 20
_WRAPPED_HEADER, _PASSAGE = 8, 4
_TALL_BAND, _TALL_ROW = 10, 15
_HEADING = 1.15  # ratios of sizes
# In font sizes:
_NEAR_THE_LEFT, _FIRST_LINES, _ALIGNED = 3, 2.5, 1.5
_LONGEST_SKIP, _PADDING = 3.2, 1.6
_HEADER_BANDS, _SAMPLE = 3, 12  # counts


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
    left, top, right, bottom = around(rules)
    if left < _PAGE_EDGE and not text.touching(0, top, _EMPTY_MARGIN * right, bottom):
        return []  # they run off the page, far past its text
    runs: list[list[tuple[Box, Content]]] = [[]]
    bands = [Box(left, upper.top, right, lower.top) for upper, lower in pairwise(rules)]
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
    """A heading, larger than all the rows above it, stands between two tables."""
    if len(run) < 2:
        return False
    rows = [s.size for box, _ in (run[0], *run[-2:]) for s in text.within(box)]
    return bool(rows) and any(s.size > _HEADING * max(rows) for s in text.within(band))


def _is_record(band: Box, above: Box, text: BoxIndex[Segment]) -> bool:
    """A tall row of wordy cells: its columns start where those of the row above do."""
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
