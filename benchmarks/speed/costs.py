"""What work costs a process and its descendants, such as workers and LibreOffice."""

import os
import resource
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import nullcontext, suppress
from typing import NamedTuple

import psutil

DOCPARSE = (sys.executable, "-m", "docparse", "extract")
_SAMPLE_SECONDS = 0.05  # between two looks at the memory, at first
_SAMPLE_SHARE = 0.03  # of the time so far, between two looks later on
_LEAST_CPU_SECONDS = 0.15  # a call is repeated until it has used this; the system counts in 0.01
_MB = 1024**2


class Cost(NamedTuple):
    wall: float  # seconds
    cpu: float  # seconds
    megabytes: float  # at the peak


class Meter:
    """Samples a tree of processes while the `with` block runs."""

    def __init__(self, pid: int) -> None:
        self._root = psutil.Process(pid)
        self._is_over = threading.Event()
        self._sampler = threading.Thread(target=self._keep_sampling)
        self.cpu = self.megabytes = 0.0  # since the processes began; the most that they held
        self.sample()

    def __enter__(self) -> "Meter":
        self._sampler.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._is_over.set()
        self._sampler.join()
        self.sample()

    def sample(self) -> None:
        cpu = resident = 0.0
        with suppress(psutil.NoSuchProcess):
            for process in (self._root, *self._root.children(recursive=True)):
                with suppress(psutil.NoSuchProcess):
                    cpu += sum(process.cpu_times()[:4])  # its own, and its finished children's
                    resident += process.memory_info().rss
        self.cpu, self.megabytes = max(self.cpu, cpu), max(self.megabytes, resident / _MB)

    def _keep_sampling(self) -> None:
        began = time.monotonic()
        while not self._is_over.wait(_SAMPLE_SECONDS + _SAMPLE_SHARE * (time.monotonic() - began)):
            self.sample()


def cost_of_call(call: Callable[[], object], pid: int, *, repeat: bool = True) -> Cost:
    """The mean cost to the process `pid` of a call that it serves."""
    with Meter(pid) as meter:
        before, began, calls = meter.cpu, time.perf_counter(), 0
        while not calls or (repeat and meter.cpu - before < _LEAST_CPU_SECONDS):
            call()
            calls += 1
        wall = time.perf_counter() - began
    return Cost(wall / calls, (meter.cpu - before) / calls, meter.megabytes)


def cost_of_command(*command: object, watch: bool = True) -> Cost:
    """The cost of a whole process. Without `watch`, this process stays idle meanwhile."""
    began = time.perf_counter()
    process = subprocess.Popen(
        list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    meter = Meter(process.pid)
    with meter if watch else nullcontext():
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - began
    if status:
        raise SystemExit(f"This failed: {command}")
    # A child inherits this process's peak, so only a higher one is its own.
    is_own = usage.ru_maxrss > resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    peak = is_own * usage.ru_maxrss / (_MB if sys.platform == "darwin" else 1024)
    # The system's account is exact, but lacks a LibreOffice that was killed at the end.
    return Cost(wall, max(usage.ru_utime + usage.ru_stime, meter.cpu), max(peak, meter.megabytes))
