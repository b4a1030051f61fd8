"""Every doubt leads to its place."""

import io

import docx
import pytest
from PIL import Image, ImageDraw, ImageFilter, ImageFont
from playwright.sync_api import expect

from tests.pdfs import Pdf, font_file, prose

pytestmark = pytest.mark.chromium


def test_a_warning_is_outlined_where_it_arose_and_one_control_steps_through_all(visitor):
    made = Pdf()
    for page in range(3):
        made.paragraph(72, 100, prose(40, page))
        if page:
            made.text(72, 200 * page + 200, "A line under a black bar")
            made.fill(70, 200 * page + 188, 200, 200 * page + 204, "black")
        made.next_page()
    visitor.extract("redacted.pdf", made.data())
    expect(visitor.find("#doubts strong")).to_have_text("2 warnings")

    visitor.find("[data-show]").last.click()
    outline = visitor.find("[data-page='3'] .warned.current")
    expect(outline).to_be_in_viewport(ratio=1)
    assert visitor.box_on_page(outline, 612, 792) == pytest.approx([72, 591, 178, 602], abs=6)
    expect(visitor.field("Go to page")).to_have_value("3")
    expect(visitor.find("#doubts output")).to_have_text("2 of 2")

    visitor.press("Next doubt")
    expect(visitor.find("[data-page='2'] .warned.current")).to_be_in_viewport()
    expect(visitor.find("#doubts li.current")).to_contain_text("page 2")
    expect(visitor.find("#doubts output")).to_have_text("1 of 2")


def test_a_warning_within_a_long_table_leads_to_its_row(visitor):
    made = Pdf()
    made.grid(
        [72, 200, 400], 72, [("Parcel", "Acres"), *((f"Plot {n}", "7") for n in range(30))], 20
    )
    made.text(300, 666, "Secret")
    made.fill(298, 655, 350, 669, "black")
    visitor.extract("plots.pdf", made.data())
    visitor.press("Show")
    expect(visitor.find("tr.chosen")).to_contain_text("Plot 28")
    expect(visitor.find("tr.chosen")).to_be_in_viewport()


def smudged_note():
    image = Image.new("L", (900, 260), "white")
    font = ImageFont.truetype(font_file("DejaVuSans.ttf"), 30)
    lines = "The harbour office opens at seven.", "Ask for permit Xq7Kz at the desk.", prose(6)
    ImageDraw.Draw(image).multiline_text((30, 30), "\n".join(lines), "black", font, spacing=30)
    smudge = (250, 82, 350, 130)
    image.paste(image.crop(smudge).filter(ImageFilter.GaussianBlur(4.5)), smudge)
    image.save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def test_a_doubtful_word_is_a_stop_on_the_page_and_in_the_text(visitor):
    visitor.extract("note.png", smudged_note())
    expect(visitor.find("#doubts strong")).to_contain_text("doubtful word")
    visitor.press("Previous doubt")
    expect(visitor.find("#sections mark.current")).to_be_in_viewport()
    outline = visitor.find("#pages .doubtful.current")
    expect(outline).to_be_in_viewport()
    left, top, right, bottom = visitor.box_on_page(outline, 900, 260)
    assert 130 < left < right < 450 and 70 < top < 105 < bottom < 140  # at or beside the smudge


def test_a_word_file_says_what_ocr_read_in_its_pictures_and_with_what_doubts(visitor):
    letter = docx.Document()
    letter.add_picture(io.BytesIO(smudged_note()), docx.shared.Inches(6))
    letter.save(file := io.BytesIO())
    visitor.extract("pasted.docx", file.getvalue())
    expect(visitor.find(".summary")).to_contain_text("words by OCR from its pictures")
    expect(visitor.find(".in-picture").first).to_contain_text("harbour office")
    visitor.press("Previous doubt")
    expect(visitor.find(".in-picture mark.current")).to_be_in_viewport()
    assert b'"words"' not in visitor.download("JSON")
