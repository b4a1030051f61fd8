import csv
import io

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from docparse.batch.table import Table
from docparse.errors import OptionError
from docparse.fields.columns import Columns
from docparse.fields.result import new_result

HEADER = "file,invoice_number,invoice_date,vendor,currency,grand_total,item,qty,amount,method"


def added(path, schema=None, **fields):
    table = Table(path, Columns.of(schema))
    table.draft(
        table.columns.rows("a.pdf", new_result(fields, {}, [], "rules")), path.with_name("d")
    )
    return path.with_name("d").read_bytes()


def test_a_new_table_has_a_mark_for_excel_and_one_row_without_items(tmp_path):
    content = added(tmp_path / "t.csv", vendor="Café", grand_total=-5.0)
    assert content == f"\ufeff{HEADER}\r\na.pdf,,,Café,,-5.00,,,,rules\r\n".encode()


def test_rows_follow_the_form_that_a_spreadsheet_left(tmp_path):
    header = HEADER.replace("file,invoice_number", "Invoice Number,Notes,FILE").replace(",", ";")
    saved = f"Einkäufe März\r\n\r\n{header}\r\n7;geprüft;b.pdf;14.03.2025;Bäckerei Müller;EUR;9,5"
    (path := tmp_path / "t.csv").write_bytes(saved.encode("cp1252"))
    content = added(path, invoice_number="A1", vendor="Café", grand_total=1200.5)
    assert content == f"{saved}\r\nA1;;a.pdf;;Café;;1200,50;;;;rules\r\n".encode("cp1252")
    assert added(path, vendor="Łódź").decode("utf-8-sig").startswith(saved)


def test_another_table_is_left_alone(tmp_path):
    (path := tmp_path / "t.csv").write_text("name,age\n")
    with pytest.raises(OptionError, match="lacks some of the columns"):
        added(path)


@pytest.mark.parametrize(
    "text", ["=1+1", "@A1", "+cmd", "00123", "12345678901234567", "1E5", "3-12"]
)
def test_text_that_a_spreadsheet_would_change_is_marked_as_text(tmp_path, text):
    assert f",'{text},".encode() in added(tmp_path / "t.csv", invoice_number=text)


@settings(derandomize=True, deadline=None, max_examples=40, suppress_health_check=list(HealthCheck))
@given(st.text('ab,;"\r\n\t\0=é', min_size=1))
def test_any_text_stays_in_its_cell(tmp_path, text):
    content = added(tmp_path / "t.csv", vendor=text).decode("utf-8-sig")
    _, row = csv.reader(io.StringIO(content, newline=""))
    assert len(row) == 10 and not row[3].startswith("=")


def test_a_schema_gives_the_columns(tmp_path):
    test = {"properties": {"name": {"type": "string"}, "value": {"type": "number"}}}
    schema = {
        "$defs": {"test": test},
        "properties": {
            "patient": {"properties": {"id": {}}},
            "method": {},
            "flags": {"type": "array"},
            "tests": {"items": {"$ref": "#/$defs/test"}},
        },
    }
    tests = [{"name": "Hb", "value": 13.5}, {"name": "Na", "value": 140}]
    content = added(tmp_path / "t.csv", schema, patient={"id": "P1"}, flags=["a", "b"], tests=tests)
    assert content.decode("utf-8-sig").splitlines() == [
        "file,patient.id,fields.method,flags,tests.name,tests.value,method",
        "a.pdf,P1,,a; b,Hb,13.5,rules",
        "a.pdf,P1,,a; b,Na,140,rules",
    ]
