"""`docparse review`."""

import signal
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from docparse.cli.shared_options import PasswordOption
from docparse.cli.watch import EncodingOption


def review(
    inbox: Annotated[Path, Argument(help="The folder that `docparse watch` takes documents from.")],
    csv: Annotated[Path, Option(metavar="FILE", help="The table to add rows to.")],
    port: Annotated[int, Option(min=1, max=65535, help="Port to listen on.")] = 7863,
    encoding: EncodingOption = None,
    password: PasswordOption = None,
) -> None:
    """Look at, correct and accept the invoices in review/, in a browser."""
    from docparse.fields.inbox.reviewer import Reviewer
    from docparse.web.review import serve_review

    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that it cleans up too
    with suppress(KeyboardInterrupt):
        serve_review(Reviewer.open(inbox, csv, encoding), csv, port, password)
