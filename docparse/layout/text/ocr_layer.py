"""The text that another program's OCR left on a scan, whose type changes from word to word."""

from statistics import median

from docparse.layout.measures import NEARLY_ALL, NEXT_LINE
from docparse.page import Font, Word

_SCATTER = 0.3  # share of the usual size: the error in a word's size, which falls with more words
_LEAST_SCATTER = 0.1  # the same, for a long line


def even_out(words: list[Word]) -> None:
    """Gives each line one size and one face, and lines of about the usual size just that size."""
    if not words:
        return
    usual = _size_of(words)
    lines: list[list[Word]] = []
    for word in words:
        last = lines[-1][-1] if lines else None
        if (
            not last
            or word.left < last.left
            or abs(word.baseline - last.baseline) > NEXT_LINE * usual
        ):
            lines.append([])
        lines[-1].append(word)
    for line in lines:
        size, length = _size_of(line), sum(len(word.text) for word in line)
        bold = sum(len(word.text) for word in line if word.font.bold)
        font = Font(bold=bold > NEARLY_ALL * length, invisible=True)
        is_usual = abs(size - usual) < max(_SCATTER / len(line) ** 0.5, _LEAST_SCATTER) * usual
        for word in line:
            word.size, word.font = usual if is_usual else size, font


def _size_of(words: list[Word]) -> float:
    return median(word.size for word in words for _ in word.text or " ")
