"""Carries out a ledger entry. Any step may be cut short and done again without harm."""

import json
from pathlib import Path
from uuid import uuid4

from filelock import FileLock

from docparse.batch.inbox import (
    COMPANIONS,
    DOCUMENT,
    FIELDS,
    MARKDOWN,
    REASON,
    Inbox,
    companion,
    digest_of,
)
from docparse.batch.ledger import Entry, Ledger
from docparse.batch.storage import write_whole
from docparse.batch.table import Table, TableLockedError
from docparse.document import Document
from docparse.writers import to_json, to_markdown

RESULT_VERSION = 1


def parsed_path(inbox: Inbox, sha256: str) -> Path:
    """Where a file's Document waits, so that neither a restart nor a wait parses it again."""
    return inbox.state / f"{sha256}.json"


def carry_out(entry: Entry, inbox: Inbox, table: Table, ledger: Ledger) -> None:
    if entry.has_rows and entry.step in ("decided", "drafted"):
        # Watchers of several inboxes may share a table.
        with FileLock(table.path.with_name(f".{table.path.name}.lock")):
            _add_rows(entry, table, ledger)
    _move(entry, inbox)
    entry.step = "filed"
    ledger.save(entry)
    parsed_path(inbox, entry.sha256).unlink(missing_ok=True)


def _add_rows(entry: Entry, table: Table, ledger: Ledger) -> None:
    """One rename both adds the rows and removes the draft, so a draft that is gone proves them in.

    Unlike a look into the table, that holds even if someone has edited it since.
    """
    if entry.step == "decided" or Path(entry.draft or "").exists():
        if not entry.draft:
            entry.draft = str(table.path.with_name(f".{table.path.name}.{uuid4().hex[:8]}.tmp"))
            ledger.save(entry)
        table.draft(table.columns.rows(entry.name, entry.result), Path(entry.draft))
        entry.step = "drafted"
        ledger.save(entry)
        try:
            table.replace_by(Path(entry.draft))
        except TableLockedError:
            entry.step = "decided"  # the wait may be long, and someone may tidy the draft away
            ledger.save(entry)
            raise
    entry.step, entry.draft = "listed", None
    ledger.save(entry)


def _move(entry: Entry, inbox: Inbox) -> None:
    origin, target = inbox.path / entry.origin, inbox.path / entry.folder / entry.name
    target.parent.mkdir(exist_ok=True)
    for ending, text in _companions(entry, inbox).items():
        if not companion(target, ending).exists():
            write_whole(companion(target, ending), text.encode(errors="replace"))
    if not target.exists() and origin.is_file() and digest_of(origin) == entry.sha256:
        origin.rename(target)
    if entry.outcome == "accepted" and not origin.exists():
        for ending in COMPANIONS:
            if (left := companion(origin, ending)).exists():
                if ending in (MARKDOWN, DOCUMENT):
                    left.rename(companion(target, ending))
                else:
                    left.unlink()


def _companions(entry: Entry, inbox: Inbox) -> dict[str, str]:
    stored = {"schema_version": RESULT_VERSION, **entry.result}
    texts = {FIELDS: json.dumps(stored, ensure_ascii=False, indent=2) + "\n"}
    if not entry.has_rows:
        texts[REASON] = "".join(f"{problem}\n" for problem in entry.result["problems"])
    if entry.outcome != "accepted" and (parsed := parsed_path(inbox, entry.sha256)).exists():
        document: Document = json.loads(parsed.read_bytes())
        texts |= {DOCUMENT: to_json(document), MARKDOWN: to_markdown(document)}
    return texts
