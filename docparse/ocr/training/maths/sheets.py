"""Strips of pages with mathematics, as a scanner sees them, and what the network should say."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple
from unicodedata import normalize

import cv2
import numpy as np
from numpy.typing import NDArray

from docparse.ocr.crops import Floats, Pixels
from docparse.ocr.maths import network
from docparse.ocr.maths.network import BAR_CELL, CELL, FONT_SIZE, Role
from docparse.ocr.training.damage import Damage, blurred, resized
from docparse.ocr.training.maths.formulas import Formulas
from docparse.ocr.training.maths.style import Faces, Style
from docparse.ocr.training.maths.typeset import Bar, Mark, Piece, Setter, row
from docparse.ocr.training.text import TextSource

_WIDTH = 448  # pixels
_HEIGHT = 640  # pixels of strips, one under another, in a batch that suits a CPU
_LOWEST_STRIP = 56  # pixels
_FINENESS = 4  # times the final resolution, at which glyphs are drawn
_CELLS_PER_SYMBOL = 2  # that the second stage learns from
_EMPTY_CELLS = 24  # of a batch, from which the second stage learns to see nothing
_CENTRE_RADIUS = 3.4  # pixels: cells this near to the centre of a small symbol name it
_CLASSES = {symbol: index for index, symbol in enumerate(network.SYMBOLS)}
UNKNOWN = -100  # torch leaves this class out of a loss


class Labels(NamedTuple):
    """What the network should say of one sheet."""

    maps: Floats  # as the first stage gives them; NaN where anything will do
    cells: NDArray[np.int64]  # row and column
    classes: NDArray[np.int64]  # for each of those: symbol, alphabet and role
    measures: Floats


class SheetMaker:
    """Makes the examples that the symbol network learns from."""

    def __init__(self, text: TextSource, faces: Faces, rng: Random) -> None:
        self._text, self._faces, self._rng, self._damage = text, faces, rng, Damage(rng)

    def batches(self, scale: int) -> Iterator[tuple[Floats, Labels]]:
        """Yields one tall sheet at a time, of strips in different styles."""
        height = _HEIGHT * scale
        while True:
            sheet, targets, y = np.zeros((height, _WIDTH), np.float32), _Targets(height), 0
            while y < height - _LOWEST_STRIP // 2:
                style = Style(self._faces, self._rng)
                size = FONT_SIZE * self._rng.triangular(0.74, 1.32, 0.98)
                lines = self._lines(style, _WIDTH / size)
                pixels = self._scanned(self._drawn(lines, style, size), style, size)[: height - y]
                sheet[y : y + len(pixels)] = network.symbol_input(pixels)
                targets.add(lines, size, y)
                y += len(pixels)
            yield sheet[None, None], targets.labels(sheet, self._rng)

    def _lines(self, style: Style, width: float) -> Piece:
        """Sets a few lines, which run past the edges as often as not."""
        rng, whole = self._rng, Piece()
        formulas = Formulas(rng, is_school=rng.random() < (0.85 if style.is_hand_set else 0.15))
        is_plain = rng.random() < 0.08
        if is_plain:
            style.use_any_text_face()
        while whole.bottom * FONT_SIZE < _LOWEST_STRIP:
            if is_plain and rng.random() < 0.35:
                line = self._foreign(style, formulas)
            elif is_plain or rng.random() < 0.3:
                line = self._prose(style, None if is_plain else formulas, width)
            else:
                line = self._display(style, formulas, width)
            x = (
                rng.uniform(0, 1)
                if rng.random() < 0.5
                else rng.uniform(min(width - line.width, 0), 0)
            )
            gap = rng.choice((style.leading, style.leading, 0.15, 0.3, 0.5)) if whole.parts else 0.1
            if style.is_hand_set and whole.parts and rng.random() < 0.1:  # as under a sum
                rule = Bar(rng.uniform(3, 12), None, rng.uniform(-2, 8), whole.bottom + 0.2)
                whole.parts.append(rule)
                gap = rng.uniform(0.3, 0.6)
            whole.put(line, x, whole.bottom + gap - line.top)
        whole.bottom += 0.12
        whole.parts = [part for part in whole.parts if part.x < width + 1]
        return whole

    def _display(self, style: Style, formulas: Formulas, width: float) -> Piece:
        rng = self._rng
        setter, text = (
            Setter(style, is_display=rng.random() < 0.62),
            Setter(style, in_formula=False),
        )
        line = Piece()
        while line.width < width - 2:
            if rng.random() < 0.22:
                number = rng.choice(("({})", "{}.", "{}.", "({}.)", "(2.{})", "Ex.{}."))
                label = text.word(
                    number.format(rng.randrange(1, 120)), rng.choice(("", "", "BOLD"))
                )
                line = row(line, label, Piece(rng.uniform(0.4, 1.2)))
            elif rng.random() < 0.25:
                line = row(line, formulas.connective(text))
            end = text.word(rng.choice(("", "", ",", ",", ".", ".", ";")))
            if rng.random() < 0.07:  # a fraction or a power that stands alone
                line = row(line, Piece(2), formulas.product(setter), Piece(2.5))
            else:
                line = row(line, formulas.statement(setter), end, Piece(rng.uniform(0.7, 2)))
        return line

    def _foreign(self, style: Style, formulas: Formulas) -> Piece:
        text, line = Setter(style, in_formula=False), Piece()
        for letter in style.foreign_letters():
            line = row(line, text.foreign(letter), Piece(0.3 * (self._rng.random() < 0.15)))
            if self._rng.random() < 0.08:
                line = row(
                    line, Piece(0.25), formulas.statement(Setter(style, nesting=2)), Piece(0.25)
                )
        return line

    def _prose(self, style: Style, formulas: Formulas | None, width: float) -> Piece:
        rng, text, line = self._rng, Setter(style, in_formula=False), Piece()
        alphabet = rng.choices(("", "ITALIC", "BOLD"), (78, 18, 4))[0]
        words = self._text.line(80, "en" if formulas and rng.random() < 0.8 else "").split()
        for word in words:
            if line.width > width:
                break
            piece = text.word("".join(c for c in normalize("NFD", word) if c in _CLASSES), alphabet)
            if rng.random() < 0.02:  # a footnote's mark
                mark = text.script(Role.SUPERSCRIPT).symbol(rng.choice("123456∗†"))
                piece = text.scripted(piece, mark, None)
            piece.width += style.word_space
            if formulas and rng.random() < 0.45:
                piece = formulas.connective(text, alphabet)
            line = row(line, piece)
            if formulas and rng.random() < 0.42:
                make = rng.choice((formulas.variable, formulas.statement, formulas.statement))
                end = text.word(
                    rng.choice(("", "", "", "", ",", ",", ".", ";", "-", ")", "?", ":"))
                )
                line = row(line, make(Setter(style, nesting=1)), end, Piece(style.word_space))
        return line

    def _drawn(self, lines: Piece, style: Style, size: float) -> Floats:
        """Returns the ink of some lines, at twice the final resolution."""
        rng, scale = self._rng, size * _FINENESS
        canvas = np.zeros((int(lines.bottom * size + 1) * _FINENESS, _WIDTH * _FINENESS), np.uint8)
        # OpenCV fills half a pixel beyond a polygon.
        weight = np.array([style.stem_weight, style.hairline_weight], np.float32) * scale - 0.4
        for part in lines.parts:
            if isinstance(part, Bar):
                _draw_bar(canvas, part, style, scale)
                continue
            own = weight * (rng.uniform(0.4, 1.6) if style.is_hand_set else 1) * part.size
            points = (
                np.add(part.points, (part.x, part.y)) * scale + part.outline.normals * own - 0.5
            )
            corners = (points * 8).astype(np.int32)
            cv2.fillPoly(canvas, [corners[c] for c in part.outline.contours], (255,), shift=3)
        if rng.random() < 0.14:
            _draw_clutter(canvas, rng)
        half = cv2.resize(canvas, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        return np.multiply(half, np.float32(1 / 255))

    def _scanned(self, ink: Floats, style: Style, size: float) -> Pixels:
        """Returns ink as it looks once it is printed, worn and scanned."""
        rng, damage, cap = self._rng, self._damage, 1.4 * size
        wear = rng.random() * (1 if style.is_hand_set else 4)
        if wear < 0.5:
            ink = damage.worn(ink, cap * rng.uniform(0.6, 1.1), thinnest=0.5)
        elif wear < 0.62:
            ink = damage.broken(ink, cap * rng.uniform(0.5, 0.9))
        if rng.random() < 0.08:
            ink = damage.faded(ink, cap)
        if style.is_hand_set and rng.random() < 0.3:
            for _ in range(rng.randint(1, 8)):
                speck = rng.randrange(ink.shape[1]), rng.randrange(len(ink))
                cv2.circle(ink, speck, rng.choice((0, 1, 1, 2)), (1.0,), -1)
        shape = _WIDTH, len(ink) // 2
        fineness = rng.choice((1, 1, 1, rng.uniform(0.8, 1.2), rng.uniform(0.5, 1))) / 2
        if not style.is_hand_set and rng.random() < 0.15:  # a screenshot
            fineness = rng.uniform(0.42, 0.65) / 2
        ink = resized(ink, fineness, fineness)
        if fineness > 0.42 and rng.random() < (0.22 if style.is_hand_set else 0.06):
            ink = damage.thresholded(ink)
        if rng.random() < 0.45:
            ink = blurred(ink, rng.uniform(0.3, 0.9 if fineness > 0.42 else 0.5))
        elif fineness > 0.42 and rng.random() < 0.1:  # a photo that is out of focus
            ink = blurred(ink, rng.uniform(0.9, 1.9))
            ink /= max(float(ink.max()), 0.4)
        is_scan = style.is_hand_set or rng.random() < 0.35
        pixels = damage.captured(ink, cap * fineness) if is_scan else 255 - ink * 255
        return np.asarray(cv2.resize(pixels.astype(np.uint8), shape), np.uint8)


def _draw_bar(canvas: Pixels, bar: Bar, style: Style, scale: float) -> None:
    """Draws a bar. One of metal type is made of pieces, which may not meet."""
    half, rng = style.bar_thickness * scale / 2, style.rng
    left, right, y = bar.x * scale, (bar.x + bar.width) * scale, bar.y * scale
    band = canvas[max(round(y - half), 0) : round(y + half)]
    start = max(round(left), 0)
    if style.is_hand_set and bar.width > 2 and rng.random() < 0.3:
        gap = max(round(rng.uniform(left + scale / 2, right - scale)), 0)
        band[:, start:gap] = 255
        start = max(start, gap + round(rng.uniform(0.03, 0.4) * scale))
    band[:, start : max(round(right), 0)] = 255


def _draw_clutter(canvas: Pixels, rng: Random) -> None:
    """Draws a rule of a table, or a line of a figure."""
    height, width = canvas.shape
    x, y, thickness = rng.randrange(width), rng.choice((3, height - 4)), rng.randint(3, 8)
    if rng.random() < 0.6:
        cv2.line(canvas, (rng.choice((0, x // 2)), y), (width, y), (255,), thickness)
    elif rng.random() < 0.5:
        cv2.line(canvas, (x, 0), (x + rng.choice((0, rng.randint(-400, 400))), height), (255,), 4)
    else:
        cv2.circle(canvas, (x, y), rng.randint(150, 700), (255,), thickness)


class _Targets:
    """Collects a sheet's symbols and bars, and turns them into labels."""

    def __init__(self, height: int) -> None:
        self._height = height
        self._classes: list[tuple[int, int, int, bool]] = []
        self._places: list[tuple[float, ...]] = []  # x, y, baseline, width, height, size
        self._bars = np.zeros((2, height // BAR_CELL, _WIDTH // BAR_CELL), np.float32)

    def add(self, lines: Piece, size: float, top: float) -> None:
        for part in lines.parts:
            if isinstance(part, Mark):
                self._add_mark(part, size, top)
            elif part.divides is not None:
                self._add_bar(part, size, top)

    def _add_mark(self, mark: Mark, size: float, offset: float) -> None:
        left, top, right, bottom = mark.box
        x, y = (mark.x + (left + right) / 2) * size, (mark.y + (top + bottom) / 2) * size + offset
        if 0 < x < _WIDTH and 0 < y < self._height:
            alphabet = network.ALPHABETS.index(mark.alphabet) if mark.symbol.isalnum() else UNKNOWN
            self._classes.append((_CLASSES[mark.symbol], alphabet, mark.role, mark.in_formula))
            sides = (right - left) * size + 1, (bottom - top) * size + 1
            self._places.append((x, y, mark.y * size + offset, *sides, mark.size * size))

    def _add_bar(self, bar: Bar, size: float, offset: float) -> None:
        """Marks a bar with soft edges, so that its place can be read to less than a cell."""
        bars = self._bars[0 if bar.divides else 1]
        rows, columns = (np.arange(side, dtype=np.float32) + 0.5 for side in bars.shape)
        left, right = bar.x * size / BAR_CELL, (bar.x + bar.width) * size / BAR_CELL
        across = (np.minimum(columns - left, right - columns) + 0.5).clip(0, 1)
        down = (1.4 - np.abs(rows - (bar.y * size + offset) / BAR_CELL)).clip(0, 1)
        near = down.nonzero()[0]
        bars[near] = np.maximum(bars[near], down[near, None] * across)

    def labels(self, sheet: Floats, rng: Random) -> Labels:
        shape = self._height // CELL, _WIDTH // CELL
        places, classes = np.array(self._places, np.float32), np.array(self._classes)
        owners, nearness = _owners(places, shape)
        maps = np.empty((network.MAPS, *shape), np.float32)
        maps[network.CENTRE] = nearness
        maps[network.IN_FORMULA] = np.where(nearness > 0, classes[owners, 3], np.nan)
        bars = self._bars.reshape(2, shape[0], 2, shape[1], 2).transpose(0, 2, 4, 1, 3)
        maps[network.FRACTION_BARS.start :] = bars.reshape(8, *shape)

        generator = np.random.default_rng(rng.getrandbits(32))
        cells = generator.permutation(np.argwhere(nearness > 0.3))
        order = np.argsort(owners[*cells.T], kind="stable")
        ranked = owners[*cells[order].T]
        cells = cells[
            order[np.arange(len(order)) - ranked.searchsorted(ranked) < _CELLS_PER_SYMBOL]
        ]
        x, y, baseline, *sizes = places[owners[*cells.T]].T
        offsets = x / CELL - cells[:, 1] - 0.5, y / CELL - cells[:, 0] - 0.5, (baseline - y) / CELL
        measures = np.stack([*offsets, *np.log(np.array(sizes) / FONT_SIZE)], axis=1)

        is_far = cv2.dilate(nearness, np.ones((3, 3), np.uint8)) == 0
        empty = np.argwhere(is_far & (sheet[2::CELL, 2::CELL] > 0.3))
        empty = generator.permutation(empty)[:_EMPTY_CELLS]
        nothing = np.tile((_CLASSES[network.NOTHING], UNKNOWN, UNKNOWN), (len(empty), 1))
        return Labels(
            maps,
            np.concatenate([cells, empty]),
            np.concatenate([classes[owners[*cells.T], :3], nothing]),
            measures.astype(np.float32),
        )


def _owners(places: Floats, shape: tuple[int, int]) -> tuple[NDArray[np.int64], Floats]:
    """Returns each cell's nearest symbol, and how near its centre is, from 1 down to 0."""
    owners, distances = np.zeros(shape, np.int64), np.full(shape, np.inf, np.float32)
    rows, columns = ((np.arange(side, dtype=np.float32) + 0.5) * CELL for side in shape)
    for index, (x, y, _, width, height, _) in enumerate(places.tolist()):
        row, column = int(y / CELL), int(x / CELL)
        window = slice(max(row - 3, 0), row + 4), slice(max(column - 3, 0), column + 4)
        down = (rows[window[0]] - y) / min(max(0.16 * height, _CENTRE_RADIUS), 9)
        across = (columns[window[1]] - x) / min(max(0.16 * width, _CENTRE_RADIUS), 6)
        distance = np.hypot(down[:, None], across)
        owners[window][distance < distances[window]] = index
        distances[window] = np.minimum(distances[window], distance)
    return owners, (3 - 2.5 * distances).clip(0, 1)
