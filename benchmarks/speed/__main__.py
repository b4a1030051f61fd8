"""Times every format and every writer beside the fastest peer, and prints a Markdown table.

    python -m venv build/peers && build/peers/bin/pip install -r benchmarks/speed/requirements.txt
    python -m benchmarks.speed --peers build/peers/bin/python
    python -m benchmarks.speed 'xls*' '*-chunks' --through python
    python -m benchmarks.speed my-report.docx my-orders.csv --to xlsx

A cell gives CPU time and peak memory. Python, REST and the peer are timed after a first file. The
command is a whole process, so its ratio is to the peer with the peer's own start-up added.
"""

import argparse
import compileall
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack
from fnmatch import fnmatch
from pathlib import Path
from typing import NamedTuple

from loky import ProcessPoolExecutor

from benchmarks.local_server import App, running_app
from benchmarks.speed.cases import CASES, peers_of
from benchmarks.speed.costs import Cost
from benchmarks.speed.interfaces import (
    LibraryCost,
    NoResultError,
    through_command,
    through_library,
    through_rest,
)

INTERFACES = ("python", "command", "rest")
_COLUMNS = (
    "Case", "Input", "Python", "By the clock", "Command", "REST", "Fastest peer", "Its cost",
    "Python ÷ peer", "Command ÷ peer",
)  # fmt: skip


class Job(NamedTuple):
    """Files of one format, smallest first, and what to make of them."""

    files: list[Path]
    sizes: list[str]  # in words
    output: str

    @property
    def source(self) -> str:
        return self.files[0].suffix[1:].lower()


def chosen_jobs(choices: list[str], inputs: Path, output: str = "md") -> list[Job]:
    """A job for each case that a pattern matches, and for each file named."""
    jobs = [Job([path], [path.name], output) for path in map(Path, choices) if path.is_file()]
    for case in CASES:
        if any(fnmatch(case.name, choice) or choice == case.source for choice in choices):
            files = [inputs / f"{count}.{case.source}" for count in case.counts]
            sizes = [f"{count:,} {case.unit}{'s' * (count > 1)}" for count in case.counts]
            jobs.append(Job(files, sizes, case.output))
    return jobs


def rows(job: Job, through: list[str], peer_python: str, app: App | None) -> Iterator[list[str]]:
    """The table's row for each of the job's files."""
    files, sizes, output = job
    ours = through_library("docparse", "", files, output) if "python" in through else None
    command = through_command(files, output) if "command" in through else None
    rest = through_rest(app, files, output) if app else None
    peers: dict[str, list[LibraryCost]] = {}
    for peer in peers_of(job.source, output):
        try:
            peers[peer] = through_library(peer, peer_python, files, output)
        except NoResultError as error:
            print(error, file=sys.stderr)
    for at, size in enumerate(sizes):
        call, process = ours and ours[at].call, command and command[at]
        name = min(peers, key=lambda name: peers[name][at].call.cpu, default="")
        theirs = peers[name][at] if name else None
        yield [
            f"{job.source}-{output}",
            size,
            _cost(call or None),
            _seconds(call.wall) if call else "",
            _cost(process or None),
            _cost(rest[at], "+") if rest else "",
            name,
            _cost(theirs and theirs.call),
            f"{call.cpu / theirs.call.cpu:.1f}" if call and theirs else "",
            f"{process.cpu / (theirs.call.cpu + theirs.start_up):.1f}"
            if process and theirs
            else "",
        ]


def _cost(cost: Cost | None, sign: str = "") -> str:
    return f"{_seconds(cost.cpu)}, {sign}{cost.megabytes:.0f} MB" if cost else ""


def _seconds(seconds: float) -> str:
    if seconds >= 1:
        return f"{seconds:.1f} s"
    return f"{seconds * 1000:.{2 if seconds < 0.001 else int(seconds < 0.01)}f} ms"


def _prepare(files: list[Path]) -> None:
    """Makes the inputs, and compiles docparse as pip does on installing."""
    import docparse
    from benchmarks.speed.inputs import write_missing

    write_missing(files)
    compileall.compile_dir(docparse.__path__[0], quiet=1)


def main() -> None:
    parser = argparse.ArgumentParser(
        "python -m benchmarks.speed", None, __doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("cases", nargs="*", default=["*"], help="patterns, or your own files")
    parser.add_argument("--to", default="md", help="the output format for your own files")
    parser.add_argument("--small", action="store_true", help="leave out the large inputs")
    parser.add_argument("--peers", default=sys.executable, help="a Python that has the peers")
    parser.add_argument("--through", nargs="+", choices=INTERFACES, default=list(INTERFACES))
    parser.add_argument("--inputs", type=Path, default=Path("build/speed"), help="kept for reuse")
    given = parser.parse_args()
    if not (jobs := chosen_jobs(given.cases, given.inputs, given.to)):
        parser.error(f"no such case; they are {', '.join(case.name for case in CASES)}")
    if given.small:
        jobs = [Job(job.files[:1], job.sizes[:1], job.output) for job in jobs]
    # In a process of its own, or its memory would count towards each child's peak.
    with ProcessPoolExecutor(1) as helper:
        helper.submit(_prepare, [file for job in jobs for file in job.files]).result()
    with ExitStack() as stack:
        app = None
        if "rest" in given.through:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            app = stack.enter_context(running_app(folder, DOCPARSE_WORKERS="1"))
        print(f"| {' | '.join(_COLUMNS)} |\n{'|---' * len(_COLUMNS)}|")
        for job in jobs:
            for row in rows(job, given.through, given.peers, app):
                print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
