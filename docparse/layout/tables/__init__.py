"""Tables: found by their grid, by their rules or by alignment, then read by one method."""

from collections.abc import Iterator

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
from docparse.layout.ruling import Ruling
from docparse.layout.segments import Segment
from docparse.layout.tables.alignment import find_aligned
from docparse.layout.tables.bands import find_banded
from docparse.layout.tables.grids import find_grids
from docparse.layout.tables.plausibility import is_table
from docparse.layout.tables.region import Region
from docparse.layout.tables.structure import grid_of
from docparse.layout.text import Vocabulary

__all__ = ["find_grids", "find_tables"]


def find_tables(
    segments: list[Segment],
    prose: dict[Segment, int],
    ruling: Ruling,
    grids: list[Region],
    vocabulary: Vocabulary,
    has_code: bool,
) -> Iterator[tuple[Draft, list[Segment]]]:
    """Each table, with the segments that it used."""
    in_grids = {segment for grid in grids for segment in grid.segments}
    loose = [segment for segment in segments if segment not in in_grids]
    banded = sorted(
        find_banded(segments, prose, ruling.level), key=lambda region: -area(region.box)
    )
    regions = list(grids)
    for region in banded + find_aligned(loose, prose):
        _add(regions, region)
    if not regions:
        return
    text, level, upright = Shelves(segments), Shelves(ruling.level), Shelves(ruling.upright)
    taken: set[Segment] = set()
    for region in regions:
        region.segments = [segment for segment in text.within(region.box) if segment not in taken]
        if len(region.segments) > 1 and (grid := grid_of(region, level, upright, vocabulary)):
            draft = draft_of("table", region.segments)
            draft.left, draft.top, draft.right, draft.bottom = around([draft, region.box])
            draft.grid = grid
            if is_table(draft, grid, region, prose, has_code):
                taken.update(region.segments)
                yield draft, region.segments


def _add(regions: list[Region], new: Region) -> None:
    """Weaker evidence may extend a table found by stronger, but not join two of them."""
    met = [
        r
        for r in regions
        if overlap_across(r.box, new.box) > 0
        and overlap_down(r.box, new.box) > (-6 if r.evidence == "grid" else 0)
    ]
    if not met:
        regions.append(new)
        return
    box = around([new.box, *(region.box for region in met)])
    is_one_table = all(width(r.box) > 0.7 * width(box) for r in met)
    if len(met) == 1 and met[0].evidence == "grid":
        if is_one_table and width(new.box) > 0.7 * width(box):
            met[0].box = box
        elif new.evidence == "rules" and shared_area(met[0].box, new.box) > 0.9 * area(met[0].box):
            met[0].box = box
    elif len(met) == 1 and (
        is_one_table
        or overlap_down(met[0].box, new.box) < 0.5 * (new.box.bottom - new.box.top)
        or _is_stub(met[0], new)
    ):
        met[0].box = box
    elif (
        is_one_table
        and new.evidence == "rules"
        or (all(r.evidence != "grid" for r in met) and _are_slices(met))
    ):
        for region in met[1:]:
            regions.remove(region)
        met[0].box = box


def _is_stub(ruled: Region, new: Region) -> bool:
    """Rules under the figures alone leave the labels to their left outside."""
    return new.box.left < ruled.box.left and new.box.right < ruled.box.right + 10


def _are_slices(regions: list[Region]) -> bool:
    """Scraps of one table, each between two of its subtotal rules."""
    return sum(
        len({round(s.baseline) for s in region.segments}) > 3 for region in regions
    ) < 2 or all(abs(region.box.right - regions[0].box.right) < 10 for region in regions)
