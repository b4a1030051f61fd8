"""What the person at the terminal is told, on standard error."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from docparse.options import Progress


def tell(line: str) -> None:
    """Escaped, so that a file's name can neither start a line nor steer the terminal."""
    print("".join(c if c.isprintable() else ascii(c)[1:-1] for c in line), file=sys.stderr)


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
