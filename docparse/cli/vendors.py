"""`docparse vendors`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from docparse.cli.terminal import print_result, tell


def vendors(
    inbox: Annotated[Path, Argument(help="A folder that `docparse watch` works in.")] = Path(),
    forget: Annotated[
        list[str] | None, Option(metavar="NAME", help="Forget what was settled for this vendor.")
    ] = None,
) -> None:
    """Show the names, currencies and date orders that your corrections have settled."""
    from docparse.fields.inbox.folder import Inbox
    from docparse.fields.inbox.reviewer import forget_vendor, known_vendors

    for name in forget or ():
        tell(f"Forgot {forget_vendor(Inbox(inbox), name).name}.")
    if forget:
        return
    if not (known := known_vendors(Inbox(inbox))):
        tell("Nothing is remembered yet.")
    print_result("".join(f"{vendor}\n" for vendor in known))
