"""Whether a group of symbols is mathematics at all."""

from statistics import fmean

from docparse.ocr.maths import network
from docparse.ocr.maths.grouping import Group
from docparse.ocr.maths.items import INFIX, Symbol
from docparse.ocr.maths.network import Role

_SURE = 0.8  # the mean chance that a formula's symbols are right, and in one, that proves it
_SCRIBBLE = 0.4  # the same mean, below which they are more likely a stamp or a drawing
_ALSO_IN_PROSE = "/−±"  # as in dates, ranges and tolerances


def is_proof(group: Group) -> bool:
    """Whether it is surely mathematics: clearly read, and more than a sum on a receipt."""
    symbols = group.symbols
    if len(symbols) < 2 or fmean(s.chance * s.in_formula for s in symbols) < _SURE:
        return False
    if any(symbol.text.isdigit() and "ITALIC" in symbol.alphabet for symbol in symbols):
        return False  # a formula's figures are upright, so this is italic prose
    has_operator = any(symbol.text in INFIX and symbol.text != "/" for symbol in symbols)
    is_built_up = has_structure(group) or any(s.role is not Role.BASE for s in symbols)
    return has_operator + is_built_up + any(map(_is_variable, symbols)) >= 2


def has_substance(group: Group) -> bool:
    """Whether it is more than a number, a word or a mark, which the line recogniser reads best."""
    symbols = group.symbols
    has_relation = any(s.text in INFIX and s.text not in _ALSO_IN_PROSE for s in symbols[1:])
    has_script = len({symbol.role for symbol in symbols}) > 1
    has_parts = len(symbols) > 1 and (has_relation or has_script or has_structure(group))
    is_legible = fmean(symbol.chance * symbol.in_formula for symbol in symbols) > _SCRIBBLE
    return is_legible and (has_parts or any(map(_is_variable, symbols)))


def _is_variable(symbol: Symbol) -> bool:
    is_styled = symbol.alphabet not in ("", "BOLD")
    is_letter = symbol.text.isalpha() and symbol.text not in network.ACCENTS
    return is_letter and (is_styled or not symbol.text.isascii())


def has_structure(group: Group) -> bool:
    """Whether it has a fraction, a root or a large operator."""
    signs = "√" + network.LARGE
    return any(bar.divides for bar in group.bars) or any(s.text in signs for s in group.symbols)
