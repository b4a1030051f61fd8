"""Decides what becomes of each file that arrives in an inbox."""

import json
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from docparse.document import Document
from docparse.errors import DocparseError, FileAccessError
from docparse.fields.extraction import Extraction
from docparse.fields.inbox.filing import listing_of, parsed_path
from docparse.fields.inbox.folder import Stamp, digest_of, stamp_of, storable
from docparse.fields.inbox.ledger import Entry, Ledger, Outcome
from docparse.fields.inbox.repeats import account_problems, repeat_problems
from docparse.fields.inbox.table_encoding import UnwritableTextError
from docparse.fields.inbox.workspace import Workspace, file_errors, log, now
from docparse.fields.result import Result, new_result
from docparse.fields.vendors import Vendor, identity_of
from docparse.fields.verdict import invoice_result, with_problems
from docparse.llm.server import LlmUnavailableError
from docparse.support.saving import save

_Decision = tuple[Outcome, Result]


@dataclass
class Watcher(Workspace):
    """Reads the files in an inbox, and files each invoice in done/ or review/."""

    extraction: Extraction
    parse: Callable[[Path], Document]
    settle_seconds: float
    ignored: Collection[Path] = ()  # the user's own files in the inbox, such as the schema

    def run_once(self) -> list[DocparseError]:
        """Goes through the files that are ready. Returns the reasons why some still wait."""
        try:
            with file_errors(), suppress(Timeout), FileLock(self.inbox.state / "lock", timeout=0):
                with self.locked():  # finishes what was left half done
                    ignored = {self.table.path, *self.ignored}
                return self._take_all(self.inbox.ready(self.settle_seconds, ignored))
        except FileAccessError as error:
            return [error]
        log.info("Another watcher is at work in this inbox.")
        return []

    def _take_all(self, ready: dict[Path, Stamp]) -> list[DocparseError]:
        waiting: list[DocparseError] = []
        for path, stamp in ready.items():
            self.table.check()
            try:
                sha256 = digest_of(path)
            except OSError as error:
                waiting.append(FileAccessError(f"Cannot open {path}: {error.strerror}."))
                continue
            try:
                self._take(path, stamp, sha256)
            except UnwritableTextError as error:
                waiting.append(UnwritableTextError(f"{storable(path.name)} waits. {error}"))
            except LlmUnavailableError as error:
                waiting.append(error)
                if self.extraction.schema:  # else the rules may manage the other files alone
                    break
        return waiting

    def _take(self, path: Path, stamp: Stamp, sha256: str) -> None:
        """Reads a file, and only then takes the lock, so that a person need not wait for it."""
        began = time.monotonic()
        with self.locked() as ledger:
            vendors, (kept, moved_back) = ledger.vendors(), self._earlier(sha256, ledger)
        if kept and not any(entry.part for entry in moved_back):
            twin = max(kept, key=lambda entry: entry.has_rows)
            problem = f"file: It is the same as {twin.place}."
            decisions: list[_Decision] = [("duplicate", with_problems(twin.result, problem))]
        else:
            decisions = self._read(path, sha256, vendors)
        if stamp_of(path) != stamp:  # its copy went on after all
            parsed_path(self.inbox, sha256).unlink(missing_ok=True)
            return
        if (name := storable(path.name)) != path.name:
            path = path.rename(path.with_name(self.inbox.free_name(".", name)))
        seconds = (time.monotonic() - began) / len(decisions)
        blank = Entry(now(), path.name, "", sha256, "done", decisions[0][1], seconds=seconds)
        with self.locked() as ledger:
            kept, moved_back = self._earlier(sha256, ledger)
            entries = list(self._entries(blank, decisions, kept, ledger))
            for entry in entries:
                if entry.has_rows:
                    self.table.addition(listing_of(entry))  # if it cannot be written, it waits
            with ledger.transaction():
                ledger.replace(moved_back, entries)
            self.carry_out(entries, ledger)

    def _earlier(self, sha256: str, ledger: Ledger) -> tuple[list[Entry], list[Entry]]:
        """Returns this content's entries that stand, and those whose file was moved back for a
        retry."""
        alike = ledger.with_content(sha256)
        kept = [entry for entry in alike if entry.has_rows or self.has_file(entry)]
        return kept, [entry for entry in alike if entry not in kept]

    def _entries(
        self, blank: Entry, decisions: list[_Decision], kept: list[Entry], ledger: Ledger
    ) -> Iterator[Entry]:
        """Yields an entry for each invoice that is not filed yet. A repeat goes to review."""
        standing = [entry for entry in kept if entry.part]
        settled = {page for entry in standing for page in _pages(entry.result)}
        taken = {entry.part for entry in standing}
        parts = (part for part in count(1) if part not in taken)
        for outcome, result in decisions:
            if outcome != "duplicate":
                if settled and settled.issuperset(_pages(result)):
                    continue
                problems = repeat_problems(result["fields"], ledger)
                problems += account_problems(result["fields"], ledger)
                if settled.intersection(_pages(result)):
                    problems.append("file: Some of its pages belong to another of its invoices.")
                if problems:
                    outcome, result = "review", with_problems(result, *problems)
            entry = replace(blank, outcome=outcome, result=result)
            entry.identity = identity_of(result["fields"])
            is_one_of_several = decisions[1:] or (standing and outcome != "duplicate")
            entry.part = next(parts) if is_one_of_several else None
            entry.name = self.name_in(entry.folder, entry.origin, kept if entry.part else ())
            if (model := self.extraction.model) and result["method"] == "llm":
                entry.model, entry.prompt = model.server.model, model.prompt.version
            yield entry

    def _read(self, path: Path, sha256: str, vendors: list[Vendor]) -> list[_Decision]:
        """Parses a file, unless that is done, and returns each invoice's outcome and result."""
        parsed = parsed_path(self.inbox, sha256)
        if not parsed.exists():
            try:
                document = self.parse(path)
            except DocparseError as error:
                return [self._failure(str(error))]
            save(parsed, json.dumps(document).encode())
        document = json.loads(parsed.read_bytes())
        try:
            results = replace(self.extraction, vendors=vendors).apply_to_each(document)
        except DocparseError:
            raise  # of the model or the schema, and so no fault of this file
        except Exception as error:  # one file must not keep all the others waiting
            parsed.unlink()
            bug = f"docparse failed on it ({type(error).__name__}); please report this as a bug."
            return [self._failure(bug)]
        return [("done" if result["status"] == "ok" else "review", result) for result in results]

    def _failure(self, reason: str) -> _Decision:
        """The decision for a file that cannot be read, with empty fields for a person to fill
        in."""
        problems = [f"file: {reason}"]
        if schema := self.extraction.schema:
            return "failed", new_result(
                dict.fromkeys(schema.get("properties", ())), {}, problems, "llm"
            )
        return "failed", invoice_result({}, {}, problems, "rules", {}, [])


def _pages(result: Result) -> set[tuple[str | None, int]]:
    return {(result.get("part"), page) for page in result.get("pages") or [0]}
