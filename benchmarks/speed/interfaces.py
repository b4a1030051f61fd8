"""Times a list of files through a library, the command or REST. The first file is the smallest."""

import subprocess
import sys
from functools import partial
from pathlib import Path
from typing import NamedTuple

import httpx

from benchmarks.local_server import TOKEN, App
from benchmarks.speed import engines
from benchmarks.speed.costs import DOCPARSE, Cost, Meter, cost_of_call, cost_of_command


class NoResultError(Exception):
    """An engine is not installed, or cannot convert the file."""


class LibraryCost(NamedTuple):
    call: Cost  # in a process that has converted a file before
    start_up: float  # CPU seconds that a process spends once: on starting, imports and models


def through_library(engine: str, python: str, files: list[Path], output: str) -> list[LibraryCost]:
    """`python` is the interpreter that has the peers."""
    python = sys.executable if engine in engines.INSTALLED_WITH_DOCPARSE else python
    command = [python, engines.__file__, engine, output]
    with subprocess.Popen(command, stdin=-1, stdout=-1, text=True) as process:

        def convert(file: Path) -> None:
            assert process.stdout
            print(file, file=process.stdin, flush=True)
            if (answer := process.stdout.readline().strip()) != "done":
                raise NoResultError(f"{engine} on {file.name}: {answer[:200]}")

        convert(files[0])
        first = Meter(process.pid).cpu
        calls = [cost_of_call(partial(convert, file), process.pid) for file in files]
    return [LibraryCost(call, max(first - calls[0].cpu, 0)) for call in calls]


def through_command(files: list[Path], output: str) -> list[Cost]:
    return [cost_of_command(*DOCPARSE, file, "--format", output, "--jobs", 1) for file in files]


def through_rest(app: App, files: list[Path], output: str) -> list[Cost]:
    """The memory is what the server and its worker gained, since they outlive each case."""
    headers = {"Authorization": f"Bearer {TOKEN}"}
    with httpx.Client(base_url=app.url, headers=headers, timeout=600) as client:

        def post(file: Path) -> None:
            upload = {"file": (file.name, file.read_bytes())}
            fields = {"output_format": "markdown" if output == "md" else output}
            client.post("/parse", files=upload, data=fields).raise_for_status()

        post(files[0])
        held = Meter(app.process.pid).megabytes
        costs = [cost_of_call(partial(post, file), app.process.pid) for file in files]
    return [cost._replace(megabytes=max(cost.megabytes - held, 0)) for cost in costs]
