"""Mends the bars that print breaks, blots out or leaves off. Lengths are in font sizes."""

from docparse.layout.geometry import (
    area,
    around,
    centre_x,
    centre_y,
    overlap_across,
    shared_area,
    width,
)
from docparse.ocr.maths import network
from docparse.ocr.maths.items import SAME_BASELINE, Bar, Symbol, near_pairs, side_of
from docparse.ocr.maths.network import Role

_ROOT_REACH = 0.45  # between the tip of a root's sign and the start of its bar
_UNDER_THE_TIP = 0.1  # by which the centre of a root's first symbol may lie within its sign
_SHORT_BAR = 0.15  # by which a root's bar may stop short of a script that it is meant to cover
_WIDEST_BREAK = 1.5  # between two pieces of a root's bar
_IN_THE_SIGN = 0.35  # of a symbol's box: with more within a root's sign, it is that sign's stroke
_BLOTTED = 0.25  # between two figures whose bar cannot be told from their ink
_PILED = 0.6  # of the narrower one's width, by which such figures overlap


def without_pieces(symbols: list[Symbol], bars: list[Bar], size: float) -> list[Symbol]:
    """Leaves out the pieces of bars and of roots' signs that were taken for symbols."""
    signs = [symbol for symbol in symbols if symbol.text == "√"]
    return [
        symbol
        for symbol in symbols
        if not any(_is_piece_of_bar(symbol, bar, size) for bar in bars)
        and not any(_is_piece_of_sign(symbol, sign) for sign in signs)
    ]


def _is_piece_of_bar(symbol: Symbol, bar: Bar, size: float) -> bool:
    is_flat = symbol.text in "−-" + network.ACCENTS
    return is_flat and side_of(bar, centre_x(symbol), centre_y(symbol), size) == 0


def _is_piece_of_sign(symbol: Symbol, sign: Symbol) -> bool:
    """Whether it lies on the stroke down, under where the root's degree would be."""
    is_there = centre_x(symbol) < centre_x(sign) and centre_y(symbol) > centre_y(sign)
    return is_there and shared_area(symbol, sign) > _IN_THE_SIGN * area(symbol)


def with_lost_bars(symbols: list[Symbol], bars: list[Bar], size: float) -> list[Bar]:
    """Adds a bar between two figures of one script that are piled with none."""
    figures = [s for s in symbols if s.text.isdigit() and s.role is not Role.LIMIT]
    bars = list(bars)
    for pair in near_pairs(figures, _BLOTTED * size):
        upper, lower = sorted(pair, key=centre_y)
        box, is_piled = around(pair), overlap_across(*pair) > _PILED * min(map(width, pair))
        if is_piled and upper.role is lower.role is not Role.BASE:
            y = (upper.bottom + lower.top) / 2
            if not any(
                overlap_across(bar, box) > 0 and box.top < bar.top < box.bottom for bar in bars
            ):
                bars.append(Bar(box.left, y - 0.5, box.right, y + 0.5, divides=True))
    return bars


def with_root_bars(symbols: list[Symbol], bars: list[Bar], size: float) -> list[Bar]:
    """Joins each root's sign to its bar, and adds those that old print leaves out."""
    bars, reach = list(bars), _ROOT_REACH * size
    for sign in (symbol for symbol in symbols if symbol.text == "√"):
        level = [s for s in symbols if s is not sign and sign.top < centre_y(s) < sign.bottom]
        near = [
            bar
            for bar in bars
            if centre_x(sign) - reach / 2 < bar.left < sign.right + 2 * reach
            and abs(bar.top - sign.top) < reach
        ]
        if near:
            bar = min(near, key=lambda bar: abs(bar.top - sign.top) + bar.divides * reach / 2)
        elif term := _term_after(sign, level, size):
            top = min(sign.top, around(term).top - 1)
            bars.append(bar := Bar(sign.right, top, term[-1].right, top + 1, divides=False))
        else:
            continue
        for piece in sorted(bars, key=lambda piece: piece.left):
            if _goes_on(bar, piece, level, size):
                bar.right = piece.right
                bars.remove(piece)
        first = min((s.left for s in level if centre_x(s) > sign.right), default=sign.right)
        sign.right = bar.left = min(sign.right, first)
        sign.top, bar.divides = bar.top, False
        for script in (s for s in level if s.role is not sign.role and s.top > bar.top):
            if script.left < bar.right + _SHORT_BAR * size:
                bar.right = max(bar.right, script.right)
    return bars


def _goes_on(bar: Bar, piece: Bar, level: list[Symbol], size: float) -> bool:
    """Whether another overline is the rest of a root's bar, and not of the next root."""
    if piece.divides or abs(piece.top - bar.top) > SAME_BASELINE * size:
        return False
    is_parted = any(s.text == "√" and bar.right < s.right and s.left < piece.left for s in level)
    return not is_parted and piece.right > bar.right > piece.left - _WIDEST_BREAK * size


def _term_after(sign: Symbol, level: list[Symbol], size: float) -> list[Symbol]:
    """Returns the number, the letter or the group in brackets that follows a sign."""
    term: list[Symbol] = []
    depth = 0
    for symbol in (s for s in level if centre_x(s) > sign.right - _UNDER_THE_TIP * size):
        if term and not depth and not (term[-1].text + symbol.text).isdigit():
            break
        term.append(symbol)
        depth += (symbol.text in "([{") - (symbol.text in ")]}")
    return term
