"""The `docparse` command. Each subcommand has a module, and imports its work only when run."""

import io
import sys
from typing import Annotated

import typer

from docparse.cli.bench import bench
from docparse.cli.extract import extract
from docparse.cli.fields import fields
from docparse.cli.inspect import inspect
from docparse.cli.report import report
from docparse.cli.review import review
from docparse.cli.terminal import Terminal, tell_error
from docparse.cli.train_ocr import train_ocr
from docparse.cli.ui import ui
from docparse.cli.vendors import vendors
from docparse.cli.watch import watch
from docparse.errors import DocparseError

app = typer.Typer(
    help="Turn documents into Markdown, JSON and text, offline, on a CPU.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


@app.callback()
def _before_any_command(
    traceback: Annotated[
        bool,
        typer.Option(
            "--traceback", envvar="DOCPARSE_TRACEBACK", help="After an error, show where it arose."
        ),
    ] = False,
) -> None:
    Terminal.shows_tracebacks = traceback


app.command()(extract)
app.command()(fields)
app.command()(watch)
app.command()(review)
app.command()(report)
app.command()(vendors)
app.command()(inspect)
app.command()(ui)
app.command()(train_ocr)
app.command()(bench)


def main() -> None:
    """Runs the command. A `DocparseError` becomes one line and its exit code."""
    # Windows would otherwise write redirected output in a legacy code page.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        app(prog_name="docparse")
    except DocparseError as error:
        tell_error(error)
        sys.exit(error.exit_code)
