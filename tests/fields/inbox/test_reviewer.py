import os
import sys
from datetime import UTC, datetime
from textwrap import dedent

import pytest

from docparse.errors import DocparseError
from docparse.fields.inbox import table
from docparse.fields.inbox.report import report
from docparse.fields.inbox.reviewer import ChecksError, Reviewer, forget_vendor
from tests.fields.pages import PAGE_BREAK, ambiguous, invoice


@pytest.fixture
def desk(desk):
    for name, number in (("a.pdf", "A-1"), ("b.pdf", "0042"), ("c.pdf", "A-3")):
        desk.drop(name, number=number)
    desk.run()
    return desk


def summary(desk):
    period = datetime(2000, 1, 1, tzinfo=UTC), datetime.now(UTC)
    return " ".join(report(desk.reviewer.inbox, *period).split())


def dearer(desk):
    fields = desk.fields("done/b.pdf", subtotal=110, tax=22, grand_total=132, taxes=[])
    fields["line_items"].append({"description": "Lids", "amount": "10,00"})
    return fields


def test_a_correction_changes_its_own_rows_and_the_report(desk):
    before = desk.csv.read_bytes().splitlines()
    desk.reviewer.correct("b.pdf", dearer(desk))
    after = desk.csv.read_bytes().splitlines()
    assert (after[:4], after[-3:]) == (before[:4], before[-3:])
    assert sorted(desk.rows("grand_total", "amount", "method", of=None)[3:-3]) == [
        " 10.00 manual", " 20.00 manual", " 22.00 manual", "132.00 80.00 manual",
    ]  # fmt: skip
    assert desk.fields("done/b.pdf")["grand_total"] == 132
    assert "GBP 372.00 Corrected or withdrawn b.pdf: GBP 120.00, now GBP 132.00" in summary(desk)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_a_correction_keeps_the_users_order_cells_and_bytes(desk, encoding):
    header, *rows = desk.csv.read_text("utf-8-sig").replace("'0042", "42").splitlines()
    rows = [f'{row.replace("Paper cups", "Cups")},"Peña\n{n}"' for n, row in enumerate(rows)]
    saved = "\r\n".join([f"{header},Note", *rows[::-1], ""])
    desk.csv.write_bytes(saved.encode(encoding))
    desk.run(encoding="cp1252")  # a mark outranks it
    desk.reviewer.correct("b.pdf", desk.fields("done/b.pdf", due_date="2025-04-01"))
    wanted = [
        row.replace("03-14,", "03-14,2025-04-01").replace("rules", "manual")
        if "b.pdf" in row
        else row
        for row in saved.split("\r\n")
    ]
    assert desk.csv.read_bytes() == "\r\n".join(wanted).encode(encoding)


def test_a_withdrawn_invoice_loses_its_rows_and_can_come_back(desk):
    assert desk.reviewer.withdraw("b.pdf") == ("withdrawn/b.pdf", 3)
    assert set(desk.rows("file")) == {"a.pdf", "c.pdf"} and "GBP 240.00" in summary(desk)
    assert "Paper cups" in (desk.inbox / "withdrawn/b.pdf.reason.txt").read_text("utf-8")
    desk.reviewer.accept("b.pdf")
    assert desk.rows("file")[4:] == ["b.pdf"] * 2 and desk.files("withdrawn") == []


def test_a_finished_file_that_is_moved_to_review_and_accepted_is_corrected(desk):
    fields = dearer(desk)
    (desk.inbox / "review").mkdir()
    for path in (desk.inbox / "done").glob("b.pdf*"):
        path.rename(desk.inbox / "review" / path.name)
    desk.reviewer.accept("b.pdf", fields)
    assert desk.rows("file").count("b.pdf") == 3 and "b.pdf" in desk.files("done")


def test_a_repeat_is_set_aside_without_touching_its_twin_and_is_not_accepted(desk):
    desk.drop("a.pdf", number="A-1")
    desk.run()
    before, (repeat,) = desk.csv.read_bytes(), desk.reviewer.waiting()
    with pytest.raises(ChecksError, match=r"same as done/a\.pdf"):
        desk.reviewer.accept("a.pdf")
    with pytest.raises(DocparseError, match="name one of them"):
        desk.reviewer.withdraw("a.pdf")
    assert desk.reviewer.withdraw(repeat)[1] == 0
    assert (desk.csv.read_bytes(), desk.files("review")) == (before, [])


def test_what_does_not_add_up_is_named_and_needs_force(desk):
    fields = desk.fields("done/b.pdf", grand_total=1000)
    with pytest.raises(ChecksError, match=r"add up to 100\.00, but the total of 1000\.00"):
        desk.reviewer.correct("b.pdf", fields)
    assert desk.rows("amount", of="unexplained") == []
    desk.reviewer.correct("b.pdf", fields, force=True)
    assert desk.rows("amount", of="unexplained") == ["880.00"]
    assert "Accepted although its checks failed b.pdf" in summary(desk)
    with pytest.raises(ChecksError, match="is not a number"):
        desk.reviewer.correct("b.pdf", fields | {"tax": "some"}, force=True)


def test_rows_that_the_user_copied_or_removed_are_not_guessed_at(desk):
    lines = desk.csv.read_bytes().splitlines(True)
    for content, words in [(lines + lines[4:5], "has 4 rows of b.pdf"), (lines[:4], "has no rows")]:
        desk.csv.write_bytes(b"".join(content))
        with pytest.raises(DocparseError, match=words):
            desk.reviewer.correct("b.pdf", dearer(desk))
        assert desk.run() == [] and desk.csv.read_bytes() == b"".join(content)


def test_a_row_that_is_appended_during_a_correction_is_kept(desk, monkeypatch):
    def slow(*arguments, write=table.write_draft, **options):
        write(*arguments, **options)
        with desk.csv.open("ab") as file:
            file.write(b"theirs.pdf\r\n")

    monkeypatch.setattr(table, "write_draft", slow)
    desk.reviewer.withdraw("b.pdf")
    assert desk.rows("file", of=None) == ["a.pdf"] * 3 + ["c.pdf"] * 3 + ["theirs.pdf"]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells who writes to a file")
def test_a_table_that_is_open_for_writing_is_not_replaced(desk):
    with desk.csv.open("ab"), pytest.raises(DocparseError, match="has it open"):
        desk.reviewer.withdraw("b.pdf")


@pytest.mark.skipif(sys.platform == "win32", reason="it has no owners of this kind")
def test_the_table_keeps_its_owner_and_mode(desk):
    if os.geteuid() == 0:
        os.chown(desk.csv, 1234, 5678)
    desk.csv.chmod(0o640)
    before = desk.csv.stat()
    desk.reviewer.withdraw("b.pdf")
    after = desk.csv.stat()
    assert (after.st_uid, after.st_gid, after.st_mode) == (
        before.st_uid,
        before.st_gid,
        before.st_mode,
    )


def test_what_was_settled_for_a_vendor_is_used_until_it_is_forgotten(desk):
    def unclear(number):
        return ambiguous(number, vendor="Nordvik Trading Ltd").replace("EUR", "$")

    desk.drop("1.pdf", unclear("N-1"))
    desk.run()
    settled = {"vendor": "Nordvik (70012)", "currency": "cad", "invoice_date": "2025-03-04"}
    desk.reviewer.accept("1.pdf", desk.fields("review/1.pdf", **settled))
    assert desk.vendors() == [
        "Nordvik (70012): also printed as Nordvik Trading Ltd; currency CAD; date order mdy"
    ]
    desk.drop("2.pdf", unclear("N-2"))
    desk.run()
    assert desk.rows("file", *settled)[-1] == "2.pdf Nordvik (70012) CAD 2025-03-04"
    forget_vendor(desk.reviewer.inbox, "NORDVIK TRADING")
    desk.drop("3.pdf", unclear("N-3"))
    desk.run()
    assert desk.reviewer.waiting() == ["review/3.pdf"]


def test_a_name_that_was_mistaken_for_the_vendor_does_not_stand_for_it_everywhere(desk):
    for name, foot in (("1.pdf", "Brightwell"), ("2.pdf", "Brightwell"), ("3.pdf", "somebody")):
        desk.drop(name, invoice(f"N-{name[0]}", vendor="Paylink Ltd") + f"\n    sent for {foot}")
        desk.run()
        if name == "1.pdf":
            desk.reviewer.correct(name, desk.fields("done/1.pdf", vendor="Brightwell"))
    assert desk.rows("vendor")[6::2] == ["Brightwell", "Brightwell", "Paylink Ltd"]


def test_rows_that_are_not_all_found_are_withdrawn_only_by_force(desk):
    with pytest.raises(DocparseError, match="is missing or empty; give --csv"):
        Reviewer.open(desk.inbox, desk.csv.with_name("invoces.csv")).withdraw("a.pdf")
    whole = desk.csv.read_bytes()
    for times in (3, 1):
        desk.csv.write_bytes(edited := whole.replace(b"A-1,", b"A-one,", times))
        with pytest.raises(DocparseError, match=r"where docparse wrote 3; .* --force"):
            desk.reviewer.withdraw("a.pdf")
        assert desk.csv.read_bytes() == edited and "a.pdf" in desk.files("done")
    assert desk.reviewer.withdraw("a.pdf", force=True)[1] == 2


def test_a_vendors_memory_follows_corrections_and_withdrawals(desk):
    numbers = iter(range(10, 20))

    def next_invoice():
        desk.drop(name := f"{next(numbers)}.pdf", invoice(f"N-{name[:2]}", "03/04/2025"))
        desk.run()
        return desk.rows("vendor", "invoice_date")[-1]

    def correct(name, **changes):
        desk.reviewer.correct(name, desk.fields(f"done/{name}", **changes))

    assert next_invoice() == "Café Müller Ltd 2025-04-03"
    correct("10.pdf", invoice_date="2025-03-04")
    correct("10.pdf", order_number="7")
    assert next_invoice() == "Café Müller Ltd 2025-03-04"
    correct("10.pdf", invoice_date="2025-04-03")
    correct("11.pdf", order_number="8")  # leaving its date alone says nothing of the order
    correct("a.pdf", vendor="Beans Inc")
    assert next_invoice() == "Beans Inc 2025-04-03"
    desk.reviewer.withdraw("a.pdf")
    assert next_invoice() == "Café Müller Ltd 2025-04-03"


@pytest.mark.parametrize("name", ["invoice_date", "vendor", "currency"])
def test_an_invoice_without_a_key_value_needs_force(desk, name):
    with pytest.raises(ChecksError, match=f"{name}: It is empty"):
        desk.reviewer.correct("a.pdf", desk.fields("done/a.pdf", **{name: ""}))


def test_a_decision_can_be_undone(desk):
    desk.drop("d.pdf", ambiguous("A-4"))
    desk.run()
    before = desk.csv.read_bytes()
    name = desk.reviewer.accept("d.pdf", desk.fields("review/d.pdf", order_number="7"))
    assert desk.reviewer.undo(name) == "review/d.pdf"
    assert (desk.csv.read_bytes(), desk.vendors()) == (before, [])
    assert desk.reviewer.undo(desk.reviewer.withdraw("d.pdf")[0]) == "review/d.pdf"
    assert desk.fields("review/d.pdf")["order_number"] == "7"
    assert "Processed: 4 Done: 3 To review: 1" in summary(desk)


def test_reading_again_keeps_the_warning_of_a_repeat(desk):
    desk.drop("d.pdf", invoice("A-1", price=7))
    desk.run()
    assert "has the same" in desk.reviewer.reread("d.pdf", "mdy", None).result["problems"][0]


def test_a_files_pages_can_be_joined_and_split_by_hand(desk):
    pages = [invoice("S-1"), ambiguous("S-2"), invoice("S-3")]
    desk.drop("scan.pdf", PAGE_BREAK.join(map(dedent, pages)))
    desk.run()
    assert desk.reviewer.regroup("scan.pdf#2", [1, 2]) == "review/scan.pdf#1"
    assert desk.rows("invoice_number")[6::2] == ["S-3"]
    assert desk.reviewer.regroup("scan.pdf#1", [1, 2, 3]) == "review/scan.pdf"
    assert desk.rows("invoice_number")[6:] == [] and "scan.pdf" not in desk.files("done")
    assert len(desk.files("review")) == 5
    for name, page in (("scan.pdf", 1), ("scan.pdf#2", 2)):
        desk.reviewer.regroup(name, [page])
    for name in desk.reviewer.waiting():
        desk.reviewer.accept(name)
    assert desk.rows("pages", "invoice_number")[6::2] == ["1 S-1", "2 S-2", "3 S-3"]
    assert desk.files("review") == []
