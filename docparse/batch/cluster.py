"""The same run on Dask. Each Dask worker keeps a pool, so no file can take the worker down."""

import asyncio
import multiprocessing
import time
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any
from uuid import uuid4

from docparse.batch.conversion import Conversion, open_pool
from docparse.batch.report import FileEntry
from docparse.batch.run import Workers
from docparse.errors import DocparseError, MissingProgramError

try:
    import distributed
except ImportError as error:
    raise MissingProgramError(
        "A cluster needs Dask; install docparse with its `cluster` extra."
    ) from error

_dask: Any = distributed  # few of its functions are annotated
_COUNT_SECONDS = 2  # seconds for which a count of the cluster's threads is reused


@contextmanager
def cluster_workers(
    conversion: Conversion, _files: int, address: str, timeout: float | None = None
) -> Iterator[Workers]:
    """Connects to a Dask scheduler, and starts a pool on each of its workers."""
    conversion = replace(conversion, keywords=conversion.keywords | {"jobs": 1})
    name = f"docparse-{uuid4().hex}"  # runs may share a cluster
    with _explained(f"Cannot reach the scheduler at {address}", "check the address"):
        client = _dask.Client(address, set_as_default=False)
    lost = partial(_explained, "The scheduler was lost", "run the command again to resume")
    executor = client.get_executor(pure=False)

    def submit(entry: FileEntry) -> Future[FileEntry]:
        with lost():
            future: Future[FileEntry] = executor.submit(_convert, name, conversion, entry)
        return future

    @lru_cache(maxsize=1)
    def threads(_period: float) -> int:
        with lost():
            return sum(client.nthreads().values())

    try:
        with _explained("The workers cannot start docparse", "install this version on each"):
            client.register_plugin(_Pool(timeout, bool(conversion.keywords.get("vlm"))), name=name)
        yield Workers(submit, lambda: threads(time.monotonic() // _COUNT_SECONDS))
    finally:
        with suppress(Exception):  # the scheduler may be gone
            executor.shutdown(wait=False)
            client.unregister_worker_plugin(name)
        client.close()


class _Pool(distributed.WorkerPlugin):
    """Keeps a pool on a Dask worker. Dask also sets it up on those that join or restart later."""

    def __init__(self, timeout: float | None, vision: bool) -> None:
        self._timeout, self._vision = timeout, vision

    def setup(self, worker: distributed.Worker) -> None:
        # Python forbids a daemon to have children lest they be orphaned; ours end with it.
        multiprocessing.current_process().daemon = False
        self._stack = ExitStack()
        self.pool = self._stack.enter_context(
            open_pool(worker.state.nthreads, self._timeout, self._vision)
        )

    async def teardown(self, worker: distributed.Worker) -> None:
        await asyncio.to_thread(self._stack.close)


def _convert(plugin: str, conversion: Conversion, entry: FileEntry) -> FileEntry:
    return conversion.convert(entry, _dask.get_worker().plugins[plugin].pool)


@contextmanager
def _explained(cause: str, cure: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        detail = " ".join(str(error).split())[:200] or type(error).__name__
        raise DocparseError(f"{cause} ({detail}); {cure}.") from error
