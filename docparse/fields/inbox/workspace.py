"""An inbox, its table and its ledger: what the watcher and a person's decisions both work with."""

import json
import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime

from filelock import FileLock

from docparse.errors import FileAccessError
from docparse.fields.inbox.filing import carry_out
from docparse.fields.inbox.folder import Inbox
from docparse.fields.inbox.ledger import Entry, Ledger, open_ledger
from docparse.fields.inbox.table import CsvTable
from docparse.support.saving import DRAFTS

log = logging.getLogger(__package__)


@dataclass
class Workspace:
    """An inbox with its table and its ledger."""

    inbox: Inbox
    table: CsvTable

    @contextmanager
    def locked(self) -> Iterator[Ledger]:
        """Locks the inbox for one decision, and yields its ledger.

        It first finishes what an earlier run left half done.
        """
        with file_errors():
            self.inbox.state.mkdir(exist_ok=True)
            self.table.path.parent.mkdir(parents=True, exist_ok=True)
            with (
                FileLock(self.inbox.state / "books.lock"),
                open_ledger(self.inbox.ledger) as ledger,
            ):
                self.table.remembered = ledger.settings_of(self.table.path)
                if self.table.settings != self.table.remembered:
                    ledger.keep_settings(self.table.path, self.table.settings)
                unfinished = ledger.unfinished()
                for folder in {entry.folder for entry in unfinished}:
                    for draft in (self.inbox.path / folder).glob(DRAFTS):
                        draft.unlink()
                self.carry_out(unfinished, ledger)
                yield ledger

    def carry_out(self, entries: Sequence[Entry], ledger: Ledger) -> None:
        """Writes the entries' rows, moves their files, and logs them."""
        for entry in entries:
            carry_out(entry, self.inbox, self.table, ledger)
            log.info(_log_line(entry))

    def name_in(self, folder: str, name: str, same_file: Sequence[Entry]) -> str:
        """Returns a free name in `folder`, or the one that a file of several invoices has there."""
        there = (e.name for e in same_file if e.part and e.folder == folder and self.has_file(e))
        return next(there, None) or self.inbox.free_name(folder, name)

    def has_file(self, entry: Entry) -> bool:
        return (self.inbox.path / entry.place).exists()


@contextmanager
def file_errors() -> Iterator[None]:
    """Turns an OSError into a FileAccessError that names the file."""
    try:
        yield
    except OSError as error:
        raise FileAccessError(f"Cannot use {error.filename}: {error.strerror}.") from error


def now() -> str:
    """The time as the ledger stores it."""
    return datetime.now(UTC).isoformat(timespec="seconds")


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
