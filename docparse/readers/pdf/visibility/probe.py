"""Judges by the pixels whether text shows: the page is drawn with it and without it."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw
from numpy.typing import NDArray

from docparse.readers.pdf.boxes import overlapping
from docparse.readers.pdf.calls import Handle
from docparse.readers.pdf.characters import Characters
from docparse.readers.pdf.objects import Objects, switched_off
from docparse.readers.pdf.visibility.canvas import Canvas
from docparse.readers.pdf.visibility.suspects import Suspects, axes_of

_COARSE = 11  # pixels to a font size, which show whether there is ink
_FINE = 36  # the same, which show its shape; no text is given up without this second look
_SMALL_TYPE = 7  # points: a few letters that are smaller do not set the scale
_MOST_PASSES = 4  # texts that lie on one another are drawn one at a time, up to this many
_BODY = 0.2  # font sizes around a run's axis, in which no other line has its own
_REACH = 0.7  # the same, in which all of its ink lies
_CONTRAST = 13  # of 255: ink that changes no channel by this much cannot be seen
_CONTRAST_IN_THE_DARK = 40  # the same, on a dark ground
_DARK = 64  # of 255
_LEAST_SEEN = 0.4  # of a character's ink
_EDGE = 12  # of 255: a step between two pixels that print makes, however faded
_BLANK = 0.05  # edges to a character, along a row of pixels: fewer are no print at all
_PRINT = 0.9  # the same: more are print, and no photograph
_MOST_PRINT = 0.7  # of the words under a scan, for them to be its OCR layer
_SHORTEST_BLANK = 5  # characters: an OCR layer may be off by a short word
_SAME_SHAPE = 0.6  # the correlation between text and a drawing of it


class Probe:
    """Looks at some characters, which are all suspects."""

    def __init__(
        self,
        characters: Characters,
        suspects: Suspects,
        objects: Objects,
        source: pdfium.PdfPage,
    ) -> None:
        self._characters, self._suspects = characters, suspects
        self._objects, self._source = objects, source
        is_restyled = np.diff(characters.runs.style[characters.run], prepend=-1) != 0
        self._word = np.cumsum(characters.gap_before | is_restyled)
        chosen = np.unique(characters.run)
        self._handles = {run: int(characters.runs.handles[run]) for run in chosen.tolist()}
        axes = axes_of(characters)[chosen]
        outwards = characters.runs.size[chosen, None] * np.array([-1, -1, 1, 1])
        self._bodies = axes + _BODY * outwards
        near = np.unique(overlapping(axes + _REACH * outwards, objects.all_corners)[1])
        is_text = objects.kinds[near] == raw.FPDF_PAGEOBJ_TEXT
        self._drawings = objects.handles[near[~is_text]].tolist()
        self._other_text = list(
            set(objects.handles[near[is_text]].tolist()).difference(self._handles.values())
        )

    def is_unseen(self, is_scan: bool) -> NDArray[Any]:
        """Tells of each character whether it is out of sight.

        Text that leaves no ink of its own is seen all the same where a scan or outlines show it.
        """
        run = self._characters.run
        is_layer, unseen = self._suspects.unpainted[run], np.zeros(len(run), bool)
        with switched_off(self._objects.handles.tolist()):
            if len(painted := np.flatnonzero(~is_layer)):
                unseen[painted] = self._is_ink_lost(painted, _COARSE)
            is_under_scan = unseen & self._suspects.pictured[run] & is_scan
            if len(chosen := np.flatnonzero(is_layer | is_under_scan)):
                density, is_dark = self._print_in_place_of(chosen)
                if (own := density[is_under_scan[chosen]]).size:
                    is_layer |= is_under_scan & ((own > _PRINT).mean() > _MOST_PRINT)
                is_blank = density < _BLANK
                is_sure = is_dark | self._suspects.boxed[run[chosen]] | (not is_scan)
                lost = (is_blank & is_sure) | _is_long(is_blank if is_scan else density < _PRINT)
                unseen[chosen] = lost | ~is_layer[chosen]
            if len(chosen := np.flatnonzero(unseen & ~is_layer)):
                unseen[chosen] = self._is_ink_lost(chosen, _FINE) & ~self._is_drawn_otherwise(
                    chosen
                )
        return unseen

    def _is_ink_lost(self, chosen: NDArray[Any], pixels: float) -> NDArray[Any]:
        """Tells of each of those characters whether it changes the page too little."""
        canvas, others = self._canvas(chosen, pixels), self._drawings + self._other_text
        ground = canvas.draw(others)
        least = np.where(ground.max(axis=0) < _DARK, _CONTRAST_IN_THE_DARK, _CONTRAST)
        inks, seen = np.zeros((2, len(chosen)))
        for handles, ink in self._inks(chosen, canvas):
            change = np.abs(canvas.draw(others + handles) - ground).max(axis=0)
            # The edge of a stroke is only partly inked, and so changes the page by less.
            seen += canvas.sums(ink * (change * max(ink.max(), 1) >= least * ink))
            inks += canvas.sums(ink)
        # A cover may end within a word, but a busy ground swallows single letters to no effect.
        return np.where(
            self._suspects.overlaid[self._characters.run[chosen]] & (inks > 0),
            seen < _LEAST_SEEN * inks,
            self._per_word(chosen, seen) < _LEAST_SEEN * self._per_word(chosen, inks),
        )

    def _print_in_place_of(self, chosen: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
        """Returns the edges that the page has under each one's word, and whether it is dark."""
        canvas = self._canvas(chosen, _COARSE)
        grey = canvas.draw(self._drawings).sum(axis=0) // 3
        edges = (np.abs(np.diff(grey, prepend=0)) > _EDGE) & (canvas.x > 0)
        density = self._per_word(chosen, canvas.sums(edges) / canvas.heights)
        return density, canvas.sums(grey) < _DARK * canvas.areas

    def _is_drawn_otherwise(self, chosen: NDArray[Any]) -> NDArray[Any]:
        """Tells of each whether the page without text has its word's shape, digit for digit."""
        canvas = self._canvas(chosen, _FINE)
        grey = canvas.draw(self._drawings).sum(axis=0) // 3
        ink = np.sum([ink for _, ink in self._inks(chosen, canvas)], axis=0)
        a, b, aa, ab, bb = (
            canvas.sums(values) / canvas.areas
            for values in (ink, grey, ink * ink, ink * grey, grey * grey)
        )
        spread = np.sqrt(np.maximum((aa - a**2) * (bb - b**2), 1))
        likeness = np.abs(ab - a * b) / spread * (bb - b**2 > _EDGE**2)
        is_other_digit = (self._characters.codes[chosen] - ord("0") < 10) & (likeness < _SAME_SHAPE)
        is_alike = self._per_word(chosen, likeness) > _SAME_SHAPE * self._per_word(chosen, a > 0)
        return np.asarray(is_alike & (self._per_word(chosen, is_other_digit) == 0))

    def _canvas(self, chosen: NDArray[Any], pixels: float) -> Canvas:
        sizes = self._characters.runs.size[self._characters.run[chosen]]
        size = max(sizes.min(), min(np.median(sizes), _SMALL_TYPE))
        return Canvas(self._source, self._characters.corners[chosen], float(pixels / size))

    def _inks(
        self, chosen: NDArray[Any], canvas: Canvas
    ) -> Iterator[tuple[list[Handle], NDArray[Any]]]:
        """Yields the objects and their ink for each pass over those characters."""
        run = self._characters.run[chosen]
        for members in self._passes(np.unique(run)):
            handles = [self._handles[member] for member in members]
            yield handles, canvas.ink(handles) * np.isin(run, members).repeat(canvas.areas)

    def _passes(self, chosen: NDArray[Any]) -> list[list[int]]:
        """Groups those runs so that no two in a group lie on one another."""
        boxes = self._bodies[np.searchsorted(list(self._handles), chosen)]
        handles = self._characters.runs.handles[chosen]
        later, earlier = overlapping(boxes, boxes)
        is_rival = (earlier < later) & (handles[earlier] != handles[later])
        rivals = defaultdict(list)
        for index, rival in zip(later[is_rival].tolist(), earlier[is_rival].tolist(), strict=True):
            rivals[index].append(rival)
        turns = np.zeros(len(chosen), int)
        for index in sorted(rivals):
            turns[index] = min(set(range(_MOST_PASSES)) - set(turns[rivals[index]]), default=0)
        return [chosen[turns == turn].tolist() for turn in np.unique(turns)]

    def _per_word(self, chosen: NDArray[Any], values: NDArray[Any]) -> NDArray[Any]:
        """Returns for each of those characters the mean of `values` over its word."""
        word = self._word[chosen]
        return np.asarray(np.bincount(word, values)[word] / np.bincount(word)[word])


def _is_long(is_blank: NDArray[Any]) -> NDArray[Any]:
    """Tells of each character whether it is in a long stretch of blank ones."""
    stretch = np.cumsum(~is_blank)
    return np.asarray(is_blank & (np.bincount(stretch, is_blank)[stretch] >= _SHORTEST_BLANK))
