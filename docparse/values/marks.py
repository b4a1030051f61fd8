"""Whether 1,234 and 1.234 are a thousand and more, or one and a bit."""

import re
from collections import Counter
from collections.abc import Iterable

from docparse.values.amounts import CURRENCY, MAGNITUDES, OTHER_MARK, Amount, amount_of

_CLEAR_MAJORITY = 0.8
_FEWEST_WORDS = 3  # different ones, to tell a language by
_PROSE_READ = 200_000  # characters
# In running text, 3.2 may be a section: only a sum, a share or a long number counts.
_IN_PROSE = re.compile(
    rf"(?<![\w.,])(?P<lead>{CURRENCY}\s?)?(?P<digits>[0-9]+(?:[.,][0-9]+)+)"
    rf"(?P<trail>\s?(?:%|{CURRENCY}|{MAGNITUDES}\b))?"
)
_COMMON_WORDS = {
    ".": frozenset("the and of for with from that this are were which total net year".split()),
    ",": frozenset(
        "der die das und für mit von nicht ist sind les des une pour dans sont avec het een van "
        "voor zijn della delle degli sono não são dos uma och att för på jest się oraz".split()
    ),
}


def proven_mark(amounts: Iterable[Amount]) -> str:
    """The decimal mark of nearly all the numbers that show theirs."""
    return _clear_choice(Counter(amount.mark for amount in amounts if amount.mark))


def mark_in_prose(text: str) -> str:
    """The mark that the text's own numbers prove."""
    amounts = (
        amount_of(found["digits"])
        for found in _IN_PROSE.finditer(text, 0, _PROSE_READ)
        if found["lead"] or found["trail"] or {".", ","} <= set(found["digits"])
    )
    return proven_mark(filter(None, amounts))


def mark_of_language(text: str) -> str:
    words = Counter(text[:_PROSE_READ].lower().split())
    uses = {
        mark: sum(words[word] for word in common)
        for mark, common in _COMMON_WORDS.items()
        if len(common & words.keys()) >= _FEWEST_WORDS
    }
    return _clear_choice(Counter(uses))


def likely_mark(amounts: list[Amount], of_language: str) -> str:
    """Where no number proves the mark. Signs that disagree settle nothing."""
    open_ones = [amount for amount in amounts if amount.is_ambiguous]
    separators = {amount.digits[-4] for amount in open_ones}
    if len(separators) != 1:
        return of_language
    separator = separators.pop()
    # Beside 34 and 987, a 1,141 has no decimals; nor has money three of them.
    whole = sum(len(amount.digits) <= 3 and amount.digits.isdigit() for amount in amounts)
    is_money = any(amount.has_currency for amount in open_ones)
    dollars = any("$" in amount.before or "£" in amount.before for amount in open_ones)
    if separator == ",":
        parts_thousands = whole > 0 or is_money
    else:
        parts_thousands = not dollars and (whole > 1 or is_money)
    hints = {of_language, OTHER_MARK[separator] if parts_thousands else ""} - {""}
    return hints.pop() if len(hints) == 1 else ""


def _clear_choice(votes: Counter[str]) -> str:
    for mark, count in votes.most_common(1):
        if count >= _CLEAR_MAJORITY * votes.total():
            return mark
    return ""
