"""Ends outside programs, with every process that they started.

A program is known by a TMPDIR inside its own folder, which its children inherit. That finds them
even after their parent has died. This file also runs by itself, as the watchdog, so it imports
nothing of docparse.
"""

import os
import shutil
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

_EXIT_SECONDS = 1  # that a killed process is waited for

# Where a program that outlasts one job has its folder. None is the system's temporary folder.
home: Path | None = None


def start(command: list[str], folder: Path, **options: Any) -> subprocess.Popen[bytes]:
    """Starts a silent program whose files are private, and which `end_all(folder)` ends."""
    return subprocess.Popen(
        command,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        env={**os.environ, "TMPDIR": str(folder)},
        start_new_session=True,  # Ctrl-C is for the owner, which then cleans up
        umask=0o077 if os.name == "posix" else -1,
        **{"stdin": subprocess.DEVNULL, **options},
    )


def start_watchdog(folder: Path, seconds: float) -> subprocess.Popen[bytes]:
    """Starts a process that ends the folder's programs and removes it, after `seconds` or as soon
    as this process is gone, even by a kill."""
    command = [sys.executable, "-P", __file__, str(folder), str(seconds)]
    return start(command, folder, stdin=subprocess.PIPE)


def end_all(folder: Path) -> None:
    """Kills every process whose TMPDIR is in the folder, and removes the sockets that it made."""
    seen = {os.getpid()}
    # A launcher may start another process just before it is killed, so look until none is left.
    while found := [pid for pid in psutil.pids() if pid not in seen and _works_in(pid, folder)]:
        seen.update(found)
        for pid in found:
            with suppress(psutil.Error):
                _kill(psutil.Process(pid))


def _works_in(pid: int, folder: Path) -> bool:
    try:
        return Path(psutil.Process(pid).environ().get("TMPDIR", "")).is_relative_to(folder)
    except (psutil.Error, OSError):
        return False


def _kill(process: psutil.Process) -> None:
    addresses: list[object] = []
    with suppress(psutil.AccessDenied):
        addresses += (socket.laddr for socket in process.net_connections("all"))
    process.kill()
    for address in addresses:
        if address and isinstance(address, str):  # LibreOffice's is in /tmp, whatever TMPDIR is
            with suppress(OSError, ValueError):
                os.unlink(address)
    # It must not write into its folder while that is removed.
    deadline = time.monotonic() + _EXIT_SECONDS
    while process.status() != psutil.STATUS_ZOMBIE and time.monotonic() < deadline:
        time.sleep(_EXIT_SECONDS / 200)


def _watch(folder: Path, seconds: float) -> None:
    """The owner holds the other end of standard input, and never writes to it."""
    owner = threading.Thread(target=os.read, args=(0, 1), daemon=True)
    owner.start()
    owner.join(seconds)
    end_all(folder)
    shutil.rmtree(folder, ignore_errors=True)


if __name__ == "__main__":
    _watch(Path(sys.argv[1]), float(sys.argv[2]))
