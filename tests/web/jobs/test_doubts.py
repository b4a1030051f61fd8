import pytest

from docparse import extract
from docparse.diagnostics import new_warning
from docparse.web.jobs.doubts import find_doubts
from docparse.web.jobs.running_pages import with_running_pages
from docparse.web.jobs.sections import sections_of
from tests.pdfs import raw_pdf
from tests.web.documents import BOX, document


def doubts_of(made):
    shown, origins = with_running_pages(made)
    sections = sections_of(shown, origins)
    return find_doubts(shown, origins, sections).spots, sections


def test_a_warning_leads_to_its_box_its_table_its_page_or_its_sheet():
    text = {"type": "paragraph", "text": "a", "page": 2, "bbox": [0, 0, 100, 20]}
    table = {"type": "table", "rows": [["a"]], "page": 2, "doubts": ["Hm."]}
    warnings = [
        new_warning("other", "of the file"),
        new_warning("damaged", "of a page", page=1),
        new_warning("unmapped_characters", "in a box", page=2, boxes=[[10, 5, 120, 15]]),
        new_warning("table_doubt", "as an older result has it", page=2),
        new_warning("table_doubt", "and the next table", page=2),
        new_warning("uncomputed", "of a sheet", sheet="Q1"),
    ]
    sheet = {"type": "table", "rows": [["a"]], "sheet": "Q1"}
    spots, _ = doubts_of(document(text, table, table, sheet, pages=2, warnings=warnings))
    assert [(spot["section"], spot.get("block")) for spot in spots] == [
        (None, None), (0, None), (1, 0), (1, 1), (1, 2), (2, None),
    ]  # fmt: skip
    assert (spots[1]["page"], spots[1]["bbox"]) == (1, BOX)  # the whole page
    assert (spots[2]["page"], spots[2]["bbox"]) == (2, [10, 5, 100, 15])


UNMAPPED = "/BaseFont /Helvetica /Encoding << /Differences [1 /nameless] >>"


@pytest.mark.parametrize(
    ("clip", "last_word", "label"),
    [("0 0 212 792 re W n", "canal", "hidden text"), ("", r"can\001l", "unmapped characters")],
)
def test_a_word_that_is_clipped_or_unmapped_is_the_place_of_its_warning(clip, last_word, label):
    words = f"(The north depot is by the) Tj 145 0 Td ({last_word}) Tj"
    content = f"{clip} BT /F 12 Tf 72 400 Td {words} ET"
    (spot,), _ = doubts_of(extract(raw_pdf(content, font=UNMAPPED), ocr="never"))
    assert (spot["label"], spot["page"]) == (label, 1)
    assert spot["bbox"] == pytest.approx([217, 382, 245, 394], abs=7)


def test_a_warning_about_an_attachment_counts_that_files_own_pages():
    inner = {"type": "paragraph", "text": "a", "page": 1, "bbox": BOX, "part": "b.pdf"}
    warning = new_warning("hidden_text", "Hm.", page=1, boxes=[BOX]) | {"part": "b.pdf"}
    made = document(inner, pages=2, warnings=[warning])
    made["parts"] = [{"path": "b.pdf", "pages": made["pages"][:1]}]
    (spot,), _ = doubts_of(made)
    assert (spot["page"], spot["section"], spot["block"]) == (3, 2, 0)


def test_of_equal_words_only_the_doubtful_one_is_marked():
    made = document({"type": "paragraph", "text": "10 of 10", "page": 1, "bbox": BOX}, pages=1)
    made["pages"][0]["words"] = [
        {"text": text, "bbox": [1, 1, 9, 9], "confidence": confidence}
        for text, confidence in (("10", 0.99), ("of", 0.99), ("10", 0.3))
    ]
    (spot,), (section,) = doubts_of(made)
    assert section.pieces[0]["doubtful"] == [("10", 1, spot["id"])]
