"""What every user of several processes needs."""

import os
import signal
import threading
from contextlib import suppress
from functools import cache


@cache
def usable_cores() -> int:
    """Returns how many cores this process's affinity and its container's quota allow."""
    from loky import cpu_count

    return int(cpu_count())


def serve_parent(pid: int) -> None:
    """Makes this child leave Ctrl-C to its parent, and end when the parent does, even by a kill."""
    import psutil

    def wait() -> None:
        with suppress(psutil.NoSuchProcess):
            psutil.Process(pid).wait()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait, daemon=True).start()
