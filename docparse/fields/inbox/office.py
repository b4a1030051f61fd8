"""An inbox, its table and its ledger: what the watcher and a person's decisions both work with."""

import json
import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from filelock import FileLock, Timeout

from docparse.errors import FileAccessError
from docparse.fields.inbox.filing import carry_out
from docparse.fields.inbox.folder import Inbox
from docparse.fields.inbox.ledger import Entry, Ledger, open_ledger
from docparse.fields.inbox.table import Table
from docparse.fields.invoice.names import firm_key
from docparse.fields.spelling import squeeze
from docparse.saving import DRAFTS

log = logging.getLogger(__package__)


@dataclass
class Office:
    inbox: Inbox
    table: Table

    @contextmanager
    def alone(self, timeout: float) -> Iterator[Ledger]:
        """With the inbox locked, and whatever an earlier run left half done finished."""
        try:
            self.inbox.state.mkdir(exist_ok=True)
            self.table.path.parent.mkdir(parents=True, exist_ok=True)
            with (
                FileLock(self.inbox.state / "lock", timeout),
                open_ledger(self.inbox.ledger) as ledger,
            ):
                self.table.earlier_header = ledger.header_of(self.table.path)
                self.table.written_before = ledger.recent_texts
                unfinished = ledger.unfinished()
                for folder in {entry.folder for entry in unfinished}:
                    for draft in (self.inbox.path / folder).glob(DRAFTS):
                        draft.unlink()
                self.carry_out(unfinished, ledger)
                yield ledger
        except Timeout:
            raise
        except OSError as error:
            raise FileAccessError(f"Cannot use {error.filename}: {error.strerror}.") from error

    def carry_out(self, entries: Sequence[Entry], ledger: Ledger) -> None:
        table = self.table
        if entries and table.columns.choice == "columns":
            ledger.keep_header(table.path, table.columns.header)
        for entry in entries:
            carry_out(entry, self.inbox, table, ledger)
            log.info(_log_line(entry))

    def name_in(self, folder: str, name: str, fellows: Sequence[Entry]) -> str:
        """The name that a file of several invoices has there already, or a free one."""
        there = (e.name for e in fellows if e.part and e.folder == folder and self.has_file(e))
        return next(there, None) or self.inbox.free_name(folder, name)

    def has_file(self, entry: Entry) -> bool:
        return (self.inbox.path / entry.place).exists()


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def identity_of(fields: Any, vendor_key: str | None = None) -> str | None:
    """A till's receipt may have no number, and is then known by its day and its total."""
    if not isinstance(fields, dict) or not fields.get("vendor"):
        return None
    vendor_key = vendor_key or firm_key(str(fields["vendor"]))
    if fields.get("invoice_number"):
        return f"{vendor_key} {squeeze(str(fields['invoice_number']))}"
    day, total = fields.get("invoice_date"), fields.get("grand_total")
    return f"{vendor_key} {day} {total}" if day and total else None


def listed_twins(fields: Any, ledger: Ledger) -> list[Entry]:
    """Those in the table with the same number, and the same vendor by any of its names."""
    if not identity_of(fields):
        return []
    key = firm_key(str(fields["vendor"]))
    keys = next((vendor.names for vendor in ledger.vendors() if key in vendor.names), {key})
    alike = (e for key in sorted(keys) for e in ledger.with_identity(identity_of(fields, key)))
    return [entry for entry in alike if entry.has_rows]


def repeat_problem(twin: Entry) -> str:
    same = (
        "vendor and number"
        if twin.result["fields"].get("invoice_number")
        else "vendor, day and total"
    )
    return f"invoice_number: done/{twin.label} has the same {same}."


def _log_line(entry: Entry) -> str:
    fields = entry.result["fields"]
    facts = {
        "file": entry.label,
        "outcome": entry.outcome,
        "seconds": round(entry.seconds, 2),
        "method": entry.result["method"],
        "model": entry.model,
        "prompt": entry.prompt,
        "total": fields.get("grand_total") if isinstance(fields, dict) else None,
        "problems": entry.result["problems"] or None,
    }
    # As JSON, a file's name cannot break the line or pose as another entry.
    return " ".join(
        f"{key}={json.dumps(value, ensure_ascii=False)}"
        for key, value in facts.items()
        if value is not None
    )
