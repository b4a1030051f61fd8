"""Tables: found by their grid, drawing order, rules or alignment, then read by one method."""

from dataclasses import dataclass
from itertools import takewhile

from docparse.layout.draft import Draft, draft_of
from docparse.layout.geometry import (
    Shelves,
    area,
    around,
    overlap_across,
    overlap_down,
    shared_area,
    width,
)
from docparse.layout.survey.ruling import Ruling
from docparse.layout.survey.segments import Segment
from docparse.layout.tables.alignment import find_aligned
from docparse.layout.tables.bands import find_banded
from docparse.layout.tables.grids import find_grids
from docparse.layout.tables.outer_rows import rows_above, rows_below
from docparse.layout.tables.plausibility import is_table
from docparse.layout.tables.records import find_records
from docparse.layout.tables.region import Evidence, Region, text_rows
from docparse.layout.tables.structure import grid_of
from docparse.layout.text.vocabulary import Vocabulary
from docparse.page import Box, Page

__all__ = ["TableFinder", "find_grids"]
_WIDEST_PAGE = 1050  # in points; a wider sheet is two pages side by side
_MOST_EXTENSIONS = 6  # each reads the whole table again


@dataclass(eq=False)
class Table:
    region: Region
    draft: Draft
    extensions: int


class TableFinder:
    def __init__(
        self,
        segments: list[Segment],
        prose: dict[Segment, int],
        ruling: Ruling,
        vocabulary: Vocabulary,
        has_code: bool,
    ) -> None:
        self._segments, self._prose, self._ruling = segments, prose, ruling
        self._vocabulary, self._has_code = vocabulary, has_code
        self._text = Shelves(segments)
        self._level, self._upright = Shelves(ruling.level), Shelves(ruling.upright)
        self._tables: list[Table] = []
        self._records: Shelves[Box] = Shelves([])

    def find(self, grids: list[Region], figures: list[Box], page: Page) -> list[Table]:
        """Strong evidence first. No segment is in two tables."""
        for grid in grids:
            self._offer(grid.box, "grid")
        is_drawn = page.source == "text-layer" and not page.is_recognised
        drawn = find_records(self._outside_grids()) if is_drawn else []
        self._records = Shelves(row for rows in drawn for row in rows)
        banded = find_banded(self._text, self._prose, self._ruling.level, figures)
        for region in sorted(banded, key=lambda region: -area(region.box)):
            self._offer(region.box, "rules")
        fold = page.width / 2 if page.width > _WIDEST_PAGE > page.height else 0
        for region in find_aligned(self._outside_grids(), self._prose, fold):
            self._offer(region.box, "alignment")
        for rows in drawn:
            self._offer(around(rows), "order")
        for table in [table for table in self._tables if table.region.evidence != "alignment"]:
            self._add_outer_rows(table)
        return self._tables

    def _outside_grids(self) -> list[Segment]:
        grids = (table.region for table in self._tables if table.region.evidence == "grid")
        taken = {segment for grid in grids for segment in grid.segments}
        return [segment for segment in self._segments if segment not in taken]

    def _offer(self, box: Box, evidence: Evidence) -> None:
        """A region makes a new table, extends one, or takes in the scraps of one."""
        met = [
            table
            for table in self._tables
            if overlap_across(table.region.box, box) > 1
            and overlap_down(table.region.box, box)
            > (-6 if table.region.evidence == "grid" != evidence else 1)
        ]
        if not met:
            self._replace([], box, evidence)
            return
        if any(table.extensions >= _MOST_EXTENSIONS for table in met):
            return
        whole = around([box, *(table.region.box for table in met)])
        used = {segment for table in met for segment in table.region.segments}
        added = [segment for segment in self._text.within(whole) if segment not in used]
        if evidence == "grid" or not (added or len(met) > 1):
            return
        if evidence == "alignment" and not self._may_extend(met, added):
            return
        if evidence == "order":
            is_own = set(added) <= set(self._text.within(box))
            if is_own and all(table.region.evidence != "grid" for table in met):
                self._replace(met, whole, evidence)
            return
        wide = [table for table in met if width(table.region.box) > 0.7 * width(whole)]
        if len(met) == 1 and met[0].region.evidence == "grid":
            is_part = shared_area(met[0].region.box, box) > 0.9 * area(met[0].region.box)
            if (wide and width(box) > 0.7 * width(whole)) or is_part:
                self._replace(met, whole, "grid" if wide else evidence)
        elif _are_one(met, wide, evidence):
            self._replace(met, whole, met[0].region.evidence)

    def _may_extend(self, met: list[Table], added: list[Segment]) -> bool:
        """Text beside a table belongs to it only if it lies on the table's own lines."""
        size = max(table.draft.look.size for table in met)
        if any(self._prose.get(s, 0) >= 3 or s.size > 1.25 * size for s in added):
            return False
        box = around(table.region.box for table in met)
        baselines = {round(s.baseline) for table in met for s in table.region.segments}
        beside = [
            s for s in added if box.top < s.baseline < box.bottom and overlap_across(s, box) < 0
        ]
        level = sum(
            any(round(s.baseline) + step in baselines for step in (-1, 0, 1)) for s in beside
        )
        return level >= 0.6 * len(beside)

    def _replace(self, old: list[Table], box: Box, evidence: Evidence) -> None:
        others = [table for table in self._tables if table not in old]
        near = [
            table
            for table in others
            if shared_area(table.region.box, box) > 0 or overlap_down(table.region.box, box) > -1
        ]
        taken = {segment for table in near for segment in table.region.segments}
        region = Region(box, [s for s in self._text.within(box) if s not in taken], evidence)
        records = [r for r in self._records.touching(*box) if shared_area(r, box) > 0.9 * area(r)]
        if records and width(around(records)) > 0.7 * width(box):
            region.records = sorted(records, key=lambda record: record.top)
        if len(region.segments) < 2:
            return
        if grid := grid_of(region, self._level, self._upright, self._vocabulary):
            draft = draft_of("table", region.segments)
            draft.left, draft.top, draft.right, draft.bottom = around([draft, box])
            draft.grid = grid
            if is_table(draft, grid, region, self._prose, self._has_code):
                self._tables = [
                    *others,
                    Table(region, draft, max((table.extensions + 1 for table in old), default=0)),
                ]

    def _add_outer_rows(self, table: Table) -> None:
        """Column headings often stand above a table's first rule, and its total below the last."""
        if not (grid := table.draft.grid) or not grid.boundaries:
            return
        box, size = table.region.box, table.draft.look.size
        taken = {segment for other in self._tables for segment in other.region.segments}

        def free_rows(top: float, bottom: float, step: int) -> list[list[Segment]]:
            rows = text_rows(self._text.within(Box(box.left, top, box.right, bottom)))[::step]
            return list(takewhile(lambda row: all(map(is_free, row)), rows))

        def is_free(segment: Segment) -> bool:
            return (
                segment not in taken and segment not in self._prose and segment.size < 1.25 * size
            )

        outer = rows_above(free_rows(box.top - 9 * size, box.top, -1), box, grid)
        outer += rows_below(free_rows(box.bottom, box.bottom + 5 * size, 1), box, grid)
        if outer:
            self._replace([table], around([box, *outer]), table.region.evidence)


def _are_one(met: list[Table], wide: list[Table], evidence: Evidence) -> bool:
    """Weaker evidence does not join two whole tables."""
    if len(met) == 1 or (evidence == "rules" and len(wide) == len(met)):
        return True
    whole = [
        t
        for t in met
        if t.draft.grid and len(t.draft.grid.rows) > 3 and len(t.draft.grid.rows[0]) > 2
    ]
    if any(table.region.evidence == "grid" for table in whole):
        return False
    return len(whole) < 2 or (
        not wide and all(abs(t.region.box.right - met[0].region.box.right) < 10 for t in whole)
    )
