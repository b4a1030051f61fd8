import base64
import io
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pypdfium2 as pdfium
import pytest
from PIL import Image

from docparse import DocparseError, extract
from docparse.errors import DamagedFileError, LimitError, OptionError, PasswordError
from docparse.readers.pdf import opening
from docparse.support import limits
from tests.pdfs import Pdf, of_type, prose, raw_pdf, texts


def pages_of(*lines, **settings):
    pdf = Pdf(**settings)
    for line in lines:
        pdf.text(72, 400, line)
        pdf.next_page()
    return pdf


def test_properties_come_with_iso_dates():
    pdf = pages_of("Text.", invariant=True)
    pdf.canvas.setTitle("Café report")
    metadata = pdf.read()["metadata"]
    assert (metadata["title"], metadata["created"]) == ("Café report", "2000-01-01T00:00:00+00:00")


def test_chosen_pages_keep_their_numbers_and_report_progress():
    calls = []
    pdf = pages_of("One.", "Two.", "Three.")
    document = pdf.read(pages="3,1", progress=lambda *call: calls.append(call))
    assert [(block["page"], block["text"]) for block in document["blocks"]] == [
        (1, "One."),
        (3, "Three."),
    ]
    assert calls == [(1, 2), (2, 2)]
    with pytest.raises(OptionError, match="no page 4"):
        pdf.read(pages="4")


def test_an_encrypted_file_needs_its_password():
    pdf = pages_of("Secret.", encrypt="sesame")
    assert texts(pdf.read(password="sesame")) == ["Secret."]
    with pytest.raises(PasswordError, match="give its password"):
        pdf.read()
    with pytest.raises(PasswordError, match="does not open"):
        pdf.read(password="wrong")


def test_a_file_cut_short_is_refused():
    with pytest.raises(DamagedFileError, match="cut short"):
        extract(pages_of("Text.").data()[:300])


def test_too_many_pages_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "MAX_PAGES", 2)
    with pytest.raises(LimitError, match="page range"):
        pages_of("A", "B", "C").read()


def test_one_bad_page_is_a_warning_and_the_rest_is_read():
    data = raw_pdf("BT /F 10 Tf 72 400 Td (Survivor) Tj ET")
    document = extract(data.replace(b"/Kids [3 0 R] /Count 1", b"/Kids[3 0 R 9]/Count 2"))
    assert texts(document) == ["Survivor"]
    assert document["warnings"] == ["page 2: it is damaged and could not be read."]


def test_pdfplumber_reads_a_file_that_pdfium_refuses(monkeypatch):
    def refuse(*_):
        raise DamagedFileError("refused")

    monkeypatch.setattr(opening, "_load", refuse)
    document = pages_of("Second opinion.").read()
    assert texts(document) == ["Second opinion."]
    assert "may be missing" in document["warnings"][0]


def test_xml_attachments_are_kept_and_others_are_named():
    pdf, file = pdfium.PdfDocument(pages_of("Text.").data()), io.BytesIO()
    for name in ("invoice.xml", "photo.jpg"):
        pdf.new_attachment(name).set_data(b"<content/>")
    pdf.save(file)
    document = extract(file.getvalue())
    assert [base64.b64decode(a["data"]) for a in document["attachments"]] == [b"<content/>"]
    assert "photo.jpg" in document["warnings"][0]


def test_a_figure_has_its_place_and_on_request_its_picture():
    pdf = Pdf()
    pdf.paragraph(72, 150, prose(80))
    pdf.canvas.drawInlineImage(Image.new("RGB", (20, 10), "red"), 100, 392, 200, 100)
    (figure,) = of_type(pdf.read(images=True, image_scale=1), "figure")
    image = Image.open(io.BytesIO(base64.b64decode(figure["image"]["data"])))
    assert figure["bbox"] == [100, 300, 300, 400]
    assert (image.size, image.getpixel((100, 50))) == ((200, 100), (255, 0, 0))


def test_threads_do_not_mix_their_documents():
    files = [pages_of(*[prose(9, seed)] * 5).data() for seed in range(12)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(extract, files)) == list(map(extract, files))


def test_flipped_bytes_give_a_result_or_a_clear_error():
    pdf, rng = Pdf(), Random(5)
    pdf.paragraph(72, 150, prose(120))
    pdf.grid([72, 200, 400], 400, [["A", "B"], ["1", "2"], ["3", "4"]])
    read = 0
    for _ in range(150):
        data = bytearray(pdf.data())
        for _ in range(12):
            data[rng.randrange(20, len(data))] = rng.choice(b"0123456789 .-()/")
        try:
            read += bool(extract(bytes(data), ocr="never")["blocks"])
        except DocparseError as error:
            assert "seems damaged" not in str(error)  # the wording for an unforeseen exception
    assert read > 50
