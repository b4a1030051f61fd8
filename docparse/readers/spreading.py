"""Reads a long document's pages on several cores, with the same result as on one.

This process reads from the front while helpers read from the back. It never waits for them: a page
that is not ready, or on which a helper failed, it reads itself.
"""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from docparse.cores import serve_parent, usable_cores
from docparse.options import Options

T = TypeVar("T")
Opener = Callable[[bytes, Options], Callable[[int], T]]  # picklable, as is what it reads

SECONDS_WORTH_A_HELPER = 1.0  # of work ahead; starting one takes about half of that
_read: Callable[[int], Any]  # in a helper


def read_pages(
    read: Callable[[int], T], numbers: list[int], reopen: Opener[T], data: bytes, options: Options
) -> list[T]:
    """`read` of each number, in order. `reopen` gives a helper a `read` of its own."""
    results: dict[int, T] = {}

    def read_here(number: int) -> None:
        if number not in results:
            results[number] = read(number)
        options.report(len(results), len(numbers))

    began, helpers = 0.0, 0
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
        with _helping(helpers, rest[::-1], results, reopen, data, options):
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
    numbers: list[int],
    results: dict[int, T],
    reopen: Opener[T],
    data: bytes,
    options: Options,
) -> Iterator[None]:
    """Meanwhile, helpers add to `results`."""
    # Unlike multiprocessing, loky does not run the caller's script again in each process.
    from loky import ProcessPoolExecutor

    def keep(number: int, future: Any) -> None:
        if not future.exception():
            results.setdefault(number, future.result())

    setup = (os.getpid(), data, replace(options, progress=None), reopen)
    pool = None
    try:
        with suppress(OSError, RuntimeError):  # no processes to be had, or one has already died
            pool = ProcessPoolExecutor(count, initializer=_start_helper, initargs=setup)
            for number in numbers:
                pool.submit(_read_in_helper, number).add_done_callback(partial(keep, number))
        yield
    finally:
        if pool:
            pool.shutdown(kill_workers=True)


def _start_helper(parent: int, data: bytes, options: Options, reopen: Opener[Any]) -> None:
    global _read
    serve_parent(parent)
    _read = reopen(data, options)


def _read_in_helper(number: int) -> Any:
    return _read(number)
