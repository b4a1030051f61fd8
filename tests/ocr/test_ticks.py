"""Check boxes and option buttons in scans."""

from PIL import Image, ImageDraw

from docparse import extract, to_text
from tests.ocr.printing import encoded, font

CHOICES = ["Harbour tour", "Island ferry", "Night crossing", "Bicycle ticket"]


def scan(draw_box):
    image = Image.new("L", (700, 330), 255)
    pen = ImageDraw.Draw(image)
    pen.text((40, 30), "Which tickets would you like to order?", 0, font(26))
    for row, choice in enumerate(CHOICES):
        draw_box(pen, 40, 90 + 50 * row, row)
        pen.text((80, 90 + 50 * row), choice, 0, font(26))
    return extract(encoded(image))


def chosen(document):
    return [(field["label"], field["value"]) for field in document["form"]]


def test_boxes_are_empty_crossed_or_ticked_past_their_edge():
    def box(pen, x, y, row):
        pen.rectangle((x, y, x + 24, y + 24), outline=0, width=2)
        if row == 1:
            pen.line((x, y, x + 24, y + 24), 0, 2)
            pen.line((x + 24, y, x, y + 24), 0, 2)
        if row == 3:
            pen.line((x + 3, y + 10, x + 10, y + 20, x + 32, y - 8), 0, 4)

    assert chosen(scan(box)) == list(zip(CHOICES, [False, True, False, True], strict=True))


def test_a_box_that_is_blacked_in_is_ticked():
    def box(pen, x, y, row):
        pen.rectangle((x, y, x + 24, y + 24), fill=0 if row == 2 else None, outline=0, width=2)

    assert chosen(scan(box)) == list(zip(CHOICES, [False, False, True, False], strict=True))


def test_a_dot_chooses_an_option_button():
    def ring(pen, x, y, row):
        pen.ellipse((x, y, x + 26, y + 26), outline=0, width=2)
        if row == 2:
            pen.ellipse((x + 7, y + 7, x + 19, y + 19), 0)

    assert chosen(scan(ring)) == list(zip(CHOICES, [False, False, True, False], strict=True))


def test_a_comb_and_the_loops_of_letters_are_no_boxes():
    def comb(pen, x, y, row):
        for left in range(300, 420, 24) if row else ():
            pen.rectangle((left, y, left + 24, y + 24), outline=0, width=2)
        if not row:
            pen.text((300, y - 16), "DO 808", 0, font(56))

    assert not {"☐", "☒"} & set(to_text(scan(comb)))


def test_the_sides_of_stacked_boxes_cut_no_label_in_two():
    image = Image.new("L", (700, 330), 255)
    pen = ImageDraw.Draw(image)
    for row, choice in enumerate(CHOICES[:3]):
        pen.text((40, 40 + 46 * row), choice, 0, font(20))
        pen.rectangle((118, 60 + 46 * row, 142, 88 + 46 * row), outline=0, width=2)
    lines = to_text(extract(encoded(image))).replace("☐", "").splitlines()
    assert [line.strip() for line in lines if line.strip()] == CHOICES[:3]


def test_a_blot_out_of_line_with_the_boxes_is_no_tick():
    def box(pen, x, y, row):
        pen.rectangle((x, y, x + 24, y + 24), outline=0, width=2)
        if row == 2:
            pen.rectangle((x + 400, y + 18, x + 424, y + 42), 0)

    assert "☒" not in to_text(scan(box))
