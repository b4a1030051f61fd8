"""Whatever happens to an inbox, and in whatever order, its table says what its ledger says."""

import csv
import errno
import io
import random
from contextlib import contextmanager, suppress
from decimal import Decimal
from functools import cache
from pathlib import Path

import pytest

from docparse.errors import DocparseError
from docparse.fields.inbox.ledger import open_ledger
from tests.fields.inbox.desk import Desk
from tests.fields.pages import ambiguous, invoice, typed

STEPS = 14


@cache
def parsed(text):
    return typed(text)


class Bookkeeper:
    def __init__(self, desk, seed):
        self.desk, self.dice, self.own_rows = desk, random.Random(seed), 0
        self.delimiter, self.encoding = ",", "utf-8-sig"
        self.watcher = desk.watcher(rows=self.dice.choice(["items", "invoices"]), encoding="cp1252")
        self.watcher.parse = lambda path: parsed(path.read_text("utf-8"))

    def arrive(self):
        number = self.dice.randint(1, 9)  # so that some repeat
        text = self.dice.choice([invoice, invoice, ambiguous])(f"A-{number}", price=number)
        (self.desk.inbox / f"{number % 4}.txt").write_text(text, "utf-8")
        self.watcher.run_once()

    def accept(self):
        self.desk.reviewer.accept(self.pick("review", "duplicate", "withdrawn"), force=True)

    def correct(self):
        name = self.pick("done", "accepted", "corrected")
        fields = self.desk.reviewer.find(name).result["fields"]
        fields["line_items"].append({"description": "Lids", "amount": 1})
        number = self.dice.choice([fields["invoice_number"], f"B-{self.dice.randint(1, 99)}"])
        changes = {"grand_total": fields["grand_total"] + 1, "invoice_number": number}
        self.desk.reviewer.correct(name, fields | changes, force=True)

    def withdraw(self):
        self.desk.reviewer.withdraw(self.pick("done", "accepted", "corrected", "review"))

    def undo(self):
        self.desk.reviewer.undo(self.pick("done", "accepted", "withdrawn"))

    def resave(self):
        """Sorts the table, adds a row of their own, and saves it in another form."""
        if rows := self.read():
            header, *body = rows
            self.own_rows += 1
            body.append(["own"] + [""] * (len(header) - 1))
            self.dice.shuffle(body)
            self.delimiter = self.dice.choice(",;\t")
            self.encoding = self.dice.choice(["utf-8-sig", "cp1252", "utf-16"])
            csv.writer(text := io.StringIO(), delimiter=self.delimiter).writerows([header, *body])
            self.desk.csv.write_bytes(text.getvalue().encode(self.encoding))

    def pick(self, *outcomes):
        entry = self.dice.choice(self.entries(*outcomes) or [None])
        return entry.place if entry else "none.txt"

    def entries(self, *outcomes):
        with open_ledger(self.desk.reviewer.inbox.ledger, to_read=True) as ledger:
            return ledger.current(*outcomes)

    def read(self):
        text = self.desk.csv.read_text(self.encoding) if self.desk.csv.exists() else ""
        return list(csv.reader(io.StringIO(text), delimiter=self.delimiter))

    def check(self):
        header, *body = self.read() or [[]]
        rows = [dict(zip(header, row, strict=True)) for row in body]
        summed = "amount" if "amount" in header else "grand_total"
        in_table = {}
        for row in rows:
            key = row["file"], row["invoice_number"], row["vendor"]
            in_table[key] = in_table.get(key, 0) + Decimal(row[summed].replace(",", ".") or 0)
        in_table.pop(("own", "", ""), None)
        assert in_table == {
            (entry.name, fields["invoice_number"], "Café Müller Ltd"): round(
                Decimal(fields["grand_total"]), 2
            )
            for entry in self.entries("done", "accepted", "corrected")
            for fields in [entry.result["fields"]]
        }
        assert sum(row["file"] == "own" for row in rows) == self.own_rows


@contextmanager
def full_disk(desk, room):
    """The table's disk takes `room` more bytes."""

    class Limited(io.FileIO):
        def write(self, content):
            nonlocal room
            if not room:
                raise OSError(errno.ENOSPC, "No space left on device")
            room -= (written := super().write(content[:room]))
            return written

    def opened(path, mode="r", buffering=-1, *more, real=Path.open, **options):
        if path.parent != desk.csv.parent or mode not in ("ab", "wb"):
            return real(path, mode, buffering, *more, **options)
        return io.BufferedWriter(Limited(path, mode)) if buffering else Limited(path, mode)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Path, "open", opened)
        yield


@pytest.mark.parametrize("seed", range(8))
def test_the_table_always_equals_the_ledger(tmp_path, seed):
    desk = Desk(tmp_path)
    clerk = Bookkeeper(desk, seed)
    acts = [*[clerk.arrive] * 3, clerk.accept, clerk.correct, clerk.withdraw, clerk.undo]
    succeeded = 0
    for _ in range(STEPS):
        room = clerk.dice.randint(0, 400) if clerk.dice.random() < 0.3 else 10**6
        with full_disk(desk, room), suppress(DocparseError):
            clerk.dice.choice(acts)()
            succeeded += 1
        if clerk.dice.random() < 0.3:
            clerk.resave()
        assert clerk.watcher.run_once() == []
        clerk.check()
    assert succeeded >= STEPS // 3
    assert clerk.entries("done", "accepted", "corrected", "withdrawn", "review")
