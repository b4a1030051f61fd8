"""The one place that runs LibreOffice. It is slow to start, so it stays running between files."""

import atexit
import os
import shutil
from collections import defaultdict
from contextlib import suppress

from docparse.errors import MissingProgramError
from docparse.readers.libreoffice.instance import Instance

_PROGRAMS = (
    "soffice",
    "libreoffice",
    "/Applications/LibreOffice.app/Contents/MacOS/soffice",
    r"C:\Program Files\LibreOffice\program\soffice.exe",
)

# By process id, so that a forked child neither uses nor stops its parent's.
_idle: defaultdict[int, list[Instance]] = defaultdict(list)


def find_program() -> str | None:
    """The path of LibreOffice's command, if it is installed."""
    return next(filter(None, map(shutil.which, _PROGRAMS)), None)


def convert(data: bytes, suffix: str, target: str) -> bytes:
    """The file in the `target` format. Calls may overlap: each then has its own LibreOffice."""
    if not (program := find_program()):
        raise MissingProgramError(
            f"Reading .{suffix} files needs LibreOffice; install it (apt install libreoffice, "
            f"brew install --cask libreoffice, or libreoffice.org), or save the file as .{target}."
        )
    instance = _take_idle() or Instance(program)
    try:
        result = instance.convert(data, suffix, target)
    except BaseException:
        instance.stop()
        raise
    if instance.takes_files() and instance.is_clean():
        _idle[os.getpid()].append(instance)
    else:
        instance.stop()
    return result


@atexit.register
def stop() -> None:
    """Ends every LibreOffice of this process that is waiting for a file."""
    while instance := _take_idle():
        instance.stop()


def _take_idle() -> Instance | None:
    with suppress(IndexError):  # `pop` is atomic, where a test before it would not be
        while not (instance := _idle[os.getpid()].pop()).takes_files():
            instance.stop()
        return instance
    return None
