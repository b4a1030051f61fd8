"""Turns measured symbols into glyphs as a text layer has them, which is what the parser expects."""

from dataclasses import dataclass
from math import prod
from statistics import median

from docparse.layout.geometry import around
from docparse.layout.maths.symbols import in_alphabet
from docparse.ocr.maths.bars import with_lost_bars, with_root_bars, without_pieces
from docparse.ocr.maths.grouping import Group
from docparse.ocr.maths.items import Symbol
from docparse.ocr.maths.naming import settled
from docparse.ocr.maths.network import Role
from docparse.ocr.maths.rows import SMALL, level, main_baseline
from docparse.ocr.maths.spacing import close_gaps, covered_by_overlines, fill_bar, fit_overline
from docparse.ocr.maths.terms import spelled, terms_of
from docparse.page import Box, Font, Glyph

MATHS_FONT = Font(math=True)


@dataclass(eq=False)
class SetFormula:
    """A formula before parsing, in the network's pixels. Glyphs' sizes are shares of `size`."""

    glyphs: list[Glyph]
    bars: list[Box]
    box: Box
    baseline: float
    size: float
    characters: str  # in plain text, for when it cannot be parsed
    chance: float  # that every symbol is named rightly


def set_formula(group: Group, page_size: float) -> SetFormula:
    """Gives rows one baseline, scripts the usual sizes, and boxes the usual spaces."""
    symbols = settled(group.symbols)
    size = _size_of(symbols, page_size)
    symbols = without_pieces(symbols, group.bars, size)
    bars = with_root_bars(symbols, with_lost_bars(symbols, group.bars, size), size)
    terms = terms_of(symbols, bars, size)
    box = around([*symbols, *bars])
    level(terms, size)
    baseline = main_baseline(terms[None], size)
    for place, term in terms.items():
        covered = covered_by_overlines(term, size)
        close_gaps(term, size)
        if place:
            fill_bar(term, place[0], size)
        for bar, items in covered.items():
            fit_overline(bar, items)
    glyphs = [_glyph(symbol, size) for symbol in symbols]
    chance = prod(symbol.chance for symbol in symbols)
    return SetFormula(
        glyphs, [around([b]) for b in bars], box, baseline, size, spelled(terms), chance
    )


def _size_of(symbols: list[Symbol], page_size: float) -> float:
    """Returns the size of a formula's type, which is the page's unless it clearly differs."""
    sizes = [s.size for s in symbols if s.role is Role.BASE and s.size > SMALL**2 * page_size]
    size = median(sizes or [page_size])
    return page_size if SMALL < size / page_size < 1 / SMALL else size


def _glyph(symbol: Symbol, size: float) -> Glyph:
    text = symbol.text
    # TeX takes names and full stops from the text font.
    font = Font() if len(text) > 1 or text in ".;" else MATHS_FONT
    if len(text) == 1 and text.isalnum() and symbol.alphabet:
        text = in_alphabet(text, symbol.alphabet)
    return Glyph(text, *around([symbol]), symbol.baseline, symbol.size / size, font)
