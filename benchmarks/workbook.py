"""CPU time and peak memory to turn a large workbook into Markdown, each run a whole process.

python -m benchmarks.workbook [--markitdown PYTHON_THAT_HAS_IT]
"""

import argparse
import random
import sys
import tempfile
from datetime import date, timedelta
from pathlib import Path

import xlsxwriter
from loky import ProcessPoolExecutor

from benchmarks.processes import measure

DOCPARSE = "import sys, docparse; docparse.to_markdown(docparse.extract(sys.argv[1]))"
MARKITDOWN = "import sys, markitdown; markitdown.MarkItDown().convert(sys.argv[1])"
HEADER = ["id", "customer", "region", "day", "units", "price", "share", "total", "code", "note"]


def write_workbook(path: Path, rows: int) -> None:
    rng = random.Random(0)
    with xlsxwriter.Workbook(path, {"default_date_format": "yyyy-mm-dd"}) as book:
        sheet = book.add_worksheet()
        sheet.set_column("F:F", None, book.add_format({"num_format": "$#,##0.00"}))
        sheet.set_column("G:G", None, book.add_format({"num_format": "0.0%"}))
        sheet.write_row(0, 0, HEADER)
        for number in range(1, rows + 1):
            units, price = rng.randint(1, 99), round(rng.uniform(1, 5000), 2)
            who = [number, f"Customer {rng.randrange(5000)}", rng.choice(["North", "South"])]
            day = date(2020, 1, 1) + timedelta(rng.randrange(2000))
            figures = [units, price, rng.random(), units * price]
            sheet.write_row(number, 0, [*who, day, *figures, f"A-{number:07}", "paid in full"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--markitdown", help="a Python that has MarkItDown installed")
    peer = parser.parse_args().markitdown
    engines = [("docparse", sys.executable, DOCPARSE)]
    engines += [("MarkItDown", peer, MARKITDOWN)] if peer else []
    with tempfile.TemporaryDirectory() as folder:
        for rows in (1, 10_000, 100_000):  # one row shows the cost of starting
            path = Path(folder, f"{rows}.xlsx")
            # In a process of its own, or its memory would count towards each child's peak.
            with ProcessPoolExecutor(1) as writer:
                writer.submit(write_workbook, path, rows).result()
            for name, python, program in engines:
                _, cpu, megabytes = measure(python, "-c", program, path)
                print(f"{rows:>7,} rows  {name:<10} {cpu:6.1f} s of CPU, {megabytes:5.0f} MB")


if __name__ == "__main__":
    main()
