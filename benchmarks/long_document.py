"""CPU time and peak memory by a document's length, each run a whole process on one core.

python -m benchmarks.long_document [--scan]
"""

import argparse
import tempfile
from pathlib import Path

from PIL import Image

from benchmarks.processes import DOCPARSE, measure, write_text_pdf
from docparse.support.assets import asset


def write_scan(path: Path, pages: int) -> Path:
    page = Image.open(asset("examples") / "scan.jpg")
    page.save(path, save_all=True, append_images=[page] * (pages - 1), resolution=200)
    return path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scan", action="store_true", help="scanned pages in place of text")
    is_scan = parser.parse_args().scan
    write, short, long = (write_scan, 10, 100) if is_scan else (write_text_pdf, 100, 1000)
    cpu = {}
    with tempfile.TemporaryDirectory() as folder:
        for pages in (1, short, long):
            cost = measure(*DOCPARSE, write(Path(folder, "long.pdf"), pages), "--jobs", 1)
            cpu[pages] = cost.cpu
            print(f"{pages:>5,} pages {cost.cpu:6.2f} s of CPU, {cost.megabytes:4.0f} MB")
    print(f"{long:,} against {short}: {cpu[long] / cpu[short]:.1f} times the CPU time")
    print(f"each further page: {1000 * (cpu[long] - cpu[1]) / (long - 1):.1f} ms")


if __name__ == "__main__":
    main()
