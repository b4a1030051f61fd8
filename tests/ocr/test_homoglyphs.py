import pytest
from PIL import ImageDraw

from docparse.bench.languages import LANGUAGES, measure_language
from docparse.layout import lay_out
from docparse.ocr.homoglyphs import LETTERS, script_of
from docparse.options import Options
from tests.ocr.printing import LETTER, font, printed, read, text_of
from tests.ocr.test_decoding import decoded, text

ENGLISH, RUSSIAN = " ".join(LETTER), " ".join(LANGUAGES["russian"])


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_scan_in_each_language_has_under_one_error_in_a_hundred(language):
    assert measure_language(Options(), language, 1)["character_error_rate"] < 0.01


def test_scripts_share_a_page_and_never_a_word():
    lines = [LETTER[0], *(sentences[4] for sentences in LANGUAGES.values())]
    seen = text_of(read(printed(lines, 30)))
    assert all(len(set(map(script_of, word))) == 1 for word in LETTERS.findall(seen))
    assert {"harbour", "μορφή", "резюме", "Охочі", "người", "PDF"} <= set(LETTERS.findall(seen))


def test_small_cyrillic_letters_are_as_large_as_latin_ones():
    page = read(printed([LETTER[0], LANGUAGES["russian"][1], LETTER[1]], 30))
    sizes = [word.size for word in page.words]
    assert max(sizes) < 1.1 * min(sizes)


def test_a_word_of_shared_shapes_takes_the_script_around_it():
    assert text(decoded(*"pec", around=ENGLISH)) == "pec"
    assert text(decoded(*"на море", around=RUSSIAN)) == "на море"


@pytest.mark.parametrize(("seen", "meant"), [("воввУ", "BOBBY"), ("Москва", "Москва")])
def test_small_capitals_amid_latin_are_not_taken_for_russian(seen, meant):
    assert text(decoded(*seen, around=ENGLISH)) == meant


def test_greek_joins_a_latin_word_only_as_a_symbol():
    assert text(decoded(*"acc", {"δ": 0.99, "o": 0.01}, *"rding", around=ENGLISH)) == "according"
    assert text(decoded(*"TNFα 5 kΩ", around=ENGLISH)) == "TNFα 5 kΩ"


def test_the_numero_sign_is_kept_only_before_a_number():
    assert text(decoded(*"№o. 2 №05")) == "No. 2 №05"


def test_italics_and_superscripts_are_marked():
    image = printed(size=32, name="Caladea-Regular", room=(0, 60))
    pen, x = ImageDraw.Draw(image), 64
    for words, size, style, rise in [
        ("The captain read ", 32, "Regular", 0),
        ("Northern Waters", 32, "Italic", 0),
        (" on the bridge.", 32, "Regular", 0),
        ("12", 21, "Regular", 11),
    ]:
        face = font(size, f"Caladea-{style}")
        pen.text((x, 520 - rise), words, 0, face, anchor="ls")
        x += face.getlength(words)
    marked = [
        (span["style"], block["text"][span["start"] : span["end"]])
        for block in lay_out([read(image)])
        for span in block.get("spans", ())
    ]
    assert marked == [("italic", "Northern Waters"), ("sup", "12")]
