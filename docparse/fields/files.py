"""The small files that users hand in beside their documents: schemas, prompts, stored results."""

import json
import os
from typing import Any, cast

from docparse.document import SCHEMA_VERSION, Document, new_document
from docparse.errors import DamagedFileError, UnsupportedFormatError
from docparse.extract import extract, load
from docparse.readers.text.decoding import decode

Path = str | os.PathLike[str]


def read_text(path: Path) -> str:
    return decode(load(path)[1], None, new_document("txt"))


def read_json(path: Path) -> Any:
    try:
        return json.loads(read_text(path))
    except json.JSONDecodeError as error:
        place = f"line {error.lineno} of {os.fspath(path)}"
        raise DamagedFileError(
            f"{error.msg.removesuffix(' at')} at {place}; it must be valid JSON."
        ) from error


def read_document(path: Path, password: str | None = None) -> Document:
    """Parses a file, unless it is the JSON of a document that was parsed before."""
    if not os.fspath(path).lower().endswith(".json"):
        return extract(path, password=password)
    stored = read_json(path)
    if not isinstance(stored, dict) or not stored.keys() >= Document.__required_keys__:
        raise UnsupportedFormatError("This JSON is no document; give one from `docparse extract`.")
    if stored["schema_version"] != SCHEMA_VERSION:
        raise UnsupportedFormatError("This JSON is from a later release; upgrade docparse.")
    return cast(Document, stored)
