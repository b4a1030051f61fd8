"""Whether a line's end parts words, in scripts that may wrap anywhere."""

import re

from docparse.language.scripts import HANGUL_RANGES, IDEOGRAPH, SOUTHEAST_ASIAN_RANGES, UNSPACED

_HANGUL = re.compile(f"[{HANGUL_RANGES}]+")
# What ends a Korean word and hardly ever is one: its particles, and the endings of its verbs.
_ENDING = re.compile(
    "[을를은는의에과와로며고지게서든면히께들데라요까음됨함된될여야른록]|이|가|으로[서써]?|에[서게는도]는?|부터|까지"
    "|[가-힣]?니다|[었였았]?다|[하되][고는며여어지게기면]|[한된했됐는]다"
)
# Scripts that have spaces, and yet wrap within words.
ANYWHERE = re.compile(f"[{SOUTHEAST_ASIAN_RANGES}{HANGUL_RANGES}]")


def is_within_word(before: str, after: str, page_text: str, is_spaced: bool | None) -> bool:
    """`is_spaced` is whether the file has a space at the end of `before`, if it tells."""
    last, first = before[-1:], after[:1]
    if IDEOGRAPH.match(last) or IDEOGRAPH.match(first):
        return not is_spaced and all(
            IDEOGRAPH.match(one) or one.isdigit() or not one.isalnum() for one in (last, first)
        )
    if UNSPACED.match(last) and UNSPACED.match(first):
        return not is_spaced
    if not (_HANGUL.match(last) and (tail := _HANGUL.match(after))):
        return False
    if is_spaced is not None:
        return not is_spaced
    head = before.rpartition(" ")[2]
    return bool(_ENDING.fullmatch(tail[0])) or head + first in page_text
