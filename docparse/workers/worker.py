"""One worker process, as its parent sees it."""

import multiprocessing
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, wait
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import psutil
from pebble import ProcessExpired, ProcessPool

from docparse.workers import child
from docparse.workers.errors import CrashError, MemoryLimitError, TimeLimitError

T = TypeVar("T")

WATCH_SECONDS = 0.1
SPAWN = multiprocessing.get_context("spawn")  # a fork would copy the locks of the parent's threads


@dataclass(frozen=True)
class Limits:
    """Of one job, from the moment a worker takes it."""

    seconds: float
    memory_mb: int  # resident, with the programs that the worker starts


class Worker:
    """A pebble pool of one. In a shared pool, a worker killed at the wrong moment holds the
    common pipe's lock or marks the whole pool broken, and so fails other people's jobs."""

    def __init__(self, limits: Limits, threads: int, warm_up: Callable[[], object] | None) -> None:
        self._limits = limits
        self._setup = (threads, warm_up)
        self._start()

    def run(
        self,
        function: Callable[..., T],
        arguments: tuple[Any, ...],
        folder: Path,
        watch: Callable[[int, int], None],
    ) -> T:
        """`watch` is told the progress several times a second, and ends the job by raising."""
        if not self._pool.active or self._has_died():
            self._replace()
        self._status.done = self._status.total = 0
        began = time.time()
        future: Future[T] = self._pool.schedule(
            child.call, (folder, function, arguments), timeout=self._limits.seconds
        )
        try:
            while not wait([future], WATCH_SECONDS).done:
                watch(self._status.done, self._status.total)
                if self._megabytes() > self._limits.memory_mb:
                    raise MemoryLimitError(
                        f"Reading needed more than {self._limits.memory_mb:,} MB of memory; "
                        "choose fewer pages or a smaller file."
                    )
            return future.result()
        except TimeoutError:
            raise TimeLimitError(
                f"Reading took more than {self._limits.seconds:g} seconds; "
                "choose fewer pages or a smaller file."
            ) from None
        except (ProcessExpired, BrokenExecutor):
            raise CrashError(
                "The process that read this file crashed; try again, or save the file anew."
            ) from None
        finally:
            # Pebble reports a time-out and a death as kinds of OSError.
            if not future.done() or isinstance(future.exception(), OSError | BrokenExecutor):
                self._replace()
                _kill_programs_of(folder, began)
            elif self._megabytes() > self._limits.memory_mb / 2:
                self._replace()  # what one job left in the heap must not count against the next

    def stop(self) -> None:
        self._pool.stop()  # type: ignore[no-untyped-call]
        self._pool.join()

    def _start(self) -> None:
        self._status = SPAWN.RawValue(child.Status)
        self._pool = ProcessPool(1, 0, child.start, (self._status, *self._setup), SPAWN)
        self._pool.schedule(int)  # pebble starts its process with the first task

    def _replace(self) -> None:
        self.stop()
        self._start()

    def _has_died(self) -> bool:
        try:
            pid = self._status.pid
            return bool(pid) and psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    def _megabytes(self) -> float:
        size = 0
        if pid := self._status.pid:
            with suppress(psutil.Error):
                worker = psutil.Process(pid)
                for process in (worker, *worker.children(recursive=True)):
                    size += process.memory_info().rss
        return size / 1024**2


def _kill_programs_of(folder: Path, began: float) -> None:
    """LibreOffice outlives a dead worker, with another parent and a process group of its own.
    What still marks it is a TMPDIR inside the job's folder."""
    killed = []
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            is_recent = process.create_time() > began - 2  # start times are only that exact
            if is_recent and Path(process.environ().get("TMPDIR", "")).is_relative_to(folder):
                process.kill()
                killed.append(process)
    psutil.wait_procs(killed, timeout=1)  # so that none writes into the folder as it is removed
