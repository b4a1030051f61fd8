"""An inbox and its table, with a watcher that parses in the test's own process."""

import csv

from docparse.batch.inbox import Inbox
from docparse.batch.table import Table
from docparse.batch.watcher import Watcher
from docparse.fields.columns import Columns
from docparse.fields.extraction import Extraction
from docparse.fields.files import read_document
from tests.fields.pages import as_pdf, invoice


class Desk:
    def __init__(self, folder):
        self.inbox, self.csv, self.parsed = folder / "inbox", folder / "invoices.csv", []
        self.inbox.mkdir(parents=True)

    def drop(self, name="a.pdf", **details):
        (self.inbox / name).write_bytes(as_pdf(invoice(**details)))

    def watcher(self, **options):
        def parse(path):
            self.parsed.append(path.name)
            return read_document(path)

        extraction = Extraction.of(**options)
        table = Table(self.csv, Columns.of(extraction.schema))
        return Watcher(Inbox(self.inbox), table, extraction, parse, 0)

    def run(self, **options):
        return self.watcher(**options).run_once()

    def rows(self, *columns):
        if not self.csv.exists():
            return []
        with self.csv.open(encoding="utf-8-sig", newline="") as file:
            return [" ".join(row[column] for column in columns) for row in csv.DictReader(file)]

    def files(self, folder="."):
        return sorted(path.name for path in (self.inbox / folder).glob("*") if path.is_file())
