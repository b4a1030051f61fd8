import csv
import io
import os

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from docparse.errors import FileAccessError, OptionError
from docparse.fields.columns import Columns
from docparse.fields.inbox.table import CsvTable, ListedInvoice
from docparse.fields.inbox.table_format import detect_format
from docparse.fields.result import new_result
from tests.fields.pages import ambiguous

HEADER = "file,invoice_number,invoice_date,vendor,currency,grand_total,item,qty,amount,method"


def added(path, schema=None, encoding=None, **fields):
    columns = Columns.of(schema, names=None if schema else HEADER.split(","))
    table = CsvTable(path, columns, encoding=encoding)
    addition = table.addition(ListedInvoice("a.pdf", new_result(fields, {}, [], "rules")))
    return (path.read_bytes() if path.exists() else b"") + addition.content


def saved_with(tmp_path, vendor, encoding):
    (path := tmp_path / "t.csv").write_bytes(f"{HEADER}\r\nb.pdf,7,,{vendor}\r\n".encode(encoding))
    return path


def test_a_new_table_has_a_mark_for_excel_and_one_row_without_items(tmp_path):
    content = added(tmp_path / "t.csv", vendor="Café", grand_total=-5.0)
    assert content == f"\ufeff{HEADER}\r\na.pdf,,,Café,,-5.00,,,,rules\r\n".encode()


def test_rows_follow_the_form_that_a_spreadsheet_left(tmp_path):
    header = HEADER.replace("file,invoice_number", "Invoice Number,Notes,FILE").replace(",", ";")
    saved = f"Einkäufe März\r\n\r\n{header}\r\n7;geprüft;b.pdf;14.03.2025;Bäckerei Müller;EUR;9,5"
    (path := tmp_path / "t.csv").write_bytes(saved.encode("cp1252"))
    content = added(path, encoding="cp1252", invoice_number="A1", vendor="Café", grand_total=1200.5)
    assert content == f"{saved}\r\nA1;;a.pdf;;Café;;1200,50;;;;rules\r\n".encode("cp1252")


@pytest.mark.parametrize(
    ("old", "new", "encoding", "options"),
    [
        ("Plain", "Müller", "cp1252", {"encoding": "cp1252"}),
        ("Peña", "Plain", "cp1252", {}),
        ("Ромашка", "Лютик", "cp1251", {"encoding": "Windows-1251"}),
        ("Peña", "Łódź", "utf-8", {}),
        ("Peña", "Müller", "utf-8", {"encoding": "cp1252"}),
        ("Plain", "Łódź", "utf-8-sig", {}),
        ("Peña", "Łódź", "utf-16", {}),
    ],
)
def test_old_bytes_stay_and_new_ones_read_back_right(tmp_path, old, new, encoding, options):
    text = added(saved_with(tmp_path, old, encoding), vendor=new, **options).decode(encoding)
    assert [row[3] for row in csv.reader(text.splitlines())] == ["vendor", old, new]


@pytest.mark.parametrize(
    ("old", "new", "stated"),
    [
        ("Plain", "Müller", None),
        ("Peña", "Müller", None),
        ("Peña", "Łódź", "cp1252"),
        ("Peña", "Müller", "utf-8"),
    ],
)
def test_text_that_might_not_read_back_right_is_refused(tmp_path, old, new, stated):
    with pytest.raises(FileAccessError, match="save it as CSV UTF-8"):
        added(saved_with(tmp_path, old, "cp1252"), encoding=stated, vendor=new)


def test_a_file_that_cannot_be_written_waits_and_the_others_go_on(desk):
    before = saved_with(desk.inbox.parent, "Peña", "cp1252").rename(desk.csv).read_bytes()
    desk.run(encoding="cp1252")  # which is remembered
    desk.drop("a.pdf", vendor="Müller Ltd")
    desk.drop("Łódź.pdf", number="A-2")
    desk.drop("中.pdf", number="A-3")
    waiting = desk.run()
    assert [str(error).split()[:2] for error in waiting] == [
        ["Łódź.pdf", "waits."],
        ["中.pdf", "waits."],
    ]
    assert desk.csv.read_bytes().startswith(before) and b"M\xfcller" in desk.csv.read_bytes()
    desk.csv.write_text(desk.csv.read_text("cp1252"), "utf-8-sig")
    assert desk.run() == [] and len(desk.rows("file")) == 7


def test_the_users_own_columns_stay_empty(tmp_path):
    (path := tmp_path / "t.csv").write_text(f"Item #,Amount €,Tax,Amount,{HEADER}\n", "utf-8")
    content = added(path, tax=2.0, line_items=[{"description": "Tea", "amount": 10.0}])
    assert content.decode().endswith("method\n,,,,a.pdf,,,,,,Tea,,10.00,rules\n")


def test_a_row_that_another_program_appends_meanwhile_is_kept_in_the_same_file(desk, monkeypatch):
    desk.drop()
    desk.run()
    status = desk.csv.stat()

    def after_another(table, content, append=CsvTable.append):
        append(table, b"theirs.pdf" + b"," * 19 + b"\r\n")
        append(table, content)

    monkeypatch.setattr(CsvTable, "append", after_another)
    desk.drop("b.pdf", number="A-2")
    desk.run()
    assert desk.rows("file", of=None) == ["a.pdf"] * 3 + ["theirs.pdf"] + ["b.pdf"] * 3
    assert os.path.samestat(status, desk.csv.stat())


def test_only_the_ends_of_a_long_table_are_read():
    class Counted(io.BytesIO):
        count = 0

        def read(self, size=-1):
            self.count += len(content := super().read(size))
            return content

    file = Counted((f"{HEADER}\n" + 'b.pdf,7,,Café,EUR,"9,50",,,,rules\n' * 50_000).encode())
    form = detect_format(file, [Columns.of(None, names=HEADER.split(","))], None)
    assert (form.decimal_mark, form.encoding.encode("é")) == (",", "é".encode())
    assert file.count < 50_000


def test_a_quote_that_is_left_open_is_named(tmp_path):
    with pytest.raises(OptionError, match="never closed"):
        added(saved_with(tmp_path, '"Acme', "utf-8"))
    assert added(saved_with(tmp_path, '5" pipes', "utf-8")).endswith(b"rules\r\n")


def test_a_table_goes_on_in_the_columns_that_it_was_begun_with(desk):
    for number, options in enumerate([{"names": ["Vendor", "file", "net_20", "tax"]}, {}]):
        desk.drop(f"{number}.pdf", number=f"A-{number}00")
        desk.run(**options)
    assert desk.rows("file", "net_20", "tax") == ["0.pdf 100.00 20.00", "1.pdf 100.00 20.00"]


def test_a_review_begins_the_table_in_the_watchers_layout(desk):
    desk.drop(text=ambiguous())
    desk.run(rows="invoices")
    desk.reviewer.accept("a.pdf")
    assert desk.rows("tax_rates") == ["20%: 20.00"]


def test_a_table_of_items_is_not_given_rows_of_invoices(desk):
    desk.drop()
    desk.run()
    desk.drop("b.pdf", number="A-2")
    with pytest.raises(OptionError, match="lacks some of the columns"):
        desk.run(rows="invoices")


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
