"""Decides what becomes of each file that arrives in an inbox."""

import json
import time
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from filelock import Timeout

from docparse.document import Document
from docparse.errors import DocparseError, FileAccessError
from docparse.fields.extraction import Extraction
from docparse.fields.inbox.books import Books
from docparse.fields.inbox.filing import listing_of, parsed_path
from docparse.fields.inbox.folder import Stamp, digest_of, stamp_of, storable
from docparse.fields.inbox.ledger import Entry, Ledger, Outcome
from docparse.fields.inbox.office import Office, identity_of, listed_twins, log, now, repeat_problem
from docparse.fields.inbox.table_encoding import UnwritableTextError
from docparse.fields.result import Result, new_result
from docparse.fields.verdict import invoice_result, with_problems
from docparse.llm.server import LlmUnavailableError
from docparse.saving import save

__all__ = ["Watcher", "log"]

_Reading = tuple[Outcome, Result]


@dataclass
class Watcher(Office):
    extraction: Extraction
    parse: Callable[[Path], Document]
    settle_seconds: float
    ignored: Collection[Path] = ()  # the user's own files in the inbox, such as the schema

    def run_once(self) -> list[DocparseError]:
        """Goes through the files that are ready. Returns the reasons why some still wait."""
        try:
            with self.alone(timeout=0) as ledger:
                ready = self.inbox.ready(self.settle_seconds, {self.table.path, *self.ignored})
                return self._take_all(ready, ledger)
        except Timeout:
            log.info("Another watcher is at work in this inbox.")
        except FileAccessError as error:
            return [error]
        return []

    def accept(self, name: str) -> None:
        Books(self.inbox, self.table, self.extraction).accept(name)

    def _take_all(self, ready: dict[Path, Stamp], ledger: Ledger) -> list[DocparseError]:
        waiting: list[DocparseError] = []
        for path, stamp in ready.items():
            self.table.check()
            try:
                sha256 = digest_of(path)
            except OSError as error:
                waiting.append(FileAccessError(f"Cannot open {path}: {error.strerror}."))
                continue
            try:
                self._take(path, stamp, sha256, ledger)
            except UnwritableTextError as error:
                waiting.append(UnwritableTextError(f"{storable(path.name)} waits. {error}"))
            except LlmUnavailableError as error:
                waiting.append(error)
                if self.extraction.schema:  # else the rules may manage the other files alone
                    break
        return waiting

    def _take(self, path: Path, stamp: Stamp, sha256: str, ledger: Ledger) -> None:
        began, alike = time.monotonic(), ledger.with_content(sha256)
        kept = [entry for entry in alike if entry.has_rows or self.has_file(entry)]
        # A file that was moved back is to be tried again, but for its invoices that have rows.
        moved_back = [entry for entry in alike if entry not in kept]
        if kept and not any(entry.part for entry in moved_back):
            twin = max(kept, key=lambda entry: entry.has_rows)
            problem = f"file: It is the same as {twin.place}."
            readings: list[_Reading] = [("duplicate", with_problems(twin.result, problem))]
        else:
            readings = self._read(path, sha256, ledger)
        if stamp_of(path) != stamp:  # its copy went on after all
            parsed_path(self.inbox, sha256).unlink(missing_ok=True)
            return
        if (name := storable(path.name)) != path.name:
            path = path.rename(path.with_name(self.inbox.free_name(".", name)))
        seconds = (time.monotonic() - began) / len(readings)
        blank = Entry(now(), path.name, "", sha256, "done", readings[0][1], seconds=seconds)
        entries = list(self._entries(blank, readings, kept, ledger))
        for entry in entries:
            if entry.has_rows:
                self.table.addition(listing_of(entry))  # if it cannot be written, the file waits
        with ledger.at_once():
            for entry in moved_back:
                ledger.retire(entry)
            for entry in entries:
                ledger.save(entry)
        self.carry_out(entries, ledger)

    def _entries(
        self, blank: Entry, readings: list[_Reading], kept: list[Entry], ledger: Ledger
    ) -> Iterator[Entry]:
        settled = {page for entry in kept if entry.part for page in entry.result["pages"]}
        listed: dict[str | None, Entry] = {}
        for part, (outcome, result) in enumerate(readings, 1):
            if readings[1:] and settled.issuperset(result["pages"]):
                continue
            identity = identity_of(result["fields"])
            twin = next(iter(listed_twins(result["fields"], ledger)), listed.get(identity))
            if identity and twin and outcome != "duplicate":
                outcome, result = "review", with_problems(result, repeat_problem(twin))
            entry = replace(blank, outcome=outcome, result=result, identity=identity)
            entry.part = part if readings[1:] else None
            entry.name = self.name_in(entry.folder, entry.origin, kept if entry.part else ())
            if (model := self.extraction.model) and result["method"] == "llm":
                entry.model, entry.prompt = model.server.model, model.prompt.version
            if entry.has_rows:
                listed[identity] = entry
            yield entry

    def _read(self, path: Path, sha256: str, ledger: Ledger) -> list[_Reading]:
        parsed = parsed_path(self.inbox, sha256)
        if not parsed.exists():
            try:
                document = self.parse(path)
            except DocparseError as error:
                return [self._failure(str(error))]
            save(parsed, json.dumps(document).encode())
        document = json.loads(parsed.read_bytes())
        try:
            results = replace(self.extraction, vendors=ledger.vendors()).apply_to_each(document)
        except DocparseError:
            raise  # of the model or the schema, and so no fault of this file
        except Exception as error:  # one file must not keep all the others waiting
            parsed.unlink()
            bug = f"docparse failed on it ({type(error).__name__}); please report this as a bug."
            return [self._failure(bug)]
        return [("done" if result["status"] == "ok" else "review", result) for result in results]

    def _failure(self, reason: str) -> _Reading:
        """With an empty form to fill in."""
        problems = [f"file: {reason}"]
        if schema := self.extraction.schema:
            return "failed", new_result(
                dict.fromkeys(schema.get("properties", ())), {}, problems, "llm"
            )
        return "failed", invoice_result({}, {}, problems, "rules", {}, [])
