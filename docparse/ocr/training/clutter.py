"""Ink that is not text, which both networks learn to pass over."""

from random import Random

import cv2
import numpy as np

from docparse.ocr.crops import Floats
from docparse.ocr.training.damage import Damage


def draw_rule(ink: Floats, y: float, left: float, right: float, cap: float, rng: Random) -> None:
    """Draws a solid, dashed or dotted rule. Draw on `ink.T` for an upright one."""
    top, thickness = max(round(y), 0), max(round(cap * rng.uniform(0.03, 0.17)), 1)
    band = ink[top : top + thickness, max(round(left), 0) : max(round(right), 0)]
    pattern = np.full(band.shape[1], rng.choice((1, 1, rng.uniform(0.3, 1))), np.float32)
    if rng.random() < 0.15:
        period = max(round(cap * rng.uniform(0.2, 0.8)), 3)
        pattern *= np.arange(band.shape[1]) % period < period * rng.uniform(0.3, 0.7)
    np.maximum(band, pattern, out=band)


def draw_pen_stroke(ink: Floats, cap: float, rng: Random) -> None:
    """Draws part of a signature, a ring or a stamp's frame that strays over the print."""
    height, width = ink.shape
    centre = rng.randrange(width), rng.randint(-height // 2, height * 3 // 2)
    axes = round(cap * rng.uniform(1, 8)), round(cap * rng.uniform(0.6, 3))
    stroke = np.zeros_like(ink)
    shade, thickness = rng.uniform(0.5, 1), max(round(cap * rng.uniform(0.04, 0.11)), 1)
    cv2.ellipse(stroke, centre, axes, rng.gauss(0, 30), 0, rng.uniform(150, 360), shade, thickness)
    np.maximum(ink, stroke, out=ink)


def draw_blot(ink: Floats, x: int, y: int, radius: float, rng: Random) -> None:
    """Draws a filled oval, such as dirt or a punched hole."""
    axes = (max(round(radius * rng.uniform(0.6, 1)), 1), max(round(radius), 1))
    cv2.ellipse(ink, (x, y), axes, rng.uniform(0, 180), 0, 360, (rng.uniform(0.6, 1),), -1)


def picture(shape: tuple[int, int], damage: Damage, rng: Random) -> Floats:
    """Makes something like a photograph, a drawing, a bar code or a halftone."""
    height, width = shape
    ink = np.zeros(shape, np.float32)
    kind = rng.choice(("photo", "photo", "engraving", "shapes", "shapes", "bars", "squares"))
    if kind in ("photo", "engraving"):
        for grain in (60, 22, 9, 4, 1.5):
            layer = damage.noise(shape, grain * rng.uniform(0.7, 1.4))
            ink += (np.sign(layer) if rng.random() < 0.3 else layer) * rng.uniform(0, grain**0.4)
        ink = ink / (ink.std() + 0.01) * rng.uniform(0.15, 0.5) + rng.uniform(0.2, 0.7)
        if kind == "engraving":
            ink = (ink + damage.noise(shape, rng.uniform(1, 2.5)) * 0.3 > 0.55).astype(np.float32)
    elif kind == "bars":
        ink += damage.noise((2, width), rng.uniform(1, 3))[0] > 0
    elif kind == "squares":
        side = rng.randint(2, 6)
        ink += np.kron(damage.noise(shape)[::side, ::side] > 0, np.ones((side, side)))[
            :height, :width
        ]
    else:
        for _ in range(rng.randint(2, 14)):
            draw_shape(ink, rng)
    return np.clip(ink, 0, 1)


def draw_shape(ink: Floats, rng: Random) -> None:
    """Draws a random rectangle, circle or polyline."""
    height, width = ink.shape
    points = [(rng.randrange(width), rng.randrange(height)) for _ in range(rng.randint(2, 6))]
    shade, thickness = rng.uniform(0.3, 1), rng.choice((-1, 1, 1, 2, 3))
    if (chance := rng.random()) < 0.3:
        cv2.rectangle(ink, points[0], points[1], shade, thickness)
    elif chance < 0.55:
        cv2.circle(
            ink, points[0], rng.randint(2, max(min(height, width) // 2, 3)), shade, thickness
        )
    else:
        cv2.polylines(ink, [np.array(points)], False, shade, abs(thickness))
