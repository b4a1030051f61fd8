"""CPU time and peak memory for 1, 100 and 1,000 pages of text, each run a whole process.

python -m benchmarks.long_document
"""

import tempfile
from pathlib import Path

from benchmarks.processes import DOCPARSE, measure, write_text_pdf


def main() -> None:
    cpu = {}
    with tempfile.TemporaryDirectory() as folder:
        for pages in (1, 100, 1000):
            cost = measure(*DOCPARSE, write_text_pdf(Path(folder, "long.pdf"), pages), "--jobs", 1)
            cpu[pages] = cost.cpu
            print(
                f"{pages:>5,} pages {cost.cpu:6.2f} s of CPU, {cost.megabytes:4.0f} MB", flush=True
            )
    net = (cpu[1000] - cpu[1]) / (cpu[100] - cpu[1])
    print(f"1,000 against 100: {cpu[1000] / cpu[100]:.1f} times, {net:.1f} without start-up")


if __name__ == "__main__":
    main()
