"""Counts the letter n-grams of the words that training text is drawn from."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable

from docparse.ocr.spelling import EDGE, ORDER, Table, packed

_BUCKETS = 750_019  # buckets of the hash table, each for two n-grams; a prime
_LETTERS = re.compile(r"[^\W\d_]+")


def spelling_table(
    words: Iterable[tuple[str, float]], spelled: re.Pattern[str] = _LETTERS
) -> Table:
    """Builds the table from words and their shares of all text.

    `spelled` finds a word's letters.
    """
    counts: defaultdict[str, float] = defaultdict(float)
    for word, share in words:
        for letters in spelled.findall(word.lower()):
            edged = EDGE + letters + EDGE
            for end in range(2, len(edged) + 1):
                counts[edged[max(end - ORDER, 0) : end]] += share
    for length in range(ORDER, 1, -1):
        for gram in [gram for gram in counts if len(gram) == length]:
            counts[gram[1:]] += counts[gram]
    totals: defaultdict[str, float] = defaultdict(float)
    for gram, count in counts.items():
        totals[gram[:-1]] += count
    commonest = sorted(counts, key=counts.__getitem__, reverse=True)[: int(1.5 * _BUCKETS)]
    return packed(((g, -math.log(counts[g] / totals[g[:-1]])) for g in commonest), _BUCKETS)
