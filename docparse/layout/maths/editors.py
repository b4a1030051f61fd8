"""What equation editors do unlike TeX: their drawing order, and signs that they draw as paths."""

import re
from collections.abc import Iterator

from docparse.layout.geometry import BoxIndex, centre_y, encloses, grown, height, width
from docparse.layout.maths.nodes import AXIS
from docparse.page import Box, Font, Ink, Page, Word

_JOINT = 0.12  # font sizes between the hook of a root and its bar
_LOWEST_HOOK = 0.6  # font sizes of a hook's height, at least
_TALLEST_HOOK = 8.0  # and at most
_WIDEST_HOOK = 1.2  # font sizes of a hook's width
_FEWEST_POINTS = 4  # of a path that is a hook with its bar, at least
_MOST_POINTS = 16  # and at most
_MOST_INKS = 500  # paths on a page: more are a plot, whose lines can have any shape
_TALLEST_BAR = 4.0  # font sizes of the height of a drawn bar
_BAR_GAP = 0.25  # times that height, from the bar to the letter beside it
_BAR_ROOM = 0.12  # font sizes on each side of a drawn bar, which its glyph would take up
DRAWN = Font("drawn")  # of a sign that is a path
_EDITORS_FONT = re.compile("Cambria|(?:Open)?Symbol|MT.?Extra")


def is_from_an_editor(page: Page) -> bool:
    """Tells whether the page's formulas may be drawn out of order: font by font, or limits last."""
    fonts = {word.font.name for word in page.words if word.font.math}
    return bool(fonts) and all(map(_EDITORS_FONT.match, fonts))


def drawn_bars(page: Page) -> dict[Word, Box]:
    """Returns a word "|" for each short upright rule that stands free, next to a variable."""
    upright = [rule for rule in page.rules if height(rule) > 2 * width(rule)]
    if not upright or not is_from_an_editor(page):
        return {}
    rules, words, found = BoxIndex(page.rules), BoxIndex(page.words), {}
    for rule in upright:
        y, reach = centre_y(rule), _BAR_GAP * height(rule)
        beside = words.touching(rule.left - reach, y, rule.right + reach, y)
        size = max((w.size for w in beside), default=0)
        is_by_a_variable = any(w.font.math or (w.font.italic and len(w.text) == 1) for w in beside)
        is_free = all(height(other) > width(other) for other in rules.touching(*grown(rule, 1, 1)))
        if is_by_a_variable and is_free and size < height(rule) < _TALLEST_BAR * size:
            box = grown(rule, _BAR_ROOM * size, 0)
            found[Word("|", *box, y + AXIS * size, size, DRAWN)] = rule
    return found


class DrawnRoots:
    """The signs of roots that are paths, and the bars that are a part of such a path."""

    def __init__(self, page: Page, size: float) -> None:
        self._slack = _JOINT * size
        inks = page.inks if len(page.inks) < _MOST_INKS else []
        tall = [
            ink for ink in inks if ink.points and _LOWEST_HOOK < height(ink) / size < _TALLEST_HOOK
        ]
        # A sign may be filled and then stroked, so each place counts once.
        whole: list[tuple[Box, Box]] = []
        for hook, bar in (parts for ink in tall for parts in self._hook_and_bar(ink, size)):
            if not any(encloses(other, hook) for other, _ in whole):
                whole.append((hook, bar))
        self.bars = [bar for _, bar in whole]
        # A straight upright stroke is the side of a table's cell.
        lone = [
            Box(*i[:4])
            for i in tall
            if not i.is_rectangle and _JOINT < width(i) / size < _WIDEST_HOOK
        ]
        self._hooks = BoxIndex(lone + [hook for hook, _ in whole])

    def _hook_and_bar(self, ink: Ink, size: float) -> Iterator[tuple[Box, Box]]:
        if ink.is_rectangle or not _FEWEST_POINTS <= len(ink.points) <= _MOST_POINTS:
            return
        start = min((x for x, y in ink.points if y < ink.top + self._slack), default=ink.left)
        lower = [x for x, y in ink.points if y >= ink.top + self._slack]
        is_hooked = (
            0 < start - ink.left < _WIDEST_HOOK * size and max(lower, default=start) <= start
        )
        if is_hooked and ink.right - start > self._slack:
            hook = Box(ink.left, ink.top, start, ink.bottom)
            yield hook, Box(start, ink.top, ink.right, ink.top + self._slack / 2)

    def hook_of(self, bar: Box) -> Box | None:
        """Returns the stroke that rises to the left end of the bar, if there is one."""
        slack = self._slack
        near = self._hooks.touching(bar.left - slack, bar.top, bar.left, bar.bottom + slack)
        return next(
            (h for h in near if abs(h.right - bar.left) < slack and abs(h.top - bar.top) < slack),
            None,
        )
