"""Puts lines in the order in which a typesetter would draw them, as layout expects of any page."""

from itertools import groupby

import numpy as np

from docparse.layout.scripts.directions import RIGHT_TO_LEFT
from docparse.ocr.recognition import LineReading

_SHORTEST_PROSE = 14  # cap heights of a line of prose, at least
_PROSE_WORDS = 4  # words in it, at least
_UNSPACED_RUN = 12  # letters a token, from which a line's script leaves no spaces to count by
_LINES_IN_A_COLUMN = 4  # lines of prose that start together, to show a column
_ROW_STEP = 0.5  # cap heights between two baselines, from which they are in different rows


def in_sequence(readings: list[LineReading]) -> list[LineReading]:
    """Orders lines row by row, but columns of prose one after the other, from their own side."""
    text = "".join(reading.text for reading in readings)
    if 2 * len(RIGHT_TO_LEFT.findall(text)) <= sum(map(str.isalpha, text)):
        return _from_the_left(readings)
    return list(map(_mirrored, _from_the_left(list(map(_mirrored, readings)))))


def _mirrored(reading: LineReading) -> LineReading:
    return LineReading(reading.line.mirrored(), reading.tokens)


def _from_the_left(readings: list[LineReading], depth: int = 4) -> list[LineReading]:
    rows = _by_rows(readings)
    gutter = _gutter(rows) if depth else None
    if gutter is None:
        return rows
    ordered = []
    for crosses, run in groupby(rows, lambda r: r.line.left < gutter < r.line.right):
        band = list(run)
        left = [reading for reading in band if reading.line.left < gutter]
        right = [reading for reading in band if reading.line.left >= gutter]
        if crosses or min(len(_prose(left)), len(_prose(right))) < 2:
            ordered += _from_the_left(band, depth - 1)
        else:
            ordered += _from_the_left(left, depth - 1) + _from_the_left(right, depth - 1)
    return ordered


def _by_rows(readings: list[LineReading]) -> list[LineReading]:
    rows: list[list[LineReading]] = []
    level = -np.inf
    for reading in sorted(readings, key=lambda reading: reading.line.ys.mean()):
        if (baseline := reading.line.ys.mean()) - level > _ROW_STEP * reading.line.cap:
            rows.append([])
            level = baseline
        rows[-1].append(reading)
    return [reading for row in rows for reading in sorted(row, key=lambda r: r.line.left)]


def _prose(readings: list[LineReading]) -> list[LineReading]:
    return [
        reading
        for reading in readings
        if reading.line.length > _SHORTEST_PROSE * reading.line.cap
        and (
            len(reading.tokens) >= _PROSE_WORDS
            or reading.letters / len(reading.tokens) > _UNSPACED_RUN
        )
    ]


def _gutter(readings: list[LineReading]) -> float | None:
    """The x just left of where many lines of prose start, while others have ended."""
    prose = [reading.line for reading in _prose(readings)]
    if len(prose) < 2 * _LINES_IN_A_COLUMN:
        return None
    lefts, rights = np.sort([(line.left, line.right) for line in prose], axis=0).T
    cap = float(np.median([line.cap for line in prose]))
    starting = np.searchsorted(lefts, lefts + cap) - np.arange(len(lefts))
    support = np.minimum(starting, np.searchsorted(rights, lefts))
    places = lefts - 0.6 * cap
    # The items of a list start together too, but the column's other lines cross their indent.
    crossing = np.searchsorted(lefts, places) - np.searchsorted(rights, places)
    is_enough = support >= _LINES_IN_A_COLUMN
    best = int(np.where(is_enough, support - 3 * crossing, -np.inf).argmax())
    return float(places[best]) if is_enough[best] else None
