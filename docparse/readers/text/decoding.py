"""Bytes to text, for the formats that may not say how they are encoded."""

import chardet

from docparse.document import Document
from docparse.errors import OptionError

# What spreadsheets and editors write. Rarer encodings would only win wrong guesses.
_ERAS = chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_MAC | chardet.EncodingEra.DOS


def decode(data: bytes, encoding: str | None, document: Document) -> str:
    """The text with its line ends as `\\n`. A guess at a legacy encoding is named in a warning."""
    if not data:
        return ""
    name = encoding or chardet.detect(data, encoding_era=_ERAS, max_bytes=len(data))["encoding"]
    try:
        text = data.decode(name or "utf-8")
    except LookupError as error:
        raise OptionError(f"{name!r} is not an encoding; use one like utf-8 or cp1252.") from error
    except UnicodeError as error:
        raise OptionError(
            f"The file is not valid {name or 'text'}; name its encoding, such as utf-8 or cp1252."
        ) from error
    if not (encoding or text.isascii() or str(name).lower().startswith("utf")):
        document["warnings"].append(
            f"file: Its encoding was guessed as {name}; if letters look wrong, name the encoding."
        )
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a\0")
