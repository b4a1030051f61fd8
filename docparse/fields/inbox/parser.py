"""Parses in a process of its own, so that no file can stop the watcher for good."""

from contextlib import ExitStack
from functools import cached_property, partial
from pathlib import Path

from docparse.document import Document
from docparse.extract import extract
from docparse.workers import Limits, WorkerPool

_LIMITS = Limits(seconds=1800, memory_mb=4096)


class IsolatedParser(ExitStack):
    """Parses files in a worker, which starts with the first file and ends with the `with` block."""

    def __init__(self, password: str | None) -> None:
        super().__init__()
        self._password = password

    @cached_property
    def _pool(self) -> WorkerPool:
        return self.enter_context(WorkerPool(1, queue_size=1, limits=_LIMITS, vision=False))

    def __call__(self, path: Path) -> Document:
        with self._pool.admit() as job:
            return job.start(partial(extract, password=self._password), path).result()
