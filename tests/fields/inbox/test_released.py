"""released/ holds inboxes and their tables as the released commits wrote them."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from shutil import copytree

import pytest

from docparse.errors import DocparseError
from docparse.fields.inbox.report import report
from docparse.support.saving import DRAFTS
from tests.fields.inbox.desk import Desk
from tests.fields.pages import ambiguous, invoice

EVER = datetime(2000, 1, 1, tzinfo=UTC), datetime(2999, 1, 1, tzinfo=UTC)


@pytest.fixture
def desk(tmp_path):
    return released("c26b576", tmp_path)


def released(name, tmp_path):
    return Desk(copytree(Path(__file__).with_name("released") / name, tmp_path / "old"))


def in_ledger(desk, statement, *values):
    path = desk.inbox / ".docparse/ledger.sqlite"
    with closing(sqlite3.connect(path, isolation_level=None)) as ledger:
        return ledger.execute(statement, values).fetchall()


def test_its_table_goes_on_in_its_own_columns_and_its_repeats_are_known(desk):
    before = desk.csv.read_bytes().replace(b"method", b"method,Tax,Due date")
    desk.csv.write_bytes(before)
    desk.drop("new.pdf", number="A-2000")
    desk.drop("repeat.pdf", number="A-1002")
    desk.run()
    head = "new.pdf,A-2000,2025-03-14,Café Müller Ltd,GBP,120.00"
    added = f"{head},Coffee beans,2,80.00,rules,,\r\n{head},Paper cups,4,20.00,rules,,\r\n"
    assert desk.csv.read_bytes() == before + added.encode()
    assert (
        "done/accepted.pdf has the same" in desk.reviewer.find("repeat.pdf").result["problems"][0]
    )


def test_its_invoices_can_be_accepted_corrected_and_withdrawn(desk):
    (waiting,) = desk.reviewer.waiting()
    assert desk.reviewer.find(waiting).result["checks"]["invoice_date"]["status"] == "review"
    desk.reviewer.accept("waiting.pdf")
    desk.reviewer.correct(
        "accepted.pdf", desk.fields("done/accepted.pdf", invoice_date="2025-03-04")
    )
    desk.reviewer.withdraw("done.pdf")
    rows = ["accepted.pdf 2025-03-04 120.00"] * 2 + ["waiting.pdf 2025-06-05 120.00"] * 2
    assert desk.rows("file", "invoice_date", "grand_total") == rows


def test_a_report_reads_its_ledger_whole_and_leaves_it_alone(desk):
    text = " ".join(report(desk.reviewer.inbox, *EVER).split())
    assert "Processed: 3 Done: 1 To review: 2" in text and "Accepted: 1" in text
    assert "GBP 240.00 In review/ now waiting.pdf" in text
    assert in_ledger(desk, "PRAGMA user_version") == [(1,)]


@pytest.mark.parametrize("is_renamed", [False, True])
def test_a_run_that_it_left_half_done_is_finished(desk, is_renamed):
    draft, lines = desk.csv.with_name(".draft.tmp"), desk.csv.read_bytes().splitlines(True)
    if not is_renamed:
        desk.csv.rename(draft)
        desk.csv.write_bytes(b"".join(lines[:-2]))
    in_ledger(desk, "UPDATE files SET step='drafted', draft=? WHERE outcome='accepted'", str(draft))
    (torn := desk.inbox / "done" / DRAFTS.replace("?", "0")).touch()
    desk.run()
    assert desk.csv.read_bytes() == b"".join(lines) and not draft.exists() and not torn.exists()


def test_a_ledger_of_a_later_release_is_refused(desk):
    in_ledger(desk, "PRAGMA user_version = 99")
    with pytest.raises(DocparseError, match="later release"):
        desk.run()


@pytest.mark.parametrize("name", ["d2738e0", "d2738e0_by_invoice"])
def test_the_second_releases_tables_go_on_and_its_vendors_are_known(tmp_path, name):
    desk = released(name, tmp_path)
    before = desk.csv.read_bytes()
    assert desk.vendors() == ["Nordvik: date order mdy"]
    desk.drop("next.pdf", ambiguous("N-2", vendor="Nordvik Trading Ltd"))
    desk.drop("rescan.pdf", invoice("A-1", vendor="Gafe Muiler Co"))
    desk.drop("moved.pdf", invoice("A-9") + "IBAN DE89 3704 0044 0532 0130 00")
    assert desk.run() == [] and desk.csv.read_bytes().startswith(before)
    assert desk.rows("file", "vendor", "invoice_date")[-1] == "next.pdf Nordvik 2025-03-04"
    assert desk.reviewer.waiting()[-2:] == ["review/moved.pdf", "review/rescan.pdf"]
    desk.reviewer.withdraw("renamed.pdf")
    assert desk.vendors() == [] and "renamed.pdf" not in desk.rows("file")


def test_the_second_releases_files_of_several_invoices_can_be_finished(tmp_path):
    desk = released("d2738e0", tmp_path)
    assert "GBP 244.80 In review/ now scan.pdf#2" in " ".join(
        report(desk.reviewer.inbox, *EVER).split()
    )
    desk.reviewer.accept("scan.pdf#2")
    desk.reviewer.withdraw("scan.pdf#1")
    assert desk.rows("invoice_number")[::2] == ["A-1", "N-1", "A-3"]
