import numpy as np
import pytest
from PIL import ImageDraw

from tests.ocr.printing import LETTER, printed, read, text_of

GREEK = ["Το γραφείο του λιμανιού ανοίγει το πρωί", "και κλείνει μετά το τελευταίο πλοίο"]


# None of the test fonts has these characters, so they are drawn: strokes on a grid of 10 by 10.
STROKES = {
    "山": [(5, 0, 5, 9), (1, 3, 1, 9), (9, 3, 9, 10), (1, 9, 9, 9)],
    "田": [*((x, 1, x, 9) for x in (1, 5, 9)), *((1, y, 9, y) for y in (1, 5, 9))],
    "中": [(5, 0, 5, 10), (1, 2, 1, 7), (9, 2, 9, 7), (1, 2, 9, 2), (1, 6.5, 9, 6.5)],
    "日": [(2, 0, 2, 10), (8, 0, 8, 10), *((2, y, 8, y) for y in (0.3, 4.7, 9.3))],
}


def test_ideographs_and_spaced_latin_are_read_from_an_upside_down_page():
    image = printed([*LETTER[:2], ""], size=16, room=(280, 300))
    for place, strokes in enumerate(STROKES.values()):
        for stroke in strokes:
            ends = np.array(stroke) * 2 + (32 + 23 * place, 85) * 2
            ImageDraw.Draw(image).line(ends.tolist(), 0, 2)
    page = read(image.rotate(180), ocr_engine="rapidocr")
    assert text_of(page) == " ".join([*LETTER[:2], "".join(STROKES)])
    assert page.warnings == []
    assert page.words[0].size == pytest.approx(10, abs=1)


def test_greek_comes_with_a_warning_because_letters_go_missing():
    page = read(printed(GREEK, name="DejaVuSans", room=(0, 300)), ocr_engine="rapidocr")
    assert "Greek" in page.warnings[0]["message"]
