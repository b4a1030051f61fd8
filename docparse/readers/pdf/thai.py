"""Thai as it is typed, from the glyphs that draw it."""

import re

# Older fonts keep the shifted forms of marks, and two letters without their tails, from U+F700.
_TONES = "\u0e48\u0e49\u0e4a\u0e4b\u0e4c"
_PLAIN = f"ฐ\u0e34\u0e35\u0e36\u0e37{_TONES * 2}ญ\u0e31\u0e4d\u0e47{_TONES}\u0e38\u0e39\u0e3a"
_VARIANTS = dict(enumerate(_PLAIN, 0xF700))
_THAI = re.compile("[\u0e01-\u0e5b]")
_TONE_FIRST = re.compile("([\u0e48-\u0e4c])([\u0e31\u0e34-\u0e3a])")
_SARA_AM = re.compile("\u0e4d([\u0e48-\u0e4b]?)[\u0e32\u0e33]|\u0e33([\u0e48-\u0e4b]?)\u0e32")


def plain_marks(text: str) -> str:
    """Replaces the private-use variants of marks and letters by the plain ones."""
    return text.translate(_VARIANTS)


def as_typed(text: str) -> str:
    """Puts marks in the order in which they are typed, and joins the two halves of sara am."""
    if not _THAI.search(text):
        return text
    text = _TONE_FIRST.sub(r"\2\1", plain_marks(text))
    return _SARA_AM.sub("\\1\\2\u0e33", text)
