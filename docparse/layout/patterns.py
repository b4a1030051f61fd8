"""What list markers, captions, numbers and the like look like."""

import re

ADDRESS = re.compile(r"(?:\{.*\}|[\w.-]+)@\S+$|https?://\S+$|www\.\S+$")  # of mail, or on the web
ASIDE = re.compile(r"\([^()]+\)(?:\s*\([^()]+\))*")
PRICE = re.compile(
    r"(?:[^\w\s(]|[$€£₹] |R\$ ?)?\d{1,4}[.,](?:\d\d|-) ?[^\w\s)%]?"
    r"|[$€£₹¥] ?\d{1,4}|\d{1,4} ?(?:[€₽₺₴円元원]|/-|zł|kr)"
)
YEAR = re.compile(r"(?<![\w./])(?:\d\d?[./])?(?:19|20)\d\d(?!\w|[./-]\d\d?[./-])")  # with no day
EQUATION_NUMBER = re.compile(r"\((?:[A-Z]\.?)?\d+(?:[.\-]\d+)*[a-z]?\)")
# It opens with a set of characters, for which the search is many times as fast.
LEADERS = re.compile(r"[.·…_](?:\s?(?:[.·…_]\s?){3,}|(?<=…)…+)")
_SENTENCE_END = re.compile(r"[.!?:。！？：؟।۔][\"'”’)\]]*(?:\s?\d{1,3}|\s?\[[\d,–\- ]+\])?$")
_LONGEST_ENDING = 12  # characters


def ends_sentence(text: str) -> bool:
    """Tells whether it ends in a stop or a colon, whatever quotes or notes' marks follow."""
    return _SENTENCE_END.search(text[-_LONGEST_ENDING:]) is not None
