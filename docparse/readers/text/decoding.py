"""Bytes to text, for the formats that may not say how they are encoded."""

import chardet

from docparse.document import Document
from docparse.errors import OptionError

# What spreadsheets and editors write, and web pages declare. Rarer ones would win wrong guesses.
_ERAS = (
    chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_ISO | chardet.EncodingEra.LEGACY_MAC
)
_RARE = ["mac-cyrillic", "mac-greek", "mac-iceland", "mac-latin2", "mac-turkish"]
_RARE += ["iso8859-3", "iso8859-4", "iso8859-10", "iso8859-14", "iso8859-16"]
# Text in these has several letters beyond ASCII; one or two are more likely a £ or an é.
_RICH_IN_ACCENTS = ["cp1250", "iso8859-2", "cp1257", "iso8859-13", "cp1251", "iso8859-5"]
_FEWEST_LETTERS = 3
_ASCII = bytes(range(128))


def decode(data: bytes, encoding: str | None, document: Document) -> str:
    """The text with its line ends as `\\n`. A guess at a legacy encoding is named in a warning."""
    if not data:
        return ""
    name, is_guess = (encoding, False) if encoding else _detected(data)
    try:
        text = data.decode(name or "utf-8")
    except LookupError as error:
        raise OptionError(f"{name!r} is not an encoding; use one like utf-8 or cp1252.") from error
    except UnicodeError as error:
        raise OptionError(
            f"The file is not valid {name or 'text'}; name its encoding, such as utf-8 or cp1252."
        ) from error
    if is_guess and not (text.isascii() or str(name).lower().startswith("utf")):
        document["warnings"].append(
            f"file: Its encoding was guessed as {name}; if letters look wrong, name the encoding."
        )
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a\0")


def _detected(data: bytes) -> tuple[str | None, bool]:
    """The encoding, and whether it is a guess: markup that declares one has another media type."""
    is_sparse = len(set(data.translate(None, _ASCII))) < _FEWEST_LETTERS
    may_declare = b"charset" in (lower := data.lower()) or b"encoding=" in lower
    unlikely = _RARE + _RICH_IN_ACCENTS * (is_sparse and not may_declare)
    found = chardet.detect(
        data,
        encoding_era=_ERAS,
        exclude_encodings=unlikely,
        prefer_superset=True,
        max_bytes=len(data),
    )
    return found["encoding"], found["mime_type"] == "text/plain"
