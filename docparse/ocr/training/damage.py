"""What printers, copiers, scanners and cameras do to a page. Ink is 0 to 1 throughout."""

from random import Random

import cv2
import numpy as np

from docparse.ocr.crops import Floats, Pixels


class Damage:
    """Random faults of print and capture. `cap` is the text's cap height in pixels."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        # Windows of one big field cost far less than fresh noise.
        generator = np.random.default_rng(rng.getrandbits(32))
        self._field = generator.standard_normal((1024, 4096), np.float32)

    def noise(self, shape: tuple[int, ...], grain: float = 1.0) -> Floats:
        """Noise of about unit strength whose blotches are `grain` pixels wide."""
        height, width = (max(round(side / grain), 2) if grain > 1 else side for side in shape)
        top, left = self._rng.randint(0, 1024 - height), self._rng.randint(0, 4096 - width)
        window = self._field[top : top + height, left : left + width]
        return np.asarray(cv2.resize(window, shape[::-1]), np.float32) if grain > 1 else window

    def worn(self, ink: Floats, cap: float, thinnest: float = 0.62) -> Floats:
        """Grows or thins strokes and frays their edges, as ink spread or repeated copying does.

        `thinnest` is the highest level of blurred ink that may become the edge of a stroke.
        """
        rng = self._rng
        soft = blurred(ink, cap * rng.uniform(0.025, 0.06))
        soft = soft + self.noise(ink.shape, cap * rng.uniform(0.06, 0.16)) * rng.uniform(0, 0.13)
        level = rng.uniform(0.22, thinnest) * min(float(soft.max()), 1)
        return np.asarray(np.clip((soft - level) * rng.uniform(3, 8) + 0.5, 0, 1), np.float32)

    def broken(self, ink: Floats, cap: float) -> Floats:
        """Drops hairlines and keeps stems, as in an old book scanned to black and white."""
        rng = self._rng
        across, down = cap * rng.uniform(0.015, 0.04), cap * rng.uniform(0.03, 0.06)
        soft = np.asarray(cv2.GaussianBlur(ink, (0, 0), across, sigmaY=down), np.float32)
        level = rng.uniform(0.5, 0.72) * float(soft.max())
        soft += self.noise(ink.shape, cap * rng.uniform(0.08, 0.3)) * (level * rng.uniform(0, 0.15))
        return np.asarray(np.clip((soft - level) * 10 + 0.5, 0, 1), np.float32)

    def faded(self, ink: Floats, cap: float) -> Floats:
        """Adds patches and streaks where a ribbon or a thermal head left little ink."""
        rng = self._rng
        patches = self.noise(ink.shape, cap * rng.choice((0.12, 0.25, 0.6, 2.5)))
        ink = ink * np.clip(0.8 + patches * rng.uniform(0.1, 0.38), 0.1, 1)
        for _ in range(rng.choice((0, 0, 2, 6))):
            column = rng.randrange(ink.shape[1])
            ink[:, column : column + max(round(cap * rng.uniform(0.03, 0.1)), 1)] *= 0.15
        return np.asarray(ink, np.float32)

    def thresholded(self, ink: Floats) -> Floats:
        rng = self._rng
        level = rng.uniform(0.25, 0.52) * float(np.percentile(ink[::2, ::2], 99.5)) + 0.02
        noise = self.noise(ink.shape) * level * rng.uniform(0, 0.2)
        return np.asarray(ink + noise > level, np.float32)

    def faxed(self, ink: Floats) -> Floats:
        """Makes it black and white on a coarse grid, with rows that slip or are sent twice."""
        rng = self._rng
        fineness = rng.uniform(0.5, 0.8)
        sent = self.thresholded(resized(ink, fineness, fineness * rng.choice((1, 1, 0.7, 0.55))))
        for _ in range(rng.choice((0, 0, 1, 3))):
            row = rng.randrange(1, len(sent))
            sent[row] = rng.choice((sent[row - 1], np.roll(sent[row], rng.choice((-1, 1)))))
        return np.asarray(cv2.resize(sent, ink.shape[::-1]), np.float32)

    def stamped(self, ink: Floats, cap: float) -> Floats:
        """Prints it like rubber pressed unevenly: fat here, starved there, and grainy all over."""
        rng = self._rng
        pressure = self.noise(ink.shape, cap * rng.uniform(1, 3)) * rng.uniform(0.04, 0.12)
        grain = self.noise(ink.shape, cap * rng.uniform(0.05, 0.12)) * rng.uniform(0.1, 0.3)
        soft = blurred(ink, cap * 0.05) * (1 + grain)
        return np.asarray(np.clip((soft + pressure - 0.4) * 4 + 0.5, 0, 1), np.float32)

    def speckled(self, ink: Floats, cap: float) -> Floats:
        specks = self.noise(ink.shape, cap * self._rng.uniform(0.05, 0.2))
        return np.asarray(np.maximum(ink, specks > self._rng.uniform(1.7, 3)), np.float32)

    def screened(self, ink: Floats, cap: float) -> Floats:
        """Puts it on a grey that is printed as dots, like the heading of a form."""
        rng = self._rng
        frequency = 2 * np.pi / max(cap * rng.uniform(0.12, 0.3), 2.3)
        down, across = (np.sin(np.arange(n, dtype=np.float32) * frequency) for n in ink.shape)
        dots = down[:, None] * across + self.noise(ink.shape) * rng.uniform(0.05, 0.5)
        return np.asarray(np.maximum(ink, dots > rng.uniform(0.3, 0.8)), np.float32)

    def captured(self, ink: Floats, cap: float) -> Pixels:
        """The grey pixels that a sensor makes of it: uneven light, noise, compression."""
        rng = self._rng
        paper = rng.choice((255, 255, rng.uniform(200, 255), rng.uniform(110, 255)))
        contrast = paper * rng.choice((1, rng.uniform(0.6, 1), rng.uniform(0.3, 0.8)))
        grey = paper - ink * np.float32(contrast)
        if rng.random() < 0.25:
            grey *= 1 + self.noise(ink.shape, cap * rng.uniform(3, 14)) * rng.uniform(0.02, 0.1)
        if rng.random() < 0.45:
            grain = rng.choice((1, 1, 1.5, 2.5))
            grey += self.noise(ink.shape, grain) * (contrast * rng.uniform(0.005, 0.07))
        pixels = np.clip(grey, 0, 255).astype(np.uint8)
        if rng.random() < 0.4:
            packed = cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, rng.randint(20, 85)])
            pixels = np.asarray(cv2.imdecode(packed[1], cv2.IMREAD_GRAYSCALE))
        return pixels


def blurred(ink: Floats, sigma: float) -> Floats:
    """The ink under a Gaussian blur of `sigma` pixels."""
    return np.asarray(cv2.GaussianBlur(ink, (0, 0), sigma), np.float32)


def resized(ink: Floats, across: float, down: float) -> Floats:
    """The ink scaled by these factors."""
    shape = (max(round(ink.shape[1] * across), 2), max(round(ink.shape[0] * down), 2))
    return np.asarray(cv2.resize(ink, shape, interpolation=cv2.INTER_AREA), np.float32)
