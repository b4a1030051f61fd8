"""`docparse report`."""

from datetime import datetime, time, timedelta
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from docparse.cli.terminal import print_result
from docparse.errors import OptionError

_DAY = ["%Y-%m-%d"]


def report(
    inbox: Annotated[Path, Argument(help="A folder that `docparse watch` works in.")] = Path(),
    days: Annotated[int, Option(min=1, max=36500, help="The period's length.")] = 1,
    since: Annotated[
        datetime | None, Option(formats=_DAY, help="Its first day, in place of --days.")
    ] = None,
    until: Annotated[
        datetime | None, Option(formats=_DAY, help="Its last day. Default: now.")
    ] = None,
) -> None:
    """Summarise a watcher's work, for a daily mail."""
    from docparse.fields.inbox.folder import Inbox
    from docparse.fields.inbox.report import report as summary

    end = datetime.combine(until, time.max) if until else datetime.now()
    start = since or end - timedelta(days=days) + timedelta.resolution
    if start > end:
        raise OptionError("The period ends before it starts; check --since and --until.")
    print_result(summary(Inbox(inbox), start.astimezone(), end.astimezone()) + "\n")
