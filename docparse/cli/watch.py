"""`docparse watch`."""

import logging
import signal
import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from docparse.cli.fields import (
    ColumnsOption,
    CurrencyOption,
    DateOrderOption,
    LlmOption,
    PromptOption,
    RowsOption,
    SchemaOption,
    columns_of,
)
from docparse.cli.shared_options import PasswordOption
from docparse.cli.terminal import tell
from docparse.errors import OptionError

if TYPE_CHECKING:
    from docparse.fields.inbox.reviewer import Reviewer
    from docparse.fields.inbox.watcher import Watcher

_POLL_SECONDS = 2  # seconds between rounds; network shares send no word of changes
_RETRY_SECONDS = 15  # the same, while files wait for the table or the model

EncodingOption = Annotated[
    str | None, Option(help="Of a table that does not show it, such as cp1252. It is remembered.")
]


def watch(
    inbox: Annotated[Path, Argument(help="The folder that documents arrive in.")],
    csv: Annotated[Path, Option(metavar="FILE", help="The table to add rows to.")],
    once: Annotated[bool, Option("--once", help="Take what is there, then stop.")] = False,
    accept: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="Add this file from review/, as corrected, then stop."),
    ] = None,
    correct: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="Change the rows of this file from done/, then stop."),
    ] = None,
    withdraw: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="Remove this file's rows and set it aside, then stop."),
    ] = None,
    changes: Annotated[
        list[str] | None,
        Option("--set", metavar="FIELD=VALUE", help="A value for --accept or --correct."),
    ] = None,
    force: Annotated[
        bool, Option("--force", help="Accept, correct or withdraw it even if its checks fail.")
    ] = False,
    rows: RowsOption = None,
    columns: ColumnsOption = None,
    encoding: EncodingOption = None,
    schema: SchemaOption = None,
    date_order: DateOrderOption = None,
    currency: CurrencyOption = None,
    llm: LlmOption = False,
    prompt: PromptOption = None,
    password: PasswordOption = None,
    settle: Annotated[float, Option(min=0, help="Seconds that a file must stay unchanged.")] = 2,
) -> None:
    """Turn the invoices that arrive in a folder into rows of a CSV file."""
    from docparse.fields.extraction import Extraction
    from docparse.fields.inbox.folder import Inbox
    from docparse.fields.inbox.parser import IsolatedParser
    from docparse.fields.inbox.reviewer import Reviewer
    from docparse.fields.inbox.table import CsvTable
    from docparse.fields.inbox.watcher import Watcher
    from docparse.fields.inbox.workspace import log

    extraction = Extraction.of(schema, date_order, llm, prompt=prompt, currency=currency)
    table = CsvTable(csv, columns_of(extraction, rows, columns), encoding=encoding)
    if not (accept or correct) and (changes or (force and not withdraw)):
        raise OptionError("--set and --force go with --accept or --correct; name a file.")
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%Y-%m-%dT%H:%M:%S%z")
    log.setLevel(logging.INFO)
    if accept or correct or withdraw:
        reviewer = Reviewer(Inbox(inbox), table, extraction)
        for name in withdraw or ():
            tell(f"Withdrew {name}, and removed {reviewer.withdraw(name, force=force)[1]} rows.")
        for name in correct or ():
            reviewer.correct(name, _changed(reviewer, name, changes, "done"), force=force)
        for name in accept or ():
            reviewer.accept(
                name, _changed(reviewer, name, changes, "review", "withdrawn"), force=force
            )
        return
    ignored = [path.resolve() for path in (schema, prompt) if path]
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the worker is ended too
    with IsolatedParser(password) as parse:
        _keep_watch(Watcher(Inbox(inbox), table, extraction, parse, settle, ignored), once)


def _changed(reviewer: "Reviewer", name: str, changes: list[str] | None, *folders: str) -> Any:
    """The invoice's stored fields with the `--set` values in them, or None if there are none."""
    from docparse.fields.corrections import with_changes

    return with_changes(reviewer.find(name, *folders).stored_fields(), changes) if changes else None


def _keep_watch(watcher: "Watcher", once: bool) -> None:
    """Runs round after round, and logs each new reason why files wait."""
    from docparse.fields.inbox.workspace import log

    told: set[str] = set()
    while True:
        waiting = watcher.run_once()
        if once and waiting:
            raise waiting[0]
        if once:
            return
        reasons = set(map(str, waiting))
        for reason in sorted(reasons - told):
            log.warning("waiting: %r", reason)
        told = reasons
        time.sleep(_RETRY_SECONDS if waiting else _POLL_SECONDS)
