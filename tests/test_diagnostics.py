import json
from pathlib import Path
from typing import get_args

import pytest

from docparse import extract, parts, to_json
from docparse.diagnostics import add_warnings, new_warning, sentence, warnings_of
from docparse.document import WarningCode, new_document
from docparse.page import Box, Page

DOCS = Path(__file__).parents[1] / "docs"


def warned():
    inner, outer = new_document("pdf"), new_document("zip")
    add_warnings(inner, [new_warning("table_doubt", "a table may be misread.", page=3)])
    add_warnings(inner, [new_warning("other", "It is odd: very.")])
    add_warnings(outer, [new_warning("hidden_text", "the hidden option gives it.", sheet="Q1")])
    parts.add_part(outer, "Re: a.pdf", inner)
    return outer, inner


def test_the_sentences_follow_the_details_into_a_container_and_out_again():
    outer, inner = warned()
    assert outer["warnings"] == [
        "sheet Q1: the hidden option gives it.",
        "part Re: a.pdf: page 3: a table may be misread.",
        "part Re: a.pdf: It is odd: very.",
    ]
    assert list(map(sentence, outer["warning_details"])) == outer["warnings"]
    alone = parts.split(outer)["Re: a.pdf"]
    assert all(alone[key] == inner[key] for key in ("warnings", "warning_details"))


def test_a_result_that_was_stored_without_details_gets_them():
    outer, _ = warned()
    details = outer.pop("warning_details")
    opened = extract(to_json(outer).encode())
    assert (opened["warnings"], opened["warning_details"]) == (outer["warnings"], details)


def test_a_sentence_that_was_deleted_takes_its_detail_along():
    outer, _ = warned()
    del outer["warnings"][0]
    assert warnings_of(outer) == outer["warning_details"][1:]


@pytest.mark.parametrize(
    ("count", "boxes"), [(2, [[0, 0, 2, 2], [2, 0, 4, 2]]), (51, [[0, 0, 102, 2]])]
)
def test_a_page_gives_one_warning_with_its_spots_as_a_viewer_shows_them(count, boxes):
    page = Page(2, 100, 100, "ocr", to_view=lambda box: Box(*(2 * side for side in box)))
    for left in range(count):
        page.warn("formula_unread", "a formula could not be read.", [Box(left, 0, left + 1, 1)])
    [warning] = page.warnings
    assert (warning["page"], warning["boxes"]) == (2, boxes)


def test_the_schema_and_the_manual_list_every_code():
    schema = json.loads((DOCS / "document.schema.json").read_text())
    codes = get_args(WarningCode)
    assert schema["$defs"]["WarningDetail"]["properties"]["code"]["enum"] == list(codes)
    manual = (DOCS / "output.md").read_text()
    assert [code for code in codes if f"| `{code}` |" not in manual] == []
