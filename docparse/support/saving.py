"""The one way that an output reaches the disk: whole, or not at all."""

import errno
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4

from docparse.errors import FileAccessError

_DRAFT = ".docparse-{}.tmp"
DRAFTS = _DRAFT.format("?" * 32)  # matches what a kill can leave beside a file


def save(path: Path, content: bytes) -> None:
    """Writes a file. After a failure, which is a `FileAccessError`, an earlier one is as it was."""
    with writing(path):
        if path.exists() and not path.is_file():  # a pipe or a device must not be replaced
            path.write_bytes(content)
            return
        real = Path(os.path.realpath(path))  # a link stays a link
        if real.exists() and not os.access(real, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        real.parent.mkdir(parents=True, exist_ok=True)
        draft = real.with_name(_DRAFT.format(uuid4().hex))
        try:
            write_draft(draft, content, replacing=real)
            draft.replace(real)
        finally:
            draft.unlink(missing_ok=True)


def write_draft(draft: Path, content: bytes, replacing: Path) -> None:
    """Writes and syncs `draft` with the permissions of `replacing`, for the caller to rename."""
    with draft.open("wb") as file:
        if replacing.exists():
            shutil.copymode(replacing, draft)
        file.write(content)
        file.flush()
        os.fsync(file.fileno())


@contextmanager
def writing(place: object) -> Iterator[None]:
    """Turns an OSError in the `with` block into one line that names `place`."""
    try:
        yield
    except BrokenPipeError:  # the reader has had enough, as `head` does
        raise
    except OSError as error:
        raise FileAccessError(f"Cannot write {place}: {error.strerror or error}.") from error
