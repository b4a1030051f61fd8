"""An e-mail that quotes an earlier one, with two of the other examples attached."""

import mimetypes
from email.message import EmailMessage
from pathlib import Path

from scripts.make_examples import figures

BODY = f"""\
Hello,

The invoice for the winter parts is attached, with the list of stations that they are for.
The deposit is already taken off.

> Could you send the invoice before Friday?
> We close the books for January then.

{figures.NOTICE}
"""


def write(path: Path, attachments: list[Path]) -> None:
    message = EmailMessage()
    message["From"] = "Spoke & Sprocket <accounts@spokeandsprocket.example>"
    message["To"] = f"{figures.SCHEME} <office@riverside.example>"
    message["Subject"] = "Re: Invoice for the winter parts"
    message["Date"] = figures.DATE.replace(hour=9, minute=30)
    message.set_content(BODY)
    for file in attachments:
        kind, subtype = str(mimetypes.guess_type(file)[0]).split("/")
        message.add_attachment(file.read_bytes(), kind, subtype, filename=file.name)
    message.set_boundary("riverside")  # else it is random
    path.write_bytes(message.as_bytes())
