"""Options that several commands take."""

from typing import Annotated

from typer import Option

from docparse.options import OcrMode

OcrOption = Annotated[OcrMode, Option(case_sensitive=False, help="auto decides per page.")]
PasswordOption = Annotated[
    str | None, Option(envvar="DOCPARSE_PASSWORD", help="For an encrypted file.")
]
