"""RapidOCR as the finder and reader of lines: on request, or where our detector finds none."""

import re
import unicodedata
from functools import cache
from itertools import accumulate
from typing import Any

import numpy as np

import docparse.ocr.runtime  # noqa: F401  it turns telemetry off before RapidOCR imports onnxruntime
from docparse.ocr.detection import DetectedLine
from docparse.ocr.recognition import LineReading, Token
from docparse.ocr.view import View

_ZOOM = 2.0  # times that a view is enlarged, as it wants larger text than our detector does
_BAND_HEIGHT = 2000  # pixels; it shrinks what is longer, so a long page goes in bands
_BAND_OVERLAP = 200  # pixels that two bands share
_CAP_IN_BOX = 0.58  # share of the height of its boxes that a capital fills
_BASELINE_IN_BOX = 0.77  # share of that height from the top to the baseline
_BOX_PADDING = 0.12  # share of that height by which a box passes each end of its line


def read_with_rapidocr(view: View) -> list[LineReading]:
    """Finds and reads a view's lines with RapidOCR."""
    pixels = view.scaled(zoom := min(_ZOOM, _BAND_HEIGHT / view.width)).pixels
    readings = []
    for top in range(0, max(len(pixels) - _BAND_OVERLAP, 1), _BAND_HEIGHT - _BAND_OVERLAP):
        band = pixels[top : top + _BAND_HEIGHT]
        first = _BAND_OVERLAP / 2 if top else 0
        last = (
            _BAND_HEIGHT - _BAND_OVERLAP / 2 if top + _BAND_HEIGHT < len(pixels) else _BAND_HEIGHT
        )
        # Padded: it refuses a strip that would shrink to nothing.
        result = _engine()(np.pad(band, [(0, max(64 - n, 0)) for n in band.shape], "edge"))
        for index, text in enumerate(getattr(result, "txts", None) or ()):
            if first <= (corners := result.boxes[index])[:, 1].mean() < last:
                corners = ((corners + np.array([0, top])) / zoom).astype(np.float32)
                readings.append(_reading(corners, text, float(result.scores[index])))
    return readings


@cache
def _engine() -> Any:
    from rapidocr import RapidOCR

    settings = {"log_level": "critical", "use_cls": False, "text_score": 0.0}
    one_thread = {"EngineConfig.onnxruntime.intra_op_num_threads": 1}
    return RapidOCR(
        params={f"Global.{name}": value for name, value in settings.items()} | one_thread
    )


def _reading(corners: np.ndarray, text: str, score: float) -> LineReading:
    """Turns a box, given clockwise from its top left, and its text into a reading.

    Words are placed by counting character widths.
    """
    tops, bottoms = corners[[0, 1]], corners[[3, 2]]
    height = max(float((bottoms - tops)[:, 1].mean()), 1)
    xs, ys = (tops + _BASELINE_IN_BOX * (bottoms - tops)).T
    padding = min(_BOX_PADDING * height, (xs[1] - xs[0]) / 4)
    line = DetectedLine(xs + np.array([padding, -padding], np.float32), ys, _CAP_IN_BOX * height)
    widths = (
        2 if unicodedata.east_asian_width(c) in "WF" else 0.6 if c == " " else 1 for c in text
    )
    ends = np.array([0, *accumulate(widths)])
    places = (line.left + ends / ends[-1] * line.length).tolist()
    words = re.finditer(r"\S+", text)
    # Its score is that of an average character.
    return LineReading(
        line, [Token(w[0], places[w.start()], places[w.end()], score ** len(w[0])) for w in words]
    )
