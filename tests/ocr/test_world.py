"""Scripts other than Latin, Greek and Cyrillic, and handwriting: each line finds its reader."""

import unicodedata
from random import Random

import pytest
from lxml import etree
from PIL import Image, ImageDraw, ImageFont

from docparse import extract, to_hocr, to_text
from docparse.bench.scores import all_text, error_rate
from docparse.bench.scripts import SCRIPTS, print_lines
from docparse.errors import MissingProgramError
from docparse.layout import lay_out
from docparse.layout.scripts.bidi import turned_round
from docparse.ocr import paddle, world_symbols
from docparse.ocr.model import Model
from docparse.ocr.recognition import Token
from docparse.ocr.routing import handwriting
from tests.ocr.printing import GEORGIAN, LETTER, encoded, printed, read, text_of


def page_of(script, lines=slice(3)):
    try:
        return print_lines(SCRIPTS[script], list(SCRIPTS[script].lines[lines]))
    except MissingProgramError as error:
        pytest.skip(str(error))


def face(name, size):
    try:
        return ImageFont.truetype(name, size)
    except OSError:
        pytest.skip(f"needs the font {name}")


def errors(wanted, read):
    return error_rate([("".join("".join(wanted).split()), "".join(read.split()))])


@pytest.mark.parametrize("script", SCRIPTS)
def test_a_script_is_read_in_typing_order_with_its_latin_words_and_numbers(script):
    text = all_text(lay_out([page := read(page_of(script, slice(2, 5)))]))
    assert errors(SCRIPTS[script].lines[2:5], text) < 0.06, text
    assert page.warnings == []


@pytest.mark.parametrize("script", ["hebrew", "korean", "chinese"])
def test_an_upside_down_page_is_turned(script):
    text = all_text(lay_out([read(page_of(script).rotate(180))]))
    assert errors(SCRIPTS[script].lines[:3], text) < 0.06, text


def test_scripts_share_a_page():
    image = Image.new("L", (1400, 1150), 255)
    image.paste(printed(LETTER[:2], 32))
    image.paste(page_of("thai", slice(2)), (0, 250))
    image.paste(page_of("chinese", slice(2)), (0, 650))
    wanted = [*LETTER[:2], *SCRIPTS["thai"].lines[:2], *SCRIPTS["chinese"].lines[:2]]
    assert errors(wanted, text_of(read(image))) < 0.03


def test_vertical_japanese_is_read_down_its_columns_from_the_right():
    columns = [line.replace("、", "").rstrip("。") for line in SCRIPTS["japanese"].lines[:2]]
    columns += ["図書館では本を六冊まで無料で借りられます"]
    image, font = Image.new("L", (300, 950), 255), face("NotoSerifCJK-Regular.ttc", 32)
    for column, text in enumerate(columns):
        for row, character in enumerate(text):
            ImageDraw.Draw(image).text((190 - 56 * column, 40 + 33 * row), character, 0, font)
    document = extract(encoded(image))
    assert errors(columns, to_text(document)) < 0.04
    assert document["blocks"][0]["bbox"][2] == pytest.approx(222, abs=10)


@pytest.mark.parametrize(("text", "size"), [("福", 300), ("安全", 60)])
def test_a_sign_in_which_our_detector_finds_no_line_is_read(text, size):
    image = Image.new("L", (size * len(text) + 50, size * 3 // 2), 255)
    ImageDraw.Draw(image).text((20, -size // 8), text, 0, face("NotoSansCJK-Bold.ttc", size))
    assert text_of(read(image)) == text


def test_a_manuscripts_wide_spaces_make_no_table_and_spelling_mends_its_letters():
    image, hand = Image.new("L", (1300, 420), 255), face("Kristi.ttf", 64)
    for row, line in enumerate(LETTER[:4]):
        ImageDraw.Draw(image).text((40, 30 + 90 * row), line.replace(" ", "    ", 4), 0, hand)
    blocks = lay_out([read(image)])
    assert all(block["type"] == "paragraph" and block["handwritten"] for block in blocks)
    assert errors(LETTER[:4], all_text(blocks)) < 0.04


def test_hocr_gives_a_right_to_left_line_in_reading_order():
    hocr = to_hocr(extract(encoded(page_of("hebrew", slice(3, 5))), words=True))
    line = etree.fromstring(hocr.encode()).find(".//*[@class='ocr_line']")
    assert line.get("dir") == "rtl"
    assert errors(SCRIPTS["hebrew"].lines[3], "".join(word.text for word in line)) < 0.06


def test_a_handwritten_entry_on_a_printed_form_is_marked_alone():
    image = printed([*LETTER[:4], "", "Name of the boat:"], 28)
    hand = face("Kristi.ttf", 52)
    ImageDraw.Draw(image).text((280, 275), "Morning Glory of Dover", 0, hand, anchor="ls")
    page = read(image)
    assert (
        errors("Morning Glory of Dover", "".join(w.text for w in page.words if w.handwritten))
        < 0.15
    )
    blocks = lay_out([page])
    assert "handwritten" not in blocks[0]
    assert blocks[-1]["handwritten"]


def test_a_script_that_no_reader_knows_gives_one_warning_and_no_marks():
    page = read(printed([GEORGIAN, GEORGIAN[9:], GEORGIAN[4:]], name="DejaVuSans"))
    assert page.words == []
    [warning] = (one["message"] for one in page.warnings)
    assert "in a script or a hand that OCR cannot read" in warning


def test_latin_print_loads_no_other_reader(monkeypatch):
    monkeypatch.setattr(Model, "world", property(lambda _: pytest.fail("loaded")))
    monkeypatch.setattr(paddle, "_network", lambda: pytest.fail("loaded"))
    assert text_of(read(printed())) == " ".join(LETTER)


def test_a_scribble_up_the_margin_of_print_is_not_read_as_a_manuscript(monkeypatch):
    face("Kristi.ttf", 36)
    monkeypatch.setattr(handwriting, "_manuscript", lambda *_: pytest.fail("read"))
    image = printed(room=(170, 0))
    scribble = printed(["Morning Glory"], 36, "Kristi")
    image.paste(scribble.rotate(90, expand=True), (image.width - 190, 20))
    assert text_of(read(image)) == " ".join(LETTER)


def test_a_run_without_spaces_is_as_sure_as_each_of_its_words():
    assert Token("港口办公室早", 0, 1, 0.81**3).confidence == pytest.approx(0.9)
    assert Token("harbour", 0, 1, 0.81).confidence == pytest.approx(0.9)


def test_symbols_give_back_the_words_that_they_were_made_from():
    rng = Random(0)
    onsets = ["क", "त", "स्थ", "क्ष", "त्र", "र", "र्म", "र्ष्य", "ज़", "न्द्र"]
    rhymes = ["", "ा", "ि", "ी", "ु", "ों", "ं", "िं"]
    for _ in range(300):
        hindi = "".join(rng.choice(onsets) + rng.choice(rhymes) for _ in range(3))
        korean = "".join(chr(rng.randrange(0xAC00, 0xD7A4)) for _ in range(3))
        for word in (unicodedata.normalize("NFC", hindi), korean):
            symbols = world_symbols.as_shapes(word, False)
            assert set(symbols) <= set(world_symbols.ALPHABET)
            assert world_symbols.written(symbols) == word


@pytest.mark.parametrize(("script", "is_persian"), [("arabic", False), ("persian", True)])
def test_shared_shapes_get_the_letters_of_the_pages_language(script, is_persian):
    shown = turned_round(" ".join(SCRIPTS[script].lines), True)
    symbols = world_symbols.as_shapes(shown, True)
    assert world_symbols.is_persian(symbols) == is_persian
    assert (world_symbols.in_persian(symbols) if is_persian else symbols) == shown
