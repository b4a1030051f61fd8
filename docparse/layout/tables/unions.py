"""Finders often see different parts of one table: a ruled header, say, and an unruled body."""

from collections.abc import Iterator

from docparse.layout.geometry import BoxIndex, around, grown, overlap_across, width
from docparse.layout.survey import Survey
from docparse.layout.survey.segments import Segment, usual_size
from docparse.layout.tables.measures import FRAME, PASSAGE
from docparse.layout.tables.region import Region

_WIDE = 0.7  # of the union's width: a part that gives it its evidence
_LARGER = 1.25  # times the table's type: text that is no part of it
_SHARE_LEVEL = 0.6  # of the texts beside a table stand on its lines


def with_unions(seeds: list[Region], survey: Survey) -> Iterator[Region]:
    """Yields the seeds, strongest first, and the unions of those that overlap or adjoin."""
    order = {seed.box: index for index, seed in enumerate(seeds)}
    nearby = BoxIndex(order)
    wholes: dict[Region, Region] = {}  # what each earlier seed has become part of
    for index, seed in enumerate(seeds):
        near = nearby.touching(*grown(seed.box, -1, FRAME))
        earlier = [seeds[order[box]] for box in near if order[box] < index]
        own = set(seed.segments)
        met = [
            wholes[other]
            for other in earlier
            if other in wholes
            and seed.evidence != "grid"
            and (other.evidence == "grid" or not own.isdisjoint(other.segments))
        ]
        met = list(dict.fromkeys(met))
        if any(other.evidence == "grid" and own.issubset(other.segments) for other in met):
            continue
        wholes[seed] = seed
        if met and (union := _union(seed, met, survey)):
            yield union
            for other in [*earlier, seed]:
                if wholes.get(other) in (*met, seed):
                    wholes[other] = union
        yield seed


def _union(seed: Region, met: list[Region], survey: Survey) -> Region | None:
    box = around(region.box for region in [seed, *met])
    segments = survey.text.within(box)
    known = {segment for region in met for segment in region.segments}
    added = [segment for segment in segments if segment not in known]
    grids = [region for region in met if region.evidence == "grid"]
    if (not added and len(met) == 1) or not _belong(added, known, survey):
        return None
    wide = [region for region in [*met, seed] if width(region.box) > _WIDE * width(box)]
    if len(grids) > 1 and seed.evidence != "rules":
        return None
    return Region(box, segments, (wide[0] if wide else seed).evidence)


def _belong(added: list[Segment], known: set[Segment], survey: Survey) -> bool:
    """Tells whether the `added` text fits: beside the table, it must be on several lines."""
    size, box = usual_size(known), around(known)
    if any(survey.prose.get(s, 0) >= PASSAGE or s.size > _LARGER * size for s in added):
        return False
    baselines = {round(segment.baseline) for segment in known}
    beside = [s for s in added if box.top < s.baseline < box.bottom and overlap_across(s, box) < 0]
    level = sum(any(round(s.baseline) + step in baselines for step in (-1, 0, 1)) for s in beside)
    return level != 1 and level >= _SHARE_LEVEL * len(beside)
