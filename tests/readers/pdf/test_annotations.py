from docparse import extract, to_markdown, to_text
from tests.pdfs import Pdf, raw_pdf, texts

LINE = "BT /F 10 Tf 72 400 Td (Plain marked plain) Tj ET"


def test_filled_fields_and_ticks_appear_by_their_labels():
    pdf = Pdf()
    form = pdf.canvas.acroForm
    pdf.text(72, 300, "Company:")
    form.textfield(name="company", value="Nordic Tools", x=130, y=487, width=200, height=16)
    for y, label, checked in ((340, "Express delivery", True), (360, "Gift wrapping", False)):
        form.checkbox(name=label, checked=checked, x=72, y=790 - y, size=11)
        pdf.text(90, y, label)
    text = to_text(pdf.read())
    assert "Company: Nordic Tools" in text
    assert "☒ Express delivery" in text
    assert "☐ Gift wrapping" in text


def test_a_link_that_wraps_is_one_link():
    pdf, url = Pdf(), "https://example.org/guide"
    start = pdf.text(72, 300, "Before you begin the work, please read ")
    pdf.canvas.linkURL(url, (start, 489, pdf.text(start, 300, "the whole"), 502))
    end = pdf.text(72, 312, "guide")
    pdf.canvas.linkURL(url, (72, 477, end, 489))
    pdf.text(end, 312, " and keep a copy of it close at hand.")
    assert f"read [the whole guide]({url}) and keep" in to_markdown(pdf.read())


def test_a_highlight_marks_its_words_and_its_comment_is_a_note():
    quads = "/QuadPoints [97 410 131 410 97 397 131 397]"
    mark = f"<< /Subtype /Highlight /Rect [97 397 131 410] {quads} /Contents (Check this) >>"
    document = extract(raw_pdf(LINE, "/Annots [6 0 R]", objects=[mark]))
    assert document["blocks"][0]["spans"] == [{"start": 6, "end": 12, "style": "highlight"}]
    assert texts(document, "note") == ["Check this"]


def test_a_bad_annotation_is_a_warning_and_the_page_is_read():
    document = extract(raw_pdf(LINE, "/Annots [42]"))
    assert texts(document) == ["Plain marked plain"]
    assert document["warnings"] == ["page 1: a damaged annotation was left out."]
