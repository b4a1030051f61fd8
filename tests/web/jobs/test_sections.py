import random

import pytest

from docparse.web.jobs.sections import SECTION_CHARS, sections_of
from tests.web.documents import BOX, document


def test_a_table_that_runs_on_has_its_rows_beside_their_pages_under_its_header():
    table = {"type": "table", "page": 1, "bbox": BOX, "header_rows": 1}
    table["rows"] = [["name"], ["a"], ["b"], ["c"]]
    table["row_boxes"] = [{"page": page, "bbox": BOX} for page in (1, 1, 2, 2)]
    table["continued"] = [{"page": 2, "bbox": BOX}]
    table["cells"] = [{"row": 3, "column": 0, "spans": []}]
    first, second = sections_of(document(table, pages=2))
    assert first.pieces[0]["block"]["rows"] == [["name"], ["a"]]
    assert second.pieces[0]["block"]["rows"] == [["name"], ["b"], ["c"]]
    assert second.pieces[0]["block"]["cells"][0]["row"] == 2
    assert (second.pieces[0]["rows"], second.outlines[0]["section"]) == ([3, 4, 4], 1)


def test_the_box_of_a_paragraph_that_runs_on_leads_to_where_its_text_is():
    text = {"type": "paragraph", "text": "On and on.", "page": 1, "bbox": BOX}
    _, second = sections_of(document(text | {"continued": [{"page": 2, "bbox": BOX}]}, pages=2))
    assert (second.pieces, second.outlines[0]["section"]) == ([], 0)


@pytest.mark.parametrize("seed", range(5))
def test_sections_are_small_and_hold_everything_once(seed):
    chance, blocks = random.Random(seed), []
    for number in range(20):
        size = chance.choice([1, 30, 4000])
        text = {"type": "paragraph", "text": f"word{number} " * 2 * size}
        table = {"type": "table", "rows": [[str(number), str(row)] for row in range(size)]}
        blocks.append(chance.choice([text, table]) | {"sheet": f"sheet {number // 7}"})
    sections = sections_of(document(*blocks))
    shown = [piece["block"] for section in sections for piece in section.pieces]
    for key in ("text", "rows"):
        assert [x for b in shown for x in b.get(key, ())] == [
            x for b in blocks for x in b.get(key, ())
        ]
    assert max(section.weight for section in sections) < 1.2 * SECTION_CHARS
    assert all(
        piece["block"]["sheet"] == section.sheet for section in sections for piece in section.pieces
    )
