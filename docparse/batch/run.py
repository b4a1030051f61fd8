"""A whole run: walks the folder, hands out a few files at a time, and reports each."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from typing import NamedTuple

from docparse.batch.conversion import FILES_PER_WORKER, Conversion, open_pool
from docparse.batch.report import FileEntry, open_report
from docparse.batch.walk import walk_source
from docparse.errors import DocparseError
from docparse.options import Progress
from docparse.support.cores import usable_cores

_LOOK_AGAIN_SECONDS = 2  # seconds between checks for workers that have joined


class Workers(NamedTuple):
    """What converts the files: this machine's processes, or a cluster."""

    submit: Callable[[FileEntry], Future[FileEntry]]
    how_many: Callable[[], int]


# Called with the conversion, and the number of files that wait.
StartWorkers = Callable[[Conversion, int], AbstractContextManager[Workers]]


def run_folder(
    conversion: Conversion, start_workers: StartWorkers, progress: Progress | None = None
) -> Generator[FileEntry, None, None]:
    """Converts a folder.

    Yields an entry for everything in it, once its outcome is in the report.
    """
    conversion.check()
    with open_report(conversion.target, conversion.settings()) as report:
        waiting = []
        for entry in walk_source(conversion, report):
            if entry.status == "waiting":
                waiting.append(entry)
            else:
                report.add(entry)
                yield entry
        if not waiting:
            return
        show = progress or (lambda *_: None)
        show(0, len(waiting))
        with start_workers(conversion, len(waiting)) as workers:
            for done, entry in enumerate(as_finished(waiting, workers), 1):
                report.add(entry)
                show(done, len(waiting))
                yield entry


def as_finished(entries: Iterable[FileEntry], workers: Workers) -> Iterator[FileEntry]:
    """Keeps the workers supplied, and yields each entry when it is done or has failed."""
    waiting = deque(entries)
    in_flight: dict[Future[FileEntry], FileEntry] = {}
    while waiting or in_flight:
        while waiting and len(in_flight) < FILES_PER_WORKER * max(1, workers.how_many()):
            entry = waiting.popleft()
            in_flight[workers.submit(entry)] = entry
        for future in wait(in_flight, _LOOK_AGAIN_SECONDS, FIRST_COMPLETED).done:
            entry = in_flight.pop(future)
            if future.cancelled():
                raise DocparseError("The workers were lost; run the command again to resume.")
            if error := future.exception():
                detail = " ".join(f"{type(error).__name__}: {error}".split())[:200]
                yield entry.failed(DocparseError(f"Its worker failed ({detail}); try it again."))
            else:
                yield future.result()


@contextmanager
def local_workers(
    conversion: Conversion, files: int, jobs: int | None = None, timeout: float | None = None
) -> Iterator[Workers]:
    """Starts a pool on this machine, with no more processes than there are files."""
    cores = jobs or usable_cores()
    workers = min(cores, files)
    # Cores for which there is no file share the pages of those that there are.
    conversion = replace(conversion, keywords=conversion.keywords | {"jobs": cores // workers})
    # The pool closes first, which frees the threads that wait for it.
    with (
        ThreadPoolExecutor(FILES_PER_WORKER * workers) as threads,
        open_pool(workers, timeout, bool(conversion.keywords.get("vlm"))) as pool,
    ):
        yield Workers(
            lambda entry: threads.submit(conversion.convert, entry, pool), lambda: workers
        )
