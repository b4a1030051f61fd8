"""Results on standard output, and what the person is told on standard error."""

import os
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager

from docparse.errors import DocparseError, FileAccessError
from docparse.options import Progress
from docparse.support.saving import writing


class Terminal:
    shows_tracebacks = False


def print_result(content: str | bytes) -> None:
    """Adds no line end. A full disk is a `FileAccessError`."""
    rest = memoryview(content if isinstance(content, bytes) else content.encode(errors="replace"))
    try:
        with writing("to standard output"):
            while rest:  # under `python -u`, a write may take only a part
                rest = rest[sys.stdout.buffer.write(rest) :]
            sys.stdout.buffer.flush()
    except FileAccessError:
        # Python would try again as it exits, and fail in its own words.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise


def tell(line: str) -> None:
    """Escaped, so that a file's name can neither start a line nor steer the terminal."""
    print("".join(c if c.isprintable() else ascii(c)[1:-1] for c in line), file=sys.stderr)


def tell_error(error: DocparseError, prefix: str = "") -> None:
    tell(f"error: {prefix}{error}")
    tell_trace(error.trace or "".join(traceback.format_exception(error)))


def tell_trace(trace: str) -> None:
    for line in trace.splitlines() if Terminal.shows_tracebacks else ():
        tell(line)


@contextmanager
def progress_bar(name: str) -> Iterator[Progress | None]:
    if not sys.stderr.isatty():
        yield None
        return
    from rich import console, markup, progress

    columns = (*progress.Progress.get_default_columns(), progress.MofNCompleteColumn())
    with progress.Progress(*columns, console=console.Console(stderr=True), transient=True) as bar:
        task = bar.add_task(markup.escape(name if name.isprintable() else ascii(name)), total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
