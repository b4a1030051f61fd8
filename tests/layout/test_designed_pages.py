import re
from random import Random

import pytest

from docparse import to_markdown
from docparse.layout import lay_out
from docparse.page import Font, Page, Shape, Word
from tests.pdfs import BOLD, ITALIC, MONO, Pdf, of_type, prose, texts


def test_each_card_s_text_follows_its_title_though_the_titles_are_drawn_first():
    pdf, titles = Pdf(), ["Harbours", "Ferries", "Lighthouses"]
    for index, title in enumerate(titles):
        pdf.text(60 + 170 * index, 200, title, BOLD, 13)
    for index in range(3):
        pdf.paragraph(60 + 170 * index, 220, prose(30, index), 140)
    assert texts(pdf.read()) == [t for i, title in enumerate(titles) for t in (title, prose(30, i))]


def test_a_panel_is_read_whole_though_its_columns_go_on_those_above_it():
    pdf = Pdf()
    pdf.fill(50, 330, 560, 460, "lightgrey")
    for seed, x, y in ((0, 60, 200), (2, 60, 350), (1, 320, 200), (3, 320, 350)):
        pdf.paragraph(x, y, prose(50, seed), 220)
    assert texts(pdf.read()) == [prose(50, seed) for seed in range(4)]


def test_a_key_figure_and_its_caption_are_one_paragraph():
    pdf = Pdf()
    pdf.paragraph(72, 100, prose(80))
    for x, figure in ((72, "1st"), (300, "250k+")):
        pdf.text(x, 260, figure, BOLD, 40)
        pdf.text(x, 282, "crossings a year", BOLD, 13)
    assert texts(pdf.read(), "paragraph")[1:] == [
        f"{n}\ncrossings a year" for n in ("1st", "250k+")
    ]


def test_a_label_beside_a_paragraph_does_not_enter_its_sentence():
    pdf, lines = Pdf(), ["For details on how your", "child can get a number,", "see the next page."]
    for index, line in enumerate(lines):
        pdf.text(110, 200 + 12 * index, line)
    pdf.text(88, 212, "TIP", BOLD)
    assert texts(pdf.read()) == ["TIP\n" + " ".join(lines)]


def test_a_line_under_two_tables_comes_after_both():
    pdf = Pdf()
    pdf.grid([72, 170, 270], 200, [["Ticket", "Fare"], ["Adult", "6.50"], ["Child", "3.20"]])
    pdf.grid([320, 420, 520], 200, [["Route", "Minutes"], ["Pier", "25"], ["Island", "40"]])
    pdf.text(72, 280, "Tickets are sold on board.")
    assert [block["type"] for block in pdf.read()["blocks"]] == ["table", "table", "paragraph"]


def test_listings_side_by_side_on_tinted_grounds_are_two_blocks_of_code():
    pdf = Pdf()
    pdf.paragraph(72, 100, prose(80))
    listings = [["int f(x) {", "  a   = 1;", "  bb  = 2;", "}"], ["int g() {", "  c = 3;", "}"]]
    for x, lines in zip((72, 200), listings, strict=True):
        pdf.fill(x - 5, 185, x + 110, 250, "lightyellow")
        for index, line in enumerate(lines):
            pdf.text(x, 200 + 12 * index, line, MONO)
    assert texts(pdf.read(), "code") == ["\n".join(lines) for lines in listings]


def test_a_menu_and_an_address_in_fixed_width_type_are_no_code():
    pdf = Pdf()
    for y in (200, 260):
        pdf.text(72, y, "Smoked shrimp cocktail with sauce", BOLD)
        pdf.text(72, y + 14, "brined and smoked shrimp + green sauce + rye bread", MONO)
    assert not of_type(pdf.read(), "code")
    pdf = Pdf()
    pdf.text(72, pdf.paragraph(72, 100, prose(80)), "ada@example.org", MONO)
    assert not of_type(pdf.read(), "code")


@pytest.mark.parametrize(
    ("line", "font", "is_heading"),
    [
        ("Requirements gathering", ITALIC, True),
        ("Requirements gathering", "Helvetica", False),
        ("· 5.1 Extinguishing media", BOLD, True),
    ],
)
def test_a_line_between_passages_is_a_heading_if_its_type_sets_it_off(line, font, is_heading):
    pdf = Pdf()
    y = pdf.paragraph(72, 100, prose(80))
    pdf.text(72, y, line, font)
    pdf.paragraph(72, y + 22.5, prose(80, 1))
    assert texts(pdf.read(), "heading") == [line.lstrip("· ")] * is_heading


@pytest.mark.parametrize("has_band", [False, True])
def test_a_plain_line_on_a_band_of_its_own_is_a_heading(has_band):
    pdf = Pdf()
    if has_band:
        pdf.fill(68, 189, 540, 205, "lightgrey")
    pdf.text(72, 200, "Key skills")
    pdf.rows([72], 225, [["• Sailing"], ["• Rowing"]])
    assert texts(pdf.read(), "heading") == ["Key skills"] * has_band


def page_of(lines, **settings):
    words = [
        Word(text, 72, y, 72 + 5 * len(text), y + size, y + 0.8 * size, size, font)
        for text, y, size, font in lines
    ]
    return lay_out([Page(1, 612, 792, "text-layer", words, **settings)])


def test_a_line_with_tick_boxes_is_no_heading():
    for line, kind in (("Yes or No", "heading"), ("Yes ☒ No ☐", "paragraph")):
        blocks = page_of([(line, 200, 14, Font(bold=True)), (prose(16), 220, 10, Font())])
        assert blocks[0]["type"] == kind


def test_the_uneven_sizes_of_an_ocr_layer_do_not_cut_a_paragraph():
    sizes, font = [10, 12.6, 10, 7.6, 10], Font(invisible=True)
    lines = [("harbour " * 9 + "river", 200 + 13 * i, size, font) for i, size in enumerate(sizes)]
    assert [block["type"] for block in page_of(lines, is_recognised=True)] == ["paragraph"]


def test_the_lines_of_an_address_keep_their_breaks():
    pdf, lines = Pdf(), ["Harbour Ferries Ltd", "Quay Street 14", "Bergen, Norway"]
    pdf.rows([72], pdf.paragraph(72, 100, prose(80)), [[line] for line in lines], pitch=12.5)
    assert texts(pdf.read())[1] == "\n".join(lines)


def test_a_sentence_goes_on_after_a_deep_indent_and_after_an_icon():
    pdf = Pdf()
    pdf.text(150, 200, "The supplier will give all the support that is needed")
    pdf.text(72, 212, "for approval.")
    pdf.text(pdf.text(72, 300, "Touch") + 27, 300, "to take a picture.")
    assert [text.split()[-1] for text in texts(pdf.read())] == ["approval.", "picture."]


def test_what_stands_under_the_page_s_number_is_a_footer_but_a_last_line_is_not():
    pdf = Pdf()
    pdf.paragraph(72, 100, prose(500))
    pdf.text(301, 715, "21")
    pdf.rule(72, 719, 540, 719)
    pdf.text(200, 730, "Opposition to the motion.")
    assert "Opposition" not in to_markdown(pdf.read())
    pdf = Pdf()
    pdf.paragraph(72, 100, prose(300))
    pdf.text(72, pdf.paragraph(72, 680, prose(150), size=8) - 8, "(2) Beliefs differ", size=8)
    assert "Beliefs" in to_markdown(pdf.read())


def test_a_slide_s_title_beside_its_number_is_no_running_head():
    pdf = Pdf((720, 405))
    pdf.text(20, 22, "First solution", size=18)
    pdf.text(690, 22, "4", size=14)
    pdf.paragraph(40, 120, prose(30), size=18)
    assert "First solution" in to_markdown(pdf.read())


def test_each_price_stays_with_its_dish_where_two_rows_make_no_table():
    pdf = Pdf()
    pdf.paragraph(72, 100, prose(60))
    pdf.rows([72, 300], 200, [["Lager", "4.40"], ["Wheat beer", "4.90"]], pitch=12)
    text = " ".join(to_markdown(pdf.read()).replace("|", " ").replace("---", "").split())
    assert text.endswith("Lager 4.40 Wheat beer 4.90")


@pytest.mark.parametrize("seed", range(25))
def test_no_word_is_lost_or_repeated_among_random_panels_titles_and_clauses(seed):
    random, words, shapes = Random(seed), [], []
    fonts = [Font(), Font(bold=True), Font(mono=True)]
    for index in range(60):
        x, y = random.choice([72, 90, 200, 330]), 100 + 12 * random.randrange(45)
        size, font = random.choice([10, 10, 14]), random.choice(fonts)
        opening = random.choice(["", "", "(i)", "2.1", "Name:", "TIP", ")", "①"])
        for text in filter(None, [opening, f"word{index}x"]):
            right = x + 5 * len(text)
            words.append(Word(text, x, y - 0.8 * size, right, y + 0.2 * size, y, size, font))
            x = right + 3
        if index % 12 == 0:
            shapes.append(Shape(x - 90, y - 15, x + 40, y + 60, True, 0xDDDDDD))
    blocks = lay_out([Page(1, 612, 792, "text-layer", words, shapes=shapes)])
    found = re.findall(r"word\d+x", str([(b.get("text"), b.get("rows")) for b in blocks]))
    assert sorted(found) == sorted(f"word{index}x" for index in range(60))


def test_a_word_with_a_long_blank_after_it_is_no_call():
    line = "name" + "_" * 60 + ":"
    assert "name" in str(page_of([(line, 200, 10, Font()), (prose(16), 220, 10, Font())]))
