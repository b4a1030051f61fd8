"""Finds the values that were typed onto a finished page, as a flattened form's are.

They are drawn last, in a type that the print does not use, and stand among the print.
"""

from collections import Counter, defaultdict
from math import inf

from docparse.layout.forms.measures import ADJACENT, FEWEST_FIELDS, LONGEST_VALUE, ROW_GAP, SMALLER
from docparse.layout.forms.pieces import Piece, is_data, text_piece
from docparse.layout.forms.typed import family_of, is_mostly_prose, with_values_in
from docparse.layout.geometry import BoxIndex, around, centre_x, centre_y, grown
from docparse.layout.survey import Survey
from docparse.page import Box, Font, Word

Style = tuple[Font, float]

_FEWEST_NUMBERS = 2  # different ones among values that are in the print's own typeface
_ABOVE_RULE = 1.2  # font sizes from a value's foot down to the rule that it stands on


def _style(word: Word) -> Style:
    return word.font, word.size


def overprinted_styles(survey: Survey) -> set[Style]:
    """Returns the types in which the page was filled in."""
    words = survey.page.words
    if not words or is_mostly_prose(survey):
        return set()
    if survey.is_recognised:
        scanned = [word for word in words if word.confidence is not None]
        typed = [w for w in words if w.confidence is None and not (w.widget or w.font.invisible)]
        is_filled_in = len(typed) < len(scanned) and _are_values(typed, scanned, survey)
        return set(map(_style, typed)) if is_filled_in else set()
    styles = [(word.font, word.size) for word in words]
    usual, end = Counter(styles).most_common(1)[0][0], len(words)
    while styles[end - 1] != usual and not _ends_label(words[end - 1 : end + 1]):
        end -= 1
    early = set(styles[:end])
    families = {family_of(font) for font, _ in early}
    late: dict[Style, list[Word]] = defaultdict(list)
    for word in words[end:]:
        if _style(word) not in early and not (word.widget or word.font.italic or word.font.math):
            # In a typeface of their own, values may have many sizes, each to fit its field.
            late[word.font, word.size * (family_of(word.font) in families)].append(word)
    entered = (
        own for own in late.values() if _are_values(own, words[: words.index(own[0])], survey)
    )
    return {_style(word) for own in entered for word in own}


def _ends_label(words: list[Word]) -> bool:
    """Whether the first of two words has a colon, and the second does not go on in its type."""
    first, after = words[0], words[-1]
    goes_on = _style(after) == _style(first) and 0 <= after.left - first.right < first.size
    return first.text.endswith(":") and not goes_on


def _are_values(late: list[Word], printed: list[Word], survey: Survey) -> bool:
    """Whether late words are short texts among the print, unlike a table's body or the titles."""
    if len(late) < FEWEST_FIELDS:
        return False
    own, whole = set(late), around(printed)
    runs = ([word for word in line.words if word in own] for line in survey.text.touching(*whole))
    lines = [text_piece(run, 0) for run in runs if run]
    if len({round(line.top) for line in lines}) < FEWEST_FIELDS:
        return False
    near = BoxIndex(printed)
    labelled = sum(
        len(line.words) <= LONGEST_VALUE and _has_label(line, near, survey.size) for line in lines
    )
    if 2 * labelled <= len(lines):
        return False
    if all(family_of(word.font) != family_of(late[0].font) for word in printed):
        return True
    numbers = {line.text for line in lines if is_data(line)}
    on_rules = sum(_rule_under(line.words[-1], survey) is not None for line in lines)
    return len(numbers) >= _FEWEST_NUMBERS and 2 * on_rules > len(lines)


def _has_label(value: Piece, printed: BoxIndex[Word], size: float) -> bool:
    """Whether print stands before a value or just above it, or smaller print just under it."""
    y, around_it = centre_y(value), grown(value, ADJACENT * size, ROW_GAP * size)
    return bool(printed.touching(-inf, y, value.left, y)) or any(
        word.bottom < y or (word.top < value.bottom + size and word.size < SMALLER * size)
        for word in printed.touching(*around_it)
    )


def count_on_rules(styles: set[Style], survey: Survey) -> int:
    """Counts the values that stand on a rule. If all are numbers, they may be a chart's."""
    ends = (line.words[-1] for line in (survey.segments if styles else ()))
    values = [word for word in ends if _style(word) in styles and _rule_under(word, survey)]
    return len(values) if any(word.text.isalpha() for word in values) else 0


def with_overprint(pieces: list[Piece], survey: Survey) -> list[Piece]:
    """Makes a blank of each overprinted value. On a rule, it has all the room that is its own."""
    if not (styles := overprinted_styles(survey)):
        return pieces
    rest, values = with_values_in(pieces, lambda word: _style(word) in styles, survey)
    nearby = BoxIndex(rest + values)
    for value in values:
        if value.lines and (rule := _rule_under(value.words[-1], survey)):  # a prompt has none
            value.left, _, value.right, value.bottom = _room(value, rule, nearby, survey)
            value.is_sure = True
    return rest + values


def _rule_under(word: Word, survey: Survey) -> Box | None:
    x = centre_x(word)
    rules = survey.level.touching(x, word.baseline - 1, x, word.bottom + _ABOVE_RULE * word.size)
    drawn = (r for r in rules if any(abs(r.top - one.top) < 1 for one in survey.drawn.level))
    return min(drawn, key=centre_y, default=None)


def _room(value: Piece, rule: Box, nearby: BoxIndex[Piece], survey: Survey) -> Box:
    """Returns the stretch of a rule that a value has to itself, or else the value's own box."""
    y, reach = centre_y(value.words[-1]), ADJACENT * value.size
    walls = [wall.left for wall in survey.upright.touching(rule.left, y, rule.right, y)]
    left = max([rule.left, *(x for x in walls if x < value.left)])
    right = min([rule.right, *(x for x in walls if x > value.right)])
    stacked = nearby.touching(*grown(value, reach, reach))
    is_aligned = any(p is not value and abs(p.left - value.left) < reach for p in stacked)
    if is_aligned or len(nearby.touching(left + 1, y, right - 1, y)) > 1:
        left, right = value.left, value.right
    return Box(
        min(left, value.left), value.top, max(right, value.right), max(rule.top, value.bottom)
    )
