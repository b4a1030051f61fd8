"""The page's jobs. They belong to the server and not to a connection, so a visitor whose network
drops, or who reloads the page, finds the job again by its token."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, TypeVar

from docparse.errors import DocparseError, FileAccessError
from docparse.web.jobs.drawing import FIRST_PAGES, Sizes, draw_rest, note_crowd
from docparse.web.jobs.preview import Preview
from docparse.web.jobs.reading import Order
from docparse.web.log import RequestLog
from docparse.web.results.summary import result_html
from docparse.web.storage import Storage, remove
from docparse.workers import BusyError, Job, JobCancelledError, WorkerPool

ABANDONED_SECONDS = 60  # without a question from its page, a job is ended
CROWD_SECONDS = 0.2  # how often drawing looks whether a run waits for its worker

T = TypeVar("T")
Prepare = Callable[[Order, Path], Preview]


@dataclass
class Run:
    job: Job
    task: "asyncio.Task[None]" = field(init=False)
    asked: float = field(default_factory=time.monotonic)
    error: DocparseError | None = None

    @property
    def is_queued(self) -> bool:
        return self.job.waited is None and not self.error


class Runs:
    """All of it runs on the event loop, so it needs no lock."""

    def __init__(self, storage: Storage, pool: WorkerPool) -> None:
        self.storage, self.pool = storage, pool
        self.reading: dict[str, Run] = {}  # and, for a while, those that failed
        self.drawing: dict[str, asyncio.Task[None]] = {}

    def knows(self, token: str) -> bool:
        return token in self.reading or (self.storage.results / token).exists()

    def start(self, token: str, job: Job, prepare: Prepare, order: Order, log: RequestLog) -> None:
        """Takes over the job, whose folder holds the order's file."""
        run = self.reading[token] = Run(job)
        run.task = asyncio.create_task(self._read(token, run, prepare, order, log))

    def draw(self, token: str, job: Job, order: Order, sizes: Sizes) -> None:
        """Takes over the job, as `start` does."""

        async def drawn() -> None:
            try:
                with job, suppress(DocparseError):  # the page says which image is missing
                    folder = self.storage.results / token
                    work = asyncio.wrap_future(job.start(draw_rest, order, sizes, folder))
                    while not (await asyncio.wait([work], timeout=CROWD_SECONDS))[0]:
                        note_crowd(folder, any(run.is_queued for run in self.reading.values()))
                    await work
            finally:
                self.drawing.pop(token, None)

        self.drawing[token] = asyncio.create_task(drawn())

    def delete(self, token: str) -> None:
        if run := self.reading.get(token):
            run.error = JobCancelledError("Cancelled.")
            run.job.cancel()
        remove(self.storage.results / token)  # which ends the drawing too

    async def compute(self, function: Callable[..., T], *arguments: Any, is_small: bool) -> T:
        """Small work does not wait behind other visitors' documents."""
        if is_small:
            return await asyncio.to_thread(function, *arguments)
        with self.pool.admit() as job:
            return await asyncio.wrap_future(job.start(function, *arguments))

    async def _read(
        self, token: str, run: Run, prepare: Prepare, order: Order, log: RequestLog
    ) -> None:
        try:
            with run.job as job:
                folder = job.folder / "result"
                answer = asyncio.wrap_future(job.start(prepare, order, folder))
                while not (await asyncio.wait([answer], timeout=1))[0]:
                    if time.monotonic() - run.asked > ABANDONED_SECONDS:
                        job.cancel()
                if answer.cancelled():
                    raise JobCancelledError("Cancelled.")
                preview = answer.result()
                html = await asyncio.to_thread(result_html, preview, f"results/{token}")
                if run.error:
                    raise run.error
                (folder / "result.html").write_bytes(html.encode(errors="replace"))
                self.storage.publish(folder, token)
                self._draw_rest(token, order, preview.sizes)
            log.done(preview.work, job.waited)
            del self.reading[token]
        except (DocparseError, OSError) as error:
            log.failed(error)
            unstored = FileAccessError("The server could not store the result; try again.")
            run.error = error if isinstance(error, DocparseError) else unstored
            asyncio.get_running_loop().call_later(ABANDONED_SECONDS, self.reading.pop, token, None)

    def _draw_rest(self, token: str, order: Order, sizes: Sizes) -> None:
        if len(sizes) > FIRST_PAGES:
            with suppress(BusyError):  # the browser will send the file again
                job = self.pool.admit()
                moved = replace(order, path=order.path.rename(job.folder / "upload"))
                self.draw(token, job, moved, sizes)
