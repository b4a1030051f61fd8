"""Finds the small squares and circles of a page, and what stands in each."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import count, pairwise, takewhile
from math import dist
from typing import Literal

from docparse.layout.geometry import (
    BoxIndex,
    Placed,
    area,
    around,
    centre_x,
    centre_y,
    encloses,
    grown,
    height,
    runs_of,
    width,
)
from docparse.layout.tick_shapes import sign_of
from docparse.page import Box, Ink, Page, Word
from docparse.readers.pdf.ticks.pixels import Viewer

State = Literal["empty", "ticked", "solid"]

MOST_LOOKS = 4  # renderings of one page for one question, as each takes milliseconds
_SMALLEST_INK = 4  # points along the longer side of a drawn mark
_SHORTEST_SIDE = 5.5  # points, of a box
_LONGEST_SIDE = 27  # points, of a box or a mark
_SAME_PICTURE = 1  # points by which the heights of a form's pictures of boxes differ
_TEXT_SIZED = 0.7  # times the size of the word beside it: a smaller filled shape is a bullet
_SQUARE = 0.8  # the shorter side's share of the longer
_OBLONG = 0.58  # the same, of an outlined rectangle that is wider than high
_LAYER = 0.82  # of the side: an outline this large is part of the box, and no mark in it
_ROUND = 1.1  # half sides, from the centre to the farthest point; a square has 1.41
_OVERSHOOT = 0.6  # of the side, by which a tick may stand out of its box
_PEN_MISSES = 0.25  # of the side, by which the middle of a pen's mark may lie outside the box
_LONGEST_STROKE = 4  # sides of a box, of a pen's stroke through it
_STEPS = 8  # points along a stroke that are tried
_RULED_SQUARE = 0.7  # as _SQUARE, of a box that shares its sides with a form's rules
_SMALLEST_MARK = 0.25  # of the side
_THICKEST_SIDE = 1.4  # points, of a line that is one side of a box
_MOST_STROKES = 3  # in different places; more are a hatching or an icon
_MOST_BOXES = 1500  # more are a plot's markers
_PALE = 0xC0  # in every channel: the tint of a form's field
_WHITE = 0xFFFFFF  # the paper's colour
_SIGNS = frozenset("xX×✕✖✗✘✓✔√•●■◆★")
_EMPTY_GLYPHS = frozenset("☐□❑❒◻")


@dataclass(eq=False)
class DrawnBox:
    """A small square or circle, and what stands in it."""

    left: float
    top: float
    right: float
    bottom: float
    state: State
    fill: int | None = None
    colour: int | None = None  # of its outline, or else of its fill
    is_round: bool = False
    marks: list[Box] = field(default_factory=list)
    signs: list[Word] = field(default_factory=list)  # marks that are typed
    glyph: Word | None = None  # where the box itself is typed


def small_inks(page: Page) -> list[Ink]:
    """Returns the paths that have the size of a box, of one of its sides or of a mark."""
    return [
        ink
        for ink in page.inks
        if (across := ink.right - ink.left) <= _LONGEST_SIDE
        and (down := ink.bottom - ink.top) <= _LONGEST_SIDE
        and (across >= _SMALLEST_INK or down >= _SMALLEST_INK)
    ]


def find_boxes(
    small: list[Ink], lone: list[Word], page: Page, view: Viewer, pen: Callable[[], list[Box]]
) -> list[DrawnBox]:
    """Finds the boxes among the `small` paths and `lone` characters. `pen` gives a pen's marks."""
    frames = [
        ink
        for ink in small
        if min(width(ink), height(ink)) >= _SHORTEST_SIDE
        and _has_box_shape(ink)
        and _is_closed(ink)
    ]
    frames += _ruled_frames([ink for ink in small if height(ink) < _THICKEST_SIDE], page.rules)
    glyphs = [word for word in lone if word.text in _EMPTY_GLYPHS and not word.widget]
    if not (frames or glyphs) or len(frames) > _MOST_BOXES:
        return []
    words = BoxIndex(page.words)
    # A box with no text on its line has no choice.
    frames = [ink for ink in frames if words.touching(*grown(ink, page.width, -height(ink) / 4))]
    outlines = _filled_outlines(frames, words, view)
    contents = _Contents(
        [outlines.get(ink, ink) for ink in page.inks], words, pen() + page.pictures
    )
    frames = [outlines.get(ink, ink) for ink in frames]
    # Outlines first, since a filled tick can be larger than its box.
    frames.sort(key=lambda ink: (not (ink.points or ink.is_rectangle), -area(ink)))
    boxes = [contents.read(frame) for frame in frames if frame not in contents.seen]
    for glyph in glyphs:
        boxes.append(contents.read(Ink(*around([glyph]), True, None, 0), glyph))
    return list(filter(None, boxes))


def picture_boxes(page: Page, view: Viewer) -> list[DrawnBox]:
    """Finds the small pictures of one size that all show boxes, both empty and ticked."""
    squares = [
        box
        for box in page.pictures
        if _SHORTEST_SIDE <= height(box) <= _LONGEST_SIDE and not is_oblong(box)
    ]
    found: list[DrawnBox] = []
    for peers in runs_of(squares, height, _SAME_PICTURE):
        looks = (sign_of(view(grown(box, 1, 1))) for box in peers if peers[1:])
        signs = list(takewhile(lambda sign: sign in ("☐", "☒"), looks))
        if len(signs) == len(peers) and len(set(signs)) > 1:
            for box, sign in zip(peers, signs, strict=True):
                found.append(DrawnBox(*box, "ticked" if sign == "☒" else "empty"))
    return found


def _filled_outlines(frames: list[Ink], words: BoxIndex[Word], view: Viewer) -> dict[Ink, Ink]:
    """Maps each filled shape whose pixels show an empty square to that square as a stroke."""
    alike = defaultdict(list)
    for ink in frames:
        if not (ink.points or ink.is_rectangle or ink.fill is None):
            near = words.touching(*grown(ink, 2 * height(ink), -height(ink) / 4))
            if any(height(ink) > _TEXT_SIZED * word.size for word in near):
                alike[round(width(ink)), round(height(ink)), ink.fill].append(ink)
    outlines: dict[Ink, Ink] = {}
    for inks in sorted(alike.values(), key=len, reverse=True)[:MOST_LOOKS]:
        sample = min(inks, key=lambda ink: len(words.within(ink)))
        if sign_of(view(grown(sample, 1, 1))) == ("☒" if words.within(sample) else "☐"):
            outlines |= {i: i._replace(is_rectangle=True, fill=None, stroke=i.fill) for i in inks}
    return outlines


class _Contents:
    """Reads what stands in boxes. `stamps` are the places of pictures and of a pen's marks."""

    def __init__(self, inks: list[Ink], words: BoxIndex[Word], stamps: list[Box]) -> None:
        self._inks, self._words, self._stamps = BoxIndex(inks), words, BoxIndex(stamps)
        self._order = dict(zip(inks, count()))
        self.seen: set[Ink] = set()

    def read(self, frame: Ink, glyph: Word | None = None) -> DrawnBox | None:
        """Returns a frame as a box, or None if it holds more than a tick or a line crosses it."""
        side = height(frame)
        reach, core = grown(frame, *[_OVERSHOOT * side] * 2), grown(frame, -side / 4, -side / 4)
        touching = self._inks.touching(*core)
        long = [ink for ink in touching if not encloses(reach, ink) and _is_pen_stroke(ink, side)]
        touching = [ink for ink in touching if ink not in long]
        parts = [ink for ink in touching if encloses(reach, ink)]
        parts += [stroke for stroke in long if _crosses(stroke, frame)]
        parts.sort(key=self._order.__getitem__)
        self.seen.update(part for part in parts if _is_centred(part, frame))
        signs = [word for word in self._words.touching(*core) if word is not glyph]
        if any(word.text not in _SIGNS for word in signs) or any(
            not (encloses(reach, ink) or encloses(ink, core, 0)) for ink in touching
        ):
            return None
        layers = [part for part in parts if _is_layer(part, frame)] or [frame]
        fill = next((one.fill for one in reversed(layers) if one.fill is not None), _WHITE)
        marks = [part for part in parts if part not in layers and _colour(part) != fill]
        marks = [mark for mark in marks if not _is_empty_square(mark, fill)]
        near = self._stamps.within(grown(frame, *[_PEN_MISSES * side] * 2))
        stamps = [stamp for stamp in near if encloses(reach, stamp, side)]
        is_outlined = any(_colour(layer) not in (fill, _WHITE) for layer in layers)
        if (marks and not _are_a_tick(marks, frame, is_outlined)) or (signs and not is_outlined):
            return None
        state: State = "empty" if is_outlined and min(fill.to_bytes(3)) >= _PALE else "solid"
        if marks or signs or (stamps and is_outlined):
            state = "ticked"
        elif fill == _WHITE and not is_outlined:
            return None
        places = [*(around([mark]) for mark in marks), *stamps]
        is_round = any(map(_is_round, layers))
        return DrawnBox(*frame[:4], state, fill, _colour(layers[0]), is_round, places, signs, glyph)


def _is_empty_square(ink: Ink, ground: int) -> bool:
    """Whether a path is only the outline of a box, as one that is printed within another."""
    return ink.is_rectangle and ink.fill in (None, ground) and not is_oblong(ink)


def _is_pen_stroke(ink: Ink, side: float) -> bool:
    is_slanted = bool(ink.points) and not ink.is_rectangle and _is_mark_sized(ink, side)
    return (
        is_slanted and max(width(ink), height(ink)) < _LONGEST_STROKE * side and not _is_closed(ink)
    )


def _crosses(stroke: Ink, frame: Ink) -> bool:
    """Whether a stroke passes near the middle of a box."""
    heart = centre_x(frame), centre_y(frame)
    return any(
        dist(heart, (x0 + (x1 - x0) * step / _STEPS, y0 + (y1 - y0) * step / _STEPS))
        < height(frame) / 2
        for (x0, y0), (x1, y1) in pairwise(stroke.points)
        for step in range(_STEPS + 1)
    )


def _ruled_frames(short: list[Ink], rules: list[Box]) -> Iterator[Ink]:
    """Finds squares made of lines, as by TeX or a cell's borders. All but one may run on."""
    level = [rule for rule in short if width(rule) >= _SHORTEST_SIDE]
    if len(level) > _MOST_BOXES:
        return
    filed, seen = BoxIndex(rules), set()

    def has_side(x: float, top: float, bottom: float) -> bool:
        near = filed.touching(x - 1, (top + bottom) / 2, x + 1, (top + bottom) / 2)
        return any(rule.top < top + 2 and rule.bottom > bottom - 2 for rule in near)

    for rule in level:
        x, y, side = centre_x(rule), centre_y(rule), width(rule)
        for other in filed.touching(x, y - side / _RULED_SQUARE, x, y + side / _RULED_SQUARE):
            top, bottom = sorted((y, centre_y(other)))
            if (
                bottom - top >= _RULED_SQUARE * side
                and other.left < rule.left + 2
                and other.right > rule.right - 2
                and has_side(rule.left, top, bottom)
                and has_side(rule.right, top, bottom)
                and (key := (round(x), round(top), round(bottom))) not in seen
            ):
                seen.add(key)
                yield Ink(rule.left, top, rule.right, bottom, True, None, _colour(rule))


def is_oblong(box: Placed) -> bool:
    """Whether a box is clearly no square."""
    return min(width(box), height(box)) < _SQUARE * max(width(box), height(box))


def _has_box_shape(ink: Ink) -> bool:
    is_wide = ink.is_rectangle and ink.stroke is not None and _OBLONG < height(ink) / width(ink) < 1
    return is_wide or not is_oblong(ink)


def _is_closed(ink: Ink) -> bool:
    if not ink.points:  # of a small shape only the box is known
        return ink.is_rectangle or ink.fill is not None
    if ink.fill is None and dist(ink.points[0], ink.points[-1]) > 1:
        return False
    return ink.is_rectangle or (any(ink.controls) and min(_corner_distances(ink)) > _LAYER)


def _corner_distances(ink: Ink) -> list[float]:
    """Returns how far each point of an outline is from its centre, in half sides."""
    on_it = (point for point, steers in zip(ink.points, ink.controls, strict=True) if not steers)
    half = (width(ink) + height(ink)) / 4
    return [dist(point, (centre_x(ink), centre_y(ink))) / half for point in on_it]


def _is_round(ink: Ink) -> bool:
    return any(ink.controls) and max(_corner_distances(ink)) < _ROUND


def _is_centred(part: Placed, frame: Placed) -> bool:
    return (
        abs(centre_x(part) - centre_x(frame)) + abs(centre_y(part) - centre_y(frame))
        < height(frame) / 2
    )


def _is_layer(part: Ink, frame: Ink) -> bool:
    sides = width(part) / width(frame), height(part) / height(frame)
    return _is_closed(part) and all(_LAYER <= side <= 1 / _LAYER for side in sides)


def _is_mark_sized(ink: Ink, side: float) -> bool:
    return min(width(ink), height(ink)) >= _SMALLEST_MARK * side


def _colour(ink: Ink) -> int | None:
    return ink.fill if ink.stroke is None else ink.stroke


def _are_a_tick(marks: list[Ink], frame: Ink, is_outlined: bool) -> bool:
    """Whether marks tick a box.

    In an outline, any few strokes do but a plus or a minus. On a solid, which may be any icon,
    only a tick's own shape does.
    """
    if not is_outlined:
        ys = [y for _, y in marks[0].points]
        return len(marks) == 1 and len(ys) == 3 and ys[1] > max(ys[0], ys[2]) and ys[0] != ys[2]
    is_redrawn = all(encloses(marks[0], mark) and encloses(mark, marks[0]) for mark in marks)
    return (
        (len(marks) <= _MOST_STROKES or is_redrawn)
        and any(_is_mark_sized(mark, height(frame)) for mark in marks)
        and len(set(map(_colour, marks))) == 1
    )
