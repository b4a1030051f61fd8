import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from docparse.ocr.homoglyphs import shapes
from docparse.ocr.model import load_model
from docparse.ocr.spelling import Spelling, packed


def decoded(*places, around=""):
    """Each place is a character, or a dict of characters and their chances."""
    decoder = load_model().latin.decoder
    chances = np.zeros((2 * len(places) + 1, len(decoder.symbols)), np.float32)
    chances[::2, 0] = 1
    for row, place in zip(chances[1::2], places, strict=True):
        for character, chance in ({place: 1} if isinstance(place, str) else place).items():
            row[decoder.symbols.index(shapes(character))] = chance
    return decoder.lines([chances], [around])[0]


def text(words):
    return " ".join(word.text for word in words)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.text("aelZ0 1.é-€", max_size=30))
def test_what_is_seen_for_sure_is_never_changed(seen):
    words = decoded(*seen)
    assert [word.text for word in words] == seen.split()
    assert all(word.likelihood == 1 for word in words)


def test_spelling_settles_a_doubtful_letter():
    assert text(decoded(*"chur", {"e": 0.6, "c": 0.4}, "h")) == "church"


def test_spelling_settles_a_doubtful_space():
    assert text(decoded(*"should", {"": 0.6, " ": 0.4}, *"know")) == "should know"


def test_spelling_does_not_overrule_clear_pixels():
    assert text(decoded(*"chur", {"e": 0.99, "c": 0.01}, "h")) == "chureh"


def test_a_number_stands_as_seen_and_keeps_its_doubt():
    [word] = decoded({"5": 0.55, "S": 0.45}, {"0": 0.6, "O": 0.4}, ".", "1")
    assert word.text == "50.1"
    assert word.likelihood == pytest.approx(0.55 * 0.6, abs=0.01)


def test_the_table_gives_back_its_costs_and_backs_off_to_shorter_contexts():
    spelling = Spelling(packed([(" th", 0.5), ("h", 3.0)], buckets=101))
    assert spelling.cost(" th") == pytest.approx(0.5)
    assert 3.0 < spelling.cost("xh") < spelling.cost("xq")
