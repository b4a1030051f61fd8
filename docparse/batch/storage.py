"""Writing that a kill cannot leave half done."""

import os
from pathlib import Path


def write_through(path: Path, content: bytes) -> None:
    with path.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())


def write_whole(path: Path, content: bytes) -> None:
    """The file appears with all of its content, or not at all."""
    draft = path.with_name(".docparse.tmp")
    write_through(draft, content)
    draft.replace(path)
