import csv
import io

import openpyxl
import pytest

from docparse.errors import LimitError
from docparse.writers.spreadsheet import to_csv, to_xlsx
from tests.writers.blocks import block, document

FORMULAS = ["=1+1", "+cmd|' /C calc'!A0", "-2+3", "@SUM(A1)", "\t=A1", "-A1"]
FIGURES = ["-5", "-1,234.50", "-$5", "+3 %", "-1.5e-7", "-", "007"]


def test_csv_keeps_formulas_inert_and_negative_numbers_unharmed():
    tables = document(block("table", rows=[FORMULAS]), block("figure", rows=[FIGURES]))
    assert list(csv.reader(io.StringIO(to_csv(tables)))) == [
        ["'" + text for text in FORMULAS],
        [],
        FIGURES,
    ]


def test_a_workbook_has_a_sheet_per_table_with_numbers_as_numbers_and_no_formula():
    rows = [["Head", "", "x"], ["=1+1", "-5.50", "007"], ["#N/A", "12345678901234567890", "a\x01b"]]
    table = block("table", rows=rows, header_rows=1, merges=[[0, 0, 1, 2]], page=3)
    workbook = openpyxl.load_workbook(io.BytesIO(to_xlsx(document(table, table))))
    assert workbook.sheetnames == ["Table 1 (page 3)", "Table 2 (page 3)"]
    sheet = workbook.active
    assert list(sheet.values)[1:] == [
        ("=1+1", -5.5, "007"),
        ("#N/A", "12345678901234567890", "a b"),
    ]
    assert (sheet["A2"].data_type, sheet["B2"].number_format) == ("s", "0.00")
    assert str(sheet.merged_cells) == "A1:B1"


def test_a_cell_that_excel_would_cut_short_is_refused():
    with pytest.raises(LimitError, match="write CSV"):
        to_xlsx(document(block("table", rows=[["x" * 40_000]])))
