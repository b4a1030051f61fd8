"""`docparse watch`."""

import logging
import signal
import time
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from docparse.cli.fields import (
    DateOrderOption,
    LlmOption,
    PasswordOption,
    PromptOption,
    SchemaOption,
)

_POLL_SECONDS = 2  # polling, since network shares send no word of changes
_RETRY_SECONDS = 15


def watch(
    inbox: Annotated[Path, Argument(help="The folder that documents arrive in.")],
    csv: Annotated[Path, Option(metavar="FILE", help="The table to add rows to.")],
    once: Annotated[bool, Option("--once", help="Take what is there, then stop.")] = False,
    accept: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="Add this file from review/, as corrected, then stop."),
    ] = None,
    schema: SchemaOption = None,
    date_order: DateOrderOption = None,
    llm: LlmOption = False,
    prompt: PromptOption = None,
    password: PasswordOption = None,
    settle: Annotated[float, Option(min=0, help="Seconds that a file must stay unchanged.")] = 2,
) -> None:
    """Turn the invoices that arrive in a folder into rows of a CSV file."""
    from docparse.batch.inbox import Inbox
    from docparse.batch.parser import Parser
    from docparse.batch.table import Table
    from docparse.batch.watcher import Watcher, log
    from docparse.fields.columns import Columns
    from docparse.fields.extraction import Extraction

    extraction = Extraction.of(schema, date_order, llm, prompt=prompt)
    table = Table(csv, Columns.of(extraction.schema))
    ignored = [path.resolve() for path in (schema, prompt) if path]
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%Y-%m-%dT%H:%M:%S%z")
    log.setLevel(logging.INFO)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the worker is ended too
    with Parser(password) as parse:
        watcher = Watcher(Inbox(inbox), table, extraction, parse, settle, ignored)
        for name in accept or ():
            watcher.accept(name)
        told: set[str] = set()
        while not accept:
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
