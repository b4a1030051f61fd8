"""The queue in front of the workers, and a job's life from admission to clean-up."""

import os
import shutil
import tempfile
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from queue import LifoQueue
from typing import Any, Self, TypeVar

from docparse.support.scratch import scratch_folder
from docparse.workers.errors import BusyError, JobCancelledError
from docparse.workers.worker import Limits, Worker

T = TypeVar("T")


class WorkerPool:
    """Runs picklable functions, first come first served.

    with WorkerPool(2, queue_size=8, limits=Limits(60, 2048)) as pool, pool.admit() as job:
        result = job.start(function, argument).result()
    """

    def __init__(
        self,
        workers: int,
        *,
        queue_size: int,
        limits: Limits,
        cores: int | None = None,
        folder: Path | None = None,
        warm_up: Callable[[], object] | None = None,
        vision: bool = False,
    ) -> None:
        """Starts the workers. They get no secrets, but with `vision` the vision model's key."""
        self._stack = ExitStack()
        self._folder = folder or self._stack.enter_context(scratch_folder())
        self._places = threading.BoundedSemaphore(workers + queue_size)
        self._closing = threading.Event()
        self._watchers = ThreadPoolExecutor(workers, thread_name_prefix="docparse-job")
        self._idle: LifoQueue[Worker] = LifoQueue()  # the last one used is the warmest
        threads = max(1, (cores or os.cpu_count() or 1) // workers)
        for _ in range(workers):
            self._idle.put(Worker(limits, threads, warm_up, vision))

    def admit(self) -> "Job":
        """Takes a place in the queue, or raises at once: before an upload is read, say."""
        if not self._places.acquire(blocking=False):
            raise BusyError("The server is busy with other documents; try again in a moment.")
        try:
            return Job(self, Path(tempfile.mkdtemp(prefix="job-", dir=self._folder)))
        except OSError:
            self._places.release()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._closing.set()
        self._watchers.shutdown(cancel_futures=True)
        while not self._idle.empty():
            self._idle.get().stop()
        self._stack.close()


class Job:
    """A place in the pool and a scratch folder. Leaving its `with` block gives up both, and
    stops the work if it is still going on."""

    def __init__(self, pool: WorkerPool, folder: Path) -> None:
        self.folder = folder
        self.progress = (0, 0)  # done, total
        self.waited: float | None = None  # seconds in the queue; None until a worker takes it
        self._pool = pool
        self._cancelled = threading.Event()
        self._future: Future[Any] | None = None

    def start(self, function: Callable[..., T], *arguments: Any) -> Future[T]:
        """Queues the job's one call, and returns the future of its result or `DocparseError`.

        The future is cancelled if the job is cancelled while it waits.
        """
        self._future = self._pool._watchers.submit(self._run, function, arguments, time.monotonic())
        return self._future

    def cancel(self) -> None:
        """Cancels the job, from any thread. A running job's worker is ended and replaced."""
        self._cancelled.set()
        if self._future:
            self._future.cancel()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.cancel()
        if self._future:
            self._future.add_done_callback(lambda _: self._release())
        else:
            self._release()

    def _run(self, function: Callable[..., T], arguments: tuple[Any, ...], queued: float) -> T:
        self._watch(0, 0)
        self.waited = time.monotonic() - queued
        worker = self._pool._idle.get()  # there is one for each watcher thread
        try:
            return worker.run(function, arguments, self.folder, self._watch)
        finally:
            self._pool._idle.put(worker)

    def _watch(self, done: int, total: int) -> None:
        self.progress = (done, total)
        if self._cancelled.is_set() or self._pool._closing.is_set():
            raise JobCancelledError("Cancelled.")

    def _release(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)
        self._pool._places.release()
