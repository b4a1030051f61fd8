import logging
import sys
from itertools import count
from pathlib import Path
from shutil import copytree
from textwrap import dedent

import pytest
from filelock import FileLock

from docparse.errors import DocparseError
from docparse.fields.extraction import Extraction
from docparse.fields.inbox import folder
from docparse.fields.inbox.ledger import Ledger
from docparse.fields.inbox.table import CsvTable
from tests.fields.inbox.desk import Desk
from tests.fields.pages import ambiguous, as_pdf, invoice
from tests.llm.mock_server import Failure, MockServer

FILED = ["a.pdf", "a.pdf.fields.json", "a.pdf.json", "a.pdf.md"]


def reason(desk, name):
    return (desk.inbox / "review" / f"{name}.reason.txt").read_text(encoding="utf-8")


def test_a_finished_file_gives_a_row_for_each_item_and_moves_to_done(desk, caplog):
    desk.drop()
    with caplog.at_level(logging.INFO):
        assert desk.run() == desk.run() == []
    head = "a.pdf,1,A-1001,2025-03-14,,,Café Müller Ltd,,,GBP"
    assert desk.csv.read_text(encoding="utf-8-sig").splitlines()[1:] == [
        f"{head},100.00,20.00,120.00,item,Coffee beans,2,40.00,,80.00,rules",
        f"{head},,,,item,Paper cups,4,5.00,,20.00,rules",
        f"{head},,,,tax,Tax 20% of 100.00,,,20,20.00,rules",
    ]
    assert (desk.files(), desk.files("done")) == ([], FILED)
    assert all(word in caplog.text for word in ("seconds=", 'method="rules"', "total=120.0"))


def test_doubtful_and_broken_files_go_to_review_with_the_reason(desk):
    desk.drop(text=ambiguous())
    (desk.inbox / "b.pdf").write_bytes(b"%PDF-1.7 and no more")
    desk.run()
    assert "ambiguous" in reason(desk, "a.pdf")
    assert reason(desk, "b.pdf").startswith("file: ")
    assert (desk.files(), desk.rows("file")) == ([], [])


def test_a_file_moved_back_from_review_is_tried_again(desk):
    desk.drop(text=ambiguous())
    desk.run()
    (desk.inbox / "review/a.pdf").rename(desk.inbox / "a.pdf")
    desk.run(date_order="dmy")
    assert desk.rows("invoice_date") == ["2025-04-03"] * 2


def test_a_corrected_file_is_accepted_once(desk):
    desk.drop(text=ambiguous())
    desk.run()
    path = desk.inbox / "review/a.pdf.fields.json"
    stored = path.read_text(encoding="utf-8")
    path.write_text(stored.replace("2025-04-03", "soon"), encoding="utf-8")
    with pytest.raises(DocparseError, match=r"invoice_date: .* is not a date"):
        desk.reviewer.accept("a.pdf")
    path.write_text(stored.replace("2025-04-03", "2025-03-04"), encoding="utf-8-sig")
    desk.reviewer.accept("a.pdf")
    assert desk.rows("invoice_date", "method") == ["2025-03-04 manual"] * 2
    assert (desk.files("review"), desk.files("done")) == ([], FILED)
    with pytest.raises(DocparseError, match="is not in"):
        desk.reviewer.accept("a.pdf")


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
        patch.setattr(folder.time, "sleep", lambda _: (desk.inbox / "a.pdf").write_bytes(content))
        desk.run()
    assert desk.parsed == []
    desk.run()
    assert (desk.files(), desk.files("done")) == (["b.pdf.crdownload", "c.pdf"], FILED)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells who writes to a file")
def test_a_stalled_copy_that_is_open_for_writing_is_left_alone(desk):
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


def batch():
    return "--- page ---\n".join(map(dedent, [invoice("A-1"), ambiguous("A-2"), invoice("A-3")]))


def test_each_invoice_of_a_file_goes_its_own_way(desk):
    desk.drop("scan.pdf", batch())
    desk.run()
    assert desk.rows("file", "pages", "invoice_number")[::2] == ["scan.pdf 1 A-1", "scan.pdf 3 A-3"]
    assert desk.reviewer.waiting() == ["review/scan.pdf#2"]
    assert "ambiguous" in reason(desk, "scan.pdf.2") and "scan.pdf" in desk.files("done")
    desk.reviewer.accept("scan.pdf")
    assert desk.rows("file", "pages")[4:] == ["scan.pdf 2"] * 2
    assert desk.files("review") == [] and len(desk.files("done")) == 6
    with pytest.raises(DocparseError, match=r"may be done/scan\.pdf#1 or"):
        desk.reviewer.withdraw("scan.pdf")
    desk.reviewer.withdraw("scan.pdf#3")
    assert desk.rows("invoice_number")[::2] == ["A-1", "A-2"]
    assert "scan.pdf" in desk.files("done") and "scan.pdf" in desk.files("withdrawn")


def test_a_file_of_several_that_is_moved_back_adds_only_what_it_lacked(desk):
    desk.drop("scan.pdf", batch())
    desk.run()
    (desk.inbox / "review/scan.pdf").rename(desk.inbox / "scan.pdf")
    desk.run(date_order="dmy")
    assert desk.rows("invoice_number")[::2] == ["A-1", "A-3", "A-2"]
    assert desk.rows("file") == ["scan.pdf"] * 6
    assert (desk.files(), desk.reviewer.waiting()) == ([], [])


class Killed(BaseException):
    pass


def _corrects(desk):
    desk.reviewer.correct("a.pdf", desk.fields("done/a.pdf", invoice_number="B-7"))


JOBS = {
    "reads": (None, Desk.run, ["A-1001"] * 2),
    "splits": (None, Desk.run, ["A-1", "A-1", "A-3", "A-3"]),
    "accepts": (ambiguous(), lambda desk: desk.reviewer.accept("a.pdf"), ["A-1001"] * 2),
    "corrects": (invoice(), _corrects, ["B-7"] * 2),
    "withdraws": (invoice(), lambda desk: desk.reviewer.withdraw("a.pdf"), []),
}


@pytest.mark.parametrize("job", JOBS)
def test_stopped_at_any_step_it_loses_and_repeats_no_row(tmp_path, monkeypatch, job):
    earlier, act, numbers = JOBS[job]
    first = Desk(tmp_path / "first")
    first.drop(text=batch() if job == "splits" else earlier)
    if earlier:
        first.run()
    monkeypatch.setattr(Extraction, "apply_to_each", _remembered(Extraction.apply_to_each))
    states = []
    for step in count():
        desk, steps = Desk(copytree(tmp_path / "first", tmp_path / str(step))), count()

        def fatal(function, steps=steps, step=step):
            def call(*arguments, **options):
                result = function(*arguments, **options)
                if next(steps) == step:
                    raise Killed
                return result

            return call

        with monkeypatch.context() as patch:
            for owner, names in ((Ledger, "save"), (CsvTable, "append"), (Path, "replace rename")):
                for name in names.split():
                    patch.setattr(owner, name, fatal(getattr(owner, name)))
            try:
                act(desk)
                break
            except Killed:
                pass
        if desk.csv.exists():  # meanwhile, the user saves it in another form
            text = desk.csv.read_text(encoding="utf-8-sig")
            desk.csv.write_text(text.replace(".00", ""), "utf-8")
        desk.run()
        if earlier and desk.rows("method") == first.rows("method"):  # it had not begun
            act(desk)
        states.append(_state(desk))
    assert desk.rows("invoice_number") == numbers
    assert states == [_state(desk)] * step and step > 4


def _state(desk):
    return desk.rows("invoice_number", "row_type", "qty", of=None), [
        desk.files(folder) for folder in (".", "done", "review", "withdrawn")
    ]


def _remembered(read):
    results = []
    return lambda *arguments: results or results.extend(read(*arguments)) or results


THEIRS = b"theirs.pdf" + b"," * 19 + b"\r\n"


def _resaved(content):
    rows = [row + b"," * (19 - row.count(b",")) for row in content.splitlines()]
    return b"\n".join(rows).replace(b".00", b"") + b"\n" + THEIRS


@pytest.mark.parametrize("kept", [50, 150, -3])
@pytest.mark.parametrize(
    "edit",
    [bytes, lambda old: old + THEIRS, lambda old: old + b"\r\n" + THEIRS, _resaved],
    ids=["untouched", "appended to", "typed below", "saved again"],
)
def test_a_write_that_was_torn_is_completed(desk, monkeypatch, kept, edit):
    desk.drop()
    desk.run()
    desk.drop("b.pdf", number="A-1002")

    def torn(table, content, append=CsvTable.append):
        append(table, content[:kept])
        raise Killed

    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(CsvTable, "append", torn)
        desk.run()
    desk.csv.write_bytes(edit(desk.csv.read_bytes()))
    desk.run()
    assert [row.removesuffix(".00") for row in desk.rows("file", "amount", of=None)[3:]] == [
        "b.pdf 80", "b.pdf 20", "b.pdf 20", *["theirs.pdf "] * (edit is not bytes),
    ]  # fmt: skip


def test_a_person_can_decide_while_the_watcher_reads_a_file(desk):
    desk.drop(text=ambiguous())
    desk.run()
    desk.drop("b.pdf", number="A-2")
    watcher = desk.watcher()
    parse = watcher.parse

    def parse_while_accepting(path):
        with FileLock(desk.inbox / ".docparse/books.lock", timeout=0):
            pass  # else the next line would hang
        desk.reviewer.accept("a.pdf")
        return parse(path)

    watcher.parse = parse_while_accepting
    assert watcher.run_once() == [] and desk.rows("file")[::2] == ["a.pdf", "b.pdf"]


IBAN = "IBAN GB82 WEST 1234 5698 7654 32"


@pytest.mark.parametrize(
    ("number", "vendor", "is_repeat"),
    [
        ("A-1001", "Gafe Muiler Co", True),
        ("A-1O01", "Café Müller Ltd", True),
        ("A-1002", "Café Müller Ltd", False),
    ],
)
def test_a_scan_of_a_posted_invoice_is_a_repeat_however_it_is_read(desk, number, vendor, is_repeat):
    desk.drop("a.pdf", invoice() + IBAN)
    desk.drop("b.pdf", invoice(number, vendor=vendor) + IBAN)
    desk.run()
    assert ("done/a.pdf has the same" in desk.problems("b.pdf")) == is_repeat


def test_a_vendors_new_account_waits_until_it_is_accepted_once(desk):
    other = "IBAN DE89 3704 0044 0532 0130 00"
    desk.drop("a.pdf", invoice("A-1") + IBAN)
    desk.drop("b.pdf", invoice("A-2") + other)
    desk.run()
    assert desk.problems("b.pdf").startswith("iban: This vendor had GB82WEST")
    desk.reviewer.accept("b.pdf")
    desk.drop("c.pdf", invoice("A-3") + other)
    desk.run()
    assert desk.rows("file")[::2] == ["a.pdf", "b.pdf", "c.pdf"]
