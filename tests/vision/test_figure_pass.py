import io

import docx
import pytest
from PIL import Image

from docparse import extract, to_markdown
from tests.pdfs import Pdf, of_type, prose
from tests.vision.mock_model import Raw
from tests.vision.samples import picture


@pytest.fixture(autouse=True)
def default_resolution(model, monkeypatch):
    monkeypatch.delenv("RENDER_DPI")


def figures(*sizes):
    pdf, top = Pdf(), 120
    pdf.paragraph(72, 80, prose(30))
    for width, height in sizes:
        picture(pdf, 72, top, width, height)
        top += height + 40
    return pdf


def describe(pdf):
    return pdf.read(vlm=True, transcribe_images=True)


def test_figures_are_not_sent_unless_the_argument_or_the_setting_says_so(model, monkeypatch):
    pdf = figures((300, 200))
    pdf.read(vlm=True)
    monkeypatch.setenv("TRANSCRIBE_IMAGES", "true")
    pdf.read(vlm=True, transcribe_images=False)
    assert model.requests == []
    pdf.read(vlm=True)
    assert len(model.requests) == 1


def test_a_description_follows_its_figure_as_plain_text(model):
    model.answers("A **teal** field.\n\n![x](https://example.org/x.png) <iframe>")
    document = describe(figures((288, 144)))

    assert to_markdown(document).endswith("\n> **Figure (page 1):** A teal field. &lt;iframe>\n")
    figure, note = document["blocks"][-2:]
    assert (note["source"], note["bbox"]) == ("vlm", figure["bbox"])
    [request] = model.requests
    assert request.image.size == pytest.approx((800, 400), abs=3)
    assert request.image.getpixel((400, 200)) == pytest.approx((0, 128, 128), abs=4)


def test_small_figures_are_left_alone(model):
    too_thin, too_little_of_the_page = (400, 50), (90, 90)
    assert len(of_type(describe(figures(too_thin, too_little_of_the_page)), "figure")) == 2
    assert model.requests == []


def test_decoration_is_skipped_without_a_warning(model):
    model.answers("[SKIP]")
    document = describe(figures((300, 200)))
    assert (len(model.requests), of_type(document, "note"), document["warnings"]) == (1, [], [])


def test_the_largest_go_first_and_the_rest_are_named_in_a_warning(model, monkeypatch):
    monkeypatch.setenv("MAX_IMAGE_TRANSCRIPTIONS", "2")
    model.answer = lambda request: f"About {round(request.image.width, -2)} wide."
    document = describe(figures((216, 100), (144, 100), (288, 100)))
    assert [note["text"] for note in of_type(document, "note")] == [
        "About 600 wide.",
        "About 800 wide.",
    ]
    assert document["warnings"][0].startswith("file: Only the largest 2 of 3 figures")


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        (Raw(503), "the server answered 503"),
        ("A bar. " * 900, "the answer was no short description"),
    ],
    ids=["busy", "looping"],
)
def test_a_figure_without_a_description_gets_a_warning(model, answer, reason):
    model.answers(answer)
    document = describe(figures((300, 200)))
    assert document["warnings"] == [f"page 1: a figure has no description, as {reason}."]


@pytest.mark.parametrize("images", [False, True])
def test_a_word_files_picture_is_described_and_kept_only_if_asked_for(model, images):
    Image.new("RGB", (320, 240), "teal").save(png := io.BytesIO(), "PNG")
    word = docx.Document()
    word.add_paragraph("The plan")
    word.add_picture(png)
    word.save(file := io.BytesIO())
    model.answers("A floor plan.")
    document = extract(file.getvalue(), vlm=True, transcribe_images=True, images=images)

    assert model.requests[0].image.size == (320, 240)
    assert to_markdown(document).endswith("> **Figure:** A floor plan.\n")
    assert ("image" in of_type(document, "figure")[0]) == images
