"""What a page shows besides text: rules, shaded boxes and pictures."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from docparse.ocr.crops import Pixels
from docparse.ocr.detection import DetectedLine
from docparse.page import Box

# Cap heights are those of the page's ordinary text.
_RULE_CONTRAST = 24  # grey levels by which a rule is darker than the paper beside it
_RULE_BLUR = 1.1  # pixels beside a rule that it darkens
_THICKEST_SCANNED_RULE = 0.6  # cap heights; what is thicker is a shade
_SHORTEST_LEVEL_RULE = 3.0  # cap heights of a horizontal rule, at least
_SHORTEST_UPRIGHT_RULE = 1.7  # cap heights of a vertical one, at least
_SHORTEST_CELL_EDGE = 1.9  # cap heights of a vertical rule that cuts a line, at least
_LIGHTEST_SHADE = 243  # the grey level under which paper is shaded
_SMALLEST_SHADE = 1.3  # cap heights of a shaded box's shorter side, at least
_EVEN_SHADE = 24  # grey levels within which most of a shaded box lies
_PICTURE_INK = 190  # the grey level under which a pixel may be a picture's
_SMALLEST_PICTURE = 4.5  # cap heights of a picture's shorter side, at least
_LEAST_PICTURE_INK = 0.12  # share of a picture's box that has ink, at least
_AT_THE_EDGE = 0.04  # share of the page's side within which a box touches its edge
_ERASED_MARGIN = 2  # pixels around a box that are erased with it
_MOST_TEXT_IN_PICTURE = 0.06  # of its area; with more, it is a frame or a background


class Drawing(NamedTuple):
    """What a page shows besides text."""

    rules: list[Box]
    shades: list[tuple[Box, int]]  # with their grey
    pictures: list[Box]

    def covers(self, box: Box) -> bool:
        """Whether the box lies in one of the pictures."""
        return any(_holds(picture, box) for picture in self.pictures)


def find_drawing(
    page: Pixels, lines: list[DetectedLine], rules: list[Box], other_text: list[Box], cap: float
) -> Drawing:
    """Finds the shaded boxes and the pictures.

    What looks like a rule or a shade within a picture is part of that picture.
    """
    shades = _find_shades(page, lines, cap)
    pictures = _find_pictures(page, lines, [*rules, *other_text, *(box for box, _ in shades)], cap)
    covers = Drawing([], [], pictures).covers
    return Drawing(
        [rule for rule in rules if not covers(rule)],
        [shade for shade in shades if not covers(shade[0])],
        [picture for picture in pictures if not covers(picture)],
    )


def find_rules(page: Pixels, lines: list[DetectedLine], cap: float) -> list[Box]:
    """Finds the horizontal and vertical rules outside the lines of text."""
    level = _level_rules(page, text_mask(page, lines, 0, 0.05), cap, _SHORTEST_LEVEL_RULE)
    text = cv2.transpose(text_mask(page, lines, 0.15, 0.35))
    upright = _level_rules(_u8(cv2.transpose(page)), _u8(text), cap, _SHORTEST_UPRIGHT_RULE)
    return [*level, *(Box(top, left, bottom, right) for left, top, right, bottom in upright)]


def _level_rules(page: Pixels, text: Pixels, cap: float, shortest: float) -> Iterator[Box]:
    thin = cv2.morphologyEx(page, cv2.MORPH_BLACKHAT, _window(1, _THICKEST_SCANNED_RULE * cap + 1))
    ink = (thin > _RULE_CONTRAST).view(np.uint8)
    # Thickened, so that a rule which wavers still has one long row.
    thick = cv2.morphologyEx(
        cv2.dilate(ink, _window(1, 3)), cv2.MORPH_CLOSE, _window(0.45 * cap, 1)
    )
    runs = _u8(cv2.morphologyEx(thick, cv2.MORPH_OPEN, _window(shortest * cap, 1)))
    runs = _u8(cv2.morphologyEx(runs, cv2.MORPH_CLOSE, _window(0.8 * cap, 1)))  # over crossings
    bare = runs & ink & ~text
    for (left, top, right, bottom), inside in _blobs(runs):
        window = np.s_[top:bottom, left:right]
        clear = bare[window] & inside
        # Serifs and stems also form rows, but within text; so does the grain of a photograph.
        covered = clear.any(axis=0).mean()
        is_long = right - left > 4 * shortest * cap
        if covered > (0.3 if is_long else 0.6) and inside.sum() < (right - left) * (cap + 2):
            strokes = (ink[window] & inside).sum(axis=1)
            centre = top + float(np.average(np.arange(len(strokes)) + 0.5, weights=strokes))
            half = min(strokes.sum() / (right - left), 0.25 * cap) / 2
            if (ink[window] & inside).any(axis=0).mean() > (0.4 if is_long else 0.75):
                yield Box(left, centre - half, right, centre + half)


def cut_at_rules(lines: list[DetectedLine], rules: list[Box]) -> list[DetectedLine]:
    """Cuts lines where a vertical rule crosses them.

    Text in neighbouring cells may be closer than two words are, and a rule reads as a letter.
    """
    left, top, right, bottom = np.array(rules, float).reshape(-1, 4).T
    is_upright = bottom - top > right - left
    pieces = []
    for line in lines:
        cap, box = line.cap, line.box
        cell_edges = is_upright & (top < box.top - 0.2 * cap) & (bottom > box.bottom + 0.2 * cap)
        cell_edges &= (right > box.left - cap) & (left < box.right + cap)
        cell_edges &= bottom - top > _SHORTEST_CELL_EDGE * cap
        if not cell_edges.any():
            pieces.append(line)
            continue
        starts, ends = (
            np.sort(right[cell_edges] + _RULE_BLUR),
            np.sort(left[cell_edges] - _RULE_BLUR),
        )
        for start, end in zip([-np.inf, *starts.tolist()], [*ends.tolist(), np.inf], strict=True):
            if min(end, box.right) - max(start, box.left) > 0.25 * cap:
                part = line.part(max(start, box.left), min(end, box.right))
                pieces.append(replace(part, cell_edges=(start, end)))
    return pieces


def _find_shades(page: Pixels, lines: list[DetectedLine], cap: float) -> list[tuple[Box, int]]:
    """Finds evenly filled rectangles: the header of a table, a panel, a bar."""
    behind = cv2.morphologyEx(page, cv2.MORPH_CLOSE, _window(0.7 * cap, 0.7 * cap))
    shaded = _u8(
        cv2.morphologyEx((behind < _LIGHTEST_SHADE).view(np.uint8), cv2.MORPH_OPEN, _window(3, 3))
    )
    text = text_mask(page, lines, 0.2, 0.35)
    shapes = []
    for (left, top, right, bottom), inside in _blobs(shaded, least=_SMALLEST_SHADE * cap):
        window = np.s_[top:bottom, left:right]
        bare = behind[window][text[window] == 0]
        if (inside | text[window]).mean() > 0.9 and bare.size > 0.15 * inside.size:
            dark, shade, light = np.percentile(bare, (15, 50, 85))
            if light - dark < _EVEN_SHADE:
                shapes.append((Box(left, top, right, bottom), int(shade)))
    return shapes


def _find_pictures(
    page: Pixels, lines: list[DetectedLine], drawn: Iterable[Box], cap: float
) -> list[Box]:
    """Finds areas of ink that is neither in the `lines` nor `drawn` as a rule or a shade."""
    text = text_mask(page, lines, 0.45, 0.45)
    ink = (page < _PICTURE_INK).view(np.uint8) & ~text
    erase(ink, drawn)
    cell = max(round(cap / 2), 1)
    size = (-(-page.shape[1] // cell), -(-page.shape[0] // cell))
    inked = cv2.resize(ink * np.uint8(255), size, interpolation=cv2.INTER_AREA) > 25
    joined = _u8(cv2.morphologyEx(inked.view(np.uint8), cv2.MORPH_CLOSE, _window(5, 5)))
    across, down = page.shape[1] / size[0], page.shape[0] / size[1]
    pictures = []
    for (left, top, right, bottom), inside in _blobs(joined, _SMALLEST_PICTURE * cap / cell):
        box = Box(left * across, top * down, right * across, bottom * down)
        window = np.s_[int(box.top) : int(box.bottom), int(box.left) : int(box.right)]
        filled = (inked[top:bottom, left:right] & inside).mean()
        # A desk, or a scanner's lid, lies around the text and not behind it.
        is_surround = inside.mean() < 0.75 and _edges_near(box, page) >= 2 and text[window].any()
        if (
            filled > _LEAST_PICTURE_INK
            and text[window].mean() < _MOST_TEXT_IN_PICTURE
            and not is_surround
        ):
            pictures.append(box)
    return pictures


def has_large_marks(page: Pixels, lines: list[DetectedLine], least: float) -> bool:
    """Whether, beside the `lines`, something `least` pixels wide and high is more than rules."""
    ink = (page < _PICTURE_INK).view(np.uint8) & ~text_mask(page, lines, 0.3, 0.35)
    solid = _u8(cv2.morphologyEx(ink, cv2.MORPH_OPEN, _window(3, 3)))
    return next(_blobs(solid, least), None) is not None


def _edges_near(box: Box, page: Pixels) -> int:
    height, width = page.shape
    gaps = box.left / width, box.top / height, 1 - box.right / width, 1 - box.bottom / height
    return sum(gap < _AT_THE_EDGE for gap in gaps)


def _holds(outer: Box, inner: Box) -> bool:
    """Whether the centre of `inner` is in `outer`, and it is the smaller."""
    x, y = (inner.left + inner.right) / 2, (inner.top + inner.bottom) / 2
    return (
        outer.left <= x <= outer.right
        and outer.top <= y <= outer.bottom
        and inner.area < outer.area
    )


def erase(mask: Pixels, boxes: Iterable[Box]) -> None:
    """Sets these boxes, and a little around them, to 0."""
    for box in boxes:
        start = int(box.left) - _ERASED_MARGIN, int(box.top) - _ERASED_MARGIN
        end = int(box.right) + _ERASED_MARGIN, int(box.bottom) + _ERASED_MARGIN
        cv2.rectangle(mask, start, end, (0,), -1)


def text_mask(page: Pixels, lines: list[DetectedLine], margin: float, below: float) -> Pixels:
    """A mask that is 1 on the lines, with `margin` cap heights around and `below` under them."""
    mask = np.zeros_like(page)
    for line in lines:
        xs, ys, cap = line.xs.tolist(), line.ys.tolist(), line.cap
        xs[0], xs[-1] = xs[0] - margin * cap, xs[-1] + margin * cap
        points = list(zip(map(round, xs), ys, strict=True))
        upper = [(x, round(y - (1 + margin) * cap)) for x, y in points]
        lower = [(x, round(y + below * cap - 0.5)) for x, y in reversed(points)]
        cv2.fillPoly(mask, [np.array(upper + lower, np.int32)], (1,))
    return mask


def _blobs(
    mask: Pixels, least: float = 0
) -> Iterator[tuple[tuple[int, int, int, int], np.ndarray]]:
    """The box of each connected part at least `least` wide and high, and its pixels in that box."""
    # On a mask that is mostly empty, outlines cost a tenth of labelling every pixel.
    outlines, family = cv2.findContours(mask, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    for index in reversed(range(len(outlines))):
        left, top, width, height = cv2.boundingRect(outlines[index])
        is_hole = family[0, index, 3] >= 0
        if not is_hole and min(width, height) >= least:
            window = mask[top : top + height, left : left + width].copy()
            x, y = outlines[index][0, 0].tolist()
            cv2.floodFill(window, None, (x - left, y - top), (2,), flags=8)
            yield (left, top, left + width, top + height), window == 2


def _window(width: float, height: float) -> Pixels:
    return np.ones((int(height) | 1, int(width) | 1), np.uint8)


def _u8(pixels: object) -> Pixels:
    return np.asarray(pixels, np.uint8)
