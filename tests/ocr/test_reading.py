import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter, ImageOps

from docparse.bench.pages import read_sheet
from docparse.bench.scores import all_text, error_rate
from docparse.layout import lay_out
from docparse.ocr import read_page
from docparse.ocr.detection import DetectedLine
from docparse.ocr.doubts import page_doubt
from docparse.ocr.model import Model, Recogniser, load_model
from docparse.ocr.recognition import LineReading, Token
from docparse.options import Options
from docparse.page import Box
from tests.ocr.printing import (
    GEORGIAN,
    LETTER,
    font,
    photograph_like,
    photographed,
    printed,
    read,
    score,
    text_of,
)


def ink_box(image):
    return Image.eval(image, lambda grey: 255 * (grey < 128)).getbbox()


def text_box(page):
    boxes = np.array([page.to_view(Box(w.left, w.top, w.right, w.bottom)) for w in page.words])
    return (*boxes[:, :2].min(axis=0), *boxes[:, 2:].max(axis=0))


def test_clean_print_is_read_exactly_at_one_size():
    page = read(printed())
    assert text_of(page) == " ".join(LETTER)
    assert len({word.size for word in page.words}) == 1
    assert page.words[0].size == pytest.approx(10, abs=0.5)
    assert page.confidence > 0.95
    assert (page.warnings, page.rules, page.pictures, page.turned) == ([], [], [], [])


@pytest.mark.parametrize("degrees", [90, 180, 270, 2, -9, 33, 195])
def test_a_turned_page_is_read_and_its_boxes_stay_where_the_viewer_shows_them(degrees):
    image = printed().rotate(degrees, Image.Resampling.BICUBIC, expand=True, fillcolor=255)
    page = read(image)
    assert score(text_of(page)) > 0.98
    assert text_of(page).startswith("The harbour")
    assert text_box(page) == pytest.approx(ink_box(image), abs=14)


def test_boxes_are_given_in_the_units_asked_for():
    image = printed()
    page = read_page(image, 3, Options(), units_per_pixel=0.36)
    assert page.number == 3
    assert text_box(page) == pytest.approx([0.36 * side for side in ink_box(image)], abs=3)


@pytest.mark.parametrize("dpi", [70, 100, 300, 600])
def test_eleven_point_type_is_read_at_any_resolution_and_keeps_its_spaces(dpi):
    page = read(printed(size=round(11 * dpi / 72), name="LiberationSans-Regular"))
    assert score(text_of(page)) > 0.95


def test_accents_and_typographic_signs_are_kept():
    lines = [
        "Grüße aus Köln und München für Jürgen",
        "Le garçon a déjà goûté la crème brûlée",
        "La niña compró azúcar en España",
        "Příští týden bude v Brně pršet",
        "“Only 45 €” — or £39 at 20°C © 2024",
    ]
    assert text_of(read(printed(lines, 32, "Caladea-Regular"))) == " ".join(lines)


@pytest.mark.parametrize(
    ("mode", "paper", "ink"),
    [
        ("L", 20, 230),
        ("L", 235, 200),
        ("L", 60, 15),
        ("RGB", (30, 90, 200), (255, 255, 255)),
        ("RGBA", (0, 0, 0, 0), (0, 0, 0, 255)),
        ("RGBA", (0, 0, 0, 0), (255, 255, 255, 255)),
        ("CMYK", (0, 0, 0, 0), (0, 0, 0, 255)),
    ],
    ids=["inverted", "faint", "dim", "on blue", "transparent", "white on transparent", "cmyk"],
)
def test_any_ink_on_any_ground_is_read(mode, paper, ink):
    assert score(text_of(read(printed(mode=mode, paper=paper, ink=ink)))) > 0.98


def test_sixteen_bit_grey_is_scaled_and_not_clipped():
    deep = Image.fromarray(np.asarray(printed()).astype(np.uint16) * 200 + 5000)
    assert score(text_of(read(deep))) > 0.98


@pytest.mark.parametrize("grey", [30, 140])
def test_white_text_on_a_panel_is_read_along_with_black_text(grey):
    image = printed(room=(0, 220))
    image.paste(printed(LETTER[:3], paper=grey, ink=255), (0, 370))
    assert score(text_of(read(image)), LETTER + LETTER[:3]) > 0.98


@pytest.mark.parametrize(
    "corners",
    [
        [(0.2, 0.08), (0.8, 0.08), (0.95, 0.95), (0.05, 0.95)],
        [(0.08, 0.05), (0.9, 0.17), (0.92, 0.83), (0.06, 0.95)],
    ],
    ids=["from below", "from the side"],
)
def test_a_photo_with_perspective_and_a_shadow_comes_out_flat(corners):
    page = read(photographed(printed(LETTER * 3), corners))
    assert score(text_of(page), LETTER * 3) > 0.98
    starts = [word.left for word in page.words if word.text in ("The", "Tickets", "Lost")]
    assert len(starts) == 9
    assert np.ptp(starts) < 6
    assert page.pictures == []


def test_a_long_receipt_loses_no_line():
    lines = [f"Item {number} costs {number * 7 % 90 + 10}.50" for number in range(100, 260)]
    assert text_of(read(printed(lines, 20, "DejaVuSansMono"))).split() == " ".join(lines).split()


def test_poster_type_above_small_print_is_read():
    image = printed(size=16, room=(400, 330))
    ImageDraw.Draw(image).text((30, 290), "Ferry times", 0, font(150, "Carlito-Bold"))
    assert score(text_of(read(image)), [*LETTER, "Ferry times"]) == 1


def test_a_sideways_stamp_is_read_on_a_turned_page():
    image = printed(room=(130, 0))
    image.paste(printed(["Received 2024"]).rotate(90, expand=True), (image.width - 130, 40))
    page = read(image)
    assert text_of(page) == " ".join(LETTER)
    [turned] = page.turned
    assert text_of(turned) == "Received 2024"
    assert text_box(turned)[0] > image.width - 130


def test_bold_words_are_marked_within_a_line():
    image = printed(room=(0, 40), size=30)
    pen = ImageDraw.Draw(image)
    pen.text((60, 400), "Important warning:", 0, font(30, "Carlito-Bold"))
    pen.text((312, 400), "never leave bags unattended", 0, font(30))
    assert [word.text for word in read(image).words if word.font.bold] == ["Important", "warning:"]


def test_a_ruled_table_with_a_shaded_header_and_tight_cells_comes_out_as_a_table():
    rows = [["Route", "Adults", "Bikes"], ["North", "1250", "31"], ["South", "980", "7"]]
    image = printed(room=(0, 160))
    pen = ImageDraw.Draw(image)
    for y, row in enumerate(rows):
        for x, cell in enumerate(row):
            box = (48 + 110 * x, 350 + 40 * y, 158 + 110 * x, 390 + 40 * y)
            pen.rectangle(box, 255 if y else 215, outline=0)
            place, anchor = ((box[2] - 5, "rm"), (box[0] + 6, "lm"))[x % 2]
            pen.text((place, box[1] + 20), cell, 0, font(24), anchor=anchor)
    page = read(image)
    assert page.shapes
    assert [block["rows"] for block in lay_out([page]) if block["type"] == "table"] == [rows]


def test_bullets_make_a_list():
    image = printed(["      " + line for line in LETTER[2:7:2]], name="Caladea-Regular")
    for row in range(3):
        ImageDraw.Draw(image).text((46, 48 + 33.6 * row), "•", 0, font(24, "Caladea-Regular"))
    assert [block["type"] for block in lay_out([read(image)])] == ["list_item"] * 3


def test_columns_are_given_one_after_the_other():
    column = printed(LETTER)
    image = Image.new("L", (2 * column.width - 60, column.height))
    image.paste(column)
    image.paste(column.crop((30, 0, column.width, column.height)), (column.width - 30, 0))
    assert text_of(read(image)) == " ".join(LETTER * 2)


def test_a_picture_becomes_a_figure_and_no_text():
    image = printed(room=(0, 330))
    image.paste(photograph_like(400, 280), (60, 370))
    blocks = lay_out([read(image)])
    assert all_text(blocks) == " ".join(LETTER)
    [figure] = [block for block in blocks if block["type"] == "figure"]
    assert figure["bbox"] == pytest.approx([60, 370, 460, 650], abs=16)


def test_confidence_falls_as_errors_rise():
    pages = [read(printed().filter(ImageFilter.GaussianBlur(blur))) for blur in (0, 2.1, 2.6)]
    scores, confidences = [score(text_of(p)) for p in pages], [p.confidence for p in pages]
    assert scores[0] > scores[2]
    assert confidences == sorted(confidences, reverse=True)
    assert confidences == pytest.approx(scores, abs=0.45)


@pytest.mark.parametrize("count", [1, 5])
def test_lines_that_cannot_be_read_leave_gaps_in_their_place(count):
    page = read(printed([*LETTER[:3], *[GEORGIAN] * count, *LETTER[3:]], name="DejaVuSans"))
    assert text_of(page) == " ".join([*LETTER[:3], *["[\ufffd]"] * count, *LETTER[3:]])
    assert page.warnings


@pytest.mark.parametrize("ruled", [True, False])
def test_a_minus_before_1_and_a_dash_alone_in_a_cell_are_values(ruled):
    rows = [
        ["Station", "January", "March", "October"],
        ["Hilltop", "-1.5", "—", "3.4"],
        ["Valley", "-", "2.6", "-1"],
        ["Harbour", "4.1", "-17.3", "—"],
        ["Airfield", "-14.2", "-11", "6.5"],
    ]
    image = printed(room=(100, 230))
    pen = ImageDraw.Draw(image)
    for y, row in enumerate(rows):
        for x, cell in enumerate(row):
            box = (48 + 140 * x, 350 + 40 * y, 188 + 140 * x, 390 + 40 * y)
            pen.rectangle(box, outline=0 if ruled else 255)
            place, anchor = (box[2] - 12, "rm") if x else (box[0] + 12, "lm")
            pen.text((place, box[1] + 20), cell, 0, font(24), anchor=anchor)
    assert [b["rows"] for b in lay_out([read(image)]) if b["type"] == "table"] == [rows]


def test_a_dashed_rule_and_a_stray_stroke_are_no_values():
    image = printed(room=(200, 0))
    pen = ImageDraw.Draw(image)
    for x in range(580, 760, 16):
        pen.line((x, 96, x + 8, 96), 0, 2)
    pen.line((700, 230, 712, 230), 0, 2)
    assert text_of(read(image)) == " ".join(LETTER)


def test_an_open_book_has_a_fold_and_a_wide_table_has_none():
    left = printed(LETTER, size=20)
    book = Image.new("L", (2 * left.width, left.height))
    book.paste(left)
    book.paste(left, (left.width, 0))
    page = read(book)
    assert page.fold == pytest.approx(page.width / 2, rel=0.03)
    book.paste(
        printed([f"{n}00.00      {n}50.00" for n in range(1, 9)], 20, room=(400, 0)),
        (left.width, 0),
    )
    assert read(book).fold is None


def test_a_screenshot_that_is_cut_at_its_letters_gains_no_marks():
    image = printed(["The charge is due on", "when the ship is in"], 14, "LiberationSerif-Regular")
    left, top, right, bottom = ImageOps.invert(image).getbbox()
    page = read(image.crop((left + 1, top, right - 1, bottom)))
    assert text_of(page) == "The charge is due on when the ship is in"


def test_ink_without_text_gives_a_warning_and_a_blank_page_gives_none():
    inked, blank = read(photograph_like(500, 400)), read(Image.new("L", (500, 400), 250))
    assert inked.words == blank.words == blank.warnings == []
    assert "no printed text" in inked.warnings[0]["message"]


@pytest.mark.parametrize("size", [(1, 1), (1, 3000), (70_000, 2), (17, 9)])
def test_noise_of_any_shape_is_survived(size):
    pixels = np.random.default_rng(0).integers(0, 256, size[::-1], np.uint8)
    assert len(text_of(read(Image.fromarray(pixels)))) < 5


def test_the_small_print_of_a_poster_is_not_lost_beside_its_headlines():
    headlines = ["New summer timetable", "for all island ferries"]
    image = Image.new("L", (4000, 4600), 255)
    image.paste(printed(headlines, size=220))
    image.paste(printed(LETTER * 4, size=20), (500, 2000))
    assert score(text_of(read(image)), headlines + LETTER * 4) > 0.98


def test_an_image_longer_than_opencv_can_warp_is_read_to_its_end():
    image = Image.new("L", (130, 34_000), 255)
    for top, word in ((0, "First"), (33_800, "Last")):
        ImageDraw.Draw(image).text((20, top + 50), word, 0, font(40))
    assert text_of(read(image)) == "First Last"


def test_bullets_in_the_second_column_stay_with_their_items():
    sheet, blocks = read_sheet(Options(), seed=53, as_scan=False)
    assert error_rate([(" ".join(sheet.passages), all_text(blocks))]) < 0.01


@pytest.mark.parametrize("degrees", [0, 1.5])
def test_plain_print_of_a_good_size_is_detected_once(degrees, monkeypatch):
    looks, detect = [], Model.detect
    load_model()
    monkeypatch.setattr(Model, "detect", lambda *given: looks.append(1) or detect(*given))
    image = printed(size=17).rotate(degrees, Image.Resampling.BICUBIC, expand=True, fillcolor=255)
    page = read(image)
    assert score(text_of(page)) > 0.98
    assert np.ptp([word.baseline for word in page.words[:8]]) < 1.5
    assert len(looks) == 1


def test_each_line_of_clean_print_goes_through_the_network_once(monkeypatch):
    seen, recognise = [], Recogniser.__call__
    load_model()
    monkeypatch.setattr(Recogniser, "__call__", lambda *on: seen.extend(on[1]) or recognise(*on))
    assert text_of(read(printed())) == " ".join(LETTER)
    assert len(seen) == len(LETTER)


def test_no_skew_is_sought_on_a_page_whose_lines_are_level(monkeypatch):
    monkeypatch.setattr("docparse.ocr.straighten.coarse_skew", lambda _: pytest.fail("sought"))
    assert text_of(read(printed())) == " ".join(LETTER)


def test_a_page_that_gives_only_a_sign_has_no_text():
    tick = LineReading(DetectedLine.level(0, 20, 20, 14), [Token("☑", 0, 20, 1.0)])
    assert page_doubt([tick], [], True, "docparse")[0] == "text_unread"
