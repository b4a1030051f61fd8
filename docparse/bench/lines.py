"""Single lines, read with their place given: a test of the recogniser alone."""

import math
from random import Random

import numpy as np
from PIL import Image, ImageDraw

from docparse.bench import press, text
from docparse.bench.scores import error_rate
from docparse.ocr.detection import DetectedLine
from docparse.ocr.model import Model
from docparse.ocr.routing import read_routed
from docparse.ocr.view import View

_STYLES = ("Regular", "Regular", "Regular", "Bold", "Italic")


def measure_lines(model: Model, count: int, degraded: bool) -> dict[str, float]:
    """Returns the error rate on `count` single lines."""
    pairs = read_samples(model, count, degraded)
    return {"lines": count, "character_error_rate": error_rate(pairs)}


def read_samples(model: Model, count: int, degraded: bool) -> list[tuple[str, str]]:
    """Prints lines, and returns the text of each and what was read."""
    rng = Random(f"lines {degraded}")
    pairs = []
    for _ in range(count):
        image, line = _printed(wanted := text.line(rng), rng, degraded)
        [reading] = read_routed(model, View.of(np.asarray(image)), [line])
        pairs.append((wanted, " ".join(token.text for token in reading.tokens)))
    return pairs


def _printed(words: str, rng: Random, degraded: bool) -> tuple[Image.Image, DetectedLine]:
    """Prints a line at 160 to 300 dpi, or degraded: at 95 to 170, tilted and scanned."""
    size = rng.randint(13, 24) if degraded else rng.randint(22, 42)
    font = press.font(rng.choice(press.FAMILIES), rng.choice(_STYLES), size)
    left, _, right, _ = font.getbbox(words, anchor="ls")
    image = Image.new("L", (int(right) + 2 * size, 4 * size), 255)
    baseline = round(2.3 * size)
    ImageDraw.Draw(image).text((size, baseline), words, 0, font, anchor="ls")
    xs, tilt = np.array([size + left, size + right], np.float32), 0.0
    if degraded:
        tilt = rng.uniform(-1.5, 1.5)
        image = image.rotate(tilt, Image.Resampling.BICUBIC, center=(0, baseline), fillcolor=255)
        image = press.scanned(image, rng, blur=size * rng.uniform(0.015, 0.045))
    ys = baseline - xs * np.float32(math.tan(math.radians(tilt)))
    return image, DetectedLine(xs, ys, -font.getbbox("H", anchor="ls")[1])
