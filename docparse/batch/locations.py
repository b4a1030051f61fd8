"""A folder on this machine, or on any file system that fsspec knows."""

import fnmatch
import posixpath
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from fsspec import AbstractFileSystem, url_to_fs
from fsspec.implementations.local import LocalFileSystem

from docparse.errors import DocparseError, FileAccessError, MissingProgramError, OptionError
from docparse.support.saving import DRAFTS, save


@dataclass(frozen=True)
class Location:
    """A file or a folder. Whatever its file system raises comes out as a `FileAccessError`."""

    system: AbstractFileSystem
    path: str

    @classmethod
    def of(cls, address: str) -> Self:
        """The location of a path, or of an address such as s3://bucket/in."""
        if address.lower().startswith(("http://", "https://")):
            raise OptionError("A web address is neither a file nor a folder; download it first.")
        try:
            system, path = url_to_fs(address) if "://" in address else (LocalFileSystem(), address)
        except ImportError as error:
            raise MissingProgramError(f"{_reason(error)}.") from error
        except Exception as error:
            raise OptionError(f"Cannot use {address}: {_reason(error)}.") from error
        is_local = isinstance(system, LocalFileSystem)
        return cls(system, Path(path).resolve().as_posix() if is_local else path.rstrip("/"))

    def __truediv__(self, name: str) -> "Location":
        return Location(self.system, posixpath.join(self.path, name)) if name else self

    @property
    def is_local(self) -> bool:
        return isinstance(self.system, LocalFileSystem)

    def holds(self, other: "Location") -> bool:
        """Whether `other` is this folder or lies within it."""
        inside = f"{other.path}/".startswith(self.path.rstrip("/") + "/")
        return inside and self.system.protocol == other.system.protocol

    def exists(self) -> bool:
        with self._explained("open"):
            return bool(self.system.exists(self.path))

    def is_folder(self) -> bool:
        with self._explained("open"):
            return bool(self.system.isdir(self.path))

    def entries(self) -> dict[str, dict[str, Any]]:
        """fsspec's facts about each thing in this folder, by name."""
        with self._explained("list"):
            listed = self.system.ls(self.path, detail=True)
        # An object store may list a folder's own marker among its content.
        by_path = {entry["name"].rstrip("/"): entry for entry in listed}
        return {posixpath.basename(p): by_path[p] for p in sorted(by_path) if p != self.path}

    def stamp(self) -> str:
        """A text that changes when the file does."""
        with self._explained("open"):
            try:
                return str(self.system.modified(self.path).isoformat())
            except NotImplementedError:
                return str(self.system.ukey(self.path))

    def as_local_file(self, scratch: Path) -> Path:
        """The file itself, or a copy in `scratch`."""
        if self.is_local:
            return Path(self.path)
        copy = scratch / Path(self.path).name
        with self._explained("fetch"):
            self.system.get_file(self.path, str(copy))
        return copy

    def read(self) -> bytes:
        with self._explained("open"):
            return bytes(self.system.cat_file(self.path))

    def make_folder(self) -> None:
        with self._explained("write"):
            self.system.makedirs(self.path, exist_ok=True)

    def write(self, content: bytes) -> None:
        """Writes the file whole or not at all, which an object store sees to by itself."""
        if self.is_local:
            save(Path(self.path), content)
            return
        with self._explained("write"):
            self.system.makedirs(posixpath.dirname(self.path), exist_ok=True)
            self.system.pipe_file(self.path, content)

    def remove_drafts(self, names: Iterable[str]) -> None:
        """Deletes, of these files in the folder, those that a killed run was writing."""
        for name in fnmatch.filter(names, DRAFTS) if self.is_local else ():
            with self._explained("write"):
                Path(self.path, name).unlink(missing_ok=True)

    @contextmanager
    def _explained(self, verb: str) -> Iterator[None]:
        try:
            yield
        except DocparseError:
            raise
        except Exception as error:  # each store's client has errors of its own
            raise FileAccessError(f"Cannot {verb} {self.path}: {_reason(error)}.") from error


def _reason(error: Exception) -> str:
    text = getattr(error, "strerror", None) or str(error) or type(error).__name__
    return " ".join(text.split()).rstrip(".")
