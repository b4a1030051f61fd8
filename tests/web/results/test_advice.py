import pytest

from docparse.web.results import advice


@pytest.mark.parametrize(
    ("warning", "shown", "control"),
    [
        ("odd; try a vision model (--vlm).", "odd.", None),
        ("odd; try a sharper scan, or a vision model.", "odd; try a sharper scan.", None),
        ("odd; try a vision model, or export it again.", "odd; export it again.", None),
        ("odd; name the encoding.", "odd; set Encoding under More options.", "encoding"),
        ("the hidden option does", "“Hidden text” under More options does", None),
        ("not read, since OCR is off.", "not read; set OCR to Auto to read it.", "ocr"),
        ("the vision model was not used.", "the vision model was not used.", None),
    ],
)  # fmt: skip
def test_advice_names_only_what_the_page_has(warning, shown, control):
    assert (advice.for_the_page(warning), advice.control_for_error(warning)) == (shown, control)
