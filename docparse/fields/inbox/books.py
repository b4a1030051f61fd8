"""What a person decides about an inbox's invoices: accepting, correcting and withdrawing them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self

from docparse.document import Document
from docparse.errors import DocparseError, FileAccessError, OptionError
from docparse.fields.columns import Columns
from docparse.fields.corrections import is_valid, revised
from docparse.fields.dates import DateOrder
from docparse.fields.extraction import Extraction
from docparse.fields.files import read_document, read_json
from docparse.fields.inbox.filing import listing_of
from docparse.fields.inbox.folder import DOCUMENT, FIELDS, Inbox, companion, digest_of
from docparse.fields.inbox.ledger import Entry, Ledger, Outcome, open_ledger
from docparse.fields.inbox.office import Office, identity_of, listed_twins, now, repeat_problem
from docparse.fields.inbox.table import Table
from docparse.fields.invoice.names import firm_key
from docparse.fields.invoice.splitting import only_pages
from docparse.fields.lines import all_text
from docparse.fields.result import Result, new_result
from docparse.fields.schema.shapes import faults
from docparse.fields.vendors import Vendor, recognised, settled
from docparse.fields.verdict import upgraded, with_problems

_FOLDERS = ("review", "done", "withdrawn")


class ChecksError(DocparseError):
    """The values are not valid, do not add up, or repeat another invoice."""

    exit_code = 9

    def __init__(self, name: str, result: Result, can_force: bool) -> None:
        cure = "Correct that, or add --force." if can_force else "Correct it in its values."
        super().__init__(f"{name}: {' '.join(result['problems'])} {cure}")
        self.result, self.can_force = result, can_force
        self.exit_code = ChecksError.exit_code if can_force else OptionError.exit_code


@dataclass(frozen=True)
class Filed:
    name: str  # such as review/a.pdf, or done/scan.pdf#2 for the second invoice in a file
    path: Path
    result: Result
    part: int | None

    def document(self) -> Document | None:
        """As it was parsed, with all of the file's pages."""
        stored = companion(self.path, DOCUMENT)
        return read_document(stored) if stored.is_file() else None

    def stored_fields(self) -> Any:
        """Those of its .fields.json, which the user may have edited."""
        path = companion(self.path, FIELDS, self.part)
        stored = read_json(path) if path.is_file() else self.result
        if not isinstance(stored, dict) or not isinstance(stored.get("fields"), dict | list):
            raise OptionError(f'{path} has no "fields"; put the values back under that key.')
        return stored["fields"]


@dataclass
class Books(Office):
    """Safe beside a running watcher. A name without its folder will do if it is clear."""

    extraction: Extraction = field(default_factory=Extraction)

    @classmethod
    def open(cls, inbox: Path, csv: Path) -> Self:
        return cls(Inbox(inbox), Table(csv, Columns.of(None)))

    def waiting(self) -> list[Filed]:
        """Oldest first."""
        return self._present("review", "failed", "duplicate")

    def finished(self) -> list[Filed]:
        """Newest first."""
        return self._present("done", "accepted", "corrected")[::-1]

    def find(self, name: str, *folders: str) -> Filed:
        with open_ledger(self.inbox.ledger, to_read=True) as ledger:
            return self._filed(*self._locate(name, ledger, folders or _FOLDERS))

    def reread(
        self, name: str, *, date_order: DateOrder | None = None, currency: str | None = None
    ) -> Result:
        filed = self.find(name)
        if not (document := filed.document()):
            return filed.result
        extraction = Extraction.of(date_order=date_order, currency=currency)
        pages = filed.result["pages"] if filed.part else []
        return replace(extraction, vendors=self.vendors()).apply(only_pages(document, pages))

    def accept(self, name: str, fields: Any = None, *, force: bool = False) -> Result:
        """Adds a waiting or withdrawn invoice. Without `fields`, those of its .fields.json."""
        return self._enter(name, ("review", "withdrawn"), fields, force)

    def correct(self, name: str, fields: Any = None, *, force: bool = False) -> Result:
        """Changes a finished invoice's rows."""
        return self._enter(name, ("done",), fields, force)

    def withdraw(self, name: str) -> int:
        """Sets an invoice aside, in withdrawn/. Returns the number of rows that were removed."""
        with self.alone(timeout=-1) as ledger:
            earlier, place = self._locate(name, ledger, ("review", "done"))
            entry = self._successor(earlier, place, "withdrawn", earlier.result, ledger)
            removed = 0
            if earlier.has_rows:
                removed, entry.earlier_rows = self.table.rows_of(listing_of(earlier), None)
            with ledger.at_once():
                ledger.retire(earlier)
                ledger.save(entry)
            self.carry_out([entry], ledger)
            return removed

    def vendors(self) -> list[Vendor]:
        return known_vendors(self.inbox)

    def forget(self, name: str) -> Vendor:
        return forget_vendor(self.inbox, name)

    def _enter(self, name: str, folders: tuple[str, ...], fields: Any, force: bool) -> Result:
        with self.alone(timeout=-1) as ledger:
            earlier, place = self._locate(name, ledger, folders)
            filed = self._filed(earlier, place)
            result = self._checked(filed, filed.stored_fields() if fields is None else fields)
            if repeats := self._repeats(earlier, result, ledger):
                result = with_problems(result, *repeats)
            if result["problems"] and not force:
                raise ChecksError(filed.name, result, can_force=True)
            outcome: Outcome = "corrected" if earlier.has_rows else "accepted"
            entry = self._successor(earlier, place, outcome, result, ledger)
            if earlier.has_rows:
                _, entry.earlier_rows = self.table.rows_of(listing_of(earlier), listing_of(entry))
            else:
                self.table.addition(listing_of(entry))  # raises if it cannot be written
            with ledger.at_once():
                ledger.retire(earlier)
                ledger.save(entry)
                self._learn(filed, result, ledger)
            self.carry_out([entry], ledger)
            return result

    def _checked(self, filed: Filed, fields: Any) -> Result:
        """Raises for what no force can put in a table."""
        if schema := self.extraction.schema:
            result = new_result(fields, {}, faults(fields, schema), "manual")
            is_invalid = bool(result["problems"])
        elif isinstance(fields, Mapping):
            order = self.extraction.date_order
            result = revised(filed.result, fields, date_order=order, confirmed=True)
            is_invalid = not is_valid(result)
        else:
            raise OptionError(f"The fields of {filed.name} are a list; give its --schema.")
        if is_invalid:
            raise ChecksError(filed.name, result, can_force=False)
        return result

    def _repeats(self, earlier: Entry, result: Result, ledger: Ledger) -> list[str]:
        if earlier.has_rows and identity_of(result["fields"]) == earlier.identity:
            return []  # it was let in before
        copies = [
            f"file: It is the same as {other.place}."
            for other in ledger.with_content(earlier.sha256)
            if other.has_rows and not earlier.has_rows and earlier.part in (None, other.part)
        ]
        twins = [twin for twin in listed_twins(result["fields"], ledger) if twin.id != earlier.id]
        return copies[:1] or list(map(repeat_problem, twins[:1]))

    def _learn(self, filed: Filed, result: Result, ledger: Ledger) -> None:
        if self.extraction.schema or not (document := filed.document()):
            return
        # What the page alone says: the stored result may owe its values to an earlier decision.
        document = only_pages(document, filed.result["pages"] if filed.part else [])
        read, text = Extraction().apply(document), all_text(document)
        vendors = ledger.vendors()
        known = recognised(vendors, result["fields"], "")
        if renamed := not known and recognised(vendors, read["fields"], text):
            known = renamed if filed.result["fields"]["vendor"] == renamed.name else None
        if vendor := settled(known, read, result["fields"], text):
            ledger.forget(known or vendor)
            ledger.remember(vendor)

    def _successor(
        self, earlier: Entry, place: str, outcome: Outcome, result: Result, ledger: Ledger
    ) -> Entry:
        entry = Entry(now(), place, earlier.name, earlier.sha256, outcome, result)
        entry.identity, entry.part = identity_of(result["fields"]), earlier.part
        entry.replaces = earlier.id
        if outcome != "corrected":  # whose rows bear its name
            fellows = ledger.with_content(entry.sha256) if entry.part else ()
            entry.name = self.name_in(entry.folder, earlier.name, fellows)
        return entry

    def _locate(self, name: str, ledger: Ledger, folders: tuple[str, ...]) -> tuple[Entry, str]:
        """Its entry, and where its file is."""
        path = Path(name)
        folders = tuple(
            f for f in folders if path.parent.name not in _FOLDERS or f == path.parent.name
        )
        file, part = path.name, None
        if not ledger.with_name(file) and (numbered := re.fullmatch(r"(.+)#(\d{1,6})", file)):
            file, part = numbered[1], int(numbered[2])
        named = [entry for entry in ledger.with_name(file) if part in (None, entry.part)]
        # A name may have been given again, after its file was taken away.
        latest = {entry.folder: entry.sha256 for entry in named}
        found = {
            f"{entry.folder}/{entry.label}": entry
            for entry in named
            if entry.folder in folders and entry.sha256 == latest[entry.folder]
            if entry.has_rows or self.has_file(entry)
        }
        if len(found) > 1:
            raise OptionError(f"{name} may be {' or '.join(found)}; name one of them.")
        if found:
            entry = found.popitem()[1]
            return entry, entry.place
        if "review" in folders and (moved := self.inbox.path / "review" / file).is_file():
            alike = [e for e in ledger.with_content(digest_of(moved)) if e.part == part]
            for entry in alike:
                if not self.has_file(entry):  # the user moved or renamed it
                    return entry, f"review/{file}"
        places = " or ".join(f"{self.inbox.path / folder}" for folder in folders[:2] or ["review"])
        raise FileAccessError(f"{path.name} is not in {places}; name a document there.")

    def _present(self, *outcomes: Outcome) -> list[Filed]:
        with open_ledger(self.inbox.ledger, to_read=True) as ledger:
            latest = {entry.label: entry for entry in ledger.current(*outcomes)}
        return [
            self._filed(entry, entry.place) for entry in latest.values() if self.has_file(entry)
        ]

    def _filed(self, entry: Entry, place: str) -> Filed:
        result = entry.result if self.extraction.schema else upgraded(entry.result)
        name = f"{place}#{entry.part}" if entry.part else place
        return Filed(name, self.inbox.path / place, result, entry.part)


def known_vendors(inbox: Inbox) -> list[Vendor]:
    with open_ledger(inbox.ledger, to_read=True) as ledger:
        return ledger.vendors()


def forget_vendor(inbox: Inbox, name: str) -> Vendor:
    vendor = next((one for one in known_vendors(inbox) if firm_key(name) in one.names), None)
    if not vendor:
        raise OptionError(f"Nothing is remembered of {name!r}; `docparse vendors` lists the names.")
    with open_ledger(inbox.ledger) as ledger:
        ledger.forget(vendor)
    return vendor
