"""Tells, from a page's words alone, which of its fonts give cause to doubt their text."""

import re
from collections import defaultdict
from itertools import groupby, islice
from operator import attrgetter

from docparse.page import Word
from docparse.readers.pdf.word_shapes import SHORTEST_WORD, is_malformed

# Fonts that draw Indic scripts for Latin codes.
_LEGACY = re.compile(
    r"(?i)kruti|devlys|chanakya|shree-?[dlt]|shusha|shivaji|walkman|sutonny|bijoy|bamini|preeti"
    r"|kantipur|akruti|^aps-?[cd]|^(?:dvb?|ml|kn|tl|gj|bn)w?-tt|^ta[mb][-_]|nudi|anmol|^lmg-"
)
_UNKNOWN = re.compile("[`\ue000-\uf8ff\ufffd]")  # which is far quicker to look for
_UNKNOWN_IN_WORD = re.compile(
    r"[^\W_](?:[\ufffd\ue000-\uf8ff]|`(?=\d))|[\ufffd\ue000-\uefff\uf100-\uf8ff][^\W_]|(?<!\S)` ?\d"
)
_LATIN_CODES = re.compile(r"[!-~\xa1-\u036f\u03c0\u03a9\u2010-\u25ca]+")
_NO_LETTERS = re.compile(r"[\d.,()%$-]+")
_LETTER = re.compile(r"[^\W\d_]")
_FEWEST_WORDS = 12  # of a font, for it to be judged by them
_ENOUGH_WORDS = 60  # of a font, for it to be cleared for good
_COMMON_LETTERS = 0.45  # of the characters of most text in Latin script are seven letters
_MOST_MALFORMED = 0.4  # of its words
# Indic signs that stand on nothing, or on one another.
_FORBIDDEN = re.compile(
    "|".join(
        f"(?:^|[{chr(b + 0x3E)}-{chr(b + 0x4D)}])[{chr(b + 0x3E)}-{chr(b + 0x4D)}]"
        for b in range(0x900, 0xD80, 0x80)
    )
)
_INDIC = re.compile("[\u0900-\u0d7f]")
_MOST_FORBIDDEN = 0.1  # of a font's words


def has_unknown_letters(text: str) -> bool:
    """Returns whether a character without meaning is within a word. One alone is an icon."""
    return bool(_UNKNOWN.search(text) and _UNKNOWN_IN_WORD.search(text))


def misencoded_fonts(words: list[Word], cleared: set[str]) -> set[str]:
    """Returns the names of the fonts whose words are none, and adds good ones to `cleared`."""
    texts: dict[str, list[str]] = defaultdict(list)
    for font, group in groupby(words, key=attrgetter("font")):
        is_open = not (font.name in cleared or font.math or font.mono)
        if is_open and len(own := texts[font.name]) < _ENOUGH_WORDS:
            own += [word.text for word in islice(group, _ENOUGH_WORDS) if not word.widget]
    misencoded = set()
    for name, own in texts.items():
        if _LEGACY.search(name) or _is_gibberish(own[:_ENOUGH_WORDS]):
            misencoded.add(name)
        elif len(own) >= _ENOUGH_WORDS and name:
            cleared.add(name)
    # Beside one such font, a few odd words tell of another, such as its bold.
    return misencoded and misencoded | {
        name for name, own in texts.items() if _is_gibberish(own, fewest=1)
    }


def _is_gibberish(texts: list[str], fewest: int = _FEWEST_WORDS) -> bool:
    if len(texts) < fewest:
        return False
    # Nearly every font passes at this first look.
    plain = "".join(texts).lower()
    if sum(map(plain.count, "aeinost")) > _COMMON_LETTERS * len(_NO_LETTERS.sub("", plain)):
        return False
    if _INDIC.search(plain) and sum(
        map(bool, map(_FORBIDDEN.search, texts))
    ) > _MOST_FORBIDDEN * len(texts):
        return True
    latin = [
        text
        for text in texts
        if _LATIN_CODES.fullmatch(text) and len(_LETTER.findall(text)) >= SHORTEST_WORD
    ]
    odd = sum(map(is_malformed, latin))
    return len(latin) >= fewest and odd > _MOST_MALFORMED * len(latin)
