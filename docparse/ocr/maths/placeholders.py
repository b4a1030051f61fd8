"""Puts formulas among a page's words.

Until the page has its words, each formula is a token that holds only its number.
"""

from docparse.layout.geometry import BoxIndex, Placed, around
from docparse.layout.maths import parse_formula
from docparse.ocr.detection import DetectedLine
from docparse.ocr.maths.finding import Frame, Mathematics
from docparse.ocr.maths.setting import MATHS_FONT, SetFormula
from docparse.ocr.recognition import LineReading, Token
from docparse.ocr.typography import CAP_SHARE
from docparse.page import Box, Formula, Glyph, Page, Word

_SAME_LINE = 0.45  # cap heights between the baselines of a formula and of the line that it is in
_WIDEST_SPACE = 1.6  # cap heights between a formula and the text that it continues
_WIDEST_GLUE = 0.45  # font sizes between a formula and its punctuation
_WORD_LENGTH = 4  # symbols of a formula, that count as a word in the page's confidence
_DOUBTFUL = 0.5  # the chance that all its symbols are right, below which a formula is warned of
_UNREADABLE = 0.02  # and below which it is given as plain characters

_PLACEHOLDER = "\ufffc"
_UNREAD = "what may be a formula could not be read; try a sharper scan, or a vision model."
_DOUBT = "a formula is hard to read, so check it against the page."


def with_placeholders(readings: list[LineReading], maths: Mathematics) -> list[LineReading]:
    """Gives each formula a token in the line that it stands in, or a line of its own."""
    frame = maths.frame
    for number, formula in sorted(enumerate(maths.formulas), key=lambda pair: pair[1].box.left):
        left, _, right, y = frame.box_in_view(formula.box._replace(bottom=formula.baseline))
        token = Token(
            f"{_PLACEHOLDER}{number}",
            left,
            right,
            formula.chance ** min(_WORD_LENGTH / len(formula.glyphs), 1),
        )
        cap = formula.size * CAP_SHARE / frame.zoom
        own = DetectedLine.level(left, right, y, cap)
        near = [reading for reading in readings if _continues(reading.line, own)]
        line = max((reading.line for reading in near), key=lambda line: line.length, default=own)
        tokens = sorted([token, *(t for r in near for t in r.tokens)], key=lambda t: t.left)
        joined = LineReading(line.part(tokens[0].left, max(t.right for t in tokens)), tokens)
        readings = [*(r for r in readings if not any(r is other for other in near)), joined]
    return readings


def _continues(line: DetectedLine, formula: DetectedLine) -> bool:
    if max(line.left - formula.right, formula.left - line.right) > _WIDEST_SPACE * formula.cap:
        return False
    x = (formula.left + formula.right) / 2
    return abs(line.baseline_at(x) - formula.baseline_at(x)) < _SAME_LINE * formula.cap


def fill_placeholders(page: Page, maths: Mathematics, scale: float) -> None:
    """Turns the page's placeholders into the words of formulas, and warns of doubtful ones.

    `scale` is the page's units to a pixel of the view.
    """
    words: list[Word] = []
    for word in page.words:
        own = [word]
        if word.text.startswith(_PLACEHOLDER):
            formula = maths.formulas[int(word.text[1:])]
            own = _words_of(formula, word, maths.frame, scale)
            if formula.chance < _DOUBTFUL and own[0].formula != Formula(""):
                page.warn("formula_doubt", _DOUBT, [around(own)])
        if words and MATHS_FONT in (words[-1].font, word.font):
            own[0].glued = _is_glued(words[-1], own[0])
        words += own
    page.words = words
    _warn_of_unread(page, maths, scale)


def _warn_of_unread(page: Page, maths: Mathematics, scale: float) -> None:
    """Warns of the clusters of marks that are neither symbols, nor words, nor in a picture."""
    known = BoxIndex[Placed]([*page.words, *page.pictures] if maths.unread else [])
    for cluster in maths.unread:
        marks = [Box(*(scale * side for side in maths.frame.box_in_view(m))) for m in cluster]
        if sum(not known.touching(*mark) for mark in marks) > len(marks) / 2:
            page.warn("formula_unread", _UNREAD, [around(marks)])


def _is_glued(before: Word, after: Word) -> bool:
    """Whether no space parts a formula from the prose beside it: only punctuation stands so."""
    is_near = abs(after.left - before.right) < _WIDEST_GLUE * after.size
    is_mark = before.text[-1] in "([“-" if after.font.math else after.text[0] in ".,;:!?)]”’-"
    return is_near and is_mark and abs(after.baseline - before.baseline) < after.size / 2


def _words_of(formula: SetFormula, word: Word, frame: Frame, scale: float) -> list[Word]:
    """Parses a formula at its placeholder's baseline and size. Failing that, spells it out."""

    def across(x: float) -> float:
        return float((frame.origin[0] + x / frame.zoom) * scale)

    def down(y: float) -> float:
        return float(word.baseline + (y - formula.baseline) * word.size / formula.size)

    def moved(item: Placed) -> Box:
        return Box(across(item.left), down(item.top), across(item.right), down(item.bottom))

    glyphs = [
        Glyph(
            glyph.text,
            *moved(glyph),
            down(glyph.baseline),
            float(glyph.size * word.size),
            glyph.font,
        )
        for glyph in formula.glyphs
    ]
    word.font = MATHS_FONT
    bars = [moved(bar) for bar in formula.bars]
    if formula.chance > _UNREADABLE and (words := parse_formula(glyphs, bars, word)):
        return words
    word.left, word.top, word.right, word.bottom = around([word, *glyphs])
    word.text, word.formula = formula.characters, Formula("")
    return [word]
