"""Glyphs as polygons, which can be stretched, slanted and made bolder at no cost."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from fontTools.pens.basePen import BasePen
from fontTools.ttLib import TTFont

from docparse.ocr.crops import Floats

_STEPS = np.linspace(0, 1, 6)[1:, None]  # along a curve
_BEZIER = np.hstack(
    [(1 - _STEPS) ** 3, 3 * _STEPS * (1 - _STEPS) ** 2, 3 * _STEPS**2 * (1 - _STEPS), _STEPS**3]
)
_LEAST_MITRE = 0.5  # 1 + the cosine of a corner; sharper ones would grow spikes
Point = tuple[float, float]


class Outline(NamedTuple):
    """A glyph's polygons, in font sizes from its origin, with y downwards."""

    points: Floats
    normals: Floats  # moving each point along its own makes the strokes bolder
    contours: list[slice]
    advance: float


class OutlineFont:
    def __init__(self, path: Path) -> None:
        self._font = TTFont(path, lazy=True, fontNumber=0)
        self._glyphs, self._names = self._font.getGlyphSet(), self._font.getBestCmap()
        self._outlines: dict[str, Outline | None] = {}
        self._grown: dict[str, list[str]] = {}
        if "MATH" in self._font and (variants := self._font["MATH"].table.MathVariants):
            covered = variants.VertGlyphCoverage.glyphs if variants.VertGlyphCoverage else []
            for name, sizes in zip(covered, variants.VertGlyphConstruction, strict=True):
                self._grown[name] = [size.VariantGlyph for size in sizes.MathGlyphVariantRecord]

    @property
    def grows_brackets(self) -> bool:
        """Whether it is a font for mathematics."""
        return bool(self._grown)

    def outline(self, character: str, variant: str = "") -> Outline | None:
        """Returns the glyph whose name ends in `variant`, or else the usual one."""
        if not (name := self._names.get(ord(character))):
            return None
        return self._named(name + variant if name + variant in self._glyphs else name)

    def sizes(self, character: str) -> list[Outline]:
        """Returns a bracket or a large operator in each of its sizes, from the smallest."""
        name = self._names.get(ord(character))
        return [*filter(None, map(self._named, self._grown.get(name) or [name]))] if name else []

    def _named(self, name: str) -> Outline | None:
        if name not in self._outlines:
            self._glyphs[name].draw(pen := _Flattener(self._glyphs))
            unit = self._font["head"].unitsPerEm
            contours = [np.array(c) * (1, -1) / unit for c in pen.contours if len(c) > 2]
            advance = self._glyphs[name].width / unit
            self._outlines[name] = outline_of(contours, advance) if contours else None
        return self._outlines[name]


@cache
def outline_font(path: Path) -> OutlineFont:
    return OutlineFont(path)


def outline_of(contours: list[np.ndarray], advance: float) -> Outline:
    """Makes an outline of these closed polygons, whichever way round they run."""
    contours = [c[(c != np.roll(c, 1, axis=0)).any(axis=1)] for c in contours]
    normals, area = [], 0.0
    for points in contours:
        edges = np.roll(points, -1, axis=0) - points
        area += (points[:, 0] * edges[:, 1] - points[:, 1] * edges[:, 0]).sum()
        after = edges[:, ::-1] * (1, -1) / np.linalg.norm(edges, axis=1, keepdims=True)
        before = np.roll(after, 1, axis=0)
        mitre = np.maximum(1 + (after * before).sum(axis=1, keepdims=True), _LEAST_MITRE)
        normals.append((after + before) / mitre)
    ends = np.cumsum([len(points) for points in contours]).tolist()
    return Outline(
        np.concatenate(contours).astype(np.float32),
        (np.concatenate(normals) * np.sign(area)).astype(np.float32),
        [slice(start, end) for start, end in zip([0, *ends], ends, strict=False) if end > start],
        advance,
    )


class _Flattener(BasePen):  # type: ignore[misc]
    """Collects a glyph's contours, with curves as short lines. The method names are fontTools'."""

    def __init__(self, glyphs: object) -> None:
        super().__init__(glyphs)
        self.contours: list[list[Point]] = []

    def _moveTo(self, point: Point) -> None:
        self.contours.append([point])

    def _lineTo(self, point: Point) -> None:
        self.contours[-1].append(point)

    def _curveToOne(self, *points: Point) -> None:
        self.contours[-1] += map(tuple, _BEZIER @ np.array([self.contours[-1][-1], *points]))
