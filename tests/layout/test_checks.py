"""A right table is damaged in each way that reading can damage one, and a check must notice."""

import pytest

from docparse.layout.draft import Grid
from docparse.layout.tables.checks import doubts_of
from docparse.layout.tables.placement import misplaced_values
from docparse.page import Box
from tests.pdfs import Pdf, of_type

ROWS = [
    ["", "2031", "2030"],
    ["Fuel", "$1,200", "$1,110"],
    ["Wages", "3,450", "3,020"],
    ["Repairs", "(310)", "2,275"],
    ["Port fees", "1,640", "1,505"],
    ["Total", "$5,980", "$7,910"],
]


def grid(rows=ROWS, header_rows=1, merges=(), **changes):
    """`r2c1="x"` changes a cell."""
    rows = [list(row) for row in rows]
    for key, text in changes.items():
        rows[int(key[1])][int(key[3])] = text
    return Grid(rows, header_rows, list(merges), [], [200, 300])


def test_a_right_table_has_no_doubts_even_if_its_total_is_rounded():
    assert doubts_of(grid()) == doubts_of(grid(r5c1="$5,981")) == []


@pytest.mark.parametrize(
    ("damaged", "doubt"),
    [
        (grid(r2c1="3,450 3,020", r2c2=""), 'Two amounts share a cell in row "Wages"'),
        (grid(ROWS[1:5]), 'The header is made of amounts in row "Fuel"'),
        (grid(ROWS[1:], header_rows=0), "No header stands over the columns"),
        (grid(r0c0="2031", r0c1=""), "No header stands over the amounts of column 2"),
        (grid([[f"{a} {b}".strip(), c] for a, b, c in ROWS]), "has run into the label"),
        (grid(r2c1="8,450"), 'do not add up to it in column "2031"'),
        (grid(r3c1="310"), 'do not add up to it in column "2031"'),
        (grid(r4c2="1,5051"), 'do not add up to it in column "2030"'),
        (grid(ROWS[:2] + ROWS[3:]), 'above row "Total" do not add up to it in any column'),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_damage_is_noticed_and_named(damaged, doubt):
    assert any(doubt in sentence for sentence in doubts_of(damaged))


def test_rates_and_averages_are_not_expected_to_add_up():
    assert doubts_of(grid(r0c2="Rate", r5c2="9")) == doubts_of(grid(r5c2="1,980")) == []


def places(**moved):
    boxes = {
        (r, c): Box(160 + 80 * c, 12 * r, 200 + 80 * c, 12 * r + 10)
        for r in range(6)
        for c in range(3)
    }
    return boxes | {(int(key[1]), int(key[3])): box for key, box in moved.items()}


def test_a_value_that_lies_under_another_header_is_noticed():
    assert misplaced_values(grid(), places()) == []
    (doubt,) = misplaced_values(grid(), places(r2c1=Box(330, 24, 360, 34)))
    assert doubt == 'The value in row "Wages" does not lie under column "2031".'


def test_an_amount_merged_over_two_columns_is_noticed():
    merged = grid(merges=[[2, 1, 1, 2]], r2c2="")
    assert misplaced_values(merged, places()) == ['An amount spans two columns in row "Wages".']


def test_an_amount_level_with_a_row_but_outside_the_grid_is_a_doubt_and_a_warning():
    pdf = Pdf()
    pdf.grid([72, 200, 280, 360], 200, ROWS)
    pdf.text(440, 249, "2,980")
    document = pdf.read()
    (doubt,) = of_type(document, "table")[0]["doubts"]
    assert doubt == 'The amount 2,980 stands level with row "Wages", outside the table.'
    assert document["warnings"] == [f"page 1: a table may be misread. {doubt}"]


def test_rows_of_amounts_that_made_no_table_are_a_warning():
    pdf = Pdf()
    for index, row in enumerate(ROWS[1:4]):
        pdf.text(72, 200 + 70 * index, row[0])
        for x, amount in zip((300, 400), row[1:], strict=True):
            pdf.text(x, 200 + 70 * index, amount, right=True)
    assert pdf.read()["warnings"] == ["page 1: rows of amounts could not be read as a table."]
