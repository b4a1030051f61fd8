"""Tables: suggested by a grid, tags, rules, drawing order or alignment, and built by one method."""

from collections.abc import Iterable, Iterator
from functools import cache, partial

from docparse.layout.candidate import Candidate, Finding, Refusal, Worth
from docparse.layout.draft import draft_of
from docparse.layout.geometry import BoxIndex, area, around, centre_x, centre_y, shared_area, width
from docparse.layout.survey import Survey
from docparse.layout.survey.segments import Segment
from docparse.layout.tables.alignment import find_aligned
from docparse.layout.tables.bands import find_banded
from docparse.layout.tables.breaks import find_breaks
from docparse.layout.tables.checks import doubts_of
from docparse.layout.tables.closed import goes_on_sideways, is_closed
from docparse.layout.tables.extent import tables_in, with_header
from docparse.layout.tables.grids import find_grids
from docparse.layout.tables.lines import TextLine, TextLines, are_of_figures
from docparse.layout.tables.measures import FEW_STRAYS, FEWEST_ROWS, FRAME
from docparse.layout.tables.placement import severed_text
from docparse.layout.tables.plausibility import Traits
from docparse.layout.tables.records import find_records
from docparse.layout.tables.region import Evidence, Region
from docparse.layout.tables.side_text import apart_from_side_text
from docparse.layout.tables.structure import grid_of
from docparse.layout.tables.tagged import find_tagged, in_tagged_cells
from docparse.layout.tables.turned_cells import find_turned_cells
from docparse.layout.tables.unions import with_unions
from docparse.page import Box

_WEIGHTS: dict[Evidence, float] = {
    "grid": 1,
    "tags": 0.98,
    "rules": 0.95,
    "order": 0.95,
    "alignment": 0.9,
}
_UNCUT = 0.75  # the weight of a region that holds a sentence or a second header
_PER_DOUBT = 0.88  # of its worth that a table keeps with each doubt
_STRAYS_COST = 4  # the power to which the share of the other cells is raised
_MOST_DOUBTS_COUNTED = 3  # further doubts cost nothing
_RULED = 0.6  # of a grid's rows of figures have drawn rules between them
_FEWEST_LEFT = 6  # segments, for a second look at what another kind left of a table
_HOLDS_RECORD = 0.9  # of a record's area lies in its table
_RECORDS_FILL = 0.7  # of the table's width


def propose(survey: Survey) -> Iterator[Candidate]:
    """Yields the page's candidates for tables."""
    return _Proposals(survey).candidates()


def _is_whole(found: Finding | Refusal) -> bool:
    """Tells whether it passed its checks and has a body, so that no other reading is needed."""
    grid = found.draft.grid if isinstance(found, Finding) and not found.draft.doubts else None
    return bool(grid and (len(grid.rows) >= FEWEST_ROWS or len(grid.rows) > grid.header_rows > 0))


class _Proposals:
    def __init__(self, survey: Survey) -> None:
        self._survey, self._lines = survey, TextLines()
        self._uprights = BoxIndex(survey.drawn.upright)
        self._records: BoxIndex[Box] = BoxIndex([])

    def candidates(self) -> Iterator[Candidate]:
        """Yields the closed grids and tagged tables, and then what the rest suggests."""
        survey = self._survey
        grids = [self._as_drawn(grid) for grid in find_grids(survey)]
        drawn = [grid for grid in grids if grid.evidence == "grid"]
        headed = (
            with_header(g, survey, self._lines) for g in drawn if is_closed(g, survey, self._lines)
        )
        closed = [grid for grid in map(self._as_drawn, headed) if grid.evidence == "grid"]
        taken: set[Segment] = set()
        boxes = []
        for region in closed + find_tagged(survey.segments):
            if not taken.isdisjoint(region.segments):
                continue
            yield (candidate := self._candidate(region, 1))
            if _is_whole(candidate.examine(region.segments)):
                taken.update(region.segments)
                boxes.append(region.box)
        if taken:
            self._survey = survey.of_only([s for s in survey.segments if s not in taken])
        yield from self._candidates_of(
            self._seeds([g for g in grids if taken.isdisjoint(g.segments)], boxes)
        )

    def _seeds(self, grids: list[Region], taken: list[Box]) -> list[Region]:
        """Returns where the rest of the page suggests a table, the strongest evidence first."""
        survey = self._survey
        drawn = [] if survey.is_recognised else find_records(survey.segments)
        self._records = BoxIndex(row for rows in drawn for row in rows)
        seeds = [
            *grids,
            *sorted(find_banded(survey, taken), key=lambda region: -area(region.box)),
            *(Region(box, survey.text.within(box), "order") for box in map(around, drawn)),
            *find_aligned(survey),
        ]
        return [seed for seed in seeds if len(seed.segments) > 1]

    def _candidates_of(self, seeds: list[Region]) -> Iterator[Candidate]:
        """Yields each seed and each union of seeds, as it is and cut to the tables it holds."""
        survey = self._survey
        offered: set[tuple[frozenset[Segment], bool]] = set()
        wholes = with_unions(seeds, survey)
        for seed in (
            part for whole in wholes for part in apart_from_side_text(whole, survey.prose)
        ):
            if (frozenset(seed.segments), seed.evidence == "grid") in offered:
                continue
            lines = [] if self._as_drawn(seed).evidence == "grid" else self._lines.of(seed.segments)
            breaks = find_breaks(lines, survey, self._lines)
            found = [*tables_in(seed, breaks, survey, self._lines)]
            kept = {segment for region in found for segment in region.segments}
            is_cut = len(found) > 1 or (found and not kept.issuperset(seed.segments))
            for region in found if breaks else [*found, seed]:
                if (key := (frozenset(region.segments), region.evidence == "grid")) not in offered:
                    offered.add(key)
                    yield self._candidate(region, _UNCUT if is_cut and region is seed else 1)

    def _as_drawn(self, region: Region) -> Region:
        """Takes a grid of figures for a ruled table if its shading is only for stress."""
        if region.evidence == "grid" and are_of_figures(lines := self._lines.of(region.segments)):
            left, right = region.box.left + FRAME, region.box.right - FRAME
            rows = [(centre_y(line), len(line.amounts)) for line in lines if line.has_figures]
            ruled = sum(2 * len(self._uprights.touching(left, y, right, y)) >= n for y, n in rows)
            if ruled < _RULED * len(rows):
                region.evidence = "rules"
        return region

    def _candidate(self, region: Region, weight: float) -> Candidate:
        if region.evidence == "grid":
            region.segments = region.segments + find_turned_cells(self._survey, region.box)
        else:
            region.segments = region.segments + self._labels_passed_over(region)
        worth = Worth.TABLE * _WEIGHTS[region.evidence] * weight
        examine = cache(partial(self._examine, region))
        return Candidate(
            "table",
            region.evidence,
            region.box,
            region.segments,
            worth,
            lambda _segments: examine(),
            propose_again=self._propose_again,
        )

    def _labels_passed_over(self, region: Region) -> list[Segment]:
        """Returns the sections' labels among its rows, which have no gaps to line up with."""
        box, own = around(region.segments), set(region.segments)
        right = (
            box.right if region.evidence == "tags" else centre_x(box)
        )  # tags miss a word at times
        inside = self._survey.text.within(box._replace(right=right))
        return [s for s in inside if s not in own and s not in self._survey.prose]

    def _propose_again(self, free: list[Segment], _taken: list[Box]) -> Iterable[Candidate]:
        return propose(self._survey.of_only(free)) if len(free) >= _FEWEST_LEFT else ()

    def _examine(self, region: Region) -> Finding | Refusal:
        """Builds the table, weighs it against what it resembles, and checks it."""
        box, segments = region.box, region.segments
        near = self._records.touching(*box) if region.evidence not in ("grid", "tags") else []
        records = [row for row in near if shared_area(row, box) > _HOLDS_RECORD * area(row)]
        if records and width(around(records)) > _RECORDS_FILL * width(box):
            region.records = sorted(records, key=lambda record: record.top)
        lines = self._lines.of(segments)
        if region.evidence == "tags":
            lines = [TextLine(line.segments, in_tagged_cells(line.segments)) for line in lines]
        if not (grid := grid_of(region, lines, self._survey)):
            return Refusal("It has only one column.")
        draft = draft_of("table", segments)
        draft.left, draft.top, draft.right, draft.bottom = around([draft, box])
        draft.grid = grid
        grid.flaws += (severed := severed_text(grid, segments, self._survey.text))
        traits = Traits(draft, grid, region, self._survey)
        if reason := traits.objection(is_severed=bool(severed)):
            return Refusal(reason)
        draft.doubts = doubts_of(grid)
        if goes_on_sideways(lines, set(segments), self._survey):
            grid.misfits += _MOST_DOUBTS_COUNTED  # half a table must not escape the whole's doubts
        credit = _PER_DOUBT ** min(len(draft.doubts) + grid.misfits, _MOST_DOUBTS_COUNTED)
        credit *= min(1 + FEW_STRAYS - grid.strays, 1) ** _STRAYS_COST
        return Finding(draft, credit, is_weak=not traits.outranks_ink())
