"""How a reader hands over the files within its file, which are read after it."""

import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import IO, NamedTuple

from docparse.errors import LimitError
from docparse.support import limits


class HeldFile(NamedTuple):
    name: str  # as its holder gives it: any text, and never a path to write to
    size: int  # bytes, unpacked
    open: Callable[[], IO[bytes]]
    text_encoding: str | None = None  # that its holder declares


_held: ContextVar[list[HeldFile]] = ContextVar("held")


def in_memory(name: str, data: bytes, text_encoding: str | None = None) -> HeldFile:
    """Returns a held file whose content is at hand."""
    return HeldFile(name, len(data), lambda: io.BytesIO(data), text_encoding)


def hold(file: HeldFile) -> None:
    """Hands over a file within the one being read, to be read after it as a part."""
    files = _held.get([])
    files.append(file)
    check_count(len(files))


def check_count(count: int) -> None:
    """Refuses a container of more files than the limit."""
    if count > limits.MAX_PARTS:
        raise ContainerLimitError(f"The file holds more than {limits.MAX_PARTS:,} files; split it.")


class ContainerLimitError(LimitError):
    """It refuses the whole file, where any other fault costs only the part that has it."""


@contextmanager
def collecting() -> Iterator[list[HeldFile]]:
    """Gathers the files that `hold` is given within the `with` block."""
    files: list[HeldFile] = []
    token = _held.set(files)
    try:
        yield files
    finally:
        _held.reset(token)
