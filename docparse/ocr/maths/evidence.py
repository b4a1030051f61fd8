"""Whether a group of symbols is mathematics at all."""

import re
from statistics import fmean

from docparse.layout.geometry import height
from docparse.layout.maths.symbols import FUNCTIONS
from docparse.ocr.maths import network
from docparse.ocr.maths.fences import TWO_ROWS
from docparse.ocr.maths.grouping import Group
from docparse.ocr.maths.items import INFIX, Symbol, words_of
from docparse.ocr.maths.network import Role
from docparse.ocr.maths.rows import SMALL

_SURE = 0.8  # the mean chance that a formula's symbols are right, and in one, that proves it
_LEGIBLE = 0.75  # the same mean over a page's formulas; less is handwriting or a logo
_SCRIBBLE = 0.4  # the same mean, below which they are more likely a stamp or a drawing
_NEXT_LINE = 0.7  # font sizes between the baselines of two lines, at least
_WORD = 4  # letters in a row, from which they are a word and not a product
_MOSTLY = 0.7  # of the words: with more in italics, the text is set in them
_TYPED_RULE = re.compile("[=−-]{3}|==")
_SUM = re.compile(rf"[\d)][{re.escape(''.join(INFIX))}]−?[\d(]")
_ALSO_IN_PROSE = "/−±"  # as in dates, ranges and tolerances


def has_proof(groups: list[Group], symbols: list[Symbol]) -> bool:
    """Whether one of the groups among these symbols is surely mathematics, and most are legible."""
    chances = [s.chance * s.in_formula for g in groups if has_substance(g) for s in g.symbols]
    if not chances or fmean(chances) < _LEGIBLE:
        return False
    words = [word for word in words_of(symbols) if len(word) >= _WORD]
    is_in_italics = sum("ITALIC" in word[0].alphabet for word in words) > _MOSTLY * len(words)
    return any(_is_proof(group, is_in_italics) for group in groups)


def _is_proof(group: Group, is_in_italics: bool) -> bool:
    """Whether it is clearly read, and more than a sum on a receipt."""
    symbols = group.symbols
    if len(symbols) < 2 or fmean(s.chance * s.in_formula for s in symbols) < _SURE:
        return False
    if _are_amounts(symbols):
        return False
    has_operator = any(symbol.text in INFIX and symbol.text != "/" for symbol in symbols)
    is_built_up = has_structure(group) or any(s.role is not Role.BASE for s in symbols)
    # Where the prose is italic too, a letter proves nothing by itself.
    has_variable = any(map(_is_variable, symbols)) and (is_built_up or not is_in_italics)
    return has_operator + is_built_up + has_variable >= 2


def has_substance(group: Group) -> bool:
    """Whether it is more than a number, a word or a mark, which the line recogniser reads best."""
    symbols = group.symbols
    has_relation = any(s.text in INFIX and s.text not in _ALSO_IN_PROSE for s in symbols[1:])
    has_script = len({symbol.role for symbol in symbols}) > 1
    has_parts = len(symbols) > 1 and (has_relation or has_script or has_structure(group))
    is_legible = fmean(symbol.chance * symbol.in_formula for symbol in symbols) > _SCRIBBLE
    is_text = _is_a_word(symbols) or _are_amounts(symbols) or _are_close_lines(group)
    return is_legible and not is_text and (has_parts or any(map(_is_variable, symbols)))


def _are_close_lines(group: Group) -> bool:
    """Whether it is two lines of upright text in one size, of which one was taken for scripts."""
    symbols = group.symbols
    size = max(symbol.size for symbol in symbols)
    baselines = [symbol.baseline for symbol in symbols if symbol.size > SMALL * size]
    is_plain = not (has_structure(group) or any(symbol.text in INFIX for symbol in symbols))
    return is_plain and max(baselines) - min(baselines) > _NEXT_LINE * size


def _are_amounts(symbols: list[Symbol]) -> bool:
    """Whether they are only a table's amounts, the marks beside them and the rules between them."""
    texts = "".join(symbol.text for symbol in symbols)
    if any(map(_is_variable, symbols)) or any(sign in texts for sign in "√" + network.LARGE):
        return False
    on_the_line = "".join(symbol.text for symbol in symbols if symbol.role is Role.BASE)
    is_ruled = _TYPED_RULE.search(texts) is not None
    return is_ruled or (any(mark in texts for mark in ".,") and not _SUM.search(on_the_line))


def _is_a_word(symbols: list[Symbol]) -> bool:
    """Whether they are a word of the prose, of which the network misread the last letter."""
    *letters, _ = symbols
    words = words_of(letters)
    is_named = "".join(letter.text for letter in letters) in FUNCTIONS
    return len(letters) >= _WORD and words == [letters] and not is_named


def _is_variable(symbol: Symbol) -> bool:
    is_styled = symbol.alphabet not in ("", "BOLD")
    is_letter = symbol.text.isalpha() and symbol.text not in network.ACCENTS
    return is_letter and (is_styled or not symbol.text.isascii())


def has_structure(group: Group) -> bool:
    """Whether it has a fraction, a root, a large operator or the brackets of a matrix."""
    signs = "√" + network.LARGE
    brackets = [s for s in group.symbols if s.text in "()[]" and height(s) > TWO_ROWS * s.size]
    has_sign = any(symbol.text in signs for symbol in group.symbols)
    return any(bar.divides for bar in group.bars) or has_sign or len(brackets) > 1
