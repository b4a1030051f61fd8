"""Leaves out furigana, the small kana over Japanese words that tell how to say them."""

import re
from dataclasses import replace

from docparse.layout.geometry import BoxIndex
from docparse.page import Page, Word

KANA = re.compile("[\u3041-\u30ff\u3105-\u312f]+")  # with Bopomofo, which serves Chinese so
_KANJI = re.compile("[\u3005\u3400-\u9fff\uf900-\ufaff]")
_LARGEST = 0.66  # of the size of the text under it
_NEAREST = 0.6  # font sizes of that text, from its baseline up to that of the reading
_FURTHEST = 1.45  # the same, at most
_WIDEST_GAP = 1.5  # font sizes, by which a long reading pushes its word's neighbours away


def without_ruby(page: Page) -> Page:
    """Returns the page without the small readings that stand over its Chinese characters."""
    bases = BoxIndex(word for word in page.words if _KANJI.search(word.text))
    ruby, annotated = set(), set()
    for word in page.words:
        if KANA.fullmatch(word.text):
            reach = word.size / 2  # a long reading is wider than its word
            below = word.left - reach, word.baseline, word.right + reach, word.baseline + 4 * reach
            if own := [base for base in bases.touching(*below) if _is_over(word, base)]:
                ruby.add(word)
                annotated.update(own)
    if not ruby:
        return page
    words: list[Word] = []
    last = None
    for word in (word for word in page.words if word not in ruby):
        words.append(word)
        if last and {last, word} & annotated and _follows(last, word):
            words[-2:] = replace(words[-2], right=word.left), replace(word, glued=True)
        last = word
    return replace(page, words=words)


def _is_over(word: Word, base: Word) -> bool:
    rise = (base.baseline - word.baseline) / base.size
    return word.size < _LARGEST * base.size and _NEAREST < rise < _FURTHEST


def _follows(last: Word, word: Word) -> bool:
    return (
        abs(word.baseline - last.baseline) < word.size / 4
        and -word.size / 4 < word.left - last.right < _WIDEST_GAP * word.size
        and not (last.text[-1].isascii() or word.text[0].isascii())
    )
