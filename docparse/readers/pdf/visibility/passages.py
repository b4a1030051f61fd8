"""Puts unseen characters together into the passages that are reported."""

import numpy as np

from docparse.layout.geometry import around
from docparse.page import Hidden, Word
from docparse.readers.pdf.frame import Frame
from docparse.readers.pdf.runs import SLANTED
from docparse.readers.pdf.visibility import Unseen
from docparse.readers.pdf.words import find_words, slanted_phrases

_WIDEST_PITCH = 2  # font sizes from one baseline of a passage to the next


def hidden_passages(unseen: Unseen, view: Frame) -> list[Hidden]:
    """Returns a passage for each stretch of lines that is unseen for one reason."""
    passages = []
    for reason, characters in unseen.items():
        directions = characters.runs.direction[characters.run]
        for turns in np.unique(directions).tolist():
            frame = view if turns == SLANTED else view._replace(turns=turns)
            find = slanted_phrases if turns == SLANTED else find_words
            for words in _passages(find(characters.take(directions == turns), frame)):
                text = "".join(" " * (not word.glued) + word.text for word in words).strip()
                passages.append(Hidden(reason, frame.moved(around(words), view), text))
    return passages


def _passages(words: list[Word]) -> list[list[Word]]:
    passages: list[list[Word]] = []
    for word in words:
        last = passages[-1][-1] if passages else None
        if last and -last.size < word.baseline - last.baseline < _WIDEST_PITCH * last.size:
            passages[-1].append(word)
        else:
            passages.append([word])
    return passages
