"""Check boxes as form generators, browsers, word processors and TeX draw them."""

import pytest

from docparse import extract, to_text
from docparse.page import Font
from docparse.readers.pdf.dingbats import dingbat
from tests.pdfs import Pdf, of_type, raw_pdf, stream, unicode_font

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


def field(state, box="71 699 83 711"):
    return f"/Annots [<< /Subtype /Widget /FT /Btn /AS /{state} /Rect [{box}] >>]"


@pytest.mark.parametrize("drawing", [SQUARE, f"{SQUARE} {CROSS}", f"{RING} S", "0 0 10 10 re B"])
def test_a_fields_own_state_outranks_what_is_drawn_under_it(drawing):
    assert form(drawing, page=field("Off")) == "☐ Tent"


def test_stacked_boxes_may_share_their_sides_with_a_frame():
    sides = "72 660 m 72 760 l S 84 688 m 84 712 l S "
    rungs = "".join(f"72 {y} m 84 {y} l S " for y in (688, 700, 712))
    labels = typed("X", 74.5, 702) + typed("Tent", 88, 702) + typed("Stove", 88, 690)
    assert words(f"0.5 w {sides}{rungs}{labels}") == "☒ Tent ☐ Stove"


FILLED_TICK = "0 4 m 1 5.2 l 3.5 2.7 l 9 8 l 10 7 l 3.5 0.3 l h f"


@pytest.mark.parametrize("tick", [f"1.4 w {TICK}", FILLED_TICK], ids=["stroked", "filled"])
def test_ticks_and_crosses_drawn_in_cells_are_signs(tick):
    cross = "1.4 w 1 1 m 9 9 l S 1 9 m 9 1 l S"
    content = typed("Plan", 72, 720) + typed("Pool", 200, 720) + typed("Gym", 300, 720)
    for y, plan, pool, gym in [(700, "Day", tick, cross), (680, "Week", cross, tick)]:
        content += typed(plan, 72, y + 1) + at(200, y, pool) + at(300, y, gym)
    assert words(content).endswith("Day ✓ ✗ Week ✗ ✓")


@pytest.mark.parametrize("drawing", [CROSS, "0 9 m 5 0 l 10 9 l S", "0 0 m 10 0 l 5 8 l h f"])
def test_a_lone_cross_a_chevron_and_a_triangle_are_no_signs(drawing):
    assert form(drawing) == "Tent"


def test_a_dingbat_in_a_box_ticks_it():
    zapf = "<< /Type /Font /Subtype /Type1 /BaseFont /ZapfDingbats >>"
    fonts = f"/Resources << /Font << /F 5 0 R /Z {zapf} >> >>"
    assert form(f"{SQUARE} BT /Z 9 Tf 1 2 Td (4) Tj ET", SQUARE, page=fonts) == "☒ Tent ☐ Stove"


@pytest.mark.parametrize(
    ("name", "codes", "signs"),
    [
        ("ZapfDingbats", "48o\ue034", "✔✘☐✔"),
        ("Wingdings-Regular", "\xfc\xfe\uf0a8x", "✓☑☐☒"),
        ("Wingdings 2", "P\xa3T", "✓☐☒"),
        ("Wingdings3", "x", "•"),
    ],
)
def test_each_dingbat_font_has_its_own_codes(name, codes, signs):
    assert "".join(dingbat(code, Font(name)) for code in codes) == signs


def test_a_box_in_a_font_that_does_not_name_it_is_told_by_its_shape():
    glyphs = [
        stream(f"10 0 0 0 10 10 d1 0.7 w 1 0 8 8 re S {mark}") for mark in ("", "3 2 4 4 re f")
    ]
    font = (
        "<< /Type /Font /Subtype /Type3 /FontBBox [0 0 10 10] /FontMatrix [0.1 0 0 0.1 0 0] "
        "/CharProcs << /g1 6 0 R /g3 7 0 R >> /Encoding << /Differences [1 /g1 3 /g3] >> "
        "/FirstChar 1 /LastChar 3 /Widths [10 10 10] >>"
    )
    fonts = f"/Resources << /Font << /F 5 0 R /Z {font} >> >>"
    empty, ticked = (f"BT /Z 10 Tf 0 1 Td <0{code}> Tj ET" for code in (1, 3))
    assert form(ticked, empty, page=fonts, objects=glyphs) == "☒ Tent ☐ Stove"


@pytest.mark.parametrize("letter", "BDOm")
def test_a_lone_bold_letter_is_no_box(letter):
    bold = "<< /Type /Font /Subtype /Type1 /BaseFont /Courier-Bold /FirstChar 0 /LastChar 127 "
    bold += f"/Widths [{'800 ' * 128}] >>"
    fonts = f"/Resources << /Font << /F 5 0 R /Z {bold} >> >>"
    assert form(f"BT /Z 10 Tf 0 1 Td ({letter}) Tj ET", page=fonts) == f"{letter} Tent"


def test_a_root_sign_without_a_radicand_is_a_tick():
    pdf, font = Pdf(), unicode_font()
    pdf.text(72, 300, "Put a √ beside each, and round √2 down.", font)
    assert to_text(pdf.read()).strip() == "Put a ✓ beside each, and round √2 down."


def test_an_empty_square_within_a_box_is_no_tick():
    assert form(f"{SQUARE} 2 2 6 6 re S", f"{SQUARE} {TICK}") == "☐ Tent ☒ Stove"
