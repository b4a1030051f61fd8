"""Decides what becomes of each file in an inbox."""

import json
import logging
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from docparse.batch.filing import carry_out, parsed_path
from docparse.batch.inbox import FIELDS, Inbox, Stamp, companion, digest_of, stamp_of, storable
from docparse.batch.ledger import Entry, Ledger, Outcome, open_ledger
from docparse.batch.storage import write_whole
from docparse.batch.table import Table
from docparse.document import Document
from docparse.errors import DocparseError, FileAccessError
from docparse.fields.corrections import corrected
from docparse.fields.extraction import Extraction
from docparse.fields.invoice.names import firm_key
from docparse.fields.invoice_form import INVOICE_SCHEMA
from docparse.fields.result import Result, new_result
from docparse.fields.spelling import squeeze
from docparse.llm.server import LlmUnavailableError

log = logging.getLogger(__name__)


@dataclass
class Watcher:
    inbox: Inbox
    table: Table
    extraction: Extraction
    parse: Callable[[Path], Document]
    settle_seconds: float
    ignored: Collection[Path] = ()  # the user's own files in the inbox, such as the schema

    def run_once(self) -> list[DocparseError]:
        """Goes through the files that are ready. Returns the reasons why some still wait."""
        try:
            with self._alone(timeout=0) as ledger:
                ready = self.inbox.ready(self.settle_seconds, {self.table.path, *self.ignored})
                return self._take_all(ready, ledger)
        except Timeout:
            log.info("Another watcher is at work in this inbox.")
        except FileAccessError as error:
            return [error]
        return []

    def accept(self, name: str) -> None:
        """Adds a file from review/ to the table, with the values in its .fields.json."""
        with self._alone(timeout=-1) as ledger:
            path = self.inbox.path / "review" / Path(name).name
            if not path.is_file() or not companion(path, FIELDS).is_file():
                raise FileAccessError(
                    f"{path.name} is not in {path.parent}; name a document there."
                )
            result = corrected(companion(path, FIELDS), self.extraction.schema)
            self.table.check()
            self._decide(path, digest_of(path), "accepted", result, 0, ledger)

    @contextmanager
    def _alone(self, timeout: float) -> Iterator[Ledger]:
        """With the inbox locked, and whatever an earlier run left half done finished."""
        try:
            self.inbox.state.mkdir(exist_ok=True)
            self.table.path.parent.mkdir(parents=True, exist_ok=True)
            with (
                FileLock(self.inbox.state / "lock", timeout),
                open_ledger(self.inbox.ledger) as ledger,
            ):
                for entry in ledger.unfinished():
                    self._carry_out(entry, ledger)
                yield ledger
        except Timeout:
            raise
        except OSError as error:
            raise FileAccessError(f"Cannot use {error.filename}: {error.strerror}.") from error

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
            except LlmUnavailableError as error:
                waiting.append(error)
                if self.extraction.schema:  # else the rules may manage the other files alone
                    break
        return waiting

    def _take(self, path: Path, stamp: Stamp, sha256: str, ledger: Ledger) -> None:
        began = time.monotonic()
        outcome: Outcome
        if twin := self._twin(sha256, ledger):
            problem = f"file: It is the same as {twin.folder}/{twin.name}."
            outcome, result = "duplicate", _with_problem(twin.result, problem)
        else:
            outcome, result = self._read(path, sha256)
            listed = [e for e in ledger.with_identity(_identity(result["fields"])) if e.has_rows]
            if listed:
                problem = f"invoice_number: done/{listed[0].name} has the same vendor and number."
                outcome, result = "review", _with_problem(result, problem)
        if stamp_of(path) == stamp:
            self._decide(path, sha256, outcome, result, time.monotonic() - began, ledger)
        else:  # its copy went on after all
            parsed_path(self.inbox, sha256).unlink(missing_ok=True)

    def _twin(self, sha256: str, ledger: Ledger) -> Entry | None:
        """A file that was moved back from review/ is no twin: it is to be tried again."""
        alike = sorted(ledger.with_content(sha256), key=lambda entry: not entry.has_rows)
        return next(
            (e for e in alike if e.has_rows or (self.inbox.path / "review" / e.name).exists()), None
        )

    def _read(self, path: Path, sha256: str) -> tuple[Outcome, Result]:
        parsed = parsed_path(self.inbox, sha256)
        if not parsed.exists():
            try:
                write_whole(parsed, json.dumps(self.parse(path)).encode())
            except DocparseError as error:
                return "failed", self._failure(str(error))
        document = json.loads(parsed.read_bytes())
        try:
            result = self.extraction.apply(document)
        except DocparseError:
            raise  # of the model or the schema, and so no fault of this file
        except Exception as error:  # one file must not keep all the others waiting
            parsed.unlink()
            bug = f"docparse failed on it ({type(error).__name__}); please report this as a bug."
            return "failed", self._failure(bug)
        return "done" if result["status"] == "ok" else "review", result

    def _failure(self, reason: str) -> Result:
        """With an empty form to fill in."""
        schema = self.extraction.schema
        blank = dict.fromkeys((schema or INVOICE_SCHEMA).get("properties", ()))
        return new_result(blank, {}, [f"file: {reason}"], "llm" if schema else "rules")

    def _decide(
        self,
        path: Path,
        sha256: str,
        outcome: Outcome,
        result: Result,
        seconds: float,
        ledger: Ledger,
    ) -> None:
        if (name := storable(path.name)) != path.name:
            path = path.rename(path.with_name(self.inbox.free_name(".", name)))
        now = datetime.now(UTC).isoformat(timespec="seconds")
        origin = path.relative_to(self.inbox.path).as_posix()
        entry = Entry(
            now, origin, "", sha256, outcome, result, _identity(result["fields"]), seconds
        )
        entry.name = self.inbox.free_name(entry.folder, path.name)
        if (model := self.extraction.model) and result["method"] == "llm":
            entry.model, entry.prompt = model.server.model, model.prompt.version
        ledger.save(entry)
        self._carry_out(entry, ledger)

    def _carry_out(self, entry: Entry, ledger: Ledger) -> None:
        carry_out(entry, self.inbox, self.table, ledger)
        fields = entry.result["fields"]
        facts = {
            "file": entry.name,
            "outcome": entry.outcome,
            "seconds": round(entry.seconds, 2),
            "method": entry.result["method"],
            "model": entry.model,
            "prompt": entry.prompt,
            "total": fields.get("grand_total") if isinstance(fields, dict) else None,
            "problems": entry.result["problems"] or None,
        }
        # As JSON, a file's name cannot break the line or pose as another entry.
        log.info(
            " ".join(
                f"{k}={json.dumps(v, ensure_ascii=False)}"
                for k, v in facts.items()
                if v is not None
            )
        )


def _with_problem(result: Result, problem: str) -> Result:
    problems = [problem, *result["problems"]]
    return new_result(result["fields"], result["evidence"], problems, result["method"])


def _identity(fields: Any) -> str | None:
    if not isinstance(fields, dict) or not (fields.get("vendor") and fields.get("invoice_number")):
        return None
    return f"{firm_key(str(fields['vendor']))} {squeeze(str(fields['invoice_number']))}"
