"""The networks of an ocr.pt, made ready to run."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property, lru_cache
from itertools import accumulate, groupby
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from docparse.errors import DamagedFileError
from docparse.ocr import graphs
from docparse.ocr.crops import LATIN_FRAMING, WORLD_FRAMING, Floats, Framing, Pixels, page_input
from docparse.ocr.decoding import Decoder, LatinDecoder, WorldDecoder
from docparse.ocr.maths.inference import SymbolNetwork
from docparse.ocr.networks import DETECTOR_MULTIPLE, DETECTOR_STRIDE, PIXELS_PER_STEP
from docparse.ocr.runtime import session
from docparse.ocr.spelling import Spelling
from docparse.ocr.tiling import sigmoid, tiles, unpacked
from docparse.ocr.weights import State, Weights, load_weights
from docparse.support.assets import asset

_STRIP = 3072  # pixels of lines, end to end, after which a recogniser's strip is cut
_AFTER_LINE = 3  # steps of paper after a line, as in training
_BETWEEN_LINES = 8  # steps after those: a gap that no kernel reaches across
_PAPER_SAMPLE = 8  # pixels at the edge of a page, whose median pads it


class Seen(NamedTuple):
    """A recogniser's output for a line, with a row for each step."""

    chances: Floats  # of the blank, and of each symbol
    style: Floats  # the log of the odds of italics, or in the world recogniser, of handwriting


class Recogniser:
    """A network that reads lines, with what turns its output into words."""

    def __init__(self, state: State, decoder: Decoder, framing: Framing) -> None:
        if len(state["head.bias"]) != len(decoder.symbols):
            raise ValueError("the alphabet is not the recogniser's")
        self.decoder, self.framing = decoder, framing
        self._session = session(graphs.recogniser(state, framing.rows))

    def __call__(self, lines: list[Floats]) -> list[Seen]:
        ends = accumulate(map(_width_in_strip, lines))
        strips = groupby(zip(ends, lines, strict=True), lambda pair: pair[0] // _STRIP)
        return [seen for _, strip in strips for seen in self._read_strip([n for _, n in strip])]

    def _read_strip(self, lines: list[Floats]) -> list[Seen]:
        """Reads whole lines, laid end to end."""
        starts = list(accumulate(map(_width_in_strip, lines), initial=0))
        width = starts.pop() - _BETWEEN_LINES * PIXELS_PER_STEP
        strip = np.zeros((self.framing.rows, width), np.float32)
        in_line = np.zeros(width // PIXELS_PER_STEP, np.float32)
        spans = []
        for line, start in zip(lines, starts, strict=True):
            strip[:, start : start + line.shape[1]] = line
            span = slice(start // PIXELS_PER_STEP, -(-(start + line.shape[1]) // PIXELS_PER_STEP))
            in_line[span.start : span.stop + _AFTER_LINE] = 1
            spans.append(span)
        inputs = {"lines": strip[None, None], "in_line": in_line[None, None, :, None]}
        chances, style = self._session.run(None, inputs)
        return [Seen(chances[span], style[span, 0]) for span in spans]


def _width_in_strip(line: Floats) -> int:
    """Returns the pixels that a line takes in a strip, with the gap after it."""
    steps: int = -(-line.shape[1] // PIXELS_PER_STEP)
    return (steps + _AFTER_LINE + _BETWEEN_LINES) * PIXELS_PER_STEP


class Model:
    """The detector, the recognisers and the symbol network of one ocr.pt."""

    def __init__(self, weights: Weights, *, stands_alone: bool = False) -> None:
        """Builds the networks. With `stands_alone`, RapidOCR's detector gives them no help."""
        self.stands_alone = stands_alone
        self._detector = session(graphs.detector(weights["detector"]))
        decoder = LatinDecoder(weights["alphabet"], Spelling(weights["spelling"]))
        self.latin = Recogniser(weights["recogniser"], decoder, LATIN_FRAMING)
        self._weights = weights

    @cached_property
    def world(self) -> Recogniser:
        """The recogniser of other scripts, built when a line first needs it."""
        weights = self._weights_with("world")
        decoder = WorldDecoder(weights["world_alphabet"], Spelling(weights["world_spelling"]))
        return Recogniser(weights["world"], decoder, WORLD_FRAMING)

    @cached_property
    def symbols(self) -> SymbolNetwork:
        """The finder of mathematical symbols, built when a page first needs it."""
        return SymbolNetwork(self._weights_with("symbols")["symbols"])

    def _weights_with(self, network: str) -> Weights:
        """Returns this model's weights, or the shipped ones if it was trained without `network`."""
        return self._weights if network in self._weights else load_weights(asset("ocr.pt"))

    def detect(self, page: Pixels) -> Floats:
        """Returns the detector's maps (4, height / 2, width / 2), with the cores as chances."""
        padding = [(0, -side % DETECTOR_MULTIPLE) for side in page.shape]
        padded = np.pad(page, padding, mode="median", stat_length=_PAPER_SAMPLE)
        maps = np.empty((4, *(side // DETECTOR_STRIDE for side in padded.shape)), np.float32)
        for tile in tiles(padded.shape, DETECTOR_STRIDE):
            ink = page_input(padded[tile.fed])
            [cells] = self._detector.run(None, {"page": ink[None, None]})
            maps[:, *tile.placed] = unpacked(cells, len(ink) // DETECTOR_STRIDE)[:, *tile.kept]
        maps[:2] = sigmoid(maps[:2])
        height, width = (-(-side // DETECTOR_STRIDE) for side in page.shape)
        return maps[:, :height, :width]


def load_model(path: Path | None = None) -> Model:
    """Loads the shipped model, or the one at `path`; again only when the file has changed."""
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
    """Limits OpenCV to one thread. With work this small, more mostly wait, and burn CPU time."""
    threads = cv2.getNumThreads()
    cv2.setNumThreads(1)
    try:
        yield
    finally:
        cv2.setNumThreads(threads)
