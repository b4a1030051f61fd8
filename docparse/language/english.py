"""Which words English has, for where a page alone cannot tell how a word is spelled."""

import gzip
import json
from functools import cache
from importlib.resources import files


@cache
def word_counts() -> dict[str, int]:
    """How common each English word is, by pyspellchecker's list, whose own loader is twice as
    slow."""
    packed = (files("spellchecker") / "resources" / "en.json.gz").read_bytes()
    counts: dict[str, int] = json.loads(gzip.decompress(packed))
    return counts
