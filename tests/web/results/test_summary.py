from docparse.diagnostics import new_warning
from docparse.web.results.summary import doubt_count, facts, listed_warnings
from tests.web.documents import BOX, document, preview_of


def test_it_tells_how_pages_were_read_and_which_are_in_doubt(tmp_path):
    made = document({"type": "table", "page": 2, "rows": [["a"]]}, pages=3)
    made["pages"][0]["source"] = "text-layer"
    made["pages"][1]["confidence"], made["pages"][2]["confidence"] = 0.98, 0.4
    preview = preview_of(made, tmp_path)
    assert facts(preview)[:-1] == ["3 pages", "2 by OCR", "1 from the text layer", "1 table"]
    assert listed_warnings(preview) == [(0, "page 3: OCR's confidence is only 40%.", True, None)]
    assert doubt_count(preview) == "1 warning"


def test_a_scanned_page_of_a_pdf_is_not_said_to_be_read_when_ocr_is_off(tmp_path):
    warnings = [
        new_warning("picture_skipped", "Hm.", page=1),
        new_warning("ocr_off", "Hm.", page=2),
    ]
    made = document(pages=2, warnings=warnings)
    for page in made["pages"]:
        page["source"] = "text-layer"
    found = facts(preview_of(made, tmp_path))
    assert found[1:3] == ["1 from the text layer", "1 not read, as OCR is off"]


def test_warnings_are_listed_in_reading_order_and_their_places_are_counted(tmp_path):
    warnings = [
        new_warning("hidden_text", "Late.", page=2, boxes=[BOX, BOX]),
        new_warning("damaged", "Early.", page=1),
    ]
    preview = preview_of(document(pages=2, warnings=warnings), tmp_path)
    listed = [(one.number, one.text) for one in listed_warnings(preview)]
    assert listed == [(1, "page 1: Early."), (0, "page 2: Late.")]
    assert doubt_count(preview) == "2 warnings, in 3 places"
