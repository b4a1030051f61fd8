"""A watched folder: the files that are ready in it, and their places once they are read."""

import hashlib
import sys
import time
from collections.abc import Collection
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

import psutil

from docparse.errors import FileAccessError
from docparse.support.system_files import is_system_file

MARKDOWN, DOCUMENT, FIELDS, REASON = ".md", ".json", ".fields.json", ".reason.txt"
COMPANIONS = (MARKDOWN, DOCUMENT, FIELDS, REASON)

_UNFINISHED = (".part", ".partial", ".filepart", ".crdownload", ".download", ".tmp", ".lock")
_EMPTY_SECONDS = 60  # seconds that an empty file waits, since a copy often starts as one
_LONGEST_STEM = 200  # bytes; the companions' names must fit too


class Stamp(NamedTuple):
    """A file's size and time of change, which tell whether it is still being written."""

    size: int
    changed: float


def stamp_of(path: Path) -> Stamp | None:
    """A file's stamp, or None if it is gone."""
    try:
        status = path.stat()
    except FileNotFoundError:
        return None
    return Stamp(status.st_size, status.st_mtime)


def digest_of(path: Path) -> str:
    """A file's SHA-256, in hex."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def companion(path: Path, ending: str, part: int | None = None) -> Path:
    """The path of a file that goes beside `path`, such as a.pdf.md or a.pdf.2.fields.json."""
    return path.with_name(path.name + (f".{part}" if part else "") + ending)


def storable(name: str) -> str:
    """Returns a file's name with any bytes that are not valid text replaced."""
    return (
        name.encode(errors="replace").decode().replace("?", "_") if not name.isprintable() else name
    )


class Inbox:
    """A watched folder, and the paths of the state that is kept in it."""

    def __init__(self, path: Path) -> None:
        if not path.is_dir():
            raise FileAccessError(f"{path} is not a folder; create it, or correct its name.")
        self.path = path.resolve()
        self.state = self.path / ".docparse"
        self.ledger = self.state / "ledger.sqlite"

    def ready(self, seconds: float, ignored: Collection[Path]) -> dict[Path, Stamp]:
        """The files that stay as they are for that long, and that nothing is writing to."""
        before = {
            path: stamp
            for path in sorted(self.path.iterdir())
            if path.is_file() and path not in ignored and not is_system_file(path.name)
            if not path.name.lower().endswith(_UNFINISHED)
            if (stamp := stamp_of(path))
            and (stamp.size or time.time() - stamp.changed > _EMPTY_SECONDS)
        }
        if not before:
            return {}
        time.sleep(seconds)
        busy = open_for_writing()
        return {
            p: stamp for p, stamp in before.items() if stamp_of(p) == stamp and str(p) not in busy
        }

    def free_name(self, folder: str, name: str) -> str:
        """Returns `name`, numbered if need be, so that neither it nor a companion is in
        `folder`."""
        wanted = Path(storable(name))
        stem = wanted.stem.encode()[:_LONGEST_STEM].decode(errors="ignore")
        names = (
            f"{stem}{f' ({number})' * (number > 1)}{wanted.suffix[:16]}" for number in count(1)
        )
        place = self.path / folder
        return next(
            n for n in names if not any((place / (n + end)).exists() for end in ("", *COMPANIONS))
        )


def open_for_writing() -> set[str]:
    """The files that any process has open for writing.

    Only Linux tells; Windows refuses to move such a file, which comes to the same.
    """
    paths: set[str] = set()
    for process in psutil.process_iter() if sys.platform == "linux" else ():
        with suppress(psutil.Error):
            paths.update(file.path for file in process.open_files() if file.mode != "r")
    return paths
