"""The report, in JSON Lines. It is only ever added to, and is also what a run resumes from."""

import json
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Any, BinaryIO, Literal

from docparse import __version__
from docparse.batch.locations import Location
from docparse.errors import DocparseError
from docparse.support.saving import writing
from docparse.support.scratch import scratch_folder

REPORT_NAME = "docparse-report.jsonl"
VERSION = 1  # keys may be added within it; docs/batch.md describes them
_UPLOAD_SECONDS = 60  # an object store cannot append, so a copy is sent this often


@dataclass(frozen=True, slots=True)
class FileEntry:
    """One file and what became of it.

    Paths are relative to the two folders, with forward slashes.
    """

    file: str
    status: Literal["waiting", "skipped", "done", "failed", "ignored"] = "waiting"
    output: str = ""
    size: int | None = None
    stamp: str = ""
    pages: int | None = None
    seconds: float | None = None
    warnings: list[str] | None = None
    reason: str = ""
    exit_code: int | None = None
    traceback: str = ""
    is_blocked: bool = False  # its output's name is taken by a file that may be an original

    def failed(self, error: DocparseError) -> "FileEntry":
        failed = replace(self, status="failed", reason=str(error), exit_code=error.exit_code)
        return replace(failed, traceback=error.trace)


class RunReport:
    """An open report: what earlier runs did, and where this one adds its lines."""

    def __init__(self, location: Location, file: BinaryIO, settings: dict[str, Any]) -> None:
        self._location, self._file, self._settings = location, file, settings
        self._uploaded = time.monotonic()
        self._done: dict[str, FileEntry] = {}  # by output, which another file may have taken since
        self._ignored: set[str] = set()
        self.outputs: set[str] = set()  # all that earlier runs wrote, with any settings
        file.seek(0)
        line = b"\n"
        for line in file:
            self._recall(line)
        if not line.endswith(b"\n"):  # a kill cut it short
            file.write(b"\n")

    def earlier(self, entry: FileEntry) -> FileEntry | None:
        """The entry as skipped, if this very file was last done with these very settings."""
        done = self._done.get(entry.output)
        if done and (done.file, done.size, done.stamp) == (entry.file, entry.size, entry.stamp):
            return done
        return None

    def add(self, entry: FileEntry) -> None:
        """Appends the entry's line, unless it would say nothing new."""
        if entry.status == "skipped" or (entry.status == "ignored" and entry.file in self._ignored):
            return
        facts = {key: getattr(entry, key) for key in FileEntry.__slots__ if key != "is_blocked"}
        line = {
            "version": VERSION,
            **{key: value for key, value in facts.items() if value not in (None, "")},
            "options": self._settings,
            "time": datetime.now(UTC).isoformat(timespec="seconds"),
            "docparse": __version__,
        }
        # The stray bytes of a name in a legacy encoding become JSON escapes.
        self._file.write(json.dumps(line, ensure_ascii=False).encode(errors="backslashreplace"))
        self._file.write(b"\n")
        self._file.flush()
        if time.monotonic() - self._uploaded > _UPLOAD_SECONDS:
            self.upload()

    def upload(self) -> None:
        """Sends the report to its object store, if it is in one."""
        if not self._location.is_local:
            self._file.seek(0)
            self._location.write(self._file.read())
            self._uploaded = time.monotonic()

    def _recall(self, text: bytes) -> None:
        """Notes what one line of an earlier run says."""
        try:
            line = json.loads(text)
            if line["status"] == "ignored":
                self._ignored.add(line["file"])
                return
            if line["status"] == "done":
                self.outputs.add(line["output"])
            self._done.pop(line["output"], None)
            wanted = VERSION, "done", self._settings
            if (line["version"], line["status"], line["options"]) == wanted:
                facts = {key: line.get(key) for key in ("output", "size", "stamp", "warnings")}
                self._done[line["output"]] = FileEntry(line["file"], "skipped", **facts)
        except (ValueError, KeyError, TypeError):
            return  # at worst, a file is done again


@contextmanager
def open_report(folder: Location, settings: dict[str, Any]) -> Iterator[RunReport]:
    """Opens or creates the report in a folder of results."""
    location = folder / REPORT_NAME
    folder.make_folder()
    with scratch_folder() as scratch, writing(location.path):
        is_new_upload = not location.is_local and not location.exists()
        path = scratch / REPORT_NAME if is_new_upload else location.as_local_file(scratch)
        with path.open("a+b") as file:
            report = RunReport(location, file, settings)
            try:
                yield report
            finally:
                report.upload()
