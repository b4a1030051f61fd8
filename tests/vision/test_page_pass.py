import io
import json
import threading
from pathlib import Path

import jsonschema
import pytest
from PIL import Image

from docparse import extract, to_markdown, to_text
from docparse.options import Options
from docparse.vision.passes import read_with_vision
from tests.pdfs import Pdf, of_type, prose, texts
from tests.vision.mock_model import Raw
from tests.vision.samples import FAITHFUL, INTRODUCTION, ROWS, html_table, picture, table_page

SCHEMA = json.loads((Path(__file__).parents[2] / "docs/document.schema.json").read_text())


def test_nothing_is_sent_unless_it_is_asked_for(model, monkeypatch):
    monkeypatch.setenv("TRANSCRIBE_IMAGES", "true")
    pdf = table_page()
    picture(pdf, 72, 300, 300, 200)
    assert of_type(pdf.read(), "table")
    assert model.requests == []


def test_only_the_page_with_a_table_is_sent_and_replaced(model, monkeypatch):
    monkeypatch.delenv("RENDER_DPI")
    pdf = Pdf()
    pdf.paragraph(72, 200, prose(80))
    pdf.next_page()
    pdf.next_page()
    model.answers(FAITHFUL)
    document = table_page(pdf).read(vlm=True)

    assert [request.image.size for request in model.requests] == [(1700, 2200)]
    assert [page["source"] for page in document["pages"]] == ["text-layer", "text-layer", "vlm"]
    assert [(b["type"], b["source"], b["page"]) for b in document["blocks"]] == [
        ("paragraph", "text-layer", 1),
        ("heading", "vlm", 3),
        ("paragraph", "vlm", 3),
        ("table", "vlm", 3),
    ]
    table = document["blocks"][-1]
    assert table["rows"] == ROWS
    assert table["bbox"] == pytest.approx([76, 164, 368, 212], abs=6)
    jsonschema.validate(document, SCHEMA)


def test_the_models_structure_is_taken(model):
    model.answers(
        FAITHFUL.replace("<th>Route</th><th>Trips</th>", '<th colspan="2">Route Trips</th>')
    )
    [table] = of_type(table_page().read(vlm=True), "table")
    assert (table["rows"][0], table["merges"]) == (["Route Trips", "", "Change"], [[0, 0, 1, 2]])


@pytest.mark.parametrize(
    ("printed", "said", "reason"),
    [
        (" not ", " ", "left out or changed words"),
        ("harbour", "harbor", "left out or changed words"),
        ("1,204", "1,240", "left out or changed numbers"),
        ("1,204", "1.204", "left out or changed numbers"),
        ("-3.5", "3.5", "left out or changed numbers"),
        ("987", "987 (2191)", "left out or changed numbers"),
        ("figures.", "figures. It shows that the ferries are doing rather well.", "added text"),
        ("987</td><td>12.25", "12.25</td><td>987", "moved numbers in a table"),
        (html_table(ROWS), html_table([ROWS[0], ROWS[2], ROWS[1]]), "moved numbers in a table"),
        (FAITHFUL, "I'm sorry, I cannot help with that.", "held no text"),
    ],
)
def test_an_answer_that_differs_from_the_text_layer_is_refused(model, printed, said, reason):
    model.answers(FAITHFUL.replace(printed, said))
    pdf = table_page()
    document = pdf.read(vlm=True)
    assert document["blocks"] == pdf.read()["blocks"]
    assert document["warnings"] == [
        f"page 1: the vision model was not used, as the answer {reason}."
    ]


@pytest.mark.parametrize(
    "answer",
    [
        f"Sure! Here it is:\n\n```markdown\n{FAITHFUL}\n```\n\nLet me know if you need more.",
        f"<think>A table, 3 by 3.</think>\n```html\n{FAITHFUL}",
        f"{FAITHFUL}\n\n{INTRODUCTION}\n\n{html_table(ROWS)}",
        FAITHFUL.replace(html_table(ROWS), html_table(ROWS + [ROWS[-1]] * 20)),
        FAITHFUL.replace("</tr>", "<td></td></tr><tr><td>---</td></tr>"),
        FAITHFUL.replace("crossing", "cross-\ning"),
        FAITHFUL.replace(
            html_table(ROWS), "|Route|Trips|Change|\n|-|\n|North|1,204|-3.5|\n|South|987|12.25|"
        ),
    ],
)
def test_fences_chatter_repeats_and_padding_are_removed(model, answer):
    model.answers(answer)
    document = table_page().read(vlm=True)
    assert document["warnings"] == []
    assert [block["type"] for block in document["blocks"]] == ["heading", "paragraph", "table"]
    assert document["blocks"][-1]["rows"] == ROWS


def test_figures_links_and_furniture_stay_and_are_not_doubled(model):
    pdf = Pdf()
    for number in (1, 2, 3):
        pdf.text(72, 770, f"Harbour office, page {number}", size=8)
        pdf.paragraph(72, 560, prose(40, number))
        if number == 3:
            pdf.canvas.linkURL("https://example.org/", (70, 658, 480, 672))
            picture(table_page(pdf), 72, 300, 300, 200)
        pdf.next_page()
    model.answers(f"{FAITHFUL}\n\n![A map](map.png)\n\n{prose(40, 3)}\n\nHarbour office, page 3")
    document = pdf.read(vlm=True, pages="1-3")

    assert [(b["type"], b["source"]) for b in document["blocks"] if b["page"] == 3] == [
        ("heading", "vlm"),
        ("paragraph", "vlm"),
        ("table", "vlm"),
        ("figure", "text-layer"),
        ("paragraph", "vlm"),
        ("footer", "text-layer"),
    ]
    assert "(https://example.org/)" in to_markdown(document)


@pytest.fixture
def long_table(monkeypatch):
    monkeypatch.setenv("GEMINI_CONCURRENCY", "1")  # so that the answers go to the pages in turn
    rows = [[f"Pier {name}", str(100 + n), str(900 - n)] for n, name in enumerate("ABCDEFGH")]
    first, second = [ROWS[0], *rows[:4]], [ROWS[0], *rows[4:]]
    pdf = Pdf()
    pdf.paragraph(72, 600, INTRODUCTION)
    pdf.grid([72, 200, 330, 460], 630, first)
    pdf.next_page()
    pdf.grid([72, 200, 330, 460], 90, second)
    pdf.paragraph(72, 220, prose(30))
    answers = f"{INTRODUCTION}\n\n{html_table(first)}", f"{html_table(second)}\n\n{prose(30)}"
    return pdf, answers, [ROWS[0], *rows]


def test_a_table_over_two_pages_is_joined_again(model, long_table):
    pdf, answers, rows = long_table
    model.answers(*answers)
    [table] = of_type(pdf.read(vlm=True), "table")
    assert (table["source"], table["rows"], table["continued"][0]["page"]) == ("vlm", rows, 2)


@pytest.mark.parametrize("failing", [0, 1])
def test_a_table_over_two_pages_stays_whole_if_one_of_them_fails(model, long_table, failing):
    pdf, answers, rows = long_table
    model.answers(*(Raw(400) if n == failing else answer for n, answer in enumerate(answers)))
    document = pdf.read(vlm=True)
    [table] = of_type(document, "table")
    assert (table["source"], table["rows"]) == ("text-layer", rows)
    assert document["pages"][1 - failing]["source"] == "vlm"
    assert to_text(document) == to_text(pdf.read())


def test_a_picture_that_was_not_read_gets_the_models_text_and_no_live_markup(model):
    Image.new("RGBA", (300, 200)).save(file := io.BytesIO(), "PNG")
    model.answers(
        "3. Call <your name>\n7. See [this](https://example.org/)\n\n[1]: Notes\n\n"
        '<script>alert(1)</script>\n\n<img src="https://example.org/a.png">\x00\ud800'
    )
    document = extract(file.getvalue(), ocr="never", vlm=True)

    assert model.requests[0].image.getextrema() == ((255, 255),) * 3
    assert texts(document) == [
        "Call <your name>", "See this", "[1]: Notes", "<script>alert(1)</script>"
    ]  # fmt: skip
    assert [block["marker"] for block in of_type(document, "list_item")] == ["3.", "7."]
    assert document["blocks"][0]["bbox"] == [0, 0, 300, 200]
    assert "<" not in to_markdown(document).replace("<!-- -->", "")
    assert "example.org" not in to_markdown(document)


def test_pages_are_sent_several_at_once(model, monkeypatch):
    monkeypatch.setenv("GEMINI_CONCURRENCY", "2")
    pdf, together = table_page(), threading.Barrier(2, timeout=60)
    pdf.next_page()
    model.answer = lambda request: (together.wait(), FAITHFUL)[1]
    document = table_page(pdf).read(vlm=True)
    assert [page["source"] for page in document["pages"]] == ["vlm", "vlm"]


def test_when_the_time_is_up_the_local_reading_is_returned(model):
    document, report = read_with_vision(table_page().data(), "", Options(), seconds=0)
    assert (model.requests, report.pages, of_type(document, "table")[0]["rows"]) == ([], [], ROWS)
    assert document["warnings"][0].endswith("the time for this document ran out.")
