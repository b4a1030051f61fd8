"""The code that runs inside a worker process."""

import os
import pickle
import struct
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from docparse.errors import DocparseError, InternalError
from docparse.support import programs
from docparse.support.cores import serve_parent
from docparse.support.exceptions import explained
from docparse.support.saving import writing
from docparse.workers.errors import CrashError, MemoryLimitError

# A job speaks to the parent through two files in its folder. A worker that is killed halfway
# through a message would leave a pipe's reader waiting for ever, or take a lock to its grave.
STATUS_NAME, OUTCOME_NAME = ".status", ".outcome"
STATUS = struct.Struct("3q")  # the process, then the steps done and in all

_status_file: Path | None = None


def report_progress(done: int, total: int) -> None:
    """Tells the parent how far the job is, as its `Job.progress`."""
    if _status_file:
        with _status_file.open("r+b") as file:
            file.write(STATUS.pack(os.getpid(), done, total))


def start(
    parent: int, home: Path, blanked: list[str], warm_up: Callable[[], object] | None
) -> None:
    """Prepares a new worker. `home` is for the programs that it keeps between jobs."""
    serve_parent(parent)
    programs.home = home
    for name in blanked:
        os.environ.pop(name, None)
    if warm_up:
        warm_up()


def call(folder: Path, function: Callable[..., object], arguments: tuple[Any, ...]) -> int:
    """Runs a job, leaves its outcome in `folder`, and returns this process's id."""
    global _status_file
    _status_file = folder / STATUS_NAME
    report_progress(0, 0)
    # Temporary files land in the job's folder, also those of the programs that it starts.
    tempfile.tempdir = os.environ["TMPDIR"] = str(folder)
    try:
        outcome = pickle.dumps(function(*arguments))
    except Exception as error:
        outcome = pickle.dumps(_as_our_error(error))
    with writing("a temporary file"):
        (folder / OUTCOME_NAME).write_bytes(outcome)
    return os.getpid()


def _as_our_error(error: Exception) -> DocparseError:
    if isinstance(error, MemoryError):
        return MemoryLimitError("The memory ran out; choose fewer pages.")
    found = error if isinstance(error, DocparseError) else explained(error)
    if isinstance(found, InternalError):
        crash = CrashError(str(found))
        crash.where, crash.trace = found.where, found.trace
        return crash
    return found
