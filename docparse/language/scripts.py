"""Which characters run from right to left, and which are written without spaces between words.

The `_RANGES` go between the brackets of a pattern.
"""

import re

# The letters of Hebrew, Arabic, Syriac, Thaana and their neighbours, with their presentation forms.
RIGHT_TO_LEFT_RANGES = (
    "\u05d0-\u05f2\u0620-\u064a\u066e-\u06d3\u06fa-\u08c9\ufb1f-\ufd3d\ufd50-\ufdfb\ufe70-\ufefc"
)
# Chinese and Japanese, with their punctuation and the full-width forms.
IDEOGRAPH_RANGES = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef"
HANGUL_RANGES = "가-힣"
# Chinese, Japanese and Korean: one em wide, and a character may be a whole word.
WIDE_RANGES = IDEOGRAPH_RANGES + HANGUL_RANGES
# Thai, Lao, Tibetan, Myanmar and Khmer, in which a space parts phrases.
SOUTHEAST_ASIAN_RANGES = "\u0e00-\u109f\u1780-\u17ff"
UNSPACED_RANGES = SOUTHEAST_ASIAN_RANGES + IDEOGRAPH_RANGES

RIGHT_TO_LEFT = re.compile(f"[{RIGHT_TO_LEFT_RANGES}]")
IDEOGRAPH = re.compile(f"[{IDEOGRAPH_RANGES}]")
WIDE = re.compile(f"[{WIDE_RANGES}]")
UNSPACED = re.compile(f"[{UNSPACED_RANGES}]")
