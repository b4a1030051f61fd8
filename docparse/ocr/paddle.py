"""PaddlePaddle's PP-OCRv6 recogniser, for Chinese, Japanese and handwriting.

Its weights lie in RapidOCR's wheel, whose code is not imported for this, so nothing is downloaded.
"""

import math
import re
from collections.abc import Callable
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

from docparse.errors import MissingProgramError
from docparse.ocr import crops
from docparse.ocr.crops import Floats, Framing
from docparse.ocr.decoding import Decoded, Decoder
from docparse.ocr.detection import DetectedLine
from docparse.ocr.recognition import LineReading, crop, placed_tokens
from docparse.ocr.runtime import session
from docparse.ocr.view import View

_WEIGHTS = "models/PP-OCRv6_rec_small.onnx"
_COLUMNS_PER_STEP = 8  # columns of a crop for which the network gives one symbol
_LEAST_COLUMNS = 96  # a narrower crop is padded, or the network sees too little around a word
_HAN_FRAMING = Framing(48, 1.4, 0.4)  # a character fills most of the crop
_HAND_FRAMING = Framing(48, 1.6, 0.75)  # room for loops


def read_han(view: View, line: DetectedLine) -> LineReading:
    """Reads a line of Chinese or Japanese, which may lie on its side."""
    return _read(view, line, _HAN_FRAMING, _words)


def read_hand(view: View, line: DetectedLine, decoder: Decoder) -> LineReading:
    """Reads a handwritten line in the `decoder`'s alphabet, and with its knowledge of spelling."""
    classes = _classes(tuple(decoder.symbols))

    def words(chances: Floats) -> list[Decoded]:
        own = chances[:, classes] * (classes >= 0)
        return decoder.lines([own / own.sum(axis=1, keepdims=True).clip(min=1e-9)])[0]

    tokens = _read(view, line, _HAND_FRAMING, words).tokens
    return LineReading(line, [token._replace(stroke=0, handwritten=True) for token in tokens])


def _read(
    view: View, line: DetectedLine, framing: Framing, decode: Callable[[Floats], list[Decoded]]
) -> LineReading:
    ink = crops.line_input(pixels := crop(view, line, framing))
    chances = _chances(pixels)
    no_style = np.full(len(chances), -np.inf, np.float32)
    return LineReading(
        line, placed_tokens(line, ink, framing, decode(chances), no_style, _COLUMNS_PER_STEP)
    )


@cache
def _classes(symbols: tuple[str, ...]) -> np.ndarray:
    """The index of each of these symbols among Paddle's, or -1."""
    known = {character: index for index, character in enumerate(_network()[1])}
    return np.array([known.get(symbol, -1) for symbol in symbols])


def _chances(pixels: crops.Pixels) -> Floats:
    """For each step: the chance of the blank, then of each character."""
    width = pixels.shape[1]
    batch = np.zeros((1, 3, len(pixels), max(width, _LEAST_COLUMNS)), np.float32)
    batch[..., :width] = pixels / np.float32(127.5) - 1
    [[chances]] = _network()[0].run(None, {"x": batch})
    return np.asarray(chances[: -(-width // _COLUMNS_PER_STEP)])


def _words(chances: Floats) -> list[Decoded]:
    """The likeliest path, cut at its spaces."""
    best, characters = chances.argmax(axis=1), _network()[1]
    starts = np.flatnonzero(np.diff(best, prepend=-1))
    peaks = np.maximum.reduceat(chances[np.arange(len(best)), best], starts)
    steps, peaks = (values[best[starts] > 0].tolist() for values in (starts, peaks))
    text = "".join(characters[best[step]] for step in steps)
    return [
        Decoded(w[0], steps[w.start()], steps[w.end() - 1], math.prod(peaks[w.start() : w.end()]))
        for w in re.finditer(r"\S+", text)
    ]


@cache
def _network() -> tuple[Any, list[str]]:
    """The session, and the character of each of its classes."""
    package = find_spec("rapidocr")
    if not (
        package and package.origin and (path := Path(package.origin).parent / _WEIGHTS).exists()
    ):
        raise MissingProgramError(
            "The reader of Chinese, Japanese and handwriting is missing; install rapidocr 3.10."
        )
    network = session(path)
    listed = network.get_modelmeta().custom_metadata_map["character"]
    return network, ["", *listed.splitlines(), " "]
