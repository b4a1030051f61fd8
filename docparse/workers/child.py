"""The code that runs inside a worker process."""

import ctypes
import os
import tempfile
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from docparse.errors import DocparseError
from docparse.workers.errors import CrashError, MemoryLimitError

T = TypeVar("T")


class Status(ctypes.Structure):
    """Shared with the parent. It has no lock, which a killed worker could take to its grave."""

    _fields_ = (("pid", ctypes.c_int64), ("done", ctypes.c_int64), ("total", ctypes.c_int64))


_status = Status()


def report_progress(done: int, total: int) -> None:
    """Called by a job's function; the parent reads it as `Job.progress`."""
    _status.done, _status.total = done, total


def start(status: Status, threads: int, warm_up: Callable[[], object] | None) -> None:
    global _status
    _status = status
    status.pid = os.getpid()
    os.environ.setdefault("OMP_NUM_THREADS", str(threads))  # torch would take every core
    if warm_up:
        warm_up()


def call(folder: Path, function: Callable[..., T], arguments: tuple[Any, ...]) -> T:
    # Temporary files land in the job's folder, also those of the programs that it starts.
    tempfile.tempdir = os.environ["TMPDIR"] = str(folder)
    try:
        return function(*arguments)
    except DocparseError:
        raise
    except MemoryError:
        raise MemoryLimitError("The memory ran out; choose fewer pages.") from None
    except Exception as error:
        kind = type(error).__name__
        crash = CrashError(f"docparse failed on this file ({kind}); please report it as a bug.")
        frames = reversed(traceback.extract_tb(error.__traceback__)[-5:])
        crash.where = " < ".join(f"{Path(frame.filename).name}:{frame.lineno}" for frame in frames)
        raise crash from None
