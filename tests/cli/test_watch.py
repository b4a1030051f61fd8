import subprocess
import sys
from contextlib import suppress

import psutil
from typer.testing import CliRunner

from docparse.cli import app
from tests.fields.inbox.desk import Desk
from tests.fields.pages import ambiguous
from tests.waiting import eventually


def start(desk, *options):
    command = ["watch", desk.inbox, "--csv", desk.csv, "--settle", "0", *options]
    return subprocess.Popen([sys.executable, "-m", "docparse", *command], stderr=subprocess.DEVNULL)


def test_killed_and_then_started_twice_it_writes_each_row_once(tmp_path):
    desk = Desk(tmp_path)
    for number in range(12):
        desk.drop(f"{number:02}.pdf", number=f"A-{number}00")
    with start(desk) as watcher:
        try:
            eventually(desk.csv.exists)
        finally:
            workers = psutil.Process(watcher.pid).children(recursive=True)
            watcher.kill()
    for worker in workers:
        with suppress(psutil.NoSuchProcess):
            worker.kill()
    assert [twin.wait() for twin in [start(desk, "--once"), start(desk, "--once")]] == [0, 0]
    assert desk.rows("file", "qty") == [f"{n:02}.pdf {qty}" for n in range(12) for qty in (2, 4)]
    assert (desk.files(), desk.files("review"), len(desk.files("done"))) == ([], [], 48)


def test_the_report_counts_and_names_what_needs_a_look(tmp_path):
    desk = Desk(tmp_path)
    for number, price in enumerate([40, 42, 39, 41, 400]):
        desk.drop(f"{number}.pdf", number=f"A-{number}00", price=price)
    desk.drop("doubt.pdf", text=ambiguous())
    for name in ("x.pdf", "y.pdf"):
        (desk.inbox / name).write_bytes(b"%PDF-1.7 " + name.encode())
    desk.run()

    def report(*options):
        return " ".join(
            CliRunner().invoke(app, ["report", str(desk.inbox), *options]).output.split()
        )

    assert (
        "Processed: 8 Done: 5 To review: 1 Duplicates: 0 Failed: 2 Failure rate: 25.0%" in report()
    )
    assert (
        "Unusual totals 4.pdf: Café Müller Ltd, GBP 984.00; usually 121.20 In review/" in report()
    )
    assert "doubt.pdf: invoice_date: 03/04/2025 is ambiguous" in report()
    assert "Processed: 0" in report("--since", "2020-01-01", "--until", "2020-01-31")


def test_commands_accept_correct_and_withdraw_an_invoice(tmp_path):
    desk = Desk(tmp_path)
    desk.drop(text=ambiguous())
    desk.run()

    def watch(*options):
        command = ["watch", str(desk.inbox), "--csv", str(desk.csv), *options]
        return CliRunner().invoke(app, command)

    assert watch("--accept", "a.pdf", "--set", "grand_total=1000").exception.exit_code == 9
    assert desk.rows("file") == []
    watch("--accept", "a.pdf", "--set", "invoice_date=2025-03-04")
    watch("--correct", "a.pdf", "--set", "line_items[1].description=Lids")
    assert desk.rows("invoice_date", "item") == ["2025-03-04 Coffee beans", "2025-03-04 Lids"]
    assert "date order mdy" in CliRunner().invoke(app, ["vendors", str(desk.inbox)]).stdout
    assert "removed 3 rows" in watch("--withdraw", "a.pdf").stderr
