"""One job against two by the clock, start-up included. It needs two idle cores.

python -m benchmarks.jobs [--pages 600] [--only folder]
"""

import argparse
import compileall
import shutil
import tempfile
from pathlib import Path

import docparse
from benchmarks.speed.costs import DOCPARSE, cost_of_command
from benchmarks.speed.inputs import text_pdf

PAGES_A_FILE = 10


def compare(source: Path) -> str:
    walls, results = [], []
    for jobs in (1, 2):
        output = source.with_name(f"{source.stem}-{jobs}")
        command = (*DOCPARSE, source, "-o", f"{output}/", "-f", "json", "-j", jobs)
        walls.append(cost_of_command(*command, watch=False).wall)
        results.append({path.name: path.read_bytes() for path in output.glob("*.json")})
    if not results[0] or results[0] != results[1]:
        raise SystemExit("The outputs differ.")
    return f"{walls[0]:.1f} s on one, {walls[1]:.1f} s on two: {walls[0] / walls[1]:.2f} times"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, default=600)
    parser.add_argument("--only", choices=("folder", "document"))
    given = parser.parse_args()
    compileall.compile_dir(docparse.__path__[0], quiet=1)  # as pip does on installing
    with tempfile.TemporaryDirectory() as scratch:
        if given.only != "document":
            (folder := Path(scratch, "folder")).mkdir()
            (first := folder / "0.pdf").write_bytes(text_pdf(PAGES_A_FILE))
            for number in range(1, given.pages // PAGES_A_FILE):
                shutil.copy(first, folder / f"{number}.pdf")
            print(f"folder:   {compare(folder)}", flush=True)
        if given.only != "folder":
            (long := Path(scratch, "long.pdf")).write_bytes(text_pdf(given.pages))
            print(f"document: {compare(long)}")


if __name__ == "__main__":
    main()
