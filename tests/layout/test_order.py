import pytest

from docparse import to_markdown
from docparse.layout import lay_out
from docparse.page import Page, Word
from tests.pdfs import BOLD, Pdf, of_type, prose, texts, unicode_font


@pytest.mark.parametrize("columns", [2, 3, 4])
@pytest.mark.parametrize("backwards", [False, True])
def test_columns_are_read_in_turn_between_full_width_titles(columns, backwards):
    pitch, places = 500 / columns, []
    for title, top in (("Morning news", 130), ("Evening news", 430)):
        places.append((56, top, f"{title} from around the harbour and the river", 500, BOLD, 18))
        for column in range(columns):
            places.append((56 + column * pitch, top + 30, prose(40, top + column), pitch - 18))
    expected = [place[2] for place in places]
    pdf = Pdf()
    for place in places[::-1] if backwards else places:
        pdf.paragraph(*place)
    assert texts(pdf.read()) == expected


def test_columns_drawn_line_by_line_across_the_page_are_not_interleaved():
    pdf = Pdf()
    for row in range(8):
        pdf.text(72, 200 + 12 * row, f"left line number {row} goes on and on and on")
        pdf.text(320, 200 + 12 * row, f"right line number {row} goes on and on and on")
    text = " ".join(texts(pdf.read(), "paragraph"))
    assert text.rindex("left") < text.index("right")
    assert text.count("number") == 16


def test_a_sentence_runs_on_over_a_column_and_a_page_break():
    pdf, words = Pdf(), ("harbour " * 90).split()
    pdf.paragraph(72, 600, "The " + " ".join(words[:29]), 220)
    pdf.paragraph(320, 600, " ".join(words[:30]), 220)
    pdf.text(300, 760, "1")
    pdf.next_page()
    pdf.paragraph(72, 100, " ".join(words[:12]) + " ends.", 220)
    (block,) = of_type(pdf.read(), "paragraph")
    assert block["text"] == f"The {'harbour ' * 71}ends."
    assert [place["page"] for place in block["continued"]] == [1, 2]


def test_the_first_paragraph_under_a_heading_runs_on_too():
    pdf = Pdf()
    pdf.text(72, 580, "Arrivals", BOLD, 15)
    pdf.paragraph(72, 600, "The " + "harbour " * 29, 220)
    pdf.next_page()
    pdf.paragraph(72, 100, "harbour " * 12 + "ends.", 220)
    assert texts(pdf.read(), "paragraph") == [f"The {'harbour ' * 41}ends."]


def test_a_tinted_sidebar_stays_whole_and_is_no_table():
    pdf = Pdf()
    y = pdf.paragraph(72, 150, prose(90, 1), 290)
    pdf.paragraph(72, y, prose(90, 2), 290)
    pdf.fill(390, 135, 550, 400, "lightblue")
    pdf.paragraph(400, 150, prose(50, 3), 140)
    document = pdf.read()
    assert texts(document) == [prose(90, 1), prose(90, 2), prose(50, 3)]
    assert not of_type(document, "table")


def test_a_footnote_follows_the_text_and_is_linked_to_its_call():
    pdf = Pdf()
    y = pdf.paragraph(72, 150, prose(70))
    pdf.text(pdf.text(72, y, "The claim is disputed."), y - 4, "1", size=6)
    pdf.text(pdf.text(72, 697, "1", size=5) + 2, 700, "See the second edition.", size=8)
    markdown = to_markdown(pdf.read())
    assert markdown.endswith("disputed.[^1-1]\n\n[^1-1]: See the second edition.\n")


def test_line_numbers_in_the_margin_stay_out_of_the_text():
    pdf = Pdf()
    for line in range(25):
        pdf.text(80, 110 + 24 * line, str(line + 1), right=True)
        pdf.text(110, 110 + 24 * line, "and the witness went on to describe the evening")
    assert not any(character.isdigit() for character in to_markdown(pdf.read()))


def test_hebrew_columns_are_read_from_the_right():
    pdf = Pdf()
    for right, word in ((280, "לאמש"), (540, "ןימי")):
        for line in range(5):
            pdf.text(right, 200 + 13 * line, " ".join([word] * 7), unicode_font(), right=True)
    assert list(dict.fromkeys(" ".join(texts(pdf.read())).split())) == ["ימין", "שמאל"]


def test_an_open_book_is_read_left_page_first_though_its_lines_stand_level():
    def line(text, x, y):
        return Word(text, x, y, x + 200, y + 10, y + 8, 10, confidence=1)

    words = [line("Right page, top.", 500, 150), line("Left page, foot.", 100, 400)]
    for fold, first in ((None, "Right"), (400, "Left")):
        blocks = lay_out([Page(1, 800, 600, "ocr", words, fold=fold)])
        assert blocks[0]["text"].startswith(first)


def test_the_turned_title_of_an_axis_is_a_label_of_its_figure():
    pdf = Pdf()
    pdf.paragraph(72, 100, prose(80))
    pdf.canvas.circle(300, 400, 90)
    pdf.canvas.rotate(90)
    pdf.canvas.drawString(370, -195, "Depth in metres")
    assert texts(pdf.read(), "figure") == ["Depth in metres"]
