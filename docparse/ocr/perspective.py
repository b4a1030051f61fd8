"""The skew and the perspective of a page, told from its text and not from the paper's edges."""

from functools import partial

import numpy as np
from numpy.typing import NDArray

from docparse.ocr.crops import Pixels
from docparse.ocr.detection import DetectedLine
from docparse.ocr.view import Matrix, mapped_points, rotation, shift

_LEAST_FAN = 0.012  # radians between the first line and the last; a flat scan has less
_LEAST_GAIN = 1.35  # margins must line up this much better to justify a warp
_FEWEST_LINES = 6  # lines from which perspective is corrected, and not only skew
_EDGE_CONTRAST = 48  # grey levels between neighbouring pixels that make an edge
_FEWEST_EDGES = 100  # edge pixels from which a skew is sought
_SAMPLED_EDGES = 4000  # edge pixels that it is sought with
_STRONGEST_WARP = 0.45  # share by which a corner of the page may be nearer than its centre

Array = NDArray[np.float64]


def coarse_skew(page: Pixels) -> float:
    """The angle at which ink falls into the sharpest rows, in degrees clockwise, up to 45."""
    edges = np.abs(page[1:, 1:].astype(np.int16) - page[:-1, :-1]) > _EDGE_CONTRAST
    if len(places := np.flatnonzero(edges)) < _FEWEST_EDGES:
        return 0.0
    rng = np.random.default_rng(0)
    ys, xs = np.divmod(rng.choice(places, _SAMPLED_EDGES), edges.shape[1])
    # Jitter hides the pixel grid, whose own rows are sharpest of all.
    ys, xs = ((np.array([ys, xs]) + rng.random((_SAMPLED_EDGES, 2)).T) / 2).astype(np.float32)
    angles = np.radians(np.arange(-45, 135, dtype=np.float32))[:, None]
    rows = np.cos(angles) * ys - np.sin(angles) * xs
    sharpness = (np.diff(_histograms(rows), 1, axis=1) ** 2).sum(axis=1)
    return float(sharpness.argmax() % 90 - 45)


def levelling(lines: list[DetectedLine], width: float, height: float) -> Matrix:
    """The matrix that makes the lines level and their margins upright."""
    ends = np.array([[line.xs[0], line.ys[0], line.xs[-1], line.ys[-1]] for line in lines], float)
    caps = np.array([line.cap for line in lines])
    weights = ((ends[:, 2] - ends[:, 0]) / caps) ** 2
    corners = np.array([(0, 0), (width, 0), (0, height), (width, height)])

    def moved(matrix: Matrix) -> Array:
        return mapped_points(matrix, ends.reshape(-1, 2)).reshape(-1, 4)

    skew = np.quantile(_slopes(ends), 0.5, weights=weights, method="inverted_cdf")
    centre = np.average(ends[:, :2] + ends[:, 2:], axis=0, weights=weights) / 2
    matrix = rotation(-np.degrees(np.arctan(skew))) @ shift(*-centre)
    if len(lines) < _FEWEST_LINES:
        return matrix
    for correct in (
        partial(_horizontal_keystone, weights=weights),
        partial(_vertical_keystone, caps=caps),
    ):
        corrected = correct(moved(matrix)) @ matrix
        if (corners @ corrected[2, :2] + corrected[2, 2]).min() > 1 - _STRONGEST_WARP:
            matrix = corrected
    return matrix


def _slopes(ends: Array) -> Array:
    return (ends[:, 3] - ends[:, 1]) / (ends[:, 2] - ends[:, 0])


def _horizontal_keystone(ends: Array, weights: Array) -> Matrix:
    """The correction for a page seen from one side, whose lines fan out."""
    slopes = _slopes(ends)
    heights = ends[:, 1] - slopes * ends[:, 0]
    long = weights > 36
    if long.sum() < 5 or np.ptp(heights[long]) < 60:
        return np.eye(3)
    slopes, heights, trust = slopes[long], heights[long], np.sqrt(weights[long])
    misfit = np.zeros_like(slopes)
    for _ in range(3):
        fan, level = np.polyfit(heights, slopes, 1, w=trust / (1 + (misfit / 0.01) ** 2))
        misfit = slopes - fan * heights - level
    if abs(fan) * 3 * heights.std() < max(_LEAST_FAN, 4 * np.median(np.abs(misfit))):
        return np.eye(3)
    return np.array([[1, 0, 0], [-level, 1, 0], [fan, 0, 1]])


def _vertical_keystone(ends: Array, caps: Array) -> Matrix:
    """The correction for a page seen from below, whose margins converge and type shrinks."""
    chosen = np.argsort(ends[:, 0] - ends[:, 2])[:80]  # the longest
    ends, caps = ends[chosen], caps[chosen]
    ys, cap = ends[:, 1], float(np.median(caps))
    reach = max(float(np.abs(ys).max()), cap)

    def order(shears: Array, tapers: Array) -> Array:
        """How well margins and sizes agree, for each taper (rows) and each shear (columns)."""
        depth = (1 + tapers[:, None] * ys / reach)[:, None]
        lefts, rights = (
            _pairs(((ends[:, side] + shears[:, None] * ys) / (depth * cap)).reshape(-1, len(ys)))
            for side in (0, 2)
        )
        margins = (lefts + rights).reshape(len(tapers), -1) + len(ys)
        sizes = _pairs(np.log(caps / depth[:, 0] ** 2) / 0.1) + len(ys)
        return np.asarray(margins * np.sqrt(sizes)[:, None])

    best = np.zeros(2)
    as_it_is = score = order(best[:1], best[1:]).item()
    for span, count in ((0.24, 33), (0.02, 9)):
        shears, tapers = best[:, None] + np.linspace(-span, span, count)
        # Among equals, the gentlest wins.
        scores = order(shears, tapers) * (1 - 0.5 * (np.abs(shears) + np.abs(tapers)[:, None]))
        row, column = divmod(int(scores.argmax()), count)
        best, score = np.array([shears[column], tapers[row]]), float(scores.max())
    if score < _LEAST_GAIN * as_it_is:
        return np.eye(3)
    return np.array([[1, best[0], 0], [0, 1, 0], [0, best[1] / reach, 1]])


def _pairs(values: Array) -> Array:
    """For each row, about how many pairs of its values lie within 1 of each other."""
    counts = _histograms(values * 3)
    near = counts[:, :-2] + counts[:, 1:-1] + counts[:, 2:]
    pairs: Array = (np.einsum("ij,ij->i", near, near) - 3 * values.shape[1]) / 6
    return pairs


def _histograms(values: Array) -> NDArray[np.int64]:
    """A histogram for each row, in bins of width 1, with empty bins at both ends."""
    bins = (values - values.min(axis=1, keepdims=True)).astype(np.int64) + 2
    width = int(bins.max()) + 3
    bins += np.arange(len(bins))[:, None] * width
    return np.bincount(bins.ravel(), minlength=len(bins) * width).reshape(-1, width)
