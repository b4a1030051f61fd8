"""The networks of an ocr.pt, made ready to run."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from docparse.errors import DamagedFileError
from docparse.ocr import graphs
from docparse.ocr.crops import LATIN_FRAMING, WORLD_FRAMING, Floats, Framing, Pixels, page_input
from docparse.ocr.decoding import Decoder, LatinDecoder, WorldDecoder
from docparse.ocr.networks import DETECTOR_MULTIPLE, DETECTOR_STRIDE, PIXELS_PER_STEP
from docparse.ocr.runtime import session
from docparse.ocr.spelling import Spelling
from docparse.ocr.weights import State, Weights, load_weights
from docparse.support.assets import asset

# Inputs are cut into pieces, which bounds the memory; pieces overlap by what a network sees.
_TILE, _TILE_OVERLAP = 1536, 96
_STRIP, _STRIP_OVERLAP = 3072, 96
# In steps: paper after a line, as in training; then a gap that no kernel reaches across.
_AFTER_LINE, _BETWEEN_LINES = 3, 8


class Seen(NamedTuple):
    """A line, with a row for each step."""

    chances: Floats  # of the blank, and of each symbol
    style: Floats  # the log of the odds of italics, or in the world recogniser, of handwriting


class Recogniser:
    """A network that reads lines, with what turns its output into words."""

    def __init__(self, state: State, decoder: Decoder, framing: Framing) -> None:
        self.decoder, self.framing = decoder, framing
        self._session = session(graphs.recogniser(state, framing.rows))

    def __call__(self, lines: list[Floats]) -> list[Seen]:
        steps = [-(-line.shape[1] // PIXELS_PER_STEP) for line in lines]
        starts = np.cumsum([0] + [count + _AFTER_LINE + _BETWEEN_LINES for count in steps])
        width = int(starts[-1]) * PIXELS_PER_STEP
        strip = np.zeros((self.framing.rows, width), np.float32)
        in_line = np.zeros(width // PIXELS_PER_STEP, np.float32)
        for line, start, count in zip(lines, starts, steps, strict=False):
            strip[:, start * PIXELS_PER_STEP :][:, : line.shape[1]] = line
            in_line[start : start + count + _AFTER_LINE] = 1
        chances = np.empty((len(in_line), len(self.decoder.symbols)), np.float32)
        style = np.empty((len(in_line), 1), np.float32)
        for columns, kept, out in _pieces(width, _STRIP, _STRIP_OVERLAP, PIXELS_PER_STEP):
            mask = in_line[columns.start // PIXELS_PER_STEP : columns.stop // PIXELS_PER_STEP]
            inputs = {"lines": strip[None, None, :, columns], "in_line": mask[None, None, :, None]}
            chances[out], style[out] = (part[kept] for part in self._session.run(None, inputs))
        spans = (slice(start, start + count) for start, count in zip(starts, steps, strict=False))
        return [Seen(chances[span], style[span, 0]) for span in spans]


class Model:
    def __init__(self, weights: Weights, *, stands_alone: bool = False) -> None:
        """One that `stands_alone` gets no help from RapidOCR's detector, as a test's control."""
        self.stands_alone = stands_alone
        self._detector = session(graphs.detector(weights["detector"]))
        decoder = LatinDecoder(weights["alphabet"], Spelling(weights["spelling"]))
        self.latin = Recogniser(weights["recogniser"], decoder, LATIN_FRAMING)
        self._weights = weights

    @cached_property
    def world(self) -> Recogniser:
        """The recogniser of other scripts, built when a line first needs it.

        Weights of formats 1 and 2 have none, and borrow the shipped one.
        """
        weights = self._weights if "world" in self._weights else load_weights(asset("ocr.pt"))
        decoder = WorldDecoder(weights["world_alphabet"], Spelling(weights["world_spelling"]))
        return Recogniser(weights["world"], decoder, WORLD_FRAMING)

    def detect(self, page: Pixels) -> Floats:
        """The detector's maps (4, height / 2, width / 2), with the cores as probabilities."""
        padding = [(0, -side % DETECTOR_MULTIPLE) for side in page.shape]
        padded = np.pad(page, padding, mode="median", stat_length=8)
        maps = np.empty((4, *(side // DETECTOR_STRIDE for side in padded.shape)), np.float32)
        down, across = (
            list(_pieces(side, _TILE, _TILE_OVERLAP, DETECTOR_STRIDE)) for side in padded.shape
        )
        for rows, kept_rows, rows_out in down:
            for columns, kept_columns, columns_out in across:
                tile = page_input(padded[rows, columns])
                [cells] = self._detector.run(None, {"page": tile[None, None]})
                found = _unpacked(cells, len(tile) // DETECTOR_STRIDE)
                maps[:, rows_out, columns_out] = found[:, kept_rows, kept_columns]
        maps[:2] = 0.5 + 0.5 * np.tanh(maps[:2] / 2)  # the sigmoid, with no overflow
        height, width = (-(-side // DETECTOR_STRIDE) for side in page.shape)
        return maps[:, :height, :width]


def load_model(path: Path | None = None) -> Model:
    """The shipped model, or the one at `path`. A file is read again only when it has changed."""
    path = path or asset("ocr.pt")
    return _load(path, path.stat().st_mtime_ns if path.exists() else 0)


@lru_cache(maxsize=2)
def _load(path: Path, _changed: int) -> Model:
    weights = load_weights(path)
    try:
        model = Model(weights)
        model.detect(np.zeros((1, 1), np.uint8))
        model.latin([np.zeros((LATIN_FRAMING.rows, 1), np.float32)])
    except Exception as error:  # onnxruntime's errors have no narrower base
        raise DamagedFileError(
            f"{path.name} does not fit this version's networks; train it again."
        ) from error
    return model


@contextmanager
def one_thread() -> Iterator[None]:
    """With work this small, OpenCV's further threads mostly wait, and burn CPU time."""
    threads = cv2.getNumThreads()
    cv2.setNumThreads(1)
    try:
        yield
    finally:
        cv2.setNumThreads(threads)


def _unpacked(cells: Floats, height: int) -> Floats:
    """Each of the detector's cells holds 2 × 2 places of each map."""
    cells = cells.reshape(4, 2, 2, height // 2, -1)
    maps = np.empty((4, height, 2 * cells.shape[-1]), np.float32)
    for down, across in np.ndindex(2, 2):
        maps[:, down::2, across::2] = cells[:, down, across]
    return maps


def _pieces(length: int, size: int, overlap: int, stride: int) -> Iterator[tuple[slice, ...]]:
    """What to feed a network, what to keep of its output, and where that belongs."""
    done = 0
    while done < length:
        start = max(done - overlap, 0)
        end = length if start + size >= length else start + size - overlap
        yield (
            slice(start, start + size),
            slice((done - start) // stride, (end - start) // stride),
            slice(done // stride, end // stride),
        )
        done = end
