import io

import docx
import numpy as np
import pptx
import pytest
from PIL import Image, ImageFilter, ImageOps
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from docparse import extract, to_markdown
from docparse.ocr import model
from docparse.ocr.maths import placeholders
from tests.ocr.maths.printing import EXERCISE, IN_EXERCISE, extracted, formulas_in, page_of, typeset
from tests.ocr.printing import LETTER, encoded, photographed, printed, released

ROOTS = r"$x = \dfrac{-b \pm \sqrt{b^2 - 4ac}}{2a}$"
IN_ROOTS = r"x=\frac{-b\pm\sqrt{b^2-4ac}}{2a}"
RECEIPT = [
    "CORNER SHOP",
    "2 x 3.50 = 7.00",
    "1/2 kg apples 1.20",
    "Tax 7% + tip 1.00",
    "Total = 9.20",
]


def test_a_scan_has_its_formulas_in_their_sentences_and_its_display_as_a_block():
    document = extracted(page_of())
    assert formulas_in(document) == IN_EXERCISE
    assert [block["type"] for block in document["blocks"]] == ["paragraph", "formula", "paragraph"]
    assert r"Show also that $\sqrt{9} = 3$, and explain" in to_markdown(document)
    assert not document["warnings"]


def test_a_photographed_exercise_reads_as_its_scan():
    photo = photographed(page_of(), [(0.1, 0.08), (0.92, 0.14), (0.9, 0.93), (0.07, 0.85)])
    assert formulas_in(extracted(photo)) == IN_EXERCISE


def beside(words, face, formula):
    """Words of another language on each side of a formula."""
    maths, side = typeset(formula), printed([words], 28, face)
    side = side.crop(ImageOps.invert(side).getbbox())
    image = Image.new("L", (2 * side.width + maths.width + 144, 140), 255)
    for part, x in ((side, 60), (maths, 72 + side.width), (side, 84 + side.width + maths.width)):
        image.paste(part, (x, 70 - part.height // 2))
    return image


@pytest.mark.parametrize(
    ("words", "face"), [("二次関数のグラフは", "ipag"), ("Những hằng đẳng thức SỐ", "DejaVuSerif")]
)
def test_words_of_any_language_stay_words_beside_a_formula(words, face):
    document = extracted(beside(words, face, "$y = x^2 + 3x$"))
    assert formulas_in(document) == ["y=x^2+3x"]
    assert to_markdown(document).count(words[:9]) == 2


def test_rapidocr_leaves_formulas_to_the_symbol_network():
    assert IN_EXERCISE[2] in formulas_in(extracted(page_of(), ocr_engine="rapidocr"))


def test_weights_without_a_symbol_network_use_the_shipped_one(tmp_path):
    ours, shipped = model.load_model(released("ocr.pt", tmp_path, version=2)), model.load_model()
    ink = 1 - np.asarray(typeset(ROOTS, margin=20), "float32") / 255
    assert len(ours.symbols(ink).cells) > 10
    assert (ours.symbols(ink).answers == shipped.symbols(ink).answers).all()


@pytest.mark.parametrize(("dpi", "margin"), [(130, 0), (200, 40), (900, 5)])
def test_an_image_that_is_one_formula_is_read_at_any_size(dpi, margin):
    document = extracted(typeset(ROOTS, dpi, margin))
    assert (formulas_in(document), document["warnings"]) == ([IN_ROOTS], [])


def test_a_light_formula_on_a_dark_slide_is_read():
    assert formulas_in(extracted(ImageOps.invert(typeset(ROOTS, 300, 30)))) == [IN_ROOTS]


def test_a_formula_is_traced_to_its_box():
    image = typeset(ROOTS, 300, 100)
    [block] = extracted(image)["blocks"]
    assert block["bbox"] == pytest.approx(ImageOps.invert(image).getbbox(), abs=15)


def in_word(picture):
    file = docx.Document()
    file.add_paragraph("The roots are these.")
    file.add_picture(io.BytesIO(encoded(picture)))
    file.save(saved := io.BytesIO())
    return saved.getvalue()


def in_powerpoint(picture):
    file = pptx.Presentation()
    slide = file.slides.add_slide(file.slide_layouts[5])
    slide.shapes.title.text = "The roots are these."
    slide.shapes.add_picture(io.BytesIO(encoded(picture)), 900_000, 2_000_000)
    file.save(saved := io.BytesIO())
    return saved.getvalue()


def in_pdf(picture):
    canvas = Canvas(saved := io.BytesIO())
    for row, line in enumerate(LETTER):
        canvas.drawString(70, 700 - 15 * row, line)
    canvas.drawImage(ImageReader(picture), 200, 500, 36 * picture.width / picture.height, 36)
    canvas.save()
    return saved.getvalue()


@pytest.mark.parametrize("pasted", [in_word, in_powerpoint, in_pdf])
def test_a_picture_of_a_formula_in_a_document_is_read(pasted):
    document = extract(pasted(typeset(r"$p = \dfrac{a + b}{2}$", 400, 6)))
    assert (formulas_in(document), document["warnings"]) == ([r"p=\frac{a+b}{2}"], [])


@pytest.mark.parametrize("ruined", ["V9 = 3", "V9+3"])
def test_a_scan_whose_text_layer_has_ruined_its_formulas_gets_them_from_the_pixels(ruined):
    image = page_of()
    width, height = (side * 72 / 200 for side in image.size)
    canvas = Canvas(saved := io.BytesIO(), (width, height))
    canvas.drawImage(ImageReader(image), 0, 0, width, height)
    layer = canvas.beginText(22, height - 30)
    layer.setTextRenderMode(3)
    layer.setFont("Times-Roman", 10, 17)
    layer.textLines(["Let f(x) x2+3x and suppose that the number t is positive.", EXERCISE[1]])
    layer.textLines(["A 3 2", f"Show also that {ruined}, and explain each step in your own words."])
    canvas.drawText(layer)
    canvas.save()
    assert formulas_in(extract(saved.getvalue())) == IN_EXERCISE


@pytest.mark.parametrize("face", ["Carlito-Regular", "Caladea-Italic", "LiberationMono-Regular"])
def test_a_receipt_does_not_turn_into_mathematics(face):
    document = extracted(printed(RECEIPT, name=face))
    assert "7.00" in to_markdown(document)
    assert not formulas_in(document)


def test_a_page_of_prose_never_loads_the_symbol_network(monkeypatch):
    monkeypatch.delattr(model.Model, "symbols")
    assert "harbour office" in to_markdown(extracted(printed()))


def test_a_smudged_formula_is_warned_of_with_its_place():
    page = page_of()
    smudge = 60, 150, 500, 235
    page.paste(page.crop(smudge).filter(ImageFilter.GaussianBlur(3)), smudge)
    document = extracted(page)
    boxes = [box for warning in document["warning_details"] for box in warning.get("boxes", [])]
    assert IN_EXERCISE[2] not in formulas_in(document)
    assert any(smudge[1] < (top + bottom) / 2 < smudge[3] for _, top, _, bottom in boxes)


def test_a_formula_that_cannot_be_trusted_stays_as_characters(monkeypatch):
    monkeypatch.setattr(placeholders, "_UNREADABLE", 1)
    document = extracted(typeset(r"$p = \dfrac{a + b}{2}$", 300, 10))
    [block] = document["blocks"]
    assert (block["text"], bool(block["doubts"])) == ("p=(a+b)/(2)", True)
    assert [warning["code"] for warning in document["warning_details"]] == ["formula_doubt"]
