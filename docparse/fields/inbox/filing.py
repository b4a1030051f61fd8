"""Carries out a ledger entry. Any step may be cut short and done again without harm."""

import json
from pathlib import Path

from docparse.document import Document
from docparse.fields.inbox.folder import (
    DOCUMENT,
    FIELDS,
    MARKDOWN,
    REASON,
    Inbox,
    companion,
    digest_of,
)
from docparse.fields.inbox.ledger import Entry, Ledger
from docparse.fields.inbox.table import Addition, CsvTable, ListedInvoice
from docparse.fields.migrations import fields_json
from docparse.fields.migrations.ledger import draft_became_table
from docparse.support.saving import save
from docparse.writers import to_json, to_markdown


def parsed_path(inbox: Inbox, sha256: str) -> Path:
    """Where a file's Document waits, so that neither a restart nor a wait parses it again."""
    return inbox.state / f"{sha256}.json"


def listing_of(entry: Entry) -> ListedInvoice:
    """An entry's invoice, as the table needs it."""
    return ListedInvoice(entry.name, entry.result, entry.part is not None)


def carry_out(entry: Entry, inbox: Inbox, table: CsvTable, ledger: Ledger) -> None:
    """Brings the table into line with the entry, and then moves its file to its folder."""
    earlier = ledger.with_id(entry.replaces)
    if entry.step != "listed" and (entry.has_rows or (earlier and earlier.has_rows)):
        with table.lock():
            if earlier and earlier.has_rows:
                table.change(listing_of(earlier), listing_of(entry) if entry.has_rows else None)
            elif not _was_added(entry, table):
                _add_rows(entry, table, ledger)
        entry.step, entry.draft, entry.attempt = "listed", None, None
        ledger.save(entry)
    same_file = [other for other in ledger.with_content(entry.sha256) if other.id != entry.id]
    unfiled = [other for other in same_file if other.step != "filed"]
    staying = [other.place for other in same_file] + [other.origin for other in unfiled]
    _move(entry, inbox, keeps_origin=entry.part is not None and entry.origin in staying)
    entry.step = "filed"
    ledger.save(entry)
    if not unfiled:
        parsed_path(inbox, entry.sha256).unlink(missing_ok=True)


def _was_added(entry: Entry, table: CsvTable) -> bool:
    """Whether an earlier run added the entry's rows. Rows that it added in part are completed."""
    if entry.attempt:
        offset, content = entry.attempt.split()
        return table.finish(Addition(int(offset), bytes.fromhex(content)), listing_of(entry))
    return draft_became_table(entry.step, entry.draft)


def _add_rows(entry: Entry, table: CsvTable, ledger: Ledger) -> None:
    """Appends the entry's rows. The ledger gets the bytes first, for a restart to look for."""
    addition = table.addition(listing_of(entry))
    entry.step, entry.attempt = "adding", f"{addition.offset} {addition.content.hex()}"
    ledger.save(entry)
    if entry.draft:
        Path(entry.draft).unlink(missing_ok=True)
    table.append(addition.content)


def _move(entry: Entry, inbox: Inbox, keeps_origin: bool) -> None:
    """Moves the file and writes its companions.

    A file of several invoices is in each folder that has one of them.
    """
    origin, target = inbox.path / entry.origin, inbox.path / entry.place
    was_filed = origin.parent != inbox.path
    for path, text in _companions(entry, target, inbox).items():
        if was_filed or not path.exists():
            save(path, text.encode(errors="replace"))
    if origin == target:
        return
    is_ours = origin.is_file() and digest_of(origin) == entry.sha256
    if is_ours:
        _transfer(origin, target, keeps_origin)
    if was_filed and (is_ours or not origin.exists()):
        for ending in (MARKDOWN, DOCUMENT):
            if companion(origin, ending).exists():
                _transfer(companion(origin, ending), companion(target, ending), keeps_origin)
        for ending in (FIELDS, REASON):
            companion(origin, ending, entry.part).unlink(missing_ok=True)


def _transfer(origin: Path, target: Path, keeps_origin: bool) -> None:
    if keeps_origin:
        if not target.exists():
            save(target, origin.read_bytes())
    elif not target.exists():
        origin.rename(target)
    elif target.name.endswith((MARKDOWN, DOCUMENT)) or digest_of(target) == digest_of(origin):
        origin.unlink()


def _companions(entry: Entry, target: Path, inbox: Inbox) -> dict[Path, str]:
    """The text of each file that goes beside the invoice's own, by path."""
    stored = {"schema_version": fields_json.VERSION, **entry.result}
    fields = json.dumps(stored, ensure_ascii=False, indent=2) + "\n"
    texts = {companion(target, FIELDS, entry.part): fields}
    if entry.folder == "review":
        reason = "".join(f"{problem}\n" for problem in entry.result["problems"])
        texts[companion(target, REASON, entry.part)] = reason
    elif entry.outcome == "withdrawn" and entry.earlier_rows:
        reason = f"It was withdrawn. These were its rows:\n{entry.earlier_rows}"
        texts[companion(target, REASON, entry.part)] = reason
    parsed = parsed_path(inbox, entry.sha256)
    if "/" not in entry.origin and parsed.exists() and not companion(target, MARKDOWN).exists():
        document: Document = json.loads(parsed.read_bytes())
        texts[companion(target, DOCUMENT)] = to_json(document)
        texts[companion(target, MARKDOWN)] = to_markdown(document)
    return texts
