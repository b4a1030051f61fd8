"""Where a table's columns part, and which columns each piece of text lies in."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from docparse.language.amounts import is_numeric
from docparse.language.currencies import is_currency
from docparse.layout.geometry import centre_x, runs_of
from docparse.layout.measures import SPACE
from docparse.layout.survey.segments import Segment
from docparse.layout.tables.amounts import is_amount
from docparse.layout.tables.measures import SAME_RULE
from docparse.page import Box

_DEEPEST_HEADER = 10  # lines
_OF_A_HEADING = 0.25  # what a heading or a lone line counts against a channel; other text counts 1
_CROSSING = 1.5  # gaps that make up for one text across a channel
_LEAST_SUPPORT = 0.6  # gaps that a channel needs, after that
_LEAST_IN_A_GRID = 2.5  # the same, where rules draw the other columns
_ROWS_IN_A_GRID = 0.4  # of the rows must then have the gap too
_TIE_BREAK = 1e-3  # the weight of gaps that another boundary parts already
_LAST_TIE_BREAK = 1e-7  # the weight of a channel's place or width, for each point
_SLIVER = 1e3  # points that count against a channel no wider than one
_MOSTLY_CROSSED = 3  # texts across an edge for each gap at it: it parts nothing
_WIDER_SPACE = 1.5  # times a text's narrowest space: a gap at which it can be cut
_ALWAYS_A_GAP = 0.6  # font sizes: such a space can always be cut
_NEVER_A_GAP = 0.35  # font sizes: a narrower one never can
_SUFFIX_GAP = 1.2  # font sizes from a number to its unit or note
_WIDE_SPACE = 0.7  # font sizes: a space that a channel may run through
_LEANING = 0.6  # font sizes by which a text may reach into the next column


@dataclass(eq=False)
class Piece:
    """Text on one line of one cell."""

    segment: Segment
    first: int
    last: int


def rule_positions(upright: Iterable[Box]) -> list[float]:
    """Returns where the upright rules stand, from the left, with those in one line as one."""
    return [run[0].left for run in runs_of(upright, centre_x, SAME_RULE)]


def channels(texts: list[Segment], narrowest: float) -> Iterator[tuple[float, float]]:
    """Yields the stretches, wider than so many font sizes, that none of the texts covers."""
    reach = min((text.right for text in texts), default=0)
    for text in sorted(texts, key=lambda text: text.left):
        if text.left > reach + narrowest * text.size:
            yield reach, text.left
        reach = max(reach, text.right)


def find_boundaries(rows: list[list[Segment]], upright: list[Box], is_grid: bool) -> list[float]:
    """Returns the rules, and the fewest white channels that part all neighbours in a row."""
    cells = [cell for row in rows for cell in row]
    left, right = min(map(centre_x, cells)), max(map(centre_x, cells))
    boundaries = rule_positions(rule for rule in upright if left < rule.left < right)
    gaps = np.array(
        [(a.right, b.left) for row in rows for a, b in pairwise(row) if a.right < b.left]
    ).reshape(-1, 2)
    if not len(gaps):
        return boundaries
    # A heading that spans columns, or a lone line, says little against a channel.
    body = next((i for i, row in enumerate(rows) if sum(is_amount(c.text) for c in row[1:]) > 1), 0)
    body = max(body if body < _DEEPEST_HEADER else 0, min(2, len(rows) - 2))
    is_of_amounts = 2 * sum(is_amount(cell.text) for cell in cells) > len(cells) - len(rows)
    most = max(map(len, rows))
    solid = [
        piece
        for index, row in enumerate(rows)
        for cell in row
        for piece in _solid_parts(
            cell,
            _OF_A_HEADING
            if index < body
            or (len(row) <= 1 + is_amount(row[-1].text) and 2 * len(row) < most)
            or len(row) == 1
            else 1,
        )
    ]
    pieces = np.array(solid)
    spans, weights = np.sort(pieces[:, :2]), pieces[:, 2]  # piled words can end before they start
    edges = np.array(sorted({*gaps.ravel().tolist(), *spans.ravel().tolist()}))
    crossing = _coverage(edges, spans, weights)
    middles, widths = (edges[1:] + edges[:-1]) / 2, edges[1:] - edges[:-1]
    support = _coverage(edges, gaps)
    # A heading stands anywhere over its cell, and an amount at the right of it.
    liking = -middles * (widths > 1) - _SLIVER * (widths <= 1) if is_of_amounts else widths
    least = (
        max(_LEAST_IN_A_GRID, _ROWS_IN_A_GRID * sum(row[0].left < boundaries[0] for row in rows))
        if is_grid and boundaries
        else _LEAST_SUPPORT
    )
    # Shading can part a currency sign from its amount, where a reader sees no edge.
    boundaries = [x for x in boundaries if not _is_mostly_crossed(x, spans, gaps)]
    for x in boundaries:
        gaps = gaps[(gaps[:, 0] > x + 2) | (gaps[:, 1] < x - 2)]
    while len(gaps):
        merit = _coverage(edges, gaps) - _CROSSING * crossing
        best = (merit + _TIE_BREAK * support + _LAST_TIE_BREAK * liking).argmax()
        if merit[best] < least:
            break
        boundaries.append(x := float(middles[best]))
        gaps = gaps[(gaps[:, 0] > x) | (gaps[:, 1] < x)]
    return sorted(boundaries)


def _is_mostly_crossed(x: float, texts: np.ndarray, gaps: np.ndarray) -> bool:
    crossed = np.count_nonzero((texts[:, 0] < x - 2) & (texts[:, 1] > x + 2))
    return bool(
        crossed > 2
        and crossed
        > _MOSTLY_CROSSED * np.count_nonzero((gaps[:, 0] < x + 2) & (gaps[:, 1] > x - 2))
    )


def _solid_parts(cell: Segment, weight: float) -> list[tuple[float, float, float]]:
    if len(cell.words) == 1:
        return [(cell.left, cell.right, weight)]
    parts, left = [], cell.left
    for a, b in pairwise(cell.words):
        if b.left - a.right > _WIDE_SPACE * cell.size and not b.glued:
            parts.append((left, a.right, weight))
            left = b.left
    return [*parts, (left, cell.right, weight)]


def _coverage(
    edges: np.ndarray, spans: np.ndarray, weights: np.ndarray | None = None
) -> np.ndarray:
    """For each stretch between two edges, the weight of the spans that cover it."""
    starts, ends = edges.searchsorted(spans.T)
    steps = np.bincount(starts, weights, len(edges)) - np.bincount(ends, weights, len(edges))
    return steps.cumsum()[:-1]


def pieces_of(row: list[Segment], boundaries: list[float]) -> list[Piece]:
    """Gives each text of a line its columns, cutting it where a wide space lies on a boundary."""
    pieces = []
    for segment in row:
        for part in _cut_at(segment, boundaries):
            slack = min(_LEANING * part.size, (part.right - part.left) / 2)
            first = bisect_right(boundaries, part.left + slack)
            pieces.append(
                Piece(part, first, max(first, bisect_left(boundaries, part.right - slack)))
            )
    for a, b in pairwise(pieces):
        if a.last >= b.first:  # a long text leans into its neighbour's column
            if a.first < b.first:
                a.last = b.first - 1
            elif b.last > a.last:
                b.first = a.last + 1
    return pieces


def _cut_at(segment: Segment, boundaries: list[float]) -> list[Segment]:
    crossed = boundaries[
        bisect_right(boundaries, segment.left) : bisect_left(boundaries, segment.right)
    ]
    words = segment.words
    if not crossed or len(words) == 1:
        return [segment]
    spaces = [b.left - a.right for a, b in pairwise(words) if not b.glued]
    usual = min(spaces, default=0)
    cuts = [
        index
        for index, (a, b) in enumerate(pairwise(words), 1)
        if not b.glued
        and any(a.right - SPACE * a.size < x < b.left + SPACE * a.size for x in crossed)
        and (
            b.left - a.right
            > min(_ALWAYS_A_GAP * a.size, max(_WIDER_SPACE * usual, _NEVER_A_GAP * a.size))
            or (is_numeric(a.text) and is_numeric(b.text) and a.text[-1] != ",")
        )
    ]
    edges = [0, *cuts, len(words)]
    return [Segment(words[start:end], segment.order) for start, end in pairwise(edges)]


def needless_boundaries(
    lines: list[list[Piece]], boundaries: list[float], ruled: set[float]
) -> list[float]:
    """Returns those beside a column that is empty, or never has text next to its neighbour's."""
    lines_with: list[set[int]] = [set() for _ in range(len(boundaries) + 1)]
    for index, line in enumerate(lines):
        for piece in line:
            if piece.first == piece.last:
                lines_with[piece.first].add(index)
    crossed = Counter(c for line in lines for piece in line for c in range(piece.first, piece.last))
    needless = []
    seen = lines_with[0]
    waiting: list[int] = []  # the boundaries since the last column with text
    for index, following in enumerate(lines_with[1:]):
        waiting.append(index)
        if following:
            best = min(reversed(waiting), key=crossed.__getitem__)
            if seen & following or (seen and boundaries[best] in ruled):
                waiting.remove(best)
                seen = set()
            needless += waiting
            seen, waiting = seen | following, []
    return [boundaries[index] for index in needless + waiting]


def boundaries_before_suffixes(lines: list[list[Piece]], boundaries: list[float]) -> list[float]:
    """Returns those before a column that only completes numbers: `(7)`, `%` or `zł`."""
    completing: Counter[int] = Counter()
    standing: set[int] = set()
    for line in lines:
        for before, piece in zip([None, *line], line, strict=False):
            text, size = piece.segment.text, piece.segment.size
            if (
                before
                and (text[:1] + text[-1:] == "()" or is_currency(text))
                and before.last + 1 == piece.first
                and piece.segment.left - before.segment.right < _SUFFIX_GAP * size
                and is_numeric(before.segment.text)
            ):
                completing[piece.first] += 1
            elif piece.first == piece.last and is_numeric(text):
                standing.add(piece.first)
    return [boundaries[c - 1] for c, count in completing.items() if count > 1 and c not in standing]
