import json

import openpyxl
import pytest
from typer.testing import CliRunner

from docparse import extract, to_json
from docparse.cli import app
from tests.fields.pages import ambiguous, as_pdf, invoice

TRUTH = """file,invoice_number,invoice_date,vendor,grand_total,amount
a.pdf,A-1001,2025-03-14,Café Müller,120.00,80
a.pdf,A-1001,2025-03-14,Café Müller,120.00,20
b.pdf,A-1002,2025-03-04,,1200.50,
"""
RESAVED = """Rechnungen März;;;;;

FILE;Invoice Number;Invoice Date;Vendor;Grand Total;Amount
A.PDF;a-1001;14.03.25;CAFÉ MÜLLER LTD;120;80,00 €
;;;;;20
;;;;;
b.pdf;A-1002;04.03.25;;1\u00a0200,5;
Summe;;;;1.320,50;
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.pdf").write_bytes(as_pdf(invoice()))
    (tmp_path / "b.pdf").write_bytes(as_pdf(ambiguous("A-1002")))
    return tmp_path


def fields(*arguments):
    return CliRunner().invoke(app, ["fields", *arguments])


def check(folder, text, encoding="utf-8"):
    (folder / "truth.csv").write_text(text, encoding=encoding)
    return fields("--check", "truth.csv")


def test_a_file_and_its_stored_json_give_the_same(folder):
    (folder / "a.json").write_text(to_json(extract("a.pdf")), encoding="utf-8")
    result = json.loads(fields("a.pdf").stdout)
    assert list(result)[:5] == ["fields", "evidence", "problems", "status", "method"]
    assert result["fields"]["grand_total"] == 120
    assert json.loads(fields("a.json").stdout) == result


def test_several_files_give_a_line_each_and_one_failure_stops_none():
    run = fields("a.pdf", "gone.pdf", "b.pdf")
    assert [json.loads(line)["file"] for line in run.stdout.splitlines()] == ["a.pdf", "b.pdf"]
    assert run.exit_code == 8 and run.stderr.startswith("error: gone.pdf: ")


def test_strict_makes_review_an_exit_code():
    options = [(), ("--strict",), ("--strict", "--date-order", "DMY")]
    assert [fields("b.pdf", *more).exit_code for more in options] == [0, 9, 0]


def test_check_gives_accuracy_and_each_difference(folder):
    output = " ".join(check(folder, TRUTH + "gone.pdf,7,,,,").stdout.split())
    assert "invoice_number 66.7% 2 of 3 invoice_date 50.0% 1 of 2 vendor 100.0% 1 of 1" in output
    assert "to review 33.3% 1 of 3 failed 33.3% 1 of 3 wrong but ok 0.0% 0 of 3" in output
    assert "b.pdf: grand_total is 120.0, not 1200.5." in output


def test_a_table_that_a_spreadsheet_saved_checks_like_a_clean_one(folder):
    clean = check(folder, TRUTH).stdout
    assert "all fields" in clean and check(folder, RESAVED, "cp1252").stdout == clean


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            "file,invoice_date\na.pdf,03/04/2025",
            "'03/04/2025', the invoice_date of a.pdf, is ambig",
        ),
        ("file,grand_total\na.pdf,1.200", "is ambiguous"),
        ("file,grand_total\na.pdf,lots", "is not a number"),
        ("name,grand_total\na.pdf,1", "needs a column named file"),
    ],
)
def test_a_table_that_is_unclear_is_not_guessed_at(folder, text, words):
    assert words in str(check(folder, text).exception)


def test_a_table_has_each_invoice_with_its_status(folder):
    run = fields("a.pdf", "b.pdf", "--columns", "file,Net,tax_20,status")
    assert run.stdout.split() == [
        "file,net,tax_20,status", "a.pdf,100.00,20.00,ok", "b.pdf,100.00,20.00,review",
    ]  # fmt: skip
    assert run.stderr.startswith("review: b.pdf: invoice_date")


def test_a_workbook_has_numbers_and_dates_and_no_formula(folder):
    (folder / "a.pdf").rename(folder / "=a.pdf")
    fields("=a.pdf", "--rows", "invoices", "-o", "out.xlsx")
    heads, cells = openpyxl.load_workbook(folder / "out.xlsx").active.rows
    row = {head.value: cell for head, cell in zip(heads, cells, strict=True)}
    assert [row[name].data_type for name in ("file", "invoice_date", "net")] == ["s", "d", "n"]
    assert (row["file"].value, row["grand_total"].value) == ("=a.pdf", 120)
