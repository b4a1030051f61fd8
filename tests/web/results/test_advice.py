import pytest

from docparse.web.results import advice

VISION = "a vision model (--vlm)"
FOREIGN = f"odd; try {VISION}, or for Chinese or Japanese the OCR engine rapidocr."
ENGINE = "odd; for Chinese or Japanese try the OCR engine RapidOCR under More options."


@pytest.mark.parametrize(
    ("warning", "has_rapidocr", "shown", "control"),
    [
        (FOREIGN, True, ENGINE, "ocr_engine"),
        (FOREIGN, False, "odd.", None),
        (f"odd; try a sharper scan, or {VISION}.", True, "odd; try a sharper scan.", None),
        ("odd; try a vision model, or export it again.", True, "odd; export it again.", None),
        ("odd; name the encoding.", True, "odd; set Encoding under More options.", "encoding"),
        ("not read, since OCR is off.", True, "not read; set OCR to Auto to read it.", "ocr"),
        ("the vision model was not used.", True, "the vision model was not used.", None),
    ],
)
def test_advice_names_only_what_the_page_has(monkeypatch, warning, has_rapidocr, shown, control):
    monkeypatch.setattr(advice, "has_rapidocr", lambda: has_rapidocr)
    assert (advice.for_the_page(warning), advice.control_for(warning)) == (shown, control)
