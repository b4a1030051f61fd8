import json
import os
import signal
import time
from pathlib import Path

from docparse.writers.output import Output


def write_tree(folder, files):
    for name, text in files.items():
        Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
        Path(folder, name).write_text(text)


def read_tree(folder):
    files = (path for path in Path(folder).rglob("*") if path.is_file())
    return {
        path.relative_to(folder).as_posix(): path.read_text().strip()
        for path in files
        if path.name != "docparse-report.jsonl"
    }


def report(folder):
    return list(map(json.loads, Path(folder, "docparse-report.jsonl").read_bytes().splitlines()))


class Misbehaving(Output):
    """Does in the worker what the document's text says."""

    def render(self, document):
        order, _, path = document["blocks"][0]["text"].partition(" ")
        if order == "crash":
            os.kill(os.getpid(), signal.SIGKILL)
        if order == "hang":
            time.sleep(600)
        if order == "stall" and not Path(path).exists():  # only the first time
            Path(path).write_text(f"{os.getppid()} {os.getpid()}")
            time.sleep(600)
        return super().render(document)
