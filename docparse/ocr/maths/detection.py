"""Turns the symbol network's answers into symbols and bars. Lengths are in its pixels."""

import cv2
import numpy as np

from docparse.layout.geometry import area, centre_y, overlap_across, shared_area, width
from docparse.ocr.crops import Floats
from docparse.ocr.maths import network
from docparse.ocr.maths.inference import SymbolOutput
from docparse.ocr.maths.items import Bar, Symbol, near_pairs
from docparse.ocr.maths.network import BAR_CELL, CELL, FONT_SIZE, Role

_LOG_SIDES = (-4, 3)  # the least and the largest log of a symbol's side, against the font size
_SAME_CENTRE = 0.3  # of a symbol's width or height: cells that agree so well see one symbol
_LEAST_SIDE = 7.5  # pixels: narrower symbols count as this wide, since cells err as much on them
_LEAST_SUPPORT = 0.55  # the sum of its cells' chances, below which a symbol is not there
_SAME_INK = 0.62  # of the smaller box: two symbols that share more are readings of one
_RIVAL_AREA = 2.5  # the largest ratio of the boxes of two such readings
_PART_OF = 0.85  # of a small box: within a large one of the same role, it is a piece of that
_SAME_BRACKET = 0.25  # of the smaller box, for two brackets, which are too thin to share more
_HAIRLINE = 1  # pixels between two boxes that are taken to touch
_LEAST_BAR = -0.7  # the log of the odds from which a cell is part of a bar
_SAME_LEVEL = 2.6  # pixels between two pieces of one bar
_WIDEST_BREAK = 25  # pixels: a longer gap parts two bars, whatever stands over it
_BESIDE_A_BAR = 30  # pixels: how far from a bar the centres of its symbols lie
_SHORTEST_BAR = 5  # pixels


def find_symbols(output: SymbolOutput) -> list[Symbol]:
    """Returns the symbols from left to right. The cells that point at one vote on what it is."""
    if not len(output.cells):
        return []
    votes = _votes(output)
    odds = votes[:, network.SYMBOL]
    chances = np.exp(odds - odds.max(1, keepdims=True))
    chances = (chances / chances.sum(1, keepdims=True)).astype(np.float32)
    best = (votes[:, part].argmax(1) for part in (network.SYMBOL, network.ALPHABET, network.ROLE))
    symbols = []
    for own, name, alphabet, role, measured in zip(
        chances, *best, votes[:, network.MEASURES.stop :].tolist(), strict=True
    ):
        if (text := network.SYMBOLS[name]) != network.NOTHING:
            x, y, baseline, across, down, size, in_formula, support = measured
            across, down = (across - 1) / 2, (down - 1) / 2
            setting = network.ALPHABETS[alphabet], Role(role), in_formula
            place = x - across, y - down, x + across, y + down, baseline, size
            symbols.append(Symbol(text, float(own[name]), own, *setting, *place, support))
    return _without_rivals(sorted(symbols, key=lambda symbol: symbol.left))


def _votes(output: SymbolOutput) -> Floats:
    """Returns a row for each symbol, with the mean of what its cells say.

    After the second stage's answer come its centre, baseline, width, height and font size, the
    chance that it is in a formula, and its support.
    """
    measures, sureness = output.answers[:, network.MEASURES], output.scores[:, network.CENTRE]
    centres = (output.cells[:, ::-1] + 0.5 + measures[:, : network.TO_BASELINE]) * CELL
    sizes = FONT_SIZE * np.exp(measures[:, network.LOG_WIDTH :].clip(*_LOG_SIDES))
    baselines = centres[:, 1] + measures[:, network.TO_BASELINE] * CELL
    in_formula = output.scores[:, network.IN_FORMULA]
    opinions = np.column_stack([output.answers, centres, baselines, sizes, in_formula])
    owners = _owners(centres, sizes[:, :2], sureness)
    order = np.argsort(owners, kind="stable")
    starts = np.flatnonzero(np.diff(owners[order], prepend=-1))
    weights = sureness[order, None] ** 2
    means = np.add.reduceat(opinions[order] * weights, starts) / np.add.reduceat(weights, starts)
    support = np.add.reduceat(sureness[order], starts)
    return np.asarray(np.column_stack([means, support])[support > _LEAST_SUPPORT], np.float32)


def _owners(centres: Floats, sides: Floats, sureness: Floats) -> network.Indices:
    """Returns, for each cell, the surest one that points at the same symbol."""
    owners = np.full(len(centres), -1)
    by_height = np.argsort(centres[:, 1])
    reach = _SAME_CENTRE * np.maximum(sides, _LEAST_SIDE)
    spans = centres[by_height, 1].searchsorted(centres[:, 1:] + reach[:, 1:] * (-1, 1))
    for cell in np.argsort(-sureness).tolist():
        if owners[cell] < 0:
            near = by_height[slice(*spans[cell])]
            near = near[np.abs(centres[near, 0] - centres[cell, 0]) < reach[cell, 0]]
            is_alike = (np.abs(centres[near] - centres[cell]) < 2 * reach[near]).all(axis=1)
            owners[near[is_alike & (owners[near] < 0)]] = cell
    return owners


def _without_rivals(symbols: list[Symbol]) -> list[Symbol]:
    """Of two symbols that claim the same ink, keeps the one that more cells are surer of."""
    beaten = set()
    for a, b in near_pairs(symbols, _HAIRLINE):
        small, large = sorted(map(area, (a, b)))
        # A small symbol may stand within the box of a root or of a leaning letter, as its script.
        is_alike = a.text == b.text or large < _RIVAL_AREA * small
        least = _SAME_INK if is_alike else _PART_OF if a.role is b.role else 1
        if a.text in network.BRACKETS and b.text in network.BRACKETS and a.role is b.role:
            least = _SAME_BRACKET
        if {a.text, b.text} == {"|", "‖"} and overlap_across(a, b) > -_HAIRLINE:
            beaten.add(a if a.text == "|" else b)  # one of its own two strokes
            continue
        can_nest = ("." in (a.text, b.text) and not is_alike) or a.text + b.text == "√√"
        if shared_area(a, b) > least * small and not can_nest:
            beaten.add(min(a, b, key=lambda symbol: symbol.support * symbol.chance))
    return [symbol for symbol in symbols if symbol not in beaten]


def find_bars(output: SymbolOutput, symbols: list[Symbol]) -> list[Bar]:
    """Returns the bars of fractions, and those over or under something."""
    is_bar, divides = output.bars.max(axis=0) > _LEAST_BAR, output.bars[0] > output.bars[1]
    pieces = []
    for kind in (True, False):
        inside = (is_bar & (divides == kind)).view(np.uint8)
        for outline in cv2.findContours(inside, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            left, top, columns, rows = cv2.boundingRect(outline)
            mass = inside[top : top + rows, left : left + columns].sum(axis=1)
            y = (top + float(np.average(np.arange(rows), weights=mass)) + 0.5) * BAR_CELL
            pieces.append(Bar(left * BAR_CELL, y - 0.5, (left + columns) * BAR_CELL, y + 0.5, kind))
    return [bar for bar in _joined(pieces, symbols) if width(bar) > _SHORTEST_BAR]


def _joined(pieces: list[Bar], symbols: list[Symbol]) -> list[Bar]:
    """Joins the pieces of each bar, which is then of the kind of its longest."""
    places = np.array([(s.left, s.right, centre_y(s)) for s in symbols]).reshape(-1, 3)
    bars: list[Bar] = []
    for piece in sorted(pieces, key=lambda piece: piece.left):
        if bar := next((bar for bar in bars if _continues(bar, piece, places)), None):
            bar.divides = max(bar, piece, key=width).divides
            bar.right = max(bar.right, piece.right)
        else:
            bars.append(piece)
    return bars


def _continues(bar: Bar, piece: Bar, places: np.ndarray) -> bool:
    """Whether they touch, or a symbol straddles their gap, as none does between two fractions."""
    gap = piece.left - bar.right
    if abs(bar.top - piece.top) > _SAME_LEVEL or gap > _WIDEST_BREAK:
        return False
    x, (left, right, y) = piece.left - gap / 2, places.T
    nearest = np.abs(y - bar.top)[(left < x) & (right > x)].min(initial=np.inf)
    return gap <= BAR_CELL or bool(2 * _SAME_LEVEL < nearest < _BESIDE_A_BAR)
