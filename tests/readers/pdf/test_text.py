import io

import pdfplumber
import pytest
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.ttfonts import TTFont

from docparse import extract, to_markdown
from docparse.readers.pdf.objects import read_objects
from docparse.readers.pdf.opening import open_page, open_pdf
from docparse.readers.pdf.pdfium_text import read_characters
from tests.pdfs import (
    BOLD,
    ITALIC,
    MONO,
    STRIPES,
    Pdf,
    font_file,
    of_type,
    prose,
    raw_pdf,
    texts,
    unicode_font,
)


def shown(operators, **settings):
    return texts(extract(raw_pdf(f"BT /F 12 Tf 72 400 Td {operators} ET", **settings), ocr="never"))


@pytest.mark.parametrize(
    ("operators", "expected"),
    [
        ("[(Tight) -190 (words) -190 (stay) -190 (apart)] TJ", "Tight words stay apart"),
        ("[(C) -60 (ommon) -280 (sense)] TJ", "Common sense"),
        ("3 Tc (SPACED OUT) Tj", "SPACED OUT"),
        ("[(W) -300 (I) -300 (D) -300 (E) -900 (T) -300 (Y) -300 (P) -300 (E)] TJ", "WIDE TYPE"),
        ("(x y z 1 2 3 4 5 6) Tj", "x y z 1 2 3 4 5 6"),
        ("[(and) -280 (c) -280 (=) -280 (G) -280 (a) -280 (class)] TJ", "and c = G a class"),
        ("-0.4 Tc [(Seek) -160 (out) -160 (a) -160 (mattress)] TJ", "Seek out a mattress"),
        ("[(sugary) -135 (drinks) -135 (are) -135 (dear)] TJ", "sugary drinks are dear"),
    ],
)
def test_spaces_are_judged_against_the_font_size(operators, expected):
    assert shown(operators) == [expected]


def one_by_one(pdf, x, y, text, font, size=9):
    """As some writers do: an object for each letter, and none for a space."""
    for letter in text:
        x = x + size / 4 if letter == " " else pdf.text(x, y, letter, font, size)
    return x


def test_an_italic_f_hides_neither_a_space_nor_a_second_f():
    pdf, text = Pdf(), "Staff of the Office of Risks"
    one_by_one(pdf, 72, 300, text, "Times-BoldItalic")
    assert texts(pdf.read()) == [text]


def test_text_drawn_letter_by_letter_keeps_its_styles():
    pdf = Pdf()
    x = one_by_one(pdf, 40, 300, prose(16) + " (", "Helvetica")
    x = one_by_one(pdf, x, 300, "x", ITALIC)
    x = one_by_one(pdf, x, 300, ") m", "Helvetica")
    one_by_one(pdf, x, 296, "2", "Helvetica", 6)
    x = one_by_one(pdf, 40, 311, "un", ITALIC)
    one_by_one(pdf, x, 311, "done today", "Helvetica")
    (block,) = pdf.read()["blocks"]
    styled = [(s["style"], block["text"][s["start"] : s["end"]]) for s in block["spans"]]
    assert styled == [("italic", "x"), ("sup", "2"), ("italic", "un")]


def test_the_scatter_of_an_invisible_ocr_layer_makes_no_scripts():
    content = "BT 3 Tr /F 12 Tf 72 400 Td (It was found ) Tj /F 9 Tf -2 Ts (that the) Tj ET"
    (block,) = of_type(extract(raw_pdf(STRIPES + content), ocr="never"), "paragraph")
    assert (block["text"], block.get("spans", [])) == ("It was found that the", [])


def test_text_scaled_by_its_matrix_has_its_true_size():
    (block,) = extract(raw_pdf("BT /F 1 Tf 20 0 0 20 72 400 Tm (Scaled up) Tj ET"))["blocks"]
    assert (block["text"], block["bbox"][3] - block["bbox"][1]) == ("Scaled up", 20)


def test_bold_faked_by_printing_twice_is_read_once():
    pdf = Pdf()
    for shift in (0, 0.4):
        pdf.text(72 + shift, 300, "Statement of account")
    x = 72
    for letter in "Billing":
        pdf.text(x + 0.3, 400, letter)
        x = pdf.text(x, 400, letter)
    assert texts(pdf.read()) == ["Statement of account", "Billing"]


def test_ligatures_become_letters():
    pdf = Pdf()
    pdf.text(72, 300, "veri\ufb01cation of the \ufb02ow", unicode_font())
    assert texts(pdf.read()) == ["verification of the flow"]


def test_a_ligature_without_unicode_is_told_from_its_words():
    font = "/BaseFont /Helvetica /Encoding << /Differences [28 /g28] >> /FirstChar 28 /Widths [%s]"
    text = r"(The \034rst signi\034cant result in that \034scal year) Tj"
    expected = "The first significant result in that fiscal year"
    assert shown(text, font=font % ("500 " * 100)) == [expected]


def test_one_code_for_several_ligatures_is_told_word_by_word():
    font = "/BaseFont /Helvetica /Encoding << /Differences [28 /g28] >> /FirstChar 28 /Widths [%s]"
    text = r"(Our o\034cer \034rst saw the cash \034ow) Tj"
    assert shown(text, font=font % ("500 " * 100)) == ["Our officer first saw the cash flow"]


def test_letters_snapped_to_pixels_stay_one_word():
    shifts = [65, -30, 60, 65, -110, 60, 65, -30, 60, 65, 60, 65, 0]
    text = "".join(
        f"({letter}) {shift} " for letter, shift in zip("harbourmaster", shifts, strict=True)
    )
    assert shown(f"[{text}] TJ") == ["harbourmaster"]


def test_an_accent_drawn_apart_joins_its_letter():
    assert shown(r"[(caf) -110 (\302) 443 (e noir)] TJ") == ["café noir"]


def test_an_accent_that_comes_after_its_line_joins_its_letter():
    assert shown(r"(cafe noir et chaud) Tj 18 0 Td (\302) Tj") == ["café noir et chaud"]


def test_the_e_of_a_euro_font_is_a_euro_sign():
    assert shown("(e) Tj", font="/BaseFont /TeX-feymr10") == ["€"]


def test_hyphens_at_line_ends_are_rejoined_but_compounds_keep_theirs():
    pdf = Pdf()
    lines = [
        "The committee has now reviewed the docu-",
        "ment and it found the present, rather well-",
        "known argument about the older Franco-",
        "German treaty to be sound in every part.",
    ]
    for index, line in enumerate(lines):
        pdf.text(72, 300 + 12 * index, line)
    (text,) = texts(pdf.read())
    assert {"document", "well-known", "Franco-German"} <= set(text.split())


@pytest.mark.parametrize(
    ("drawn", "logical"),
    [
        ("םלוע םולש", "שלום עולם"),
        ("םויה 2024 תנשב Linux לע דבוע", "עובד על Linux בשנת 2024 היום"),
        ("\ufee2\ufedf\ufe8e\ufecb 42 \ufee1\ufefc\ufeb3", "سلام 42 عالم"),
        (".(םלוע) םולש", "שלום (עולם)."),
    ],
)
def test_arabic_and_hebrew_come_in_logical_order(drawn, logical):
    pdf = Pdf()
    pdf.text(72, 300, drawn, unicode_font())
    assert texts(pdf.read()) == [logical]


@pytest.mark.parametrize("step", [1, 2])
def test_chinese_gains_no_spaces_between_characters_or_lines(step):
    pdfmetrics.registerFont(UnicodeCIDFont("STSong-Light"))
    pdf, lines = Pdf(), ["文档解析器把页面转换成结构化", "文本并且保留原来的阅读顺序。"]
    for row, line in enumerate(lines):
        for at in range(0, len(line), step):
            pdf.text(72 + 11.5 * at, 300 + 14 * row, line[at : at + step], "STSong-Light")
    assert texts(pdf.read()) == ["".join(lines)]


def test_formatting_becomes_spans_and_markdown():
    pdf = Pdf()
    x = pdf.text(72, 300, "Use ")
    for word, font in (
        ("bold", BOLD),
        (" or ", "Helvetica"),
        ("slant", ITALIC),
        (" in ", "Helvetica"),
        ("main", MONO),
        (" of H", "Helvetica"),
    ):
        x = pdf.text(x, 300, word, font)
    x = pdf.text(pdf.text(x, 302, "2", size=7), 300, "O per m")
    x = pdf.text(pdf.text(x, 296, "3", size=7), 300, " then ")
    for word, y in (("under", 301.5), ("gone", 297)):
        pdf.rule(x, y, end := pdf.text(x, 300, word), y)
        x = end + 3
    pdf.fill(x, 291, x + 28, 302, "yellow")
    pdf.text(x, 300, "noted")
    document = pdf.read()
    (block,) = document["blocks"]
    styled = {s["style"]: block["text"][s["start"] : s["end"]] for s in block["spans"]}
    assert styled == {
        "bold": "bold", "italic": "slant", "code": "main", "sub": "2", "sup": "3",
        "underline": "under", "strike": "gone", "highlight": "noted",
    }  # fmt: skip
    assert "**bold** or *slant* in `main`" in to_markdown(document)


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_boxes_refer_to_the_cropped_and_turned_page(rotation):
    content = "BT /F 10 Tf 110 580 Td (Inside the crop) Tj 0 150 Td (Outside) Tj ET"
    document = extract(raw_pdf(content, f"/CropBox [100 200 400 600] /Rotate {rotation}"))
    (page,), (block,) = document["pages"], document["blocks"]
    assert block["text"] == "Inside the crop"
    assert (page["width"], page["height"]) == ((400, 300) if rotation % 180 else (300, 400))
    corner = {0: (10, 12), 90: (378, 10), 180: (223, 378), 270: (12, 223)}[rotation]
    assert block["bbox"][:2] == pytest.approx(corner, abs=2)


def test_a_watermark_and_a_margin_stamp_stay_out_of_the_text():
    pdf, rows = Pdf(), [["Part", "Stock"], ["Bolt", "12"], ["Nut", "30"]]
    pdf.paragraph(72, 300, prose(60))
    pdf.grid([72, 300, 540], 380, rows)
    pdf.canvas.rotate(90)
    pdf.text(300, 792 + 25, "Received by the registry on 3 May")
    pdf.canvas.rotate(-45)
    pdf.text(300, 700, "CONFIDENTIAL", size=60)
    document = pdf.read()
    assert texts(document, "paragraph") == [prose(60)]
    assert of_type(document, "table")[0]["rows"] == rows
    assert set(texts(document, "footer")) == {"CONFIDENTIAL", "Received by the registry on 3 May"}


def test_words_and_their_places_agree_with_pdfplumber():
    pdf = Pdf()
    pdf.paragraph(72, 200, prose(150), font="Times-Roman")
    with pdfplumber.open(io.BytesIO(pdf.data())) as other:
        expected = other.pages[0].extract_text_lines()
    lines = pdf.read()["pages"][0]["lines"]
    assert [line["text"] for line in lines] == [line["text"] for line in expected]
    for ours, theirs in zip(lines, expected, strict=True):
        sides = [theirs[side] for side in ("x0", "top", "x1", "bottom")]
        assert ours["bbox"] == pytest.approx(sides, abs=1)


@pytest.mark.parametrize(
    ("pieces", "expected"),
    [
        (["Give ", "-thirty", "+ninety", " days"], "Give ~~thirty~~ <u>ninety</u> days"),
        (["Give ", "+ninety", "-thirty", " days"], "Give <u>ninety</u> ~~thirty~~ days"),
        (["Give ", "-thirty", "ninety", " days"], "Give ~~thirty~~ ninety days"),
        (["Give ", "-30", "90", " days"], "Give ~~30~~ 90 days"),
        (["Fees ", "-is", "+are", " due"], "Fees ~~is~~ <u>are</u> due"),
        (["One day", "-s", " only"], "One day~~s~~ only"),
    ],
)
def test_a_struck_word_stays_apart_from_its_replacement(pieces, expected):
    pdf, x = Pdf(), 72
    for piece in pieces:
        end = pdf.text(x, 300, piece.lstrip("+-"))
        if y := {"-": 297, "+": 301.2}.get(piece[0]):
            pdf.rule(x, y, end, y)
        x = end
    assert to_markdown(pdf.read()).strip() == expected


def test_a_space_is_kept_where_the_ink_of_its_neighbours_fills_it():
    assert shown("[(OF ) 75 (jam)] TJ", font="/BaseFont /Times-BoldItalic") == ["OF jam"]


def test_false_widths_hide_no_spaces():
    text, x, content = (
        "A letter is placed by itself and every one has the width of a square " * 2,
        20,
        "",
    )
    for letter in text:
        content += f"BT /F 8 Tf {x} 400 Td ({letter.strip()}) Tj ET "
        x += pdfmetrics.stringWidth(letter, "Helvetica", 8)
    font = f"/BaseFont /Helvetica /FirstChar 32 /LastChar 126 /Widths [{'1000 ' * 95}]"
    assert texts(extract(raw_pdf(content, font=font), ocr="never")) == [text.strip()]


def test_a_font_is_known_to_be_fixed_width_by_its_letters():
    pdf = Pdf()
    pdfmetrics.registerFont(font := TTFont("F7", font_file("LiberationMono-Regular.ttf")))
    font.face.name = b"F7"
    pdf.text(pdf.text(72, 300, "To see a list of them, call "), 300, "print_modules", "F7")
    assert "`print_modules`" in to_markdown(pdf.read())


def test_the_icons_of_a_cv_are_left_out():
    content = "BT /I 12 Tf 72 500 Td (#) Tj /F 12 Tf (orla@example.org) Tj ET"
    fonts = "/Resources << /Font << /F 5 0 R /I 6 0 R >> >>"
    icons = "<< /Type /Font /Subtype /Type1 /BaseFont /FontAwesome5Free-Solid >>"
    assert texts(extract(raw_pdf(content, fonts, objects=[icons]))) == ["orla@example.org"]


def test_a_font_that_the_file_calls_f1_is_known_by_its_own_name():
    pdf = Pdf()
    pdfmetrics.registerFont(TTFont("VeraBoldItalic", "VeraBI.ttf"))
    pdf.canvas.setFont("VeraBoldItalic", 12)
    pdf.canvas.drawString(72, 500, "Harbour")
    name = b"AAAAAA+BitstreamVeraSans-BoldOblique"
    data = pdf.data().replace(name, b"CIDFont+F1".ljust(len(name)))
    assert b"/BaseFont /CIDFont+F1" in data
    with open_pdf(data, None) as file, open_page(file, 1) as page:
        [font] = read_characters(page, read_objects(page)).runs.fonts
    assert font.face == ("BitstreamVeraSans-BoldOblique", True, True)
