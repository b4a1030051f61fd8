"""Tells whether an exception that nobody foresaw is the file's fault, the machine's or ours."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from docparse.errors import (
    DamagedFileError,
    DocparseError,
    FileAccessError,
    InternalError,
    LimitError,
    MissingProgramError,
)

# These decode a file's own bytes, so what they refuse is damaged. Our code checks what they give
# it, so whatever else is raised is a bug, even where a damaged file brought it to light.
_DECODERS = {
    "zipfile", "zlib", "gzip", "bz2", "lzma", "_lzma", "binascii", "email", "_csv",
    "lxml", "olefile", "msoffcrypto", "pdfminer", "pdfplumber", "pypdfium2", "pikepdf", "PIL",
}  # fmt: skip
_WRONG_CALLS = (AttributeError, NameError, TypeError)
_MOST_DETAIL = 160  # characters of a decoder's message that are quoted
_FRAMES_NAMED = 5  # innermost calls that the log names for a bug


@contextmanager
def explaining() -> Iterator[None]:
    """Turns any unforeseen exception in the `with` block into a `DocparseError`."""
    try:
        yield
    except (DocparseError, BrokenPipeError):
        raise
    except Exception as error:
        raise explained(error) from error


def explained(error: Exception) -> DocparseError:
    """The `DocparseError` that says whose fault an exception is, with its traceback as text."""
    found = _explanation(error)
    found.trace = "".join(traceback.format_exception(error))
    return found


def _explanation(error: Exception) -> DocparseError:
    if isinstance(error, RecursionError):
        return LimitError("The file's content is nested too deeply; simplify it or export a PDF.")
    if isinstance(error, MemoryError):
        return LimitError("The file needs more memory than there is; split it into smaller ones.")
    if isinstance(error, ImportError):
        return MissingProgramError(f"Reading this file needs {error.name}; reinstall docparse.")
    kind = type(error).__name__
    if _comes_from_a_decoder(error):
        detail = " ".join(f"{kind}: {error}".split())[:_MOST_DETAIL]
        return DamagedFileError(f"The file seems damaged ({detail}); save or download it again.")
    if isinstance(error, OSError) and error.strerror:
        return FileAccessError(f"Cannot use {error.filename or 'a file'}: {error.strerror}.")
    bug = InternalError(
        f"docparse failed on this file ({kind}); please report it as a bug, "
        "with what DOCPARSE_TRACEBACK=1 prints."
    )
    frames = reversed(traceback.extract_tb(error.__traceback__)[-_FRAMES_NAMED:])
    bug.where = " < ".join(f"{Path(frame.filename).name}:{frame.lineno}" for frame in frames)
    return bug


def _comes_from_a_decoder(error: Exception) -> bool:
    modules = [type(error).__module__]
    if not isinstance(error, _WRONG_CALLS):
        frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
        modules += [frame.f_globals.get("__name__", "") for frame in frames[-1:]]
    return any(module.partition(".")[0] in _DECODERS for module in modules)
