"""Generated pages of an annual report, from two producers, come out whole and without doubts."""

import pytest

from docparse import extract, to_markdown
from tests.layout.reports import model
from tests.layout.reports.drawn import by_reportlab
from tests.layout.reports.printed import by_chromium
from tests.pdfs import of_type, texts

PAGES = [model.page(seed) for seed in range(24)]


@pytest.fixture(
    scope="module", params=[by_reportlab, pytest.param(by_chromium, marks=pytest.mark.chromium)]
)
def report(request):
    return extract(request.param(PAGES), jobs=1)


def on_page(report, number, *types):
    return [block for block in of_type(report, *types) if block["page"] == number]


def heading_over(table, column):
    rows = [list(row) for row in table["rows"][: table["header_rows"]]]
    for row, first, _, across in table.get("merges", ()):
        if row < len(rows):
            rows[row][first : first + across] = [rows[row][first]] * across
    return " ".join(filter(None, (row[column] for row in rows)))


@pytest.mark.parametrize("seed", range(len(PAGES)))
def test_each_amount_is_in_its_row_under_its_year(report, seed):
    page, found = PAGES[seed], on_page(report, seed + 1, "table")
    assert len(found) == len(page.tables)
    for table, block in zip(page.tables, found, strict=True):
        body = block["rows"][block["header_rows"] :]
        assert [[*filter(None, row)] for row in body] == [row.cells() for row in table.rows]
        spans = [span for span in table.spans for _ in range(len(table.years) // len(table.spans))]
        wanted = [f"{a} {b}".strip() for a, b in zip(spans or [""] * 3, table.years, strict=False)]
        assert [heading_over(block, column + 1) for column in range(len(wanted))] == wanted
    notes = [table.note for table in page.tables if table.note]
    assert [note["text"] for note in on_page(report, seed + 1, "footnote")] == notes
    assert len(on_page(report, seed + 1, "figure")) == bool(page.bars)


def test_notes_are_headings_and_the_furniture_is_gone(report):
    assert [title for title in texts(report, "heading") if title != model.RUNNING_HEAD] == [
        page.heading for page in PAGES
    ]
    assert to_markdown(report).count(model.RUNNING_HEAD) <= 1
    assert [page["label"] for page in report["pages"]] == [str(page.number) for page in PAGES]
    assert to_markdown(report).count(model.UNIT) == sum(len(page.tables) for page in PAGES)


def test_right_tables_raise_no_warning(report):
    assert report["warnings"] == []
