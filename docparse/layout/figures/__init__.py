"""Pictures and clusters of drawing, each as one region with its labels."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from docparse.layout.candidate import Candidate, Finding, Worth
from docparse.layout.draft import Draft, draft_of
from docparse.layout.figures.ink import (
    drawings_of,
    holds_text,
    is_large,
    pictures_of,
    surrounds_text,
)
from docparse.layout.figures.labels import Figure, add_labels_around, labels_inside
from docparse.layout.geometry import (
    area,
    around,
    clusters,
    encloses,
    grown,
    height,
    shared_area,
    width,
)
from docparse.layout.survey import Survey
from docparse.layout.survey.rows import text_rows
from docparse.layout.survey.segments import Segment
from docparse.layout.text.spans import styled_text
from docparse.layout.text.vocabulary import Vocabulary
from docparse.page import Box

_SHORTEST = 1.7  # font sizes of a figure's longer side; a smaller one is a bullet or an icon
_THINNEST = 1.2  # font sizes of its shorter side
_TALLEST_ORNAMENT = 3  # font sizes
_ORNAMENT = 14  # a drawn ornament's width against its height
_ORNAMENT_AS_PICTURE = 35  # the same for a picture, which may be a line of text
_LOWEST_FRAME = 5  # font sizes
_FRINGE = 8  # points: ink this near a table or a chart is its own
_FRAME_SLACK = 3  # points by which a figure may pass its frame
_ROOMIEST_FRAME = 3  # times the figure's area
_DESCRIBED = 0.5  # of what an alternative text describes lies in its figure
_MOST_TEXT = 0.25  # of a figure's area
_OVERLAP = 0.3  # of its area: a figure that shares more is a part of the other


def propose(survey: Survey, taken: Sequence[Box] = ()) -> Iterator[Candidate]:
    """Yields the page's figures, without the ink that lies in the `taken` boxes."""
    for figure in _find_figures(survey, [grown(box, _FRINGE, _FRINGE) for box in taken]):
        examine = partial(_examine, figure.box, survey)
        again = partial(_propose_again, survey, figure.box)
        yield Candidate(
            "figure", "ink", figure.box, figure.labels, Worth.LABEL, examine, True, again
        )


def _propose_again(
    survey: Survey, own: Box, labels: list[Segment], taken: list[Box]
) -> list[Candidate]:
    """Returns the same figure without the ink that a table or a chart accounts for."""
    rest = survey.of_only(labels)
    inside = partial(encloses, own)
    pictures, shapes = filter(inside, survey.page.pictures), filter(inside, survey.page.shapes)
    rest.page = replace(survey.page, pictures=list(pictures), shapes=list(shapes))
    rest.page.rules = list(filter(inside, survey.page.rules))
    rest.text, rest.shades = survey.text, list(filter(inside, survey.shades))
    return list(propose(rest, taken))


def _examine(box: Box, survey: Survey, labels: list[Segment]) -> Finding:
    """Builds the figure. Without labels, it takes the alternative texts for its place."""
    draft = draft_figure(box, labels, survey.vocabulary)
    texts = [
        text
        for place, text in survey.page.descriptions
        if shared_area(place, box) > _DESCRIBED * area(place)
    ]
    if texts and not labels:
        draft.text, draft.is_described = "\n".join(dict.fromkeys(texts)), True
    return Finding(draft)


def draft_figure(box: Box, labels: list[Segment], vocabulary: Vocabulary) -> Draft:
    """Makes the block of a figure, whose text is its labels, line by line."""
    if not labels:
        return Draft("figure", *box)
    draft = draft_of("figure", labels)
    draft.left, draft.top, draft.right, draft.bottom = box
    draft.text = "\n".join(
        " ".join(styled_text([label], vocabulary)[0] for label in row) for row in text_rows(labels)
    )
    return draft


def _find_figures(survey: Survey, taken: list[Box]) -> list[Figure]:
    pictures, free = pictures_of(survey, taken), dict.fromkeys(survey.segments)
    figures: list[Figure] = []
    found = []
    for box, members in clusters(pictures + drawings_of(survey, taken), gap=0):
        if surrounds_text(box, survey):
            found += [(member, [member]) for member in members if member in pictures]
        else:
            found.append((box, members))
    for box, members in sorted(found, key=lambda cluster: -area(cluster[0])):
        is_picture = all(member in pictures for member in members)
        if _is_decoration(box, is_picture, survey) or any(encloses(f.box, box) for f in figures):
            continue
        figures.append(figure := Figure(box, []))
        figure.take(labels_inside(box, survey, free), free)
        if not is_picture and is_large(box, survey.size):
            add_labels_around(figure, survey, free)
            if frame := _frame_round(figure.box, survey):
                figure.box = around([frame, figure.box])
                figure.take([s for s in survey.text.within(figure.box) if s in free], free)
    return _without_overlaps(figures)


def _is_decoration(box: Box, is_picture: bool, survey: Survey) -> bool:
    short, long = sorted(side / survey.size for side in (width(box), height(box)))
    slimmest = _ORNAMENT_AS_PICTURE if is_picture else _ORNAMENT
    return (
        long < _SHORTEST
        or short < _THINNEST
        or (short < _TALLEST_ORNAMENT and width(box) > slimmest * height(box))
        or sum(map(area, survey.text.within(box))) > _MOST_TEXT * area(box)
    )


def _frame_round(box: Box, survey: Survey) -> Box | None:
    """Returns the box drawn round a chart, which holds its title and its legend."""
    frames = (
        Box(*shape[:4])
        for shape in survey.page.shapes
        if shape.is_rectangle
        and height(shape) > _LOWEST_FRAME * survey.size
        and encloses(shape, box, _FRAME_SLACK)
        and area(shape) < _ROOMIEST_FRAME * area(box)
    )
    return next(
        (frame for frame in sorted(frames, key=area) if not holds_text(frame, survey)), None
    )


def _without_overlaps(figures: list[Figure]) -> list[Figure]:
    kept: list[Figure] = []
    for figure in figures:
        for other in kept:
            if shared_area(figure.box, other.box) > _OVERLAP * area(figure.box):
                other.box = around([other.box, figure.box])
                other.labels += figure.labels
                break
        else:
            kept.append(figure)
    return kept
