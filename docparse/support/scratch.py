"""Temporary folders that go when their work ends, or with the next run if it was killed."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from docparse.support.saving import writing

_PREFIX = "docparse-"
_LOCK = ".lock"  # the system frees it when its process ends, however that happens
_WAS_LOCKED = ".owned"  # without this, a folder may be too new to have its lock


@contextmanager
def scratch_folder(parent: Path | str | None = None) -> Iterator[Path]:
    """Makes a private folder in `parent`, by default the system's, and removes it afterwards."""
    with writing("a temporary folder"):
        _remove_abandoned(Path(parent or tempfile.gettempdir()))
        folder = Path(tempfile.mkdtemp(prefix=_PREFIX, dir=parent)).resolve()
    lock = FileLock(folder / _LOCK, thread_local=False)
    try:
        with writing(folder):
            lock.acquire()
            (folder / _WAS_LOCKED).touch()
        yield folder
    finally:
        lock.release()
        shutil.rmtree(folder, ignore_errors=True)


def _remove_abandoned(parent: Path) -> None:
    for folder in parent.glob(f"{_PREFIX}*"):
        with suppress(OSError):  # it is in use, or another user's, or just gone
            if not folder.is_symlink() and (folder / _WAS_LOCKED).exists():
                with FileLock(folder / _LOCK, blocking=False):
                    pass
                shutil.rmtree(folder, ignore_errors=True)
