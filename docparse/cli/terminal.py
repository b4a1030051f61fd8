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
    """The options that apply to every command."""

    shows_tracebacks = False


def print_result(content: str | bytes) -> None:
    """Writes to standard output, with no line end added. A full disk is a `FileAccessError`."""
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
    """Writes a line to standard error, escaped so that a file's name cannot steer the terminal."""
    print("".join(c if c.isprintable() else ascii(c)[1:-1] for c in line), file=sys.stderr)


def tell_error(error: DocparseError, prefix: str = "") -> None:
    """Writes an error's line, and its traceback if that was asked for."""
    tell(f"error: {prefix}{error}")
    tell_trace(error.trace or "".join(traceback.format_exception(error)))


def tell_trace(trace: str) -> None:
    """Writes a traceback, if that was asked for."""
    for line in trace.splitlines() if Terminal.shows_tracebacks else ():
        tell(line)


@contextmanager
def progress_bar(name: str) -> Iterator[Progress | None]:
    """Yields a callback that moves a bar on standard error, or None if that is no terminal."""
    if not sys.stderr.isatty():
        yield None
        return
    from rich import console, markup, progress

    columns = (*progress.Progress.get_default_columns(), progress.MofNCompleteColumn())
    with progress.Progress(*columns, console=console.Console(stderr=True), transient=True) as bar:
        task = bar.add_task(markup.escape(name if name.isprintable() else ascii(name)), total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
