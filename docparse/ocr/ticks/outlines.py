"""Finds small squares and rings in a scan, and tells whether each has a mark in it."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from docparse.layout.tick_shapes import box_sign
from docparse.ocr.crops import Pixels
from docparse.page import Box

_CONTRAST = 36  # levels of grey between a thin line and the paper around it
_PAPER = 150  # the darkest grey on which boxes are looked for
_SMALLEST_INSIDE = 0.42  # cap heights across the inside of a box
_LARGEST_INSIDE = 3.0  # cap heights across the inside of a box
_SHORTEST_STROKE = 0.62  # cap heights along a straight stroke that may be a box's side
_SMALLEST_RING = 0.85  # cap heights across the inside of an option button
_NEIGHBOURHOOD = 1.0  # cap heights over which the paper's grey is measured
_SQUARE = 0.6  # of a box's longer side: its shorter side, at least
_WHOLE_SIDE = 0.9  # of each side of a box is inked
_THICKEST_OUTLINE = 0.3  # of a box's side
_ALIKE = 0.2  # of a box's side, by which the boxes of one kind differ
_ARM = 0.5  # of a box's side, by which a table's rule runs on past a cell's corner
_CORE = 0.45  # of a box's side: the least square of solid ink that blacks it in
_BLACKED = 0.75  # of a blacked-in box's pixels are dark
_ROUND = 0.88  # of a ring's longer diameter: its shorter one, at least
_BUSY = 0.36  # of the pixels around a box are inked, if it is a part of a picture
_DISC_FROM = 0.72  # of its bounding box, that a disc fills at least
_DISC_TO = 0.85  # of its bounding box, that a disc fills at most
_SAME_OUTLINE = 0.9  # of a kind's outline is inked where another of that kind is
_CLEAR_HALO = 0.3  # of the pixels just outside a box are inked, at most
_SOLID = 0.95  # of the inside of a bullet is inked
_INK = 0.33  # of the way from the paper's grey to the outline's, beyond which a pixel is a mark
_MOST_BOXES = 400  # on a page; more are squared paper or a pattern
_MOST_MATCHES = 8000  # places that are tried for one kind of outline
_MOST_KINDS = 3  # of outline that are looked for again, from the commonest


class Outline(NamedTuple):
    """A check box or an option button, in pixels."""

    box: Box
    inside: Box
    is_round: bool
    sign: str
    is_closed: bool = True  # it was found by itself, and not by its likeness to others


def side_of(box: Box) -> float:
    """Returns the length of a box's shorter side."""
    return min(box.right - box.left, box.bottom - box.top)


def are_alike(a: Outline, b: Outline) -> bool:
    """Whether two outlines have the same shape and about the same size."""
    return a.is_round == b.is_round and abs(side_of(a.box) / side_of(b.box) - 1) < _ALIKE


def find_outlines(
    page: Pixels, cap: float, words: list[Box], is_no_text: Callable[[Outline], bool]
) -> list[Outline]:
    """Finds whole outlines first, and then those of the same kinds that a mark has broken up.

    Nothing is looked for within the `words`.
    """
    scan = _Scan(page, cap, words)
    found = list(filter(is_no_text, scan.closed_outlines()))
    kinds: list[list[Outline]] = []
    for outline in found:
        if kind := next((kind for kind in kinds if are_alike(kind[0], outline)), None):
            kind.append(outline)
        else:
            kinds.append([outline])
    for kind in sorted(kinds, key=len, reverse=True)[:_MOST_KINDS]:
        if len(kind) > 1 or not kind[0].is_round:
            found += filter(is_no_text, scan.others_like(kind, found))
    usual = max(kinds, key=len, default=found)
    if len(usual) > 1 and not usual[0].is_round:
        found += filter(is_no_text, scan.blacked_in(usual[len(usual) // 2], found))
    return [one for one in found if not any(_are_a_comb(one.box, other.box) for other in found)]


class _Scan:
    def __init__(self, page: Pixels, cap: float, words: list[Box]) -> None:
        self._page, self._cap = page, cap
        block = max(int(_NEIGHBOURHOOD * cap) | 1, 3)
        darkness = cv2.morphologyEx(page, cv2.MORPH_BLACKHAT, np.ones((block, block), np.uint8))
        # Against the darkest near it, so that a faint line stays and a black one does not swell.
        half = cv2.convertScaleAbs(cv2.dilate(darkness, np.ones((3, 3), np.uint8)), alpha=0.5)
        self._ink = np.greater(darkness, np.maximum(half, _CONTRAST, out=half)).view(np.uint8)
        for left, top, right, bottom in np.array(words).round().clip(0).astype(int).tolist():
            self._ink[top:bottom, left:right] = 0
        length = max(round(_SHORTEST_STROKE * cap), 5) | 1
        level, upright = (
            cv2.morphologyEx(self._ink, cv2.MORPH_OPEN, np.ones(shape, np.uint8))
            for shape in ((1, length), (length, 1))
        )
        self._straight = np.asarray(
            cv2.bitwise_or(level, upright), np.uint8
        )  # a tick does not cut a box in two

    def closed_outlines(self) -> list[Outline]:
        holes = [(box, False) for box, _ in self._holes(self._straight) if self._is_square(box)]
        holes += [(box, True) for box, fill in self._holes(self._ink) if self._is_ring(box, fill)]
        if len(holes) > _MOST_BOXES:
            return []
        found: list[Outline] = []
        for inside, is_round in holes:
            if any(_are_a_comb(inside, other) for other, _ in holes if not _overlap(inside, other)):
                continue
            is_new = not any(_overlap(inside, other.inside) for other in found)
            if is_new and (width := self._line_width(inside)):
                found += self._checked(_grown(inside, width), inside, is_round)
        return found

    def others_like(self, kind: list[Outline], known: list[Outline]) -> list[Outline]:
        """Finds where all the ink lies that the outlines of a `kind` share, with paper around."""
        model = sorted(kind, key=lambda outline: outline.inside.area)[len(kind) // 2]
        width = int(model.inside.left - model.box.left)
        shape = _window(self._ink, _grown(model.box, 2)).shape
        samples = [_window(self._ink, _grown(one.box, 2)) for one in kind]
        usual = np.mean([sample for sample in samples if sample.shape == shape], axis=0)
        outline, halo = (usual > 1 - _ALIKE).astype(np.float32), np.ones(shape, np.float32)
        edge = (
            2 + width + (round(_THICKEST_OUTLINE * side_of(model.inside)) if model.is_round else 1)
        )
        outline[edge:-edge, edge:-edge] = halo[1:-1, 1:-1] = 0
        outline[[0, -1]] = outline[:, [0, -1]] = 0
        if outline.sum() < 2 * side_of(model.box):
            return []
        match = _matches(self._ink, outline)
        ys, xs = np.nonzero(match >= _SAME_OUTLINE * outline.sum())
        best = np.argsort(-match[ys, xs].astype(int), kind="stable")[:_MOST_MATCHES]
        found: list[Outline] = []
        taken = np.zeros_like(self._ink)
        for one in known:
            _window(taken, _grown(one.box, 0))[:] = 1
        for x, y in zip(xs[best].tolist(), ys[best].tolist(), strict=True):
            box = Box(x + 2, y + 2, x + shape[1] - 2, y + shape[0] - 2)
            around = self._ink[y : y + shape[0], x : x + shape[1]]
            if around.shape != shape or taken[y + shape[0] // 2, x + shape[1] // 2]:
                continue
            if (around * halo).sum() < _CLEAR_HALO * halo.sum():
                _window(taken, box)[:] = 1
                checked = self._checked(box, _grown(box, -width), model.is_round)
                found += [outline._replace(is_closed=False) for outline in checked]
        return found

    def blacked_in(self, model: Outline, known: list[Outline]) -> list[Outline]:
        """Finds the boxes of a model's size that are filled in, in line with a `known` box."""
        side, dark = side_of(model.box), (self._page < _PAPER).view(np.uint8)
        core = np.ones((max(round(_CORE * side), 3),) * 2, np.uint8)
        blots, _ = cv2.findContours(cv2.erode(dark, core), cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
        found: list[Outline] = []
        for x, y, width, height in map(cv2.boundingRect, blots[:_MOST_BOXES]):
            centre = Box(*[x + width / 2, y + height / 2] * 2)
            box, inside = _grown(centre, side / 2), _grown(centre, side_of(model.inside) / 2)
            own, near = _window(dark, box), _window(dark, _grown(box, 3))
            ring = _window(dark, _grown(box, 1))
            corners = ring[:4, :4], ring[:4, -4:], ring[-4:, :4], ring[-4:, -4:]
            is_square = own.mean() > _BLACKED and all(corner.any() for corner in corners)
            is_alone = int(near.sum()) - int(ring.sum()) < _ALIKE * (near.size - ring.size)
            is_listed = any(abs(box.left - one.box.left) < _ALIKE * side for one in known) or any(
                abs(box.top - one.box.top) < _ALIKE * side for one in known
            )
            is_new = not any(_overlap(box, one.box) for one in known + found)
            if is_square and is_alone and is_listed and is_new:
                found.append(Outline(box, inside, False, "☒"))
        return found

    def _holes(self, mask: Pixels) -> Iterator[tuple[Box, float]]:
        """Gives the squarish holes of a box's size, each with the share of its bounds it fills."""
        outlines, family = cv2.findContours(mask, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
        least, most = max(_SMALLEST_INSIDE * self._cap, 4), _LARGEST_INSIDE * self._cap
        for index in np.flatnonzero(family[0, :, 3] >= 0).tolist() if outlines else ():
            x, y, width, height = cv2.boundingRect(outlines[index])  # it runs through the ink
            shorter, longer = sorted((width - 2, height - 2))
            if max(least, _SQUARE * longer) <= shorter and longer <= most:
                fill = cv2.contourArea(outlines[index]) / ((width - 1) * (height - 1))
                yield Box(x + 1, y + 1, x + width - 1, y + height - 1), fill

    def _is_square(self, inside: Box) -> bool:
        """Whether all four sides are whole, out to the corners, where a D or an O has none."""
        ring = _window(self._ink, _grown(inside, 1))
        return all(s.mean() >= _WHOLE_SIDE for s in (ring[0], ring[-1], ring[:, 0], ring[:, -1]))

    def _is_ring(self, inside: Box, fill: float) -> bool:
        longer = max(inside.right - inside.left, inside.bottom - inside.top)
        least = max(_SMALLEST_RING * self._cap, _ROUND * longer)
        return _DISC_FROM < fill < _DISC_TO and side_of(inside) >= least

    def _line_width(self, inside: Box) -> int:
        """Gives 0 where the outline is as thick as a letter's or a tile's."""
        reach = int(_THICKEST_OUTLINE * side_of(inside)) + 2
        left, top, right, bottom = inside
        x, y = (left + right) / 2, (top + bottom) / 2
        rays = (
            _window(self._ink, Box(left - reach, y - 1, left, y + 1)).T[::-1],
            _window(self._ink, Box(x - 1, top - reach, x + 1, top))[::-1],
            _window(self._ink, Box(right, y - 1, right + reach, y + 1)).T,
            _window(self._ink, Box(x - 1, bottom, x + 1, bottom + reach)),
        )
        width = sorted(int(np.append(ray.all(axis=1), False).argmin()) for ray in rays)[1]
        return width if width < reach else 0

    def _checked(self, box: Box, inside: Box, is_round: bool) -> list[Outline]:
        """Gives the outline if it stands by itself, unlike a table's cell or a picture's part."""
        arm = max(_ARM * side_of(box), 4)
        near, own = _window(self._ink, _grown(box, arm)), _window(self._ink, box)
        is_busy = int(near.sum()) - int(own.sum()) > _BUSY * (near.size - own.size)
        halo = _window(self._page, _grown(box, 2))
        paper = float(np.median(np.concatenate([*halo[[0, -1]], *halo[:, [0, -1]].T])))
        if is_busy or paper < _PAPER or self._is_cell(box, arm):
            return []
        grey = _window(self._page, _grown(inside, 1))
        line = float(np.percentile(_window(self._page, box), 10))
        marks = grey < paper - max(_INK * (paper - line), _CONTRAST)
        if marks[1:-1, 1:-1].mean() > _SOLID:
            return []
        return [Outline(box, inside, is_round, box_sign(marks) or "☒")]

    def _is_cell(self, box: Box, arm: float) -> bool:
        """Whether a box's top and bottom both run on to one side, as in a table or a comb."""
        for start in (box.left - arm, box.right):
            sides = (Box(start, y - 2, start + arm, y + 2) for y in (box.top, box.bottom))
            arms = [_window(self._straight, side).any(axis=0) for side in sides]
            if all(one.size and one.all() for one in arms):
                return True
        return False


def _matches(ink: Pixels, outline: NDArray[np.float32]) -> NDArray[Any]:
    """Counts the inked pixels of `outline`, for each place of its top left corner."""
    height, width = (max(a - b + 1, 0) for a, b in zip(ink.shape, outline.shape, strict=True))
    counts: NDArray[Any] = np.zeros((height, width), np.uint8 if outline.sum() < 256 else np.uint16)
    for y, x in np.argwhere(outline).tolist():
        counts += ink[y : y + height, x : x + width]
    return counts


def _window(pixels: Pixels, box: Box) -> Pixels:
    left, top, right, bottom = (max(round(side), 0) for side in box)
    return pixels[top:bottom, left:right]


def _grown(box: Box, margin: float) -> Box:
    return Box(box.left - margin, box.top - margin, box.right + margin, box.bottom + margin)


def _overlap(a: Box, b: Box) -> bool:
    return a.left < b.right and b.left < a.right and a.top < b.bottom and b.top < a.bottom


def _are_a_comb(a: Box, b: Box) -> bool:
    """Squares so close in a row take a digit each."""
    gap = max(a.left - b.right, b.left - a.right)
    return a != b and abs(a.top - b.top) < _ALIKE * side_of(a) and gap < _ARM * side_of(a)
