"""An inbox and its table, with a watcher that parses in the test's own process."""

import csv
import json

from docparse import extract
from docparse.fields.columns import Columns
from docparse.fields.extraction import Extraction
from docparse.fields.inbox.folder import Inbox
from docparse.fields.inbox.reviewer import Reviewer, known_vendors
from docparse.fields.inbox.table import CsvTable
from docparse.fields.inbox.watcher import Watcher
from tests.fields.pages import as_pdf, invoice


class Desk:
    def __init__(self, folder):
        self.inbox, self.csv, self.parsed = folder / "inbox", folder / "invoices.csv", []
        self.inbox.mkdir(parents=True, exist_ok=True)
        self.reviewer = Reviewer.open(self.inbox, self.csv)

    def drop(self, name="a.pdf", text=None, **details):
        (self.inbox / name).write_bytes(as_pdf(text or invoice(**details)))

    def watcher(self, rows=None, names=None, encoding=None, **options):
        def parse(path):
            self.parsed.append(path.name)
            return extract(path)

        extraction = Extraction.of(**options)
        columns = Columns.of(extraction.schema, rows=rows, names=names)
        table = CsvTable(self.csv, columns, encoding=encoding)
        return Watcher(Inbox(self.inbox), table, extraction, parse, 0)

    def run(self, **options):
        return self.watcher(**options).run_once()

    def fields(self, name, **changes):
        path = self.inbox / f"{name}.fields.json"
        return json.loads(path.read_text(encoding="utf-8"))["fields"] | changes

    def rows(self, *columns, of="item"):
        """The cells of the rows of that type, or of all."""
        if not self.csv.exists():
            return []
        with self.csv.open(encoding="utf-8-sig", newline="") as file:
            rows = [r for r in csv.DictReader(file) if not of or r.get("row_type", of) == of]
        return [" ".join(row[column] for column in columns) for row in rows]

    def files(self, folder="."):
        return sorted(path.name for path in (self.inbox / folder).glob("*") if path.is_file())

    def vendors(self):
        return list(map(str, known_vendors(self.reviewer.inbox)))

    def problems(self, name):
        return " ".join(self.reviewer.find(name).result["problems"])
