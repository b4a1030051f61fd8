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
from docparse.web.jobs.drawing import FIRST_PAGES, Sizes, draw_rest, note_queue
from docparse.web.jobs.preview import Preview
from docparse.web.jobs.reading import Submission
from docparse.web.log import RequestLog
from docparse.web.results.summary import result_html
from docparse.web.storage import Storage, remove
from docparse.workers import BusyError, Job, JobCancelledError, WorkerPool

ABANDONED_SECONDS = 60  # without a question from its page, a job is ended
QUEUE_CHECK_SECONDS = 0.2  # how often drawing looks whether a run waits for its worker

T = TypeVar("T")
Prepare = Callable[[Submission, Path], Preview]


@dataclass
class PageRun:
    """A job that reads a file for the page."""

    job: Job
    task: "asyncio.Task[None]" = field(init=False)
    asked: float = field(default_factory=time.monotonic)
    error: DocparseError | None = None

    @property
    def is_queued(self) -> bool:
        return self.job.waited is None and not self.error


class Runs:
    """The runs and the drawing that are under way. All is on the event loop, so needs no lock."""

    def __init__(self, storage: Storage, pool: WorkerPool) -> None:
        self.storage, self.pool = storage, pool
        self.reading: dict[str, PageRun] = {}  # and, for a while, those that failed
        self.drawing: dict[str, asyncio.Task[None]] = {}

    def knows(self, token: str) -> bool:
        """Tells whether the token is that of a run or of a result."""
        return token in self.reading or (self.storage.results / token).exists()

    def start(
        self, token: str, job: Job, prepare: Prepare, submission: Submission, log: RequestLog
    ) -> None:
        """Starts a run. It takes over the job, whose folder holds the submitted file."""
        run = self.reading[token] = PageRun(job)
        run.task = asyncio.create_task(self._read(token, run, prepare, submission, log))

    def draw(self, token: str, job: Job, submission: Submission, sizes: Sizes) -> None:
        """Starts to draw a result's missing pages. It takes over the job, as `start` does."""

        async def drawn() -> None:
            try:
                with job, suppress(DocparseError):  # the page says which image is missing
                    folder = self.storage.results / token
                    work = asyncio.wrap_future(job.start(draw_rest, submission, sizes, folder))
                    while not (await asyncio.wait([work], timeout=QUEUE_CHECK_SECONDS))[0]:
                        note_queue(folder, any(run.is_queued for run in self.reading.values()))
                    await work
            finally:
                self.drawing.pop(token, None)

        self.drawing[token] = asyncio.create_task(drawn())

    def delete(self, token: str) -> None:
        """Ends the token's run, and deletes its result."""
        if run := self.reading.get(token):
            run.error = JobCancelledError("Cancelled.")
            run.job.cancel()
        remove(self.storage.results / token)  # which ends the drawing too

    async def compute(self, function: Callable[..., T], *arguments: Any, is_small: bool) -> T:
        """Calls a function in a worker; or in a thread if it is small, so that it need not
        queue."""
        if is_small:
            return await asyncio.to_thread(function, *arguments)
        with self.pool.admit() as job:
            return await asyncio.wrap_future(job.start(function, *arguments))

    async def _read(
        self, token: str, run: PageRun, prepare: Prepare, submission: Submission, log: RequestLog
    ) -> None:
        try:
            with run.job as job:
                folder = job.folder / "result"
                answer = asyncio.wrap_future(job.start(prepare, submission, folder))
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
                self._draw_rest(token, submission, preview.sizes)
            log.done(preview.stats, job.waited)
            del self.reading[token]
        except (DocparseError, OSError) as error:
            log.failed(error)
            unstored = FileAccessError("The server could not store the result; try again.")
            run.error = error if isinstance(error, DocparseError) else unstored
            asyncio.get_running_loop().call_later(ABANDONED_SECONDS, self.reading.pop, token, None)

    def _draw_rest(self, token: str, submission: Submission, sizes: Sizes) -> None:
        if len(sizes) > FIRST_PAGES:
            with suppress(BusyError):  # the browser will send the file again
                job = self.pool.admit()
                moved = replace(submission, path=submission.path.rename(job.folder / "upload"))
                self.draw(token, job, moved, sizes)
