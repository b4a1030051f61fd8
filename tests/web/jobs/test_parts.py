import random

import pytest

from docparse.document import new_document
from docparse.web.jobs.doubtful_words import mark_doubtful_words
from docparse.web.jobs.parts import PART_CHARS, parts_of

BOX = [0, 0, 100, 100]


def document(*blocks, pages=0):
    infos = [{"number": n + 1, "width": 100, "height": 100, "source": "ocr"} for n in range(pages)]
    return new_document("pdf") | {"pages": infos, "blocks": [{"source": "ocr"} | b for b in blocks]}


def test_a_table_that_runs_on_has_its_rows_beside_their_pages_under_its_header():
    table = {"type": "table", "page": 1, "bbox": BOX, "header_rows": 1}
    table["rows"] = [["name"], ["a"], ["b"], ["c"]]
    table["row_boxes"] = [{"page": page, "bbox": BOX} for page in (1, 1, 2, 2)]
    table["continued"] = [{"page": 2, "bbox": BOX}]
    table["cells"] = [{"row": 3, "column": 0, "spans": []}]
    first, second = parts_of(document(table, pages=2))
    assert first.pieces[0]["block"]["rows"] == [["name"], ["a"]]
    assert second.pieces[0]["block"]["rows"] == [["name"], ["b"], ["c"]]
    assert second.pieces[0]["block"]["cells"][0]["row"] == 2
    assert (second.pieces[0]["rows"], second.outlines[0]["part"]) == ([3, 4, 4], 1)


def test_the_box_of_a_paragraph_that_runs_on_leads_to_where_its_text_is():
    text = {"type": "paragraph", "text": "On and on.", "page": 1, "bbox": BOX}
    _, second = parts_of(document(text | {"continued": [{"page": 2, "bbox": BOX}]}, pages=2))
    assert (second.pieces, second.outlines[0]["part"]) == ([], 0)


@pytest.mark.parametrize("seed", range(5))
def test_parts_are_small_and_hold_everything_once(seed):
    chance, blocks = random.Random(seed), []
    for number in range(20):
        size = chance.choice([1, 30, 4000])
        text = {"type": "paragraph", "text": f"word{number} " * 2 * size}
        table = {"type": "table", "rows": [[str(number), str(row)] for row in range(size)]}
        blocks.append(chance.choice([text, table]) | {"sheet": f"sheet {number // 7}"})
    parts = parts_of(document(*blocks))
    shown = [piece["block"] for part in parts for piece in part.pieces]
    for key in ("text", "rows"):
        assert [x for b in shown for x in b.get(key, ())] == [
            x for b in blocks for x in b.get(key, ())
        ]
    assert max(part.weight for part in parts) < 1.2 * PART_CHARS
    assert all(piece["block"]["sheet"] == part.sheet for part in parts for piece in part.pieces)


def test_of_equal_words_only_the_doubtful_one_is_marked():
    whole = document({"type": "paragraph", "text": "10 of 10", "page": 1, "bbox": BOX}, pages=1)
    whole["pages"][0]["words"] = [
        {"text": text, "bbox": [1, 1, 9, 9], "confidence": confidence}
        for text, confidence in (("10", 0.99), ("of", 0.99), ("10", 0.3))
    ]
    mark_doubtful_words(parts := parts_of(whole), whole["pages"])
    assert parts[0].pieces[0]["doubtful"] == [("10", 1)]
