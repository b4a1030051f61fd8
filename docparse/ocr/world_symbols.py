"""The symbols of the world recogniser, and the way between them and text.

CTC reads from left to right, so symbols come in the order drawn, with one symbol for each shape.
"""

import re
import string
import unicodedata

from docparse.ocr.networks import UNREADABLE

HAN = "漢"  # stands for any Chinese character or kana
LYING_HAN = "縦"  # one that lies on its side, as in a column that was turned to read as a line
_REPH = "\ue000"  # the hook above a Devanagari syllable that stands for an r before it


def _span(first: str, last: str) -> str:
    return "".join(map(chr, range(ord(first), ord(last) + 1)))


# What text in each script may hold. Hangul's syllables are spelled as their jamo.
CHARACTERS = {
    "Arabic": _span("ء", "غ") + _span("ف", "\u0652") + _span("٠", "٩") + _span("۰", "۹")
    + "پچژگکیۀٹڈڑںھہۂےۓ،؛؟٪٫۔\u200c",
    "Hebrew": _span("א", "ת") + _span("\u05b0", "\u05b9") + "\u05bb\u05bc\u05c1\u05c2־",
    "Devanagari": "ँंःअआइईउऊऋएऐऑओऔ" + _span("क", "न") + _span("प", "र") + "लळवशषसह़ऽ"
    + "ािीुूृॄॅेैॉोौ्ॐ।॥॰" + _span("०", "९"),
    "Thai": _span("ก", "ฺ") + _span("฿", "ํ") + _span("๐", "๙"),
    "Hangul": _span("\u1100", "\u1112") + _span("\u1161", "\u1175") + _span("\u11a8", "\u11c2")
    + "「」『』《》〈〉※○●△▲▶◆■₩" + _span("①", "⑩"),
}  # fmt: skip
COMMON = f" {string.digits}{string.ascii_letters}{string.punctuation}‘’“”«»–—•·…€£₪₹°×□é"

_BEFORE_A_LETTER = "(?=[\u064b-\u0652]*[\u0622-\u064a\u0679-\u06d3])"
_PERSIAN_SHAPES = str.maketrans("۰۱۲۳۷۸۹ی", "٠١٢٣٧٨٩ى")
_PERSIAN_LETTERS = str.maketrans("٠١٢٣٧٨٩ىيك", "۰۱۲۳۷۸۹ییک")
_ONLY_PERSIAN = re.compile("[پچژگکۀٹڈڑںہے۴۵۶]")
# Read from the left: a dotted yeh or a kaf at the end of a word, or the article at its start.
_ONLY_ARABIC = re.compile("[ةإ٤٥٦]|\\b[يك]|لا\\b")
UNSPACED = _span("\u064b", "\u0652") + "\u200c" + _span("\u05b0", "\u05bc") + "\u05c1\u05c2"
_CLUSTER = "(?:[क-ह]़?्)*[क-ह]़?"
_SHORT_I = re.compile(f"({_CLUSTER})ि")
_DRAWN_SHORT_I = re.compile(f"ि({_CLUSTER})")
_R_BEFORE = re.compile(f"(?<!्)र्({_CLUSTER}[ा-ौ]?)")
_DRAWN_REPH = re.compile(f"({_CLUSTER}[ा-ौ]?)([ँं]?){_REPH}")
_SYLLABLES = re.compile("[가-힣]+")
_JAMO = re.compile("[\u1100-\u11ff]+")


def as_shapes(shown: str, is_right_to_left: bool) -> str:
    """The symbols for displayed characters. Letters that look alike share one."""
    if is_right_to_left:
        backwards = shown[::-1].replace("\u0640", "")
        backwards = re.sub(f"ی{_BEFORE_A_LETTER}", "ي", backwards)
        backwards = re.sub(f"ک{_BEFORE_A_LETTER}", "ك", backwards)
        return backwards.translate(_PERSIAN_SHAPES)[::-1]
    shown = _SHORT_I.sub(r"ि\1", _R_BEFORE.sub(rf"\1{_REPH}", shown))
    return _SYLLABLES.sub(lambda run: unicodedata.normalize("NFD", run[0]), shown)


def is_persian(text: str) -> bool:
    """Whether text as it stands, from the left, is rather Persian or Urdu than Arabic."""
    return len(_ONLY_PERSIAN.findall(text)) > len(_ONLY_ARABIC.findall(text))


def in_persian(text: str) -> str:
    """Puts Persian's letters and digits for the shapes that it shares with Arabic."""
    return text.translate(_PERSIAN_LETTERS)


def written(symbols: str) -> str:
    """The text of one word. Arabic and Hebrew stay as they stand, from the left."""
    symbols = _DRAWN_REPH.sub(r"र्\1\2", _DRAWN_SHORT_I.sub(r"\1ि", symbols))
    text = symbols.replace(_REPH, "र्").replace("।।", "॥")
    return _JAMO.sub(lambda run: _JAMO.sub("", unicodedata.normalize("NFC", run[0])), text)


_OWN = "".join(CHARACTERS.values()).translate(_PERSIAN_SHAPES)
ALPHABET = "".join(dict.fromkeys(COMMON + UNREADABLE + HAN + LYING_HAN + _REPH + _OWN))
# The symbols that words are spelled with: letters and marks, but not Arabic's or Hebrew's vowels.
_SPELLING = (c for c in _OWN if unicodedata.category(c)[0] in "LM" and c not in UNSPACED)
SPELLED = re.compile(f"[{''.join(_SPELLING)}{_REPH}]+")
