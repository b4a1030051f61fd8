"""A page's words to nodes: a node for each symbol, each number and each run of letters."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import lru_cache
from statistics import mode

from docparse.layout.geometry import around, width
from docparse.layout.maths import symbols
from docparse.layout.maths.measures import THIN_SPACE, WIDEST_SPACE
from docparse.layout.maths.nodes import DELIMITERS, MATHS, UNREAD, VARIABLE, Kind, Node, Source
from docparse.layout.measures import TOUCHING
from docparse.layout.typography import CAP_HEIGHT, SCRIPT
from docparse.page import Box, Font, Glyph, Word

PIECES = frozenset("⎛⎜⎝⎞⎟⎠⎡⎢⎣⎤⎥⎦⎧⎨⎩⎪⎫⎬⎭⎷⏐╭╮╰╯─")
_PLAIN_WORD = re.compile(r"[A-Za-z]{2,}|[A-Za-z][a-z-]{3,}[.,]")
_PROSE = re.compile(r"[(“]?(?:[A-Za-z][A-Za-zà-ÿ’-]+|a)[.,;:)”]*")
_NEIGHBOURS = 2  # words beside a symbol that may be the names of functions
_NEIGHBOUR_GAP = 4.0  # font sizes from those words to the symbol
_LONGEST_PRODUCT = 3  # variables of a text font in a row; more letters are a word
_TALL = 1.12  # font sizes: a taller bracket has been stretched
_HIGHEST_HANGING = 0.2  # font sizes above its baseline: a glyph that ends lower hangs from it
_LOWEST_ACCENT = 0.5  # font sizes above its baseline: a lower tilde is a relation
_REACH = 2  # font sizes above and below a symbol, within which the rest of its formula lies
_TALL_REACH = 5  # and around a bracket or an operator, which may have grown
_SHORT_BAR = 6  # font sizes: a fraction of mere figures is narrower
_NO_MEANING = re.compile("[\ufffd\ue000-\uf8ff]")
_SANS = re.compile(r"(?i)^CMSS|^SFSS|sans|helvet|NimbusSan|heros|biolinum")
_TEX_ROMAN = re.compile(r"(?i)CMR\d")
_TEX_TEXT = re.compile(r"(?i)CM[A-Z]+\d")
_ROMAN_SIGNS = frozenset("()[]=+")
_SHORT_WORDS = frozenset(
    "a an as at be by do if in is it no of on or so to up we all and any are but can for has its "
    "let may not one set the two was".split()
)
_MAY_GROW = frozenset([*symbols.LARGE, *symbols.OPENING, *symbols.CLOSING, *PIECES, *"|‖√⏟⏞"])
_LONG_NAME = re.compile("[A-Za-z]{4}")
_GREEK_OR_MATHEMATICAL = re.compile("[Α-ϵ\u2126∂∆𝐀-𝟿]")
_NEVER_GROWN = (Kind.LETTER, Kind.NUMBER, Kind.RELATION, Kind.PUNCTUATION)
_KINDS = (
    dict.fromkeys(symbols.OPERATORS, Kind.OPERATOR)
    | dict.fromkeys(symbols.RELATIONS, Kind.RELATION)
    | dict.fromkeys(symbols.LARGE, Kind.LARGE)
    | dict.fromkeys(symbols.OPENING, Kind.OPENING)
    | dict.fromkeys(symbols.CLOSING, Kind.CLOSING)
    | dict.fromkeys(symbols.BARS, Kind.BAR)
    | dict.fromkeys(symbols.ACCENTS, Kind.ACCENT)
    | dict.fromkeys(",;.", Kind.PUNCTUATION)
    | dict.fromkeys("/!#%′″‴∞…", Kind.SIGN)
    | {"⁄": Kind.SIGN, "⊥": Kind.SIGN, "\\": Kind.OPERATOR}
)


class Tokens:
    """Yields the nodes of those words of a page that are near mathematics."""

    def __init__(
        self, words: list[Word], glyphs_of: Callable[[Word], list[Glyph]], bars: list[Box]
    ) -> None:
        self._words, self._glyphs_of = words, glyphs_of
        sizes = sorted(word.size for word in words if len(word.text) > 2)
        self.size = sizes[len(sizes) // 2] if sizes else max(word.size for word in words)
        # Times, Palatino and MathType take their variables from the italic text font.
        self.borrows_letters = not any(
            word.font.math and any(_is_latin_variable(g.text) for g in glyphs_of(word))
            for word in words
        )
        # Beside another text face, TeX's roman is only there for the signs of formulas.
        long = [word.font.name for word in words if len(word.text) > _LONGEST_PRODUCT]
        self.borrows_signs = bool(long) and not _TEX_TEXT.match(mode(long))
        self._is_near = self._near_mathematics(bars)

    def _near_mathematics(self, bars: list[Box]) -> list[bool]:
        """Tells of each word whether it is at the height of anything that may make a formula."""
        size = max(self.size, 1)
        reaches = {
            (round(bar.top / size), _REACH) for bar in bars if width(bar) < _SHORT_BAR * size
        }
        for word in self._words:
            if word.font.math or self._may_be_a_symbol(word):
                is_tall = not _MAY_GROW.isdisjoint(word.text)
                reaches.add((round(word.baseline / size), _TALL_REACH if is_tall else _REACH))
        levels = {at + step for at, reach in reaches for step in range(-reach, reach + 1)}
        return [round(word.baseline / size) in levels for word in self._words]

    def _may_be_a_symbol(self, word: Word) -> bool:
        """Tells whether a word in a text font could be a variable, or one of TeX's signs."""
        font, text = word.font, word.text
        if (font.italic or font.bold) and not _LONG_NAME.search(text):
            return True
        if not text.isascii() and _GREEK_OR_MATHEMATICAL.search(text):
            return True
        return self.borrows_signs and bool(_TEX_ROMAN.match(font.name))

    def __iter__(self) -> Iterator[Node]:
        stretches, end = dict(self._stretches_of_prose()), 0
        for index, word in enumerate(self._words):
            if index < end or not self._is_near[index] or word.size <= 0 or not word.text.strip():
                continue
            if index in stretches:
                yield self._prose(index, end := stretches[index])
            elif (
                not word.font.math
                and _PLAIN_WORD.fullmatch(word.text)
                and not self._is_product(word)
            ):
                top = word.baseline - CAP_HEIGHT * word.size
                box = word.left, top, word.right, word.baseline
                yield _name(Glyph(word.text, *box, word.baseline, word.size, word.font), index, 0)
            else:
                yield from self._of_word(word, index)

    def _stretches_of_prose(self) -> Iterator[tuple[int, int]]:
        """Yields the ranges of words that are too far from a symbol to matter singly."""
        words, start = self._words, 0
        is_prose = [
            is_near
            and not word.font.math
            and _PROSE.fullmatch(word.text)
            and not (word.font.italic and self._is_product(word))
            for word, is_near in zip(words, self._is_near, strict=True)
        ]
        for end, (last, word) in enumerate(zip(words, [*words[1:], None], strict=True), 1):
            if (
                word
                and is_prose[end]
                and is_prose[end - 1]
                and word.baseline == last.baseline
                and word.font is last.font
                and 0 < word.left - last.right < WIDEST_SPACE * word.size
            ):
                continue
            if end - start > 1:
                first = start + _NEIGHBOURS * (
                    start > 0 and _are_near(*words[start - 1 : start + 1])
                )
                stop = end - _NEIGHBOURS * bool(word and _are_near(last, word))
                if stop - first > 1:
                    yield first, stop
            start = end

    def _prose(self, start: int, end: int) -> Node:
        words = self._words[start:end]
        text, first = " ".join([word.text for word in words]), words[0]
        left, right, baseline = first.left, words[-1].right, first.baseline
        box = left, baseline - CAP_HEIGHT * first.size, right, baseline
        setting = baseline, first.size, first.font
        source = Source(start, left, right, text, 0, len(words) - 1)
        latex = symbols.as_text(text)
        return Node(Kind.NAME, text, latex, *box, *setting, [source], start, end - 1, sign=text)

    def _is_product(self, word: Word) -> bool:
        return self._are_variables(word.text, word.font, word.glued)

    def _are_variables(self, letters: str, font: Font, is_glued: bool) -> bool:
        return (
            self.borrows_letters
            and font.italic
            and len(letters) <= _LONGEST_PRODUCT
            and (is_glued or len(letters) == 1 or letters.lower() not in _SHORT_WORDS)
        )

    def _of_word(self, word: Word, index: int) -> list[Node]:
        nodes: list[Node] = []
        run: list[Glyph] = []
        for glyph in self._glyphs_of(word):
            if not glyph.text:
                continue
            is_letter = _is_of_a_name(glyph.text, glyph.font.math)
            if run and not (is_letter and _spells_on(run[-1], glyph)):
                nodes += self._of_letters(run, word, index, len(nodes))
                run = []
            if is_letter:
                run.append(glyph)
            else:
                nodes.append(self._symbol(glyph, index, len(nodes)))
        return nodes + self._of_letters(run, word, index, len(nodes)) if run else nodes

    def _of_letters(self, run: list[Glyph], word: Word, index: int, start: int) -> list[Node]:
        letters = "".join([glyph.text for glyph in run if glyph.text.isalpha()])
        are_variables = self._are_variables(letters, run[0].font, word.glued)
        if len(letters) > 1 and not are_variables:
            return [_name(_merged(run), index, start)]
        return [
            _letter(glyph, index, place, are_variables)
            if glyph.text.isalpha()
            else self._symbol(glyph, index, place)
            for place, glyph in enumerate(run, start)
        ]

    def _symbol(self, glyph: Glyph, index: int, place: int) -> Node:
        is_low = glyph.baseline - glyph.top < _LOWEST_ACCENT * glyph.size
        character = "∼" if glyph.text == "~" and glyph.font.math and is_low else glyph.text
        kind, text, latex, holds = _meaning(character, glyph.font)
        node = _node(kind, text, latex, glyph, index, place)
        node.holds = holds
        if self.borrows_signs and text in _ROMAN_SIGNS and _TEX_ROMAN.match(glyph.font.name):
            node.holds |= MATHS
        if text == "\\" and glyph.size < SCRIPT * self.size:  # no spaces tell it in a script
            node.latex = r"\setminus"
        if kind in _NEVER_GROWN:
            return node
        is_tall = glyph.bottom - glyph.top > _TALL * min(glyph.size, self.size)
        hangs = glyph.top > glyph.baseline - _HIGHEST_HANGING * glyph.size
        if kind is Kind.LARGE or ((is_tall or hangs) and (kind in DELIMITERS or text in "/\\")):
            node.size = min(node.size, self.size)
            node.holds |= MATHS * glyph.font.math
            node.float_at((glyph.top + glyph.bottom) / 2)
        return node


def _spells_on(last: Glyph, glyph: Glyph) -> bool:
    """Tells whether a letter goes on from the one before, in its font and with no space."""
    is_level = abs(glyph.baseline - last.baseline) < TOUCHING * last.size
    is_close = glyph.left - last.right < THIN_SPACE * last.size
    are_letters = last.text.isalpha() and glyph.text.isalpha()  # a combining mark lies anywhere
    return not are_letters or (is_level and is_close and glyph.font == last.font)


def _are_near(a: Word, b: Word) -> bool:
    return abs(b.left - a.right) < _NEIGHBOUR_GAP * a.size


def _is_relation(sign: str) -> bool:
    """Tells whether a sign lies in Unicode's blocks of arrows and comparisons."""
    return "←" <= sign <= "⇿" or "∦" <= sign <= "⋿" or "⟰" <= sign <= "⥿" or "⩦" <= sign <= "⫪"


def _is_latin_variable(text: str) -> bool:
    return "𝐴" <= text <= "𝑧" and text not in "𝑔𝑣𝑤𝑦"  # txfonts has its own forms of these


@lru_cache(maxsize=8192)
def _is_of_a_name(character: str, is_maths_font: bool) -> bool:
    first = character[:1]
    if first < "\u0250":
        return first.isalpha() and (first.isascii() or not is_maths_font)
    if is_maths_font or "Α" <= first <= "ϵ" or "\u02b0" <= first <= "\u02ff" or first in "Ω∆":
        return False
    return (first.isalpha() and first < "𝐀") or "\u0300" <= first <= "\u036f"


def _merged(run: list[Glyph]) -> Glyph:
    text = unicodedata.normalize("NFC", "".join([glyph.text for glyph in run]))
    first, (_, top, right, bottom) = run[0], around(run)
    return Glyph(text, first.left, top, right, bottom, first.baseline, first.size, first.font)


def _node(kind: Kind, text: str, latex: str, glyph: Glyph, index: int, place: int) -> Node:
    g, sources = glyph, [Source(index, glyph.left, glyph.right, text, place)]
    node = Node(
        kind, text, latex, g.left, g.top, g.right, g.bottom, g.baseline, g.size, g.font,
        sources, index, index,
    )  # fmt: skip
    node.sign = text
    return node


def _name(glyph: Glyph, index: int, place: int) -> Node:
    return _node(Kind.NAME, glyph.text, _name_latex(glyph.text, glyph.font), glyph, index, place)


@lru_cache(maxsize=8192)
def _name_latex(letters: str, font: Font) -> str:
    alphabet = _alphabet(font)
    if (
        not alphabet
        or letters in symbols.FUNCTIONS
        or not (letters.isascii() and letters.isalpha())
    ):
        return symbols.as_name(letters)
    return f"\\{alphabet}{{{letters}}}"


def _alphabet(font: Font) -> str:
    if font.bold:
        return "boldsymbol" if font.italic else "mathbf"
    if font.mono:
        return "mathtt"
    return "mathsf" if _SANS.search(font.name) else "mathit" if font.italic else ""


def _letter(glyph: Glyph, index: int, place: int, is_variable: bool) -> Node:
    """Returns the node of a letter in a text font, which may or may not be in a formula."""
    node = _name(glyph, index, place)
    if is_variable and glyph.text.isascii():
        node.kind, node.holds = Kind.LETTER, VARIABLE
        node.latex = node.latex if glyph.font.bold else glyph.text
    elif glyph.font.bold or glyph.font.math or _alphabet(glyph.font) == "mathsf":
        node.kind, node.holds = Kind.LETTER, VARIABLE
    return node


@lru_cache(maxsize=8192)
def _meaning(character: str, font: Font) -> tuple[Kind, str, str, int]:
    """Returns a glyph's kind, plain text, LaTeX, and what it holds."""
    text, latex, first = symbols.readable(character), symbols.latex_of(character), character[0]
    holds = MATHS if font.math and not (first.isascii() and first not in "<>{}|/,.\\") else 0
    if _NO_MEANING.match(first) or first in PIECES:
        return Kind.SIGN if font.math else Kind.PROSE, text, latex, holds | UNREAD
    if first in _KINDS and (font.math or first not in "-•·†‡~^"):
        kind = _KINDS[first]
        return kind, text, latex, holds & ~(MATHS * (kind is Kind.ACCENT))
    if unicodedata.category(first) == "Sm" and _is_relation(first):
        return Kind.RELATION, text, latex, holds
    if first.isdigit() and first.isascii():
        return Kind.NUMBER, text, rf"\mathbf{{{text}}}" if font.bold else text, 0
    if first.isalpha() or first in "∆∂" or unicodedata.name(first, "").startswith("MATHEMATICAL"):
        # TeX takes capital Greek letters from the text font.
        is_maths = font.math or first >= "𝐀" or (first in "ΓΔ∆ΘΛΞΠΣΥΦΨΩ\u2126" and not font.italic)
        if font.bold and not font.math and first < "𝐀":
            latex = rf"\boldsymbol{{{latex}}}"
        return Kind.LETTER, text, latex, VARIABLE | (MATHS * is_maths)
    return Kind.SIGN if font.math else Kind.PROSE, text, latex, holds
