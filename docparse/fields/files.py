"""The small files that users hand in beside their documents: schemas, prompts, stored results."""

import json
import os
from typing import Any

from docparse.document import new_document
from docparse.errors import DamagedFileError
from docparse.extract import load
from docparse.readers.text.decoding import decode

Path = str | os.PathLike[str]


def read_text(path: Path) -> str:
    """A text file's content, in whatever encoding it has."""
    return decode(load(path)[1], None, new_document("txt"))


def read_json(path: Path) -> Any:
    """A JSON file's value. An error names the line."""
    try:
        return json.loads(read_text(path))
    except json.JSONDecodeError as error:
        place = f"line {error.lineno} of {os.fspath(path)}"
        raise DamagedFileError(
            f"{error.msg.removesuffix(' at')} at {place}; it must be valid JSON."
        ) from error
