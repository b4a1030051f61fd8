"""Finds ticks and crosses that stand alone, and boxes typed in fonts that do not name them."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from math import inf

from docparse.layout.geometry import (
    BoxIndex,
    around,
    centre_x,
    centre_y,
    clusters,
    encloses,
    grown,
    height,
    overlap_across,
    width,
)
from docparse.layout.tick_shapes import FOOT_FROM, FOOT_TO, sign_of
from docparse.page import Box, Ink, Page, Word
from docparse.readers.pdf.ticks.pixels import Viewer

_NARROWEST_TICK = 0.7  # times its height
_WIDEST_TICK = 1.8  # times its height
_ROUND = 0.04  # a shape whose sides differ by less than this share is a dot, unless its points say
_RIGHT_END = 0.7  # of its width: a tick's highest point lies beyond
_CLEARANCE = 0.3  # of a mark's height, within which nothing else stands
_MOST_MARKS = 400  # more are outlined letters or a plot's markers
_MOST_SHAPES = 8  # different drawings that are looked at on a page
_MOST_GLYPHS = 80  # nameless characters; more are a garbled text
_RADICAND_GAP = 0.2  # font sizes after a root sign
_CHOICE = 10  # font sizes: the width of a short choice
_BOX_WIDTH = 0.72  # font sizes: the least width of a typed box
_ALIGNED = 2  # points between the centres of marks in one row or column


def name_glyphs(lone: list[Word], page: Page, view: Viewer) -> None:
    """Names lone characters that are boxes or ticks: those without a Unicode value, and √."""
    nameless = [word for word in lone if word.text == "\ufffd" or not word.text.isprintable()]
    seen: dict[object, str | None] = {}
    for word in nameless if len(nameless) <= _MOST_GLYPHS else ():
        # All that lack a value come as one character, whatever they show.
        key: object = word if word.text == "\ufffd" else (word.text, word.font)
        if not (word.font.math or word.glued):  # within a word, a box is a missing glyph
            if key not in seen:
                seen[key] = sign_of(view(word))
            word.text = seen[key] or word.text
    for word in _in_symbol_fonts(lone, page):
        key = word.text, word.font, round(width(word), 1)
        if key not in seen and len(seen) < _MOST_GLYPHS:
            seen[key] = sign_of(view(word))
        # A bold B or 8 looks like a ticked box.
        signs = "☐" if word.text.isalnum() and word.text not in "xýþ" else "☐☒"
        if (sign := seen.get(key)) and sign in signs:
            word.text = sign
    # Such squares are bullets, unless two stand on one line or the page is a form.
    shadowed = [word for word in lone if word.text in "❑❒□"]
    if shadowed and (page.widgets or _are_choices(shadowed) or _has_blanks(page)):
        for word in shadowed:
            word.text = "☐"
    if roots := [word for word in lone if word.text == "√"]:
        text, rules = BoxIndex(page.words), BoxIndex(page.rules)
        for word in roots:
            if not _has_radicand(word, text, rules):
                word.text, word.font = "✓", word.font._replace(math=False)


def _has_blanks(page: Page) -> bool:
    return sum("____" in word.text for word in page.words) > 1


def _are_choices(boxes: list[Word]) -> bool:
    """Whether two boxes follow each other closely on a line, unlike the bullets of two columns."""
    pairs = pairwise(sorted(boxes, key=lambda box: (round(box.baseline), box.left)))
    return any(a.baseline == b.baseline and b.left - a.right < _CHOICE * a.size for a, b in pairs)


def _in_symbol_fonts(lone: list[Word], page: Page) -> list[Word]:
    """Finds wide characters in fonts that spell no word: a renamed subset gives "o" for a box."""
    wide = [
        word
        for word in lone
        if (word.text <= "\xff" or word.text == "•")
        and not word.text.isupper()
        and width(word) > _BOX_WIDTH * word.size
        and not word.font.math
    ]
    if not (names := {word.font.name for word in wide}):
        return []
    for word in page.words:
        if word.font.name in names and len(word.text) > 1:
            names.remove(word.font.name)
            if not names:
                break
    return [word for word in wide if word.font.name in names]


def _has_radicand(root: Word, text: BoxIndex[Word], rules: BoxIndex[Box]) -> bool:
    gap, size = _RADICAND_GAP * root.size, root.size
    near = text.touching(root.right - gap, root.top, root.right + size / 2, root.bottom + size)
    after = [word for word in near if word.left > centre_x(root) and word.text != "√"]
    bars = rules.touching(root.right - gap, root.top - size, root.right + gap, root.bottom)
    return any(
        abs(bar.left - root.right) < gap and width(bar) > height(bar) for bar in bars
    ) or any(
        word.top < centre_y(root)
        and word.text[0] not in ")],.;:"
        and (word.left < root.right + gap or not word.text[:2].isalpha() or len(word.text) == 1)
        for word in after
    )


def drawn_marks(small: list[Ink], page: Page, view: Viewer) -> list[tuple[Box, str]]:
    """Finds the `small` paths that are ticks without a box, and the crosses that go with them."""
    small = [
        ink
        for ink in small
        if not ink.is_rectangle
        and _NARROWEST_TICK * height(ink) <= width(ink) <= _WIDEST_TICK * height(ink)
    ]
    if len(small) > _MOST_MARKS or not (likely := list(filter(_may_be_tick, small))):
        return []
    text, inks = BoxIndex(page.words), BoxIndex(page.inks)

    def signs(places: list[Box]) -> Iterator[tuple[Box, str | None]]:
        alike = defaultdict(list)
        for box in places:
            if _stands_alone(box, text, inks):
                alike[round(width(box), 1), round(height(box), 1), _paint(box, inks)].append(box)
        for boxes in sorted(alike.values(), key=len, reverse=True)[:_MOST_SHAPES]:
            sign = sign_of(view(grown(boxes[0], 1, 1)))
            yield from ((box, sign) for box in boxes)

    ticks = [box for box, sign in signs([around([ink]) for ink in likely]) if sign == "✓"]
    # A cross alone may be a plot's marker or a button that closes something.
    others = [
        box
        for box, _ in (clusters(small, 0) if ticks else ())
        if box not in ticks and any(_are_aligned(box, tick) for tick in ticks)
    ]
    crosses = [box for box, sign in signs(others) if sign == "✗"]
    return [*((box, "✓") for box in ticks), *((box, "✗") for box in crosses)]


def _may_be_tick(ink: Ink) -> bool:
    if not ink.points:
        return abs(width(ink) / height(ink) - 1) > _ROUND
    top, foot = (
        (extreme(ink.points, key=lambda point: point[1])[0] - ink.left) / width(ink)
        for extreme in (min, max)
    )
    return top > _RIGHT_END and FOOT_FROM < foot < FOOT_TO


def _stands_alone(box: Box, text: BoxIndex[Word], inks: BoxIndex[Ink]) -> bool:
    """Whether a mark has text on its line, and only a background or a cell's rules near it."""
    room = grown(box, _CLEARANCE * height(box), 0)
    row = text.touching(*grown(box, inf, -height(box) / 3))
    return (
        bool(row)
        and all(overlap_across(word, box) < 0 for word in row)
        and all(
            ink.is_rectangle or encloses(box, ink) or (ink.fill is not None and encloses(ink, box))
            for ink in inks.touching(*room)
        )
    )


def _paint(box: Box, inks: BoxIndex[Ink]) -> frozenset[tuple[int | None, int | None, int]]:
    own = (ink for ink in inks.touching(*box) if encloses(box, ink))
    return frozenset((ink.fill, ink.stroke, len(ink.points)) for ink in own)


def _are_aligned(a: Box, b: Box) -> bool:
    return min(abs(centre_x(a) - centre_x(b)), abs(centre_y(a) - centre_y(b))) < _ALIGNED
