import json
import logging
import sqlite3
import sys
from contextlib import closing
from itertools import count
from pathlib import Path

import pytest
from filelock import FileLock

from docparse.batch import inbox
from docparse.batch.ledger import Ledger
from docparse.errors import DocparseError
from tests.batch.desk import Desk
from tests.fields.pages import as_pdf, invoice
from tests.llm.mock_server import Failure, MockServer

FILED = ["a.pdf", "a.pdf.fields.json", "a.pdf.json", "a.pdf.md"]


@pytest.fixture
def desk(tmp_path):
    return Desk(tmp_path)


def reason(desk, name):
    return (desk.inbox / "review" / f"{name}.reason.txt").read_text(encoding="utf-8")


def test_a_finished_file_gives_a_row_for_each_item_and_moves_to_done(desk, caplog):
    desk.drop()
    with caplog.at_level(logging.INFO):
        assert desk.run() == desk.run() == []
    assert desk.csv.read_text(encoding="utf-8-sig").splitlines()[1:] == [
        "a.pdf,A-1001,2025-03-14,Café Müller Ltd,GBP,120.00,Coffee beans,2,80.00,rules",
        "a.pdf,A-1001,2025-03-14,Café Müller Ltd,GBP,120.00,Paper cups,4,20.00,rules",
    ]
    assert (desk.files(), desk.files("done")) == ([], FILED)
    assert all(word in caplog.text for word in ("seconds=", 'method="rules"', "total=120.0"))


def test_doubtful_and_broken_files_go_to_review_with_the_reason(desk):
    desk.drop(date="03/04/2025")
    (desk.inbox / "b.pdf").write_bytes(b"%PDF-1.7 and no more")
    desk.run()
    assert "ambiguous" in reason(desk, "a.pdf")
    assert reason(desk, "b.pdf").startswith("file: ")
    assert (desk.files(), desk.rows("file")) == ([], [])


def test_a_file_moved_back_from_review_is_tried_again(desk):
    desk.drop(date="03/04/2025")
    desk.run()
    (desk.inbox / "review/a.pdf").rename(desk.inbox / "a.pdf")
    desk.run(date_order="dmy")
    assert desk.rows("invoice_date") == ["2025-04-03"] * 2


def test_a_corrected_file_is_accepted_once(desk):
    desk.drop(date="03/04/2025")
    desk.run()
    path = desk.inbox / "review/a.pdf.fields.json"
    stored = path.read_text(encoding="utf-8")
    path.write_text(stored.replace("2025-04-03", "4 March"), encoding="utf-8")
    with pytest.raises(DocparseError, match=r"invoice_date: .* Correct it in"):
        desk.watcher().accept("a.pdf")
    path.write_text(stored.replace("2025-04-03", "2025-03-04"), encoding="utf-8-sig")
    desk.watcher().accept("a.pdf")
    assert desk.rows("invoice_date", "method") == ["2025-03-04 manual"] * 2
    assert (desk.files("review"), desk.files("done")) == ([], FILED)
    with pytest.raises(DocparseError, match="is not in"):
        desk.watcher().accept("a.pdf")


def test_repeats_are_flagged_and_nothing_is_overwritten(desk):
    for details in ({}, {}, {"vendor": "CAFE MULLER LIMITED"}, {"number": "A-1002"}):
        desk.drop(**details)
        desk.run()
    assert reason(desk, "a.pdf") == "file: It is the same as done/a.pdf.\n"
    assert "same vendor and number" in reason(desk, "a (2).pdf")
    assert desk.rows("file", "invoice_number")[::2] == ["a.pdf A-1001", "a (2).pdf A-1002"]
    assert len(desk.parsed) == 3


def test_a_stored_document_serves_in_place_of_its_file(desk, tmp_path):
    desk.drop()
    desk.run()
    other = Desk(tmp_path / "other")
    (desk.inbox / "done/a.pdf.json").rename(other.inbox / "a.pdf.json")
    other.run()
    assert other.rows("amount") == desk.rows("amount") == ["80.00", "20.00"]


def test_a_file_that_grows_is_left_alone(desk, monkeypatch):
    content = as_pdf(invoice())
    (desk.inbox / "a.pdf").write_bytes(content[:500])
    (desk.inbox / "b.pdf.crdownload").write_bytes(content)
    (desk.inbox / "c.pdf").touch()
    with monkeypatch.context() as patch:
        patch.setattr(inbox.time, "sleep", lambda _: (desk.inbox / "a.pdf").write_bytes(content))
        desk.run()
    assert desk.parsed == []
    desk.run()
    assert (desk.files(), desk.files("done")) == (["b.pdf.crdownload", "c.pdf"], FILED)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells who writes to a file")
def test_a_stalled_copy_is_left_alone(desk):
    with (desk.inbox / "a.pdf").open("wb", buffering=0) as file:
        file.write(b"%PDF-1.7")
        desk.run()
    assert desk.files() == ["a.pdf"]


@pytest.mark.parametrize("mark", [".~lock.invoices.csv#", "~$invoices.csv"])
def test_files_wait_while_the_table_is_open(desk, mark):
    desk.drop()
    desk.csv.with_name(mark).touch()
    (error,) = desk.run()
    assert "open in a spreadsheet" in str(error) and desk.files() == ["a.pdf"]
    desk.csv.with_name(mark).unlink()
    assert (desk.run(), len(desk.rows("file"))) == ([], 2)


def test_files_wait_for_the_model_and_are_parsed_once(desk, caplog):
    desk.drop()
    schema = {"properties": {"buyer": {"type": "string"}}}
    with MockServer(Failure(503, "loading"), {"buyer": "Harbour Books Ltd"}) as server:
        assert "503" in str(desk.run(schema=schema, llm_url=server.url)[0])
        assert desk.files() == ["a.pdf"]
        with caplog.at_level(logging.INFO):
            desk.run(schema=schema, llm_url=server.url, llm_model="small")
    assert (desk.rows("buyer", "method"), desk.parsed) == (["Harbour Books Ltd llm"], ["a.pdf"])
    assert 'model="small" prompt="1"' in caplog.text


def test_a_second_watcher_stands_back(desk):
    desk.drop()
    with FileLock(desk.inbox / ".docparse/lock"):
        assert (desk.run(), desk.files()) == ([], ["a.pdf"])


class Killed(BaseException):
    pass


@pytest.mark.parametrize("accepts", [False, True])
def test_stopped_at_any_step_it_loses_and_repeats_no_row(tmp_path, monkeypatch, accepts):
    monkeypatch.setattr(inbox, "_open_for_writing", set)
    monkeypatch.setattr("os.fsync", lambda _: None)
    for step in count():
        desk, steps = Desk(tmp_path / str(step)), count()

        def fatal(function, steps=steps, step=step):
            def call(*arguments, **options):
                result = function(*arguments, **options)
                if next(steps) == step:
                    raise Killed
                return result

            return call

        desk.drop(date="03/04/2025" if accepts else "3 May 2025")
        if accepts:
            desk.run()
        with monkeypatch.context() as patch:
            for owner, name in (
                (Ledger, "save"),
                (Path, "replace"),
                (Path, "rename"),
                (Path, "unlink"),
            ):
                patch.setattr(owner, name, fatal(getattr(owner, name)))
            try:
                desk.watcher().accept("a.pdf") if accepts else desk.run()
                break
            except Killed:
                pass
        if desk.csv.exists():  # meanwhile, the user saves it in another form
            desk.csv.write_text(
                desk.csv.read_text(encoding="utf-8-sig").replace(".00", ""), "utf-8"
            )
        desk.run()
        assert desk.rows("item") == ["Coffee beans", "Paper cups"], step
        assert (desk.files(), desk.files("review"), desk.files("done")) == ([], [], FILED), step
    assert step > 8


def test_a_ledger_of_version_1_is_read_and_a_later_one_refused(desk):
    desk.drop()
    (desk.inbox / ".docparse").mkdir()
    result = json.dumps(
        {"fields": {}, "evidence": {}, "problems": [], "status": "ok", "method": "rules"}
    )
    with closing(
        sqlite3.connect(desk.inbox / ".docparse/ledger.sqlite", isolation_level=None)
    ) as old:
        old.executescript(
            f"""CREATE TABLE files (id INTEGER PRIMARY KEY, time, origin, name, sha256, outcome,
                step, result, identity, seconds, model, prompt, draft);
            INSERT INTO files VALUES (1, '2026-01-05T09:00:00+00:00', 'old.pdf', 'old.pdf', 'ab',
                'done', 'filed', '{result}', 'cafemuller a1001', 0.1, NULL, NULL, NULL);
            PRAGMA user_version = 1;"""
        )
        desk.run()
        assert "done/old.pdf has the same vendor and number" in reason(desk, "a.pdf")
        old.execute("PRAGMA user_version = 2")
    with pytest.raises(DocparseError, match="later release"):
        desk.run()
