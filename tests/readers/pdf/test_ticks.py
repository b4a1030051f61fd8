"""Check boxes as form generators, browsers, word processors and TeX draw them."""

import pytest

from docparse import extract, to_text
from tests.pdfs import of_type, raw_pdf

SQUARE = "0 0 10 10 re S"
TICK = "2 5 m 4.5 1.5 l 9 8.5 l S"
CROSS = "0 0 m 10 10 l S 0 10 m 10 0 l S"
RING = "10 5 m 10 7.8 7.8 10 5 10 c 2.2 10 0 7.8 0 5 c 0 2.2 2.2 0 5 0 c 7.8 0 10 2.2 10 5 c"
DOT = f"0.5 0 0 0.5 2.5 2.5 cm {RING} f"
LINES = "0 0 m 10 0 l S 0 10 m 10 10 l S 0 0 m 0 10 l S 10 0 m 10 10 l S"
FRAME = "0 0 10 10 re f 1 g 0.7 0.7 8.6 8.6 re f 0 g"


def typed(text, x=0, y=0):
    return f"BT /F 10 Tf {x} {y} Td ({text}) Tj ET "


def at(x, y, drawing):
    return f"q 1 0 0 1 {x} {y} cm 0.6 w {drawing} Q "


def form(*drawings, more="", **parts):
    rows = zip((700, 680, 660), drawings, ("Tent", "Stove", "Canoe"), strict=False)
    content = "".join(at(72, y, drawing) + typed(label, 90, y + 1) for y, drawing, label in rows)
    return words(content + more, **parts)


def words(content, **parts):
    return " ".join(to_text(extract(raw_pdf(content, **parts))).split())


@pytest.mark.parametrize(
    ("ticked", "empty"),
    [
        (f"{SQUARE} {TICK}", SQUARE),
        (f"{SQUARE} {CROSS}", SQUARE),
        (f"{SQUARE} 1 5 m 4 1 l 14 14 l S", SQUARE),
        (f"{SQUARE} 2.5 2.5 5 5 re f", SQUARE),
        (f"{SQUARE} {typed('X', 1.7, 1.5)}", SQUARE),
        (f"{LINES} {TICK}", LINES),
        (f"{FRAME} {CROSS}", FRAME),
        ("0 0 10 10 re B", SQUARE),
        (f"0 0.5 1 rg 0 0 10 10 re f 1 G {TICK}", SQUARE),
        (f"{RING} S {DOT}", f"{RING} S"),
        (f"{SQUARE} {TICK}", f"1 g 0 0 10 10 re B 1 G {TICK}"),
    ],
    ids="tick cross overshoot inner typed lines frame solid browser radio white".split(),
)
def test_a_drawn_box_says_whether_it_is_ticked(ticked, empty):
    assert form(ticked, empty, ticked) == "☒ Tent ☐ Stove ☒ Canoe"


def test_boxes_may_follow_their_labels():
    content = typed("Insured? Yes", 72, 701) + at(136, 700, f"{SQUARE} {TICK}")
    assert words(content + typed("No", 154, 701) + at(171, 700, SQUARE)) == "Insured? Yes ☒ No ☐"


def test_a_grid_of_boxes_is_a_table():
    content = typed("Question", 72, 720) + typed("Good", 250, 720) + typed("Poor", 350, 720)
    for y, label, chosen in [
        (700, "The beds", 255),
        (680, "The food", 355),
        (660, "The view", 255),
    ]:
        content += typed(label, 72, y + 1) + at(255, y, SQUARE) + at(355, y, SQUARE)
        content += at(chosen, y, CROSS)
    (table,) = of_type(extract(raw_pdf(content)), "table")
    assert table["rows"][1:3] == [["The beds", "☒", "☐"], ["The food", "☐", "☒"]]


def test_a_pen_ticks_a_box():
    pen = "<< /Subtype /Ink /Rect [70 678 86 695] /InkList [[73 685 76 681 85 694]] >>"
    assert form(SQUARE, SQUARE, page=f"/Annots [{pen}]") == "☐ Tent ☒ Stove"


def test_a_box_under_a_field_is_not_read_twice():
    field = "<< /Subtype /Widget /FT /Btn /AS /Yes /Rect [72 700 82 710] >>"
    assert form(SQUARE, page=f"/Annots [{field}]") == "☒ Tent"


@pytest.mark.parametrize(
    ("drawings", "more"),
    [
        ([SQUARE, "1 0 0 rg 0 0 10 10 re B", "0 0 1 rg 0 0 10 10 re B"], ""),
        ([SQUARE, "0 0 10 10 re B"], "200 600 20 80 re B"),
        ([f"{SQUARE} -12 5 m 16 5 l S"], ""),
        ([f"{SQUARE} 2 5 m 8 5 l S 5 2 m 5 8 l S"], ""),
        ([f"{SQUARE} {typed('1', 2, 1.5)}"], ""),
        ([f"{SQUARE} -10 0 10 10 re S -20 0 10 10 re S"], ""),
        ([f"{RING} S", f"{RING} S"], ""),
        ([f"1 0 0 rg {RING} f 1 G 2 2 m 8 8 l S 2 8 m 8 2 l S"], ""),
        (["6 10 m 0 10 l 0 0 l 10 0 l 10 6 l S 5 5 m 11 11 l S"], ""),
        (["0 2 4.6 4.6 re S"], ""),
    ],
    ids="legend bars marker plus number comb rings error link bullet".split(),
)
def test_other_small_drawings_are_no_boxes(drawings, more):
    assert not {"☒", "☐"} & set(form(*drawings, more=more))
