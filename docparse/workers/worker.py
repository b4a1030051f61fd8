"""One worker process, as its parent sees it."""

import os
import pickle
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, wait
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any, TypeVar

import psutil
from loky import ProcessPoolExecutor

from docparse.errors import DocparseError
from docparse.support import programs
from docparse.support.saving import writing
from docparse.support.scratch import scratch_folder
from docparse.workers import child
from docparse.workers.environment import withheld_variables
from docparse.workers.errors import CrashError, MemoryLimitError, TimeLimitError

T = TypeVar("T")
Watch = Callable[[int, int], None]

WATCH_SECONDS = 0.1  # between two looks at a running job
_LOOKS_BETWEEN_SEARCHES = 10  # finding a worker's programs reads every process on the machine


@dataclass(frozen=True)
class Limits:
    """The time and memory that one job may take, from the moment a worker takes it."""

    seconds: float
    memory_mb: int  # resident, with the programs that the worker starts


class Worker:
    """A loky pool of one. In a shared pool, a worker that dies marks the whole pool broken, and
    so fails other people's jobs."""

    def __init__(
        self, limits: Limits, threads: int, warm_up: Callable[[], object] | None, vision: bool
    ) -> None:
        self._limits, self._warm_up, self._vision = limits, warm_up, vision
        # Left alone, each worker's numeric libraries would take every core.
        self._environment = {"OMP_NUM_THREADS": os.environ.get("OMP_NUM_THREADS", str(threads))}
        self._cleanup = ExitStack()
        self._start()

    def run(
        self,
        function: Callable[..., T],
        arguments: tuple[Any, ...],
        folder: Path,
        watch: Watch,
    ) -> T:
        """Calls `function` in the process, and returns its result.

        `watch` is told the progress several times a second, and ends the job by raising.
        """
        status, outcome = folder / child.STATUS_NAME, folder / child.OUTCOME_NAME
        with writing("a temporary file"):
            status.write_bytes(child.STATUS.pack(0, 0, 0))
        for may_try_again in (True, False):
            try:
                self._attempt(function, arguments, folder, watch)
                break
            except BrokenExecutor:
                has_begun = child.STATUS.unpack(status.read_bytes())[0]  # else it died while idle
                if has_begun or not may_try_again:
                    raise CrashError(
                        "The process that read this file crashed; try again, or save the file anew."
                    ) from None
        result: T | DocparseError = pickle.loads(outcome.read_bytes())
        status.unlink()
        outcome.unlink()
        if isinstance(result, DocparseError):
            raise result
        return result

    def stop(self) -> None:
        """Ends the process, and the programs that it keeps running, such as LibreOffice."""
        if self._has_programs():
            programs.end_all(self._home)  # while they live, their sockets can be found
        self._pool.shutdown(kill_workers=True)
        if self._has_programs():
            programs.end_all(self._home)  # a job may have started another meanwhile
        self._cleanup.close()

    def _has_programs(self) -> bool:
        return any(path.is_dir() for path in self._home.glob("*"))

    def _attempt(
        self, function: Callable[..., T], arguments: tuple[Any, ...], folder: Path, watch: Watch
    ) -> None:
        try:
            future = self._pool.submit(child.call, folder, function, arguments)
            pid = self._wait_for(future, folder / child.STATUS_NAME, watch)
        except BaseException:
            self._replace()
            programs.end_all(folder)
            raise
        if _megabytes(pid, with_programs=False) > self._limits.memory_mb / 2:
            self._replace()  # what one job left in the heap must not count against the next

    def _wait_for(self, future: Future[int], status: Path, watch: Watch) -> int:
        began, looks = time.monotonic(), count(1)
        while not wait([future], WATCH_SECONDS).done:
            pid, done, total = child.STATUS.unpack(status.read_bytes())
            watch(done, total)
            if not pid:  # starting up is not the job's time
                began = time.monotonic()
            elif time.monotonic() - began > self._limits.seconds:
                raise TimeLimitError(
                    f"Reading took more than {self._limits.seconds:g} seconds; "
                    "choose fewer pages or a smaller file."
                )
            elif (
                _megabytes(pid, not next(looks) % _LOOKS_BETWEEN_SEARCHES) > self._limits.memory_mb
            ):
                raise MemoryLimitError(
                    f"Reading needed more than {self._limits.memory_mb:,} MB of memory; "
                    "choose fewer pages or a smaller file."
                )
        return future.result()

    def _start(self) -> None:
        # loky can only add to the environment, so the rest is blanked before the process starts.
        withheld = withheld_variables(self._vision)
        self._home = self._cleanup.enter_context(scratch_folder())
        self._pool = ProcessPoolExecutor(
            1,
            initializer=child.start,
            initargs=(os.getpid(), self._home, withheld, self._warm_up),
            env=dict.fromkeys(withheld, "") | self._environment,
        )
        self._pool.submit(int)  # loky starts its process with the first task

    def _replace(self) -> None:
        self.stop()
        self._start()


def _megabytes(pid: int, with_programs: bool) -> float:
    size = 0
    with suppress(psutil.Error):
        worker = psutil.Process(pid)
        for process in [worker, *worker.children(recursive=True)] if with_programs else [worker]:
            size += process.memory_info().rss
    return size / 1024**2
