"""Reads a long document's pages on several cores, with the same result as on one.

This process reads from the front while helpers read from the back. It never waits for them: a page
that is not ready, or on which a helper failed, it reads itself.
"""

import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any, TypeVar

from docparse.options import Options
from docparse.support.cores import serve_parent, usable_cores
from docparse.support.garbage import collecting_rarely

T = TypeVar("T")
Opener = Callable[[bytes, Options], Callable[[int], T]]  # picklable, as is what it reads

SECONDS_WORTH_A_HELPER = 1.0  # of work ahead; starting one takes about half of that
# Each message waits for this process's interpreter lock, so a page at a time would starve a helper.
SECONDS_OF_A_BATCH = 0.25
_read: Callable[[int], Any]  # in a helper


def read_pages(
    read: Callable[[int], T], numbers: list[int], reopen: Opener[T], data: bytes, options: Options
) -> list[T]:
    """Returns `read` of each number, in order. `reopen` gives a helper a `read` of its own."""
    results: dict[int, T] = {}

    def read_here(number: int) -> None:
        if number not in results:
            results[number] = read(number)
        options.report(len(results), len(numbers))

    began, seconds_a_page, helpers = 0.0, 0.0, 0
    for index, number in enumerate(numbers):
        read_here(number)
        if not index:
            began = time.perf_counter()  # the first page also paid for imports
            continue
        seconds_a_page = (time.perf_counter() - began) / index
        if helpers := _helpers_for(len(numbers) - index - 1, seconds_a_page, options.jobs):
            break
    if helpers:
        rest = numbers[len(results) :]
        size = max(1, min(int(SECONDS_OF_A_BATCH / seconds_a_page), len(rest) // (helpers + 1)))
        batches = [rest[max(end - size, 0) : end] for end in range(len(rest), 0, -size)]
        with _helping(helpers, batches, results, reopen, data, options):
            for number in rest:
                read_here(number)
    return [results[number] for number in numbers]


def _helpers_for(pages: int, seconds_a_page: float, jobs: int | None) -> int:
    useful = min(pages - 1, int(pages * seconds_a_page / SECONDS_WORTH_A_HELPER))
    if useful < 1 or jobs == 1:
        return 0
    from multiprocessing import current_process

    if current_process().daemon:  # it may have no children
        return 0
    return min(useful, (jobs or usable_cores()) - 1)


@contextmanager
def _helping(
    count: int,
    batches: list[list[int]],
    results: dict[int, T],
    reopen: Opener[T],
    data: bytes,
    options: Options,
) -> Iterator[None]:
    """Has helper processes add to `results`, for the length of the `with` block."""
    # Unlike multiprocessing, loky does not run the caller's script again in each process.
    from loky import ProcessPoolExecutor

    setup = (os.getpid(), data, replace(options, progress=None), reopen)
    pools = []

    def keep(future: Any) -> None:
        if not future.exception():
            results.update(future.result())

    def hand_out() -> None:
        with suppress(OSError, RuntimeError):  # no processes to be had, or one has already died
            pools.append(ProcessPoolExecutor(count, initializer=_start_helper, initargs=setup))
            for batch in batches:
                pools[0].submit(_read_in_helper, batch).add_done_callback(keep)

    # Starting a process blocks until it has taken the file.
    (starter := threading.Thread(target=hand_out)).start()
    try:
        yield
    finally:
        starter.join()
        for pool in pools:
            pool.shutdown(kill_workers=True)


def _start_helper(parent: int, data: bytes, options: Options, reopen: Opener[Any]) -> None:
    global _read
    serve_parent(parent)
    _read = reopen(data, options)


def _read_in_helper(numbers: list[int]) -> dict[int, Any]:
    with collecting_rarely():
        return {number: _read(number) for number in numbers}
