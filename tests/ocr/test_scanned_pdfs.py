import io

from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from docparse import extract
from docparse.bench.scores import all_text
from tests.ocr.printing import LETTER, photograph_like, printed, score

TYPED = "This page was typed and never printed."
INVISIBLE = 3  # a PDF text render mode


def typed(canvas):
    canvas.drawString(30, 100, TYPED)


def scan(image):
    return lambda canvas: canvas.drawImage(ImageReader(image), 0, 0, 300, 180)


def searchable_scan(canvas):
    scan(printed())(canvas)
    layer = canvas.beginText(24, 146)
    layer.setTextRenderMode(INVISIBLE)
    layer.setFont("Helvetica", 10.5, 16.6)
    layer.textLines(LETTER)
    canvas.drawText(layer)


def pdf(*pages):
    canvas = Canvas(file := io.BytesIO(), (300, 180))
    for draw in pages:
        draw(canvas)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def test_a_scanned_page_among_typed_ones_is_read_by_ocr():
    document = extract(pdf(typed, scan(printed())))
    assert [page["source"] for page in document["pages"]] == ["text-layer", "ocr"]
    assert score(all_text(document["blocks"]), [TYPED, *LETTER]) > 0.98
    assert all(block["bbox"][2] <= 300 for block in document["blocks"])


def test_an_inked_page_that_yields_no_text_is_named_in_a_warning():
    document = extract(pdf(typed, scan(photograph_like(500, 300))))
    assert [warning[:7] for warning in document["warnings"]] == ["page 2:"]


def test_the_layer_of_a_searchable_scan_is_used_once():
    document = extract(pdf(searchable_scan))
    assert document["pages"][0]["source"] == "text-layer"
    assert all_text(document["blocks"]) == " ".join(LETTER)
