"""Finds the words that OCR was unsure of in the text that they became part of."""

from collections import Counter

from docparse.document import Line, PageInfo
from docparse.web.jobs.parts import Part
from docparse.writers.overlay import places_of

DOUBTFUL = 0.7  # a word's confidence


def is_doubtful(word: Line) -> bool:
    return word.get("confidence", 1) < DOUBTFUL


def mark_doubtful_words(parts: list[Part], pages: list[PageInfo]) -> None:
    words = {
        page["number"]: page["words"]
        for page in pages
        if any(map(is_doubtful, page.get("words", ())))
    }
    for part in parts if words else ():
        for piece in part.pieces:
            seen: Counter[str] = Counter()
            for place in places_of(piece["block"]):
                if "rows" in piece and place["page"] != part.page:
                    continue
                for word in words.get(place["page"], ()):
                    if _is_within(word["bbox"], place["bbox"]):
                        if is_doubtful(word):
                            doubt = word["text"], seen[word["text"]]
                            piece.setdefault("doubtful", []).append(doubt)
                        seen[word["text"]] += 1


def _is_within(inner: list[float], outer: list[float]) -> bool:
    """By its centre."""
    x, y = (inner[0] + inner[2]) / 2, (inner[1] + inner[3]) / 2
    return outer[0] <= x <= outer[2] and outer[1] <= y <= outer[3]
