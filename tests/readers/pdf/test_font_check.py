from functools import cache

import pytest
from fontTools.ttLib import TTFont

from docparse import extract
from docparse.readers.pdf.font_check import line_ocr
from tests.pdfs import Pdf, composite_pdf, font_file, prose, raw_pdf, texts

HEBREW, HINDI, THAI = "NotoSansHebrew-Regular.ttf", "Lohit-Devanagari.ttf", "Garuda.ttf"
LATIN = "LiberationSerif-Regular.ttf"


@cache
def glyph_names(path):
    return {chr(code): name for code, name in TTFont(font_file(path)).getBestCmap().items()}


def drawn(lines, lies, path=LATIN, keep=(), **options):
    """Draws each character's own glyph. The file says `lies` of some, and None is nothing."""
    names = glyph_names(path)
    mapping = {names[one]: lies.get(one, one) for line in lines for one in line}
    mapping = {name: text for name, text in mapping.items() if text is not None}
    glyphs = [[names[one] for one in line] for line in lines]
    document = extract(composite_pdf(glyphs, mapping, keep, path), **options)
    return " ".join(texts(document)), document["warnings"]


def test_syllables_that_word_has_paired_wrongly_are_mended_without_ocr():
    lies = {"ि": "क", "क": "ि"}
    found = drawn(["िकताब और कलम"], lies, HINDI, ["cmap"], ocr="never")
    assert found == ("किताब और कलम", [])


def test_a_conjunct_and_a_reph_without_text_are_derived_from_the_fonts_rules():
    names = glyph_names(HINDI)
    rules = TTFont(font_file(HINDI))["GSUB"].table

    def ligature(feature, first, *rest):
        return next(
            one.LigGlyph
            for record in rules.FeatureList.FeatureRecord
            for index in (record.Feature.LookupListIndex if record.FeatureTag == feature else ())
            for table in rules.LookupList.Lookup[index].SubTable
            for one in getattr(table, "ligatures", {}).get(names[first], ())
            if one.Component == [names[letter] for letter in rest]
        )

    ksha, reph = ligature("akhn", *"क्ष"), ligature("rphf", *"र्")
    line = [*map(names.get, "िश"), ksha, *map(names.get, "ा धम"), reph]
    data = composite_pdf([line], {names[one]: one for one in "िशा धम"}, ["cmap", "GSUB"], HINDI)
    assert texts(extract(data, ocr="never")) == ["शिक्षा धर्म"]


@pytest.mark.parametrize(
    ("glyphs", "lies"),
    [("น้ําดื่มเย็น", {"ํ": " ", "า": "ำ"}), ("น้ําดื่มเย็น", {"่": "\uf70a", "็": "\uf712"})],
)
def test_thai_marks_come_as_typed(glyphs, lies):
    assert drawn([glyphs], lies, THAI, ocr="never") == ("น้ำดื่มเย็น", [])


DIGITS = ["לקש 1,250 אוה ריחמה", "רפס 2,150 ורכמנ הנשה", "םידבוע 512 שי הרבחב"]


@pytest.mark.parametrize("keep", [["cmap"], []], ids=["by its program", "by a look"])
def test_digits_that_are_named_as_others_are_mended(keep):
    text, warnings = drawn(DIGITS, {"5": "1"}, "DejaVuSans.ttf", keep)
    assert ([word for word in text.split() if word[0].isdigit()], warnings) == (
        ["1,250", "2,150", "512"],
        [],
    )


GERMAN = ["Die Gebühren für das Jahr sind fällig", "und müssen überwiesen werden"]


def test_a_letter_without_a_value_is_learned_by_looking():
    assert drawn(GERMAN, {"ü": "\ue001"}) == (" ".join(GERMAN), [])


def test_a_font_that_lies_throughout_has_its_lines_read_by_ocr():
    lines = [
        "The harbour office opens every morning at nine",
        "and closes when the last ferry has come back home",
    ]
    lies = {one: chr(0xC0 + ord(one) % 32) for one in "".join(lines) if one != " "}
    read = "page 1: a font gives the wrong characters, so its lines were read by OCR."
    assert drawn(lines, lies) == (" ".join(lines), [read])
    _, (warning,) = drawn(lines, lies, ocr="never")
    assert warning.startswith("page 1: a font seems to give the wrong characters")


def test_odd_but_true_text_stays_without_a_warning():
    lines = ["qwrt zxcvb plmnk trsdf ghjkl bnmvc", "wrtps dfghj klzxc vbnmq prstv ldkfj"]
    pdf = Pdf()
    pdf.paragraph(72, 200, prose(120))
    for row, line in enumerate(lines):
        pdf.text(72, 400 + 14 * row, line, "Times-Roman", 12)
    document = pdf.read()
    assert (texts(document)[-1].split(), document["warnings"]) == (" ".join(lines).split(), [])


def test_fonts_that_give_no_cause_are_not_looked_at(monkeypatch):
    monkeypatch.setattr(line_ocr, "read_objects", None)
    assert drawn(["םויה החותפ היירפסה"], {}, HEBREW) == ("הספרייה פתוחה היום", [])


@pytest.mark.parametrize("lie", ["%", "f", "Ɵ"])
def test_a_misnamed_ligature_is_told_from_its_word(lie):
    found = drawn(["An eﬃcient oﬃce for all of them"], {"ﬃ": lie}, "DejaVuSans.ttf", ocr="never")
    assert found == ("An efficient office for all of them", [])


@pytest.mark.parametrize(
    ("font", "code", "expected"), [("SymbolMT", "W", "Ω"), ("RupeeForadian", "`", "₹")]
)
def test_a_font_of_signs_has_no_latin_letters(font, code, expected):
    content = f"BT /H 12 Tf 72 400 Td (About 24 ) Tj /F 12 Tf ({code}) Tj ET"
    page = "/Resources << /Font << /F 5 0 R /H << /Subtype /Type1 /BaseFont /Helvetica >> >> >>"
    cmap = f"begincmap 1 beginbfchar <{ord(code):x}> <{ord(code):04x}> endbfchar endcmap"
    stream = f"<< /Length {len(cmap)} >>\nstream\n{cmap}\nendstream"
    data = raw_pdf(content, page, objects=[stream], font=f"/BaseFont /{font} /ToUnicode 6 0 R")
    assert texts(extract(data, ocr="never")) == [f"About 24 {expected}"]
