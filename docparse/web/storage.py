"""Everything that the server keeps on disk: one private folder, swept as it ages."""

import os
import shutil
import threading
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Self

from docparse.errors import DocparseError
from docparse.support.saving import writing
from docparse.support.scratch import scratch_folder

MAX_KEPT_BYTES = 2 * 1024**3  # of uploads that wait and of results, each; the oldest go first
SWEEP_SECONDS = 10  # between two sweeps


class ExpiredError(DocparseError):
    """The result is no longer kept."""


class Storage:
    """The folders of uploads, jobs and results. As a context, it sweeps and finally removes
    them."""

    def __init__(self, keep_seconds: float, parent: Path | None = None) -> None:
        if parent:
            with writing(parent):
                parent.mkdir(parents=True, exist_ok=True)
        self._cleanup = ExitStack()
        self.root = self._cleanup.enter_context(scratch_folder(parent))
        self.uploads, self.jobs, self.results = (
            self.root / name for name in ("uploads", "jobs", "results")
        )
        for folder in (self.uploads, self.jobs, self.results):
            folder.mkdir()
        self.keep_seconds = keep_seconds
        self._closing = threading.Event()

    def __enter__(self) -> Self:
        threading.Thread(target=self._keep_sweeping, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._closing.set()
        self._cleanup.close()

    def publish(self, folder: Path, token: str) -> None:
        """Moves a finished result to where it is served, to anyone who knows the token."""
        folder.rename(self.results / token).touch()

    def result(self, token: str) -> Path:
        """Returns a result's folder, and restarts the time for which it is kept."""
        try:
            os.utime(self.results / token)
        except FileNotFoundError:
            raise ExpiredError("This result has expired, or was deleted.") from None
        return self.results / token

    def sweep(self) -> None:
        """Deletes the uploads and results that are too old, and the oldest if there are too
        many."""
        for folder in (self.uploads, self.results):
            kept = 0
            for changed, size, entry in sorted(_measured(folder), reverse=True):
                kept += size
                if time.time() - changed > self.keep_seconds or kept > MAX_KEPT_BYTES:
                    remove(entry)

    def _keep_sweeping(self) -> None:
        while not self._closing.wait(min(SWEEP_SECONDS, self.keep_seconds)):
            self.sweep()


def remove(entry: Path) -> None:
    """Deletes a file or a folder, if it is there."""
    if entry.is_dir():
        shutil.rmtree(entry, ignore_errors=True)
    else:
        entry.unlink(missing_ok=True)


def _measured(folder: Path) -> list[tuple[float, int, Path]]:
    entries = []
    for entry in folder.glob("*"):
        with suppress(FileNotFoundError):  # a request took it meanwhile
            size = sum(part.stat().st_size for part in (entry, *entry.rglob("*")))
            entries.append((entry.stat().st_mtime, size, entry))
    return entries
