"""Pictures on typed pages: those that look like print are read, and no others."""

from unittest.mock import Mock

import pypdfium2 as pdfium
import pytest
from PIL import Image, ImageOps
from reportlab.lib.utils import ImageReader

from docparse import ocr, to_markdown
from docparse.readers.pictures.likeness import looks_like_print, working_copy
from tests.ocr.printing import photograph_like
from tests.pdfs import HEIGHT, WIDTH, Pdf, prose, texts

NOTICE = prose(40, seed=3)
ROWS = [["Room", "Bookings", "Income"], ["Main hall", "48", "2,160"], ["Reading room", "31", "620"]]
ROWS += [["Kitchen", "12", "300"]]


def pixels_of(pdf):
    return pdfium.PdfDocument(pdf.data())[0].render(2).to_pil().convert("RGB")


def notice(size=(400, 80), text=NOTICE, type_size=11):
    pdf = Pdf(size)
    pdf.paragraph(10, min(size[1] / 4, 150) + type_size / 2, text, size[0] - 20, size=type_size)
    return pixels_of(pdf)


def logo():
    pdf = Pdf((250, 60))
    pdf.canvas.circle(25, 30, 20, fill=1)
    pdf.paragraph(55, 35, "Harbour Lights", 190, size=24)
    return pixels_of(pdf)


def table():
    pdf = Pdf((400, 90))
    pdf.grid([5, 160, 280, 395], 5, ROWS, pitch=20)
    return pixels_of(pdf)


def sparse_table():
    pdf = Pdf((900, 260))
    for row, cells in enumerate(ROWS * 2):
        for left, cell in zip((5, 450, 840), cells, strict=True):
            pdf.text(left, 20 + 32 * row, cell)
    return pixels_of(pdf)


def banded_table():
    pdf = Pdf((400, 120))
    for row, (cells, grey) in enumerate(zip(ROWS, (1, 0.78, 0.56, 0.34), strict=True)):
        pdf.fill(0, 30 * row, 400, 30 * row + 30, (grey,) * 3)
        for left, cell in zip((5, 160, 280), cells, strict=True):
            pdf.text(left, 20 + 30 * row, cell)
    return pixels_of(pdf)


def bar_chart():
    pdf = Pdf((400, 300))
    for index in range(8):
        pdf.text(5, 270 - 35 * index, f"{index * 10},000", size=8)
        pdf.text(52 + 42 * index, 290, f"{2010 + index}", size=8)
        pdf.fill(50 + 42 * index, 220 - 25 * index, 80 + 42 * index, 275, "navy")
    return pixels_of(pdf)


def place(pdf, image, left, top, width=None):
    width = width or image.width / 2
    height = width * image.height / image.width
    pdf.canvas.drawImage(
        ImageReader(image), left, HEIGHT - top - height, width, height, mask="auto"
    )


def around(*images):
    pdf, top = Pdf(), 250
    pdf.paragraph(72, 150, prose(50))
    for image in images:
        place(pdf, image, 72, top)
        top += image.height / 2
    pdf.paragraph(72, top + 40, prose(50, seed=1))
    return pdf


@pytest.mark.parametrize(
    ("make", "is_print"),
    [
        (notice, True),
        (table, True),
        (sparse_table, True),
        (banded_table, True),
        (lambda: ImageOps.invert(notice()), True),
        (lambda: notice().rotate(90, expand=True), True),
        (lambda: notice().rotate(3, Image.BICUBIC, expand=True, fillcolor="white"), True),
        (lambda: notice((500, 400), prose(20), type_size=30), True),
        (lambda: notice((400, 30), prose(11)), True),
        (lambda: notice((200, 60), "Paid on 4 March", type_size=24), True),
        (lambda: notice((200, 40), "Do not file this copy").rotate(90, expand=True), True),
        (logo, False),
        (lambda: photograph_like(600, 400), False),
        (bar_chart, False),
    ],
    ids="notice table sparse bands dark side tilt large line words label logo photo chart".split(),
)
def test_print_is_told_from_other_pictures(make, is_print):
    assert looks_like_print(working_copy(make())) == is_print


def test_print_is_print_at_every_size():
    picture = notice((300, 60), prose(20), type_size=12)
    for width in range(400, 1000, 8):
        assert looks_like_print(working_copy(picture.resize((width, width // 5)))), width


def test_a_pasted_table_is_read_in_its_place():
    blocks = [block for block in around(table()).read()["blocks"] if block["type"] != "figure"]
    assert [block["source"] for block in blocks] == ["text-layer", "ocr", "text-layer"]
    assert blocks[1]["rows"] == ROWS
    assert 245 < blocks[1]["bbox"][1] < blocks[1]["bbox"][3] < 345


def test_a_picture_stored_in_strips_is_read_as_one():
    image = notice()
    strips = [image.crop((0, top, image.width, top + 20)) for top in range(0, image.height, 20)]
    assert NOTICE in texts(around(*strips).read())


def test_letters_that_lie_in_a_pictures_mask_are_read():
    ink = Image.new("RGBA", notice().size, "black")
    ink.putalpha(ImageOps.invert(notice().convert("L")))
    assert NOTICE in texts(around(ink).read())


def test_with_ocr_off_a_warning_names_each_sizeable_picture_and_none_is_decoded(monkeypatch):
    images = notice(), photograph_like(600, 400)
    monkeypatch.setattr(pdfium.PdfImage, "get_data", None)
    monkeypatch.setattr(pdfium.PdfPage, "render", None)
    for image in images:
        assert around(image).read(ocr="never")["warnings"] == [
            "page 1: a picture that may hold text was not read, since OCR is off."
        ]
    stretched = Pdf()
    stretched.paragraph(72, 100, prose(60))
    place(stretched, Image.linear_gradient("L").resize((16, 4)), 72, 300, width=400)
    assert stretched.read(ocr="never")["warnings"] == []


def test_a_picture_that_is_on_every_page_is_read_once(monkeypatch):
    monkeypatch.setattr(ocr, "read_page", read_page := Mock(wraps=ocr.read_page))
    pdf = Pdf()
    for number in range(3):
        pdf.paragraph(72, 100, prose(60, number))
        place(pdf, notice(), 72, 300)
        pdf.next_page()
    read = [block for block in pdf.read()["blocks"] if block.get("text") == NOTICE]
    assert [block["page"] for block in read] == [1, 2, 3]
    assert read[2]["bbox"] == read[0]["bbox"]
    assert read_page.call_count == 1


def test_with_ocr_images_off_a_warning_names_print_but_no_photograph():
    document = around(notice()).read(ocr_images=False)
    assert NOTICE not in texts(document)
    assert document["warnings"][0].startswith("page 1: a picture that looks like text was not read")
    assert around(photograph_like(600, 400)).read(ocr_images=False)["warnings"] == []


def test_a_logo_is_read_only_on_request():
    pdf = around(logo())
    assert "Harbour Lights" not in texts(pdf.read())
    assert "Harbour Lights" in texts(pdf.read(ocr_images=True))


def test_a_small_picture_of_a_few_words_is_read_unless_it_stands_in_a_margin():
    words = notice((140, 22), "Pay by 4 March 2031")
    assert "Pay by 4 March 2031" in texts(around(words).read())
    place(pdf := around(), words, 72, 20)
    assert "Pay by 4 March 2031" not in texts(pdf.read())


def test_a_wordmark_in_the_margin_is_a_header():
    place(pdf := around(), notice((300, 50), "Harbour Lights Ferries", type_size=24), 72, 20)
    [read] = (block for block in pdf.read()["blocks"] if block["source"] == "ocr")
    assert (read["type"], read["text"]) == ("header", "Harbour Lights Ferries")


def test_typed_text_on_a_background_costs_no_ocr(monkeypatch):
    monkeypatch.setattr("docparse.ocr.read_page", None)
    background = Image.new("RGB", (WIDTH, HEIGHT), "ivory")
    pdf = Pdf()
    for words in (20, 200):
        place(pdf, background, 0, 0, WIDTH)
        pdf.paragraph(72, 300, prose(words))
        pdf.next_page()
    assert texts(pdf.read()) == [prose(20), prose(200)]


def test_text_that_is_typed_under_its_picture_is_not_repeated():
    pdf = around()
    pdf.paragraph(82, 425.5, NOTICE, 380, size=11)
    place(pdf, notice(), 72, 400)
    assert to_markdown(pdf.read(ocr_images=True)).count(NOTICE[:30]) == 1


def test_a_long_stamp_on_a_tilted_scan_is_kept_letter_for_letter():
    pdf, stamp = Pdf(), f"Il1-O0O/l1I {prose(45, seed=5)}"
    scan = notice((WIDTH, HEIGHT)).rotate(2, Image.BICUBIC, fillcolor="white")
    place(pdf, scan, 0, 0)
    pdf.paragraph(72, 600, stamp, size=6)
    document = pdf.read()
    assert (texts(document), document["pages"][0]["source"]) == ([NOTICE, stamp], "ocr")


def test_a_letterhead_picture_is_furniture():
    pdf, address = Pdf(), "Harbour Office, 12 Orchard Lane, Winterbridge, telephone 555 0142"
    for page in range(2):
        pdf.paragraph(72, 150, prose(60, page))
        place(pdf, notice((400, 30), address), 72, 740)
        pdf.next_page()
    assert texts(pdf.read(), "footer") == [address, address]


def test_words_have_boxes_on_request():
    pdf = around(notice())
    pdf.text(pdf.text(72, 700, "half", "Helvetica-Bold"), 700, "bold")
    assert "words" not in pdf.read(ocr="never")["pages"][0]
    words = pdf.read(words=True)["pages"][0]["words"]
    [joined] = [word for word in words if word["text"] == "halfbold"]
    assert joined["bbox"][:2] == pytest.approx([72, 692], abs=1)
    read = pdf.read(words="ocr")["pages"][0]["words"]
    assert read == [word for word in words if "corners" in word]
    assert " ".join(word["text"] for word in read) == NOTICE
