"""The page pass on OCR's results, which are written out here so that no OCR has to run."""

import io

import pytest
from PIL import Image

from docparse import extract
from docparse.document import new_document
from tests.pdfs import texts

PRINTED = "Please return this form to the harbour office before noon"


@pytest.fixture
def read_scan(monkeypatch):
    def read(lines, warnings=()):
        document = new_document("png")
        lines = [
            {"text": text, "bbox": [10, 30 * n, 290, 30 * n + 20], "confidence": confidence}
            for n, (text, confidence) in enumerate(lines)
        ]
        confidence = sum(line["confidence"] for line in lines) / len(lines)
        page = {"number": 1, "width": 300, "height": 200, "source": "ocr", "lines": lines}
        document["pages"] = [{**page, "confidence": confidence}]
        document["blocks"] = [{"type": "paragraph", "source": "ocr", "page": 1, **x} for x in lines]
        document["warnings"] = list(warnings)
        monkeypatch.setattr("docparse.readers.read", lambda *_: document)
        Image.new("L", (300, 200), 255).save(file := io.BytesIO(), "PNG")
        return extract(file.getvalue(), vlm=True)

    return read


def test_a_scan_that_was_read_well_is_not_sent(model, read_scan):
    assert texts(read_scan([(PRINTED, 0.99)])) == [PRINTED]
    assert model.requests == []


def test_the_model_may_correct_what_ocr_was_unsure_of(model, read_scan):
    model.answers(f"{PRINTED}\n\nBerth 18 is taken")
    document = read_scan([(PRINTED, 0.99), ("Berth 1B is takcn", 0.4)])
    assert texts(document) == [PRINTED, "Berth 18 is taken"]
    assert document["blocks"][1]["bbox"] == [10, 30, 290, 50]
    assert "confidence" not in document["pages"][0]


def test_handwriting_that_ocr_left_out_is_added(model, read_scan):
    model.answers(f"{PRINTED}\n\nBack at 4")
    document = read_scan([(PRINTED, 0.99)], ["page 1: 1 line could not be read."])
    assert texts(document) == [PRINTED, "Back at 4"]
    assert document["warnings"] == [
        "page 1: 1 line could not be read. A vision model then read the page."
    ]


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        ([(PRINTED, 0.99), ("xx", 0.1)], "disagrees with text that OCR was sure of."),
        ([(PRINTED, 0.5)], "is much shorter than the page."),
    ],
)
def test_an_answer_that_loses_a_scans_text_is_refused(model, read_scan, lines, reason):
    model.answers("Please return this")
    document = read_scan(lines)
    assert PRINTED in texts(document)
    assert document["warnings"][0].endswith(reason)


def test_a_loop_that_no_text_layer_can_rule_out_is_cut_with_a_warning(model, read_scan):
    model.answers(f"{PRINTED}\n\n" * 9)
    document = read_scan([(PRINTED, 0.5)])
    assert texts(document) == [PRINTED]
    assert document["warnings"] == ["page 1: text that the vision model repeated is given once."]
