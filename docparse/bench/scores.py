"""How close a reading is to the truth."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

from rapidfuzz.distance import Levenshtein

from docparse.document import Block


def error_rate(pairs: list[tuple[str, str]]) -> float:
    """Returns the edits per character of the truth, over pairs of it and its reading."""
    edits = sum(Levenshtein.distance(wanted, read) for wanted, read in pairs)
    return edits / max(sum(len(wanted) for wanted, _ in pairs), 1)


def word_f1(wanted: str, read: str) -> float:
    """Returns the F1 of the words. Order, case and punctuation do not count; accents do."""
    first, second = (
        Counter(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text).casefold()))
        for text in (wanted, read)
    )
    return 2 * (first & second).total() / max(first.total() + second.total(), 1)


def all_text(blocks: Iterable[Block]) -> str:
    """Joins the markers, text and cells of the blocks, with single spaces."""
    parts = []
    for block in blocks:
        parts += [block.get("marker", ""), block.get("text", "")]
        parts += [cell for row in block.get("rows", ()) for cell in row]
    return " ".join(" ".join(parts).split())


def headings_found(wanted: list[str], blocks: list[Block]) -> int:
    """Counts the wanted headings that a heading block all but matches."""
    read = [all_text([block]) for block in blocks if block["type"] == "heading"]
    return sum(any(Levenshtein.normalized_similarity(w, r) >= 0.9 for r in read) for w in wanted)


def cells_exact(wanted: list[list[str]], blocks: list[Block]) -> int:
    """Counts the cells with the right text and place, in the table that has the most."""

    def placed(rows: list[list[str]]) -> set[tuple[int, int, str]]:
        return {(y, x, cell) for y, row in enumerate(rows) for x, cell in enumerate(row)}

    tables = (block["rows"] for block in blocks if block["type"] == "table")
    return max((len(placed(wanted) & placed(rows)) for rows in tables), default=0)
