"""A one-page text PDF to Markdown, each run a whole process.

python -m benchmarks.start_up [--peers PYTHON_THAT_HAS_MARKITDOWN_AND_PYMUPDF4LLM]
"""

import argparse
import compileall
import tempfile
from pathlib import Path
from statistics import median

import docparse
from benchmarks.processes import DOCPARSE, measure, write_text_pdf

PEERS = {
    "MarkItDown": "import sys, markitdown; print(markitdown.MarkItDown().convert(sys.argv[1]))",
    "PyMuPDF4LLM": "import sys, pymupdf4llm; print(pymupdf4llm.to_markdown(sys.argv[1]))",
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peers", help="a Python that has both peers installed")
    parser.add_argument("--runs", type=int, default=5)
    given = parser.parse_args()
    commands: dict[str, tuple[str, ...]] = {"docparse": DOCPARSE}
    if given.peers:
        commands |= {name: (given.peers, "-c", program) for name, program in PEERS.items()}
    compileall.compile_dir(docparse.__path__[0], quiet=1)  # as pip does on installing
    with tempfile.TemporaryDirectory() as folder:
        path = write_text_pdf(Path(folder, "page.pdf"), 1)
        rounds = [[measure(*one, path) for one in commands.values()] for _ in range(given.runs)]
    for name, costs in zip(commands, zip(*rounds, strict=True), strict=True):
        wall, cpu, megabytes = map(median, zip(*costs, strict=True))
        print(f"{name:<12} {wall:5.2f} s, {cpu:5.2f} s of CPU, {megabytes:4.0f} MB")


if __name__ == "__main__":
    main()
