"""What a person decides about an inbox's invoices: accepting, correcting and withdrawing them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import chain, count, product
from pathlib import Path
from typing import Any, Self

from docparse.document import Document
from docparse.errors import NEEDS_REVIEW_EXIT_CODE, DocparseError, FileAccessError, OptionError
from docparse.extract import extract
from docparse.fields.columns import Columns
from docparse.fields.corrections import is_valid, revised
from docparse.fields.enclosures import pages_of
from docparse.fields.extraction import Extraction
from docparse.fields.files import read_json
from docparse.fields.inbox.filing import listing_of
from docparse.fields.inbox.folder import DOCUMENT, FIELDS, REASON, Inbox, companion, digest_of
from docparse.fields.inbox.ledger import Entry, Ledger, Outcome, open_ledger
from docparse.fields.inbox.repeats import account_problems, repeat_problems
from docparse.fields.inbox.table import CsvTable
from docparse.fields.inbox.workspace import Workspace, now
from docparse.fields.invoice.names import firm_key
from docparse.fields.lines import all_text
from docparse.fields.migrations.fields_json import upgraded
from docparse.fields.result import Result, new_result
from docparse.fields.schema.validation import schema_errors
from docparse.fields.vendors import Vendor, identity_of, lesson
from docparse.fields.verdict import in_part, with_problems
from docparse.language.dates import DateOrder

_FOLDERS = ("review", "done", "withdrawn")
_REMEMBERED = ("vendor", "currency", "invoice_date")  # the fields that a vendor's memory comes from


class ChecksError(DocparseError):
    """The values are not valid, do not add up, or repeat another invoice."""

    exit_code = NEEDS_REVIEW_EXIT_CODE

    def __init__(self, name: str, result: Result, can_force: bool) -> None:
        cure = "Correct that, or add --force." if can_force else "Correct it in its values."
        super().__init__(f"{name}: {' '.join(result['problems'])} {cure}")
        self.result, self.can_force = result, can_force
        self.exit_code = ChecksError.exit_code if can_force else OptionError.exit_code


@dataclass(frozen=True)
class FiledInvoice:
    """An invoice in one of an inbox's folders."""

    name: str  # such as review/a.pdf, or done/scan.pdf#2 for the second invoice in a file
    path: Path
    result: Result
    part: int | None
    siblings: list[list[int]]  # the pages of each invoice of its file, this one included

    def document(self) -> Document | None:
        """The stored Document of its whole file, if there is one."""
        stored = companion(self.path, DOCUMENT)
        return extract(stored) if stored.is_file() else None

    def own_document(self) -> Document | None:
        """The stored Document, cut down to this invoice's pages."""
        document, pages = self.document(), self.result["pages"] if self.part else []
        return document and pages_of(document, self.result, pages)

    def stored_fields(self) -> Any:
        """The fields in its .fields.json, which the user may have edited."""
        path = companion(self.path, FIELDS, self.part)
        stored = read_json(path) if path.is_file() else self.result
        if not isinstance(stored, dict) or not isinstance(stored.get("fields"), dict | list):
            raise OptionError(f'{path} has no "fields"; put the values back under that key.')
        return stored["fields"]


@dataclass
class Reviewer(Workspace):
    """Carries out a person's decisions, safely beside a running watcher.

    An invoice is named as `review/a.pdf`, or without its folder if that is clear.
    """

    extraction: Extraction = field(default_factory=Extraction)

    @classmethod
    def open(cls, inbox: Path, csv: Path, encoding: str | None = None) -> Self:
        """Opens an inbox of invoices, with the columns that its table has."""
        return cls(Inbox(inbox), CsvTable(csv, Columns.of(None), encoding=encoding))

    def waiting(self) -> list[str]:
        """The names of the invoices in review/, oldest first."""
        with open_ledger(self.inbox.ledger, to_read=True) as ledger:
            entries = filter(self.has_file, ledger.current("review", "failed", "duplicate"))
            return list(dict.fromkeys(f"review/{entry.label}" for entry in entries))

    def find(self, name: str, *folders: str) -> FiledInvoice:
        """The invoice of that name, in one of `folders` or in any."""
        with open_ledger(self.inbox.ledger, to_read=True) as ledger:
            return self._filed(*self._locate(name, ledger, folders or _FOLDERS), ledger)

    def reread(self, name: str, date_order: DateOrder | None, currency: str | None) -> FiledInvoice:
        """Returns the invoice with its pages read again under these defaults. Nothing is stored."""
        with open_ledger(self.inbox.ledger, to_read=True) as ledger:
            entry, place = self._locate(name, ledger, _FOLDERS)
            filed = self._filed(entry, place, ledger)
            if not (document := filed.own_document()):
                return filed
            extraction = Extraction.of(date_order=date_order, currency=currency)
            return replace(filed, result=self._read(entry, document, extraction, ledger))

    def accept(self, name: str, fields: Any = None, *, force: bool = False) -> str:
        """Adds a waiting or withdrawn invoice, by default with the values of its .fields.json.
        Returns its new name."""
        return self._post(name, ("review", "withdrawn"), fields, force)

    def correct(self, name: str, fields: Any = None, *, force: bool = False) -> str:
        """Changes a finished invoice's rows. Returns its name."""
        return self._post(name, ("done",), fields, force)

    def withdraw(self, name: str, *, force: bool = False) -> tuple[str, int]:
        """Sets an invoice aside. Returns its new name, and the number of rows removed."""
        with self.locked() as ledger:
            earlier, place = self._locate(name, ledger, ("review", "done"))
            entry, removed = self._take_out(earlier, place, "withdrawn", ledger, force)
            return f"withdrawn/{entry.label}", removed

    def undo(self, name: str) -> str:
        """Puts a finished or withdrawn invoice back in review/. Returns its new name."""
        with self.locked() as ledger:
            earlier, place = self._locate(name, ledger, ("done", "withdrawn"))
            return f"review/{self._take_out(earlier, place, 'review', ledger)[0].label}"

    def regroup(self, name: str, pages: list[int]) -> str:
        """Makes these pages of a waiting invoice's file one invoice, and returns its name.

        What is left of each invoice that had some of them is one too. All of them wait in review/.
        """
        with self.locked() as ledger:
            own, place = self._locate(name, ledger, ("review",))
            document = self._filed(own, place, ledger).document()
            touched = [one for one in _siblings(own, ledger) if {*one.result["pages"]} & {*pages}]
            theirs = [one.result["pages"] for one in touched]
            if not document or own not in touched or not {*pages} <= {*chain(*theirs)}:
                raise OptionError(f"{name} has no such pages; reload the page.")
            for at, one in enumerate(touched):
                if one.folder != "review":
                    touched[at] = self._take_out(one, one.place, "review", ledger)[0]
            rests = ([page for page in its if page not in pages] for its in theirs)
            groups = sorted([sorted({*pages}), *filter(None, rests)])
            ids = {one.id for one in touched}
            taken = {one.part for one in ledger.with_content(own.sha256) if one.id not in ids}
            is_whole = not any(taken) and not groups[1:]
            free = iter([None]) if is_whole else (n for n in count(1) if n not in taken)
            entries = {}
            for group, part in zip(groups, free, strict=False):
                read = self._read(own, pages_of(document, own.result, group), Extraction(), ledger)
                result = with_problems(read, "file: You chose its pages; now accept it.")
                entry = self._successor(own, place, "review", result, ledger)
                entries[group[0]] = replace(entry, name=Path(place).name, part=part)
            with ledger.transaction():
                ledger.replace(touched, entries.values())
            for one, ending in product(touched, (FIELDS, REASON)):
                companion(self.inbox.path / one.place, ending, one.part).unlink(missing_ok=True)
            self.carry_out([*entries.values()], ledger)
            return f"review/{entries[min(pages)].label}"

    def _post(self, name: str, folders: tuple[str, ...], fields: Any, force: bool) -> str:
        """Checks the fields, and adds or changes the invoice's rows. Returns its new name."""
        with self.locked() as ledger:
            earlier, place = self._locate(name, ledger, folders)
            filed = self._filed(earlier, place, ledger)
            result = self._checked(filed, filed.stored_fields() if fields is None else fields)
            result = with_problems(result, *self._repeats(earlier, result, ledger))
            if result["problems"] and not force:
                raise ChecksError(filed.name, result, can_force=True)
            outcome: Outcome = "corrected" if earlier.has_rows else "accepted"
            entry = self._successor(earlier, place, outcome, result, ledger)
            if earlier.has_rows:
                _, entry.earlier_rows = self.table.rows_of(listing_of(earlier), listing_of(entry))
            else:
                self.table.addition(listing_of(entry))  # raises if it cannot be written
            with ledger.transaction():
                ledger.replace([earlier], [entry])
                self._learn(filed, earlier, entry, ledger)
            self.carry_out([entry], ledger)
            return f"done/{entry.label}"

    def _take_out(
        self, earlier: Entry, place: str, outcome: Outcome, ledger: Ledger, force: bool = False
    ) -> tuple[Entry, int]:
        """Removes an invoice's rows and what it taught. Returns its entry and the rows' number."""
        result, removed = earlier.result, 0
        if outcome == "review" and not result["problems"]:
            result = with_problems(result, "file: You took it back.")
        entry = self._successor(earlier, place, outcome, result, ledger)
        if earlier.has_rows:
            removed, entry.earlier_rows = self.table.rows_of(listing_of(earlier), None, force)
        with ledger.transaction():
            ledger.replace([earlier], [entry])
            ledger.replace_lesson(earlier, entry, None)
        self.carry_out([entry], ledger)
        return entry, removed

    def _read(self, entry: Entry, pages: Document, how: Extraction, ledger: Ledger) -> Result:
        """Reads pages of the entry's file again, with what the ledger knows of vendors and
        repeats."""
        result = replace(how, vendors=ledger.vendors()).apply_to_one(pages)
        result = in_part(result, entry.result.get("part", ""))
        changed_account = account_problems(result["fields"], ledger)
        return with_problems(result, *self._repeats(entry, result, ledger), *changed_account)

    def _checked(self, filed: FiledInvoice, fields: Any) -> Result:
        """Returns a result with these fields. Raises for values that even --force cannot enter."""
        if schema := self.extraction.schema:
            result = new_result(fields, {}, schema_errors(fields, schema), "manual")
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
        """The problem, if any, that the invoice is in the table already."""
        if earlier.has_rows and identity_of(result["fields"]) == earlier.identity:
            return []  # it was let in before
        copies = [
            f"file: It is the same as {other.place}."
            for other in ledger.with_content(earlier.sha256)
            if other.has_rows and not earlier.has_rows and earlier.part in (None, other.part)
        ]
        return copies[:1] or repeat_problems(result["fields"], ledger, but=earlier.id)

    def _learn(self, filed: FiledInvoice, earlier: Entry, entry: Entry, ledger: Ledger) -> None:
        """Records what the entry settles about its vendor."""
        if self.extraction.schema:
            return
        fields, versions = entry.result["fields"], [filed.result]
        if earlier.has_rows and all(
            fields[key] == filed.result["fields"][key] for key in _REMEMBERED
        ):
            ledger.keep_lesson(earlier, entry)
            return
        step: Entry | None = earlier
        while step and (step := ledger.with_id(step.replaces)):
            versions.append(upgraded(step.result))
        versions = [one for one in versions if one["pages"] == filed.result["pages"]]
        document = filed.own_document()
        read = document and (Extraction().apply_to_one(document), all_text(document))
        ledger.replace_lesson(earlier, entry, read and lesson(fields, versions, *read))

    def _successor(
        self, earlier: Entry, place: str, outcome: Outcome, result: Result, ledger: Ledger
    ) -> Entry:
        """A new entry that replaces `earlier`, with a free name in its folder."""
        entry = Entry(now(), place, earlier.name, earlier.sha256, outcome, result)
        entry.identity, entry.part = identity_of(result["fields"]), earlier.part
        entry.replaces = earlier.id
        if outcome != "corrected":  # that keeps its name, which its rows bear
            same_file = ledger.with_content(entry.sha256) if entry.part else ()
            entry.name = self.name_in(entry.folder, earlier.name, same_file)
        return entry

    def _locate(self, name: str, ledger: Ledger, folders: tuple[str, ...]) -> tuple[Entry, str]:
        """Returns the named invoice's entry, and its file's path from the inbox."""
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

    def _filed(self, entry: Entry, place: str, ledger: Ledger) -> FiledInvoice:
        result = entry.result if self.extraction.schema else upgraded(entry.result)
        name = f"{place}#{entry.part}" if entry.part else place
        siblings = sorted(one.result["pages"] for one in _siblings(entry, ledger))
        return FiledInvoice(name, self.inbox.path / place, result, entry.part, siblings)


def _siblings(entry: Entry, ledger: Ledger) -> list[Entry]:
    """The invoices that its file's pages are divided among. A second copy of a file has none."""
    alike = [one for one in ledger.with_content(entry.sha256) if one.part]
    entries = alike if entry.part else [entry]
    paged = (one for one in entries if one.outcome != "duplicate" and one.result.get("pages"))
    return [one for one in paged if one.result.get("part") == entry.result.get("part")]


def known_vendors(inbox: Inbox) -> list[Vendor]:
    """What an inbox remembers of each vendor."""
    with open_ledger(inbox.ledger, to_read=True) as ledger:
        return ledger.vendors()


def forget_vendor(inbox: Inbox, name: str) -> Vendor:
    """Deletes what is remembered of a vendor, and returns it."""
    vendor = next((one for one in known_vendors(inbox) if firm_key(name) in one.names), None)
    if not vendor:
        raise OptionError(f"Nothing is remembered of {name!r}; `docparse vendors` lists the names.")
    with open_ledger(inbox.ledger) as ledger:
        ledger.forget(vendor)
    return vendor
