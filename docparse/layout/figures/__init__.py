"""Pictures and clusters of drawing, each as one region with its labels."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise
from statistics import median

from docparse.layout import patterns
from docparse.layout.candidate import Candidate, Finding, Worth
from docparse.layout.draft import Draft, draft_of
from docparse.layout.geometry import (
    Placed,
    Shelves,
    area,
    around,
    centre,
    clusters,
    encloses,
    grown,
    height,
    middle,
    overlap_across,
    overlap_down,
    runs_of,
    shared_area,
    width,
)
from docparse.layout.survey import Survey
from docparse.layout.survey.rows import text_rows
from docparse.layout.survey.ruling import Ruling
from docparse.layout.survey.segments import Segment
from docparse.layout.text.spans import styled_text
from docparse.layout.text.vocabulary import Vocabulary
from docparse.page import Box, Page, Shape

_SMALLEST = 1.7  # in font sizes; a smaller one is a bullet or an icon
_LABEL_REACH = 1.9
_FRINGE = 8  # in points: ink this near a table or a chart is its own


@dataclass
class Figure:
    box: Box
    labels: list[Segment]


def propose(survey: Survey, taken: Sequence[Box] = ()) -> Iterator[Candidate]:
    for figure in _find_figures(survey, [grown(box, _FRINGE, _FRINGE) for box in taken]):
        examine = partial(_examine, figure.box, survey.vocabulary)
        retreat = partial(_retreat, survey, figure.box)
        yield Candidate(
            "figure", "ink", figure.box, figure.labels, Worth.LABEL, examine, True, retreat
        )


def _retreat(survey: Survey, own: Box, labels: list[Segment], taken: list[Box]) -> list[Candidate]:
    """The same figure without the ink that a table or a chart accounts for."""
    rest = survey.of_only(labels)
    inside = partial(encloses, own)
    pictures, shapes = filter(inside, survey.page.pictures), filter(inside, survey.page.shapes)
    rest.page = replace(survey.page, pictures=list(pictures), shapes=list(shapes))
    rest.text, rest.shades = survey.text, list(filter(inside, survey.shades))
    return list(propose(rest, taken))


def _examine(box: Box, vocabulary: Vocabulary, labels: list[Segment]) -> Finding:
    return Finding(draft_figure(box, labels, vocabulary))


def draft_figure(box: Box, labels: list[Segment], vocabulary: Vocabulary) -> Draft:
    if not labels:
        return Draft("figure", *box)
    draft = draft_of("figure", labels)
    draft.left, draft.top, draft.right, draft.bottom = box
    draft.text = "\n".join(
        " ".join(styled_text([label], vocabulary)[0] for label in row) for row in text_rows(labels)
    )
    return draft


def _find_figures(survey: Survey, tables: list[Box]) -> list[Figure]:
    page, segments, text = survey.page, survey.segments, survey.text
    prose, ruling, size = survey.prose, survey.drawn, survey.size
    if not page.pictures and not page.shapes:
        return []

    def is_ink(item: Box | Shape) -> bool:
        return not _is_backdrop(item, text, prose, page) and not any(
            shared_area(table, item) > 0.6 * area(item) for table in tables
        )

    pictures = [box for box, _ in clusters([p for p in page.pictures if is_ink(p)], gap=1)]
    curves = [s for s in page.shapes if not s.is_rectangle and s.fill != 0xFFFFFF]
    drawn = [Box(*shape[:4]) for shape in [*curves, *_bars(survey.shades, text)] if is_ink(shape)]
    parts = [
        _with_axes(box, ruling, text, prose, size)
        if len(members) > 1 or min(width(box), height(box)) > 4 * size
        else box
        for box, members in clusters(drawn, gap=size)
    ]
    free = dict.fromkeys(segments)
    figures: list[Figure] = []
    photos = set(pictures)
    frames = sorted(
        (
            Box(*shape[:4])
            for shape in page.shapes
            if shape.is_rectangle and height(shape) > 5 * size
        ),
        key=area,
    )
    for box, members in sorted(clusters(pictures + parts, gap=0), key=lambda c: -area(c[0])):
        if (
            max(width(box), height(box)) < _SMALLEST * size
            or min(width(box), height(box)) < 1.2 * size
        ):
            continue
        if (
            height(box) < 3 * size
            and width(box) > 14 * height(box)
            and (not photos.issuperset(members) or width(box) > 35 * height(box))
        ):
            continue  # an ornamental rule
        inside = [segment for segment in text.within(box) if segment in free]
        if sum(area(s) for s in text.within(box)) > 0.25 * area(box) or any(
            encloses(f.box, box) for f in figures
        ):
            continue
        figure = Figure(box, [s for s in inside if _could_label(s, prose, size, is_inside=True)])
        for label in figure.labels:
            del free[label]
        if not photos.issuperset(members) and min(width(box), height(box)) > 4 * size:
            _add_labels_around(figure, text, free, prose, size, page)
            if (framed := _with_frame(figure, frames, text, prose)) != figure.box:
                figure.box = framed
                _take(figure, [s for s in text.within(framed) if s in free], free)
        figure.box = around([figure.box, *figure.labels])
        figures.append(figure)
    return _without_overlaps(figures)


def _is_backdrop(
    item: Box | Shape, text: Shelves[Segment], prose: dict[Segment, int], page: Page
) -> bool:
    if height(item) < 8:
        return width(item) > 0.5 * page.width
    if (
        width(item) < 0.07 * page.width < height(item)
        and min(item.left, page.width - item.right) < width(item) + 5
    ):
        return True  # a stripe down the margin
    over = text.within(item)
    if not over:
        return max(width(item) / page.width, height(item) / page.height) > 0.9 and (
            min(width(item) / page.width, height(item) / page.height) < 0.1
        )
    return (
        area(item) > 0.6 * page.width * page.height
        or sum(segment in prose for segment in over) >= 2
        or sum(shared_area(segment, item) for segment in over)
        > (0.14 if isinstance(item, Shape) else 0.05) * area(item)
    )


def _bars(tiles: list[Shape], text: Shelves[Segment]) -> list[Shape]:
    """Rectangles of one thickness that stand on one line and differ in length."""
    bars: list[Shape] = []
    for base, thickness, length, along in (
        (lambda tile: tile.bottom, width, height, centre),
        (lambda tile: tile.left, height, width, middle),
    ):
        for alike in runs_of(tiles, thickness, 0.6):
            lined_up = runs_of(alike, base, 0.6)
            for row in (
                part for run in lined_up for part in _charts_in(run, along, thickness(run[0]))
            ):
                if (
                    len({round(along(bar)) for bar in row}) < 3
                    or len({round(length(bar)) for bar in row}) < 3
                ):
                    continue
                over = [segment for bar in row for segment in text.within(bar)]
                if sum(not patterns.is_number(segment.text) for segment in over) < len(row) / 3:
                    stacked = around(row)
                    bars += [
                        b
                        for b in alike
                        if along(stacked) - thickness(stacked) / 2
                        <= along(b)
                        <= along(stacked) + thickness(stacked) / 2
                        and min(overlap_down(b, stacked), overlap_across(b, stacked)) > -1
                    ]
                    bars.append(Shape(*stacked, True, None))
    return bars


def _charts_in(
    bars: list[Shape], along: Callable[[Placed], float], thickness: float
) -> list[list[Shape]]:
    """Charts side by side share a baseline, but stand further apart than their bars."""
    steps = [b - a for a, b in pairwise(sorted(map(along, bars))) if b - a > 0.5]
    return runs_of(bars, along, max(2.2 * median(steps), 3.5 * thickness)) if steps else []


def _with_frame(
    figure: Figure, frames: list[Box], text: Shelves[Segment], prose: dict[Segment, int]
) -> Box:
    """A box drawn round a chart holds its title and its legend."""
    for frame in frames:
        fits = encloses(frame, figure.box, 3) and area(frame) < 3 * area(figure.box)
        if fits and not any(
            s in prose or patterns.CAPTION.match(s.text) for s in text.within(frame)
        ):
            return around([frame, figure.box])
    return figure.box


def _with_axes(
    box: Box, ruling: Ruling, text: Shelves[Segment], prose: dict[Segment, int], size: float
) -> Box:
    for _ in range(2):
        near = grown(box, 1.5 * size, 1.5 * size)
        rules = [
            rule
            for rule in ruling.level + ruling.upright
            if overlap_down(rule, near) >= 0
            and overlap_across(rule, near) >= 0
            and width(rule) < 2.2 * width(near)
            and height(rule) < 2.5 * height(near)
        ]
        wider = around([box, *rules])
        if any(s in prose or patterns.CAPTION.match(s.text) for s in text.within(wider)):
            break
        box = wider
    return box


def _could_label(segment: Segment, prose: dict[Segment, int], size: float, is_inside: bool) -> bool:
    is_prose = prose.get(segment, 0) > (2 if is_inside and segment.size < 0.85 * size else 0)
    if is_prose or patterns.CAPTION.match(segment.text) or patterns.SOURCE_NOTE.match(segment.text):
        return False
    if is_inside:
        return segment.size < 1.5 * size or patterns.is_number(segment.text)
    if patterns.is_number(segment.text):
        return segment.size < 1.3 * size
    is_small = segment.size < 0.93 * size
    return (is_small and len(segment.text) < 50) or (
        segment.size < 1.05 * size
        and len(segment.text) < 25
        and not segment.words[0].font.bold
        and not segment.text.endswith(".")
    )


def _add_labels_around(
    figure: Figure,
    text: Shelves[Segment],
    free: dict[Segment, None],
    prose: dict[Segment, int],
    size: float,
    page: Page,
) -> None:
    """Ticks, then axis titles, then the legend: each lies just outside the last."""
    around_it = text.touching(*grown(figure.box, 2 * size, 2 * size))
    if (
        len(around_it) > 2
        and not figure.labels
        and not any(patterns.is_number(s.text) for s in around_it)
    ):
        return  # a logo beside an address
    for _ in range(4):
        reach = grown(figure.box, _LABEL_REACH * size, _LABEL_REACH * size)
        near = [segment for segment in text.touching(*reach) if segment in free]
        texts = [s for s in near if s in prose or patterns.CAPTION.match(s.text) or s.is_wordy]
        labels = [
            segment
            for segment in near
            if (
                _could_label(segment, prose, size, is_inside=False)
                or _is_title(segment, figure, prose, size)
            )
            and 0.06 * page.height < middle(segment) < 0.94 * page.height
            and (
                overlap_down(segment, figure.box) > 0
                or overlap_across(segment, figure.box) > 0.6 * width(segment)
            )
            and not any(other is not segment and _is_next_to(other, segment) for other in texts)
        ]
        if not labels:
            return
        _take(figure, labels, free)


def _take(figure: Figure, labels: list[Segment], free: dict[Segment, None]) -> None:
    for label in labels:
        del free[label]
    figure.labels += labels
    figure.box = around([figure.box, *labels])


def _is_title(segment: Segment, figure: Figure, prose: dict[Segment, int], size: float) -> bool:
    """A short line centred above or below a chart."""
    return (
        len(figure.labels) > 2
        and segment not in prose
        and segment.size < 1.4 * size
        and abs(centre(segment) - centre(figure.box)) < 0.07 * width(figure.box)
        and segment.left > figure.box.left + 0.3 * size
        and not patterns.CAPTION.match(segment.text)
    )


def _is_next_to(a: Segment, b: Segment) -> bool:
    return (
        overlap_across(a, b) > -a.size
        and overlap_down(a, b) > -0.4 * a.size
        and abs(a.size - b.size) < 0.3
    )


def _without_overlaps(figures: list[Figure]) -> list[Figure]:
    kept: list[Figure] = []
    for figure in figures:
        for other in kept:
            if shared_area(figure.box, other.box) > 0.3 * area(figure.box):
                other.box = around([other.box, figure.box])
                other.labels += figure.labels
                break
        else:
            kept.append(figure)
    return kept
