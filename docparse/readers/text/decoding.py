"""Bytes to text."""

import chardet
import webencodings

from docparse.diagnostics import warn
from docparse.document import Document
from docparse.errors import OptionError

# What spreadsheets and editors write: no DOS or mainframe code pages.
_ERAS = (
    chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_ISO | chardet.EncodingEra.LEGACY_MAC
)
# Times its confidence. A lone £ fits many encodings alike, and this one is by far the commonest.
_PRIORS: dict[str | None, float] = {"Windows-1252": 1.5}


def decode(data: bytes, encoding: str | None, document: Document, declared: str = "") -> str:
    """The text with its line ends as `\\n`.

    The caller's `encoding` comes first, then the label that the file declares, then a guess.
    """
    if encoding:
        text = _in_named(data, encoding)
    elif (known := webencodings.lookup(declared)) and known.name != "replacement":
        text, used = webencodings.decode(data, known)
        if replaced := text.count("\ufffd") - data.count("\ufffd".encode()):
            warn(
                document,
                "encoding",
                f"It is not all valid {used.name}, as it declares, so \ufffd stands in "
                f"{replaced:,} place{'s' * (replaced > 1)}; "
                "if letters are lost, name the encoding.",
            )
    else:
        text = _in_guessed(data, document)
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a\0")


def _in_guessed(data: bytes, document: Document) -> str:
    guesses = chardet.detect_all(
        data,
        ignore_threshold=True,
        encoding_era=_ERAS,
        prefer_superset=True,
        max_bytes=len(data) + 1,
    )
    best = max(guesses, key=lambda one: one["confidence"] * _PRIORS.get(one["encoding"], 1))
    text = _in_named(data, name := best["encoding"] or "utf-8")
    if not (text.isascii() or name.lower().startswith("utf")):
        warn(
            document,
            "encoding",
            f"Its encoding was guessed as {name}; if letters look wrong, name the encoding.",
        )
    return text


def _in_named(data: bytes, name: str) -> str:
    try:
        return data.decode(name)
    except LookupError as error:
        raise OptionError(f"{name!r} is not an encoding; use one like utf-8 or cp1252.") from error
    except UnicodeError as error:
        raise OptionError(
            f"The file is not valid {name}; name its encoding, such as utf-8 or cp1252."
        ) from error
