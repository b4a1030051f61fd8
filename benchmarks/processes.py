"""What a whole process costs, and the PDF that the scale benchmarks give it."""

import os
import subprocess
import sys
import time
from pathlib import Path
from random import Random
from typing import NamedTuple

from reportlab.pdfgen.canvas import Canvas

DOCPARSE = (sys.executable, "-m", "docparse", "extract")
_WORDS = "harbour lantern meadow copper signal the of and with near every bridge follows".split()


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float


def measure(*command: object) -> Cost:
    began = time.perf_counter()
    process = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"This failed: {command}")
    megabytes = usage.ru_maxrss / (1024**2 if sys.platform == "darwin" else 1024)
    return Cost(time.perf_counter() - began, usage.ru_utime + usage.ru_stime, megabytes)


def write_text_pdf(path: Path, pages: int) -> Path:
    """Each page has a header, a heading, 430 words in six paragraphs, a table and its number."""
    rng, canvas = Random(0), Canvas(str(path), invariant=True)
    for page in range(1, pages + 1):
        canvas.setFont("Helvetica-Bold", 15)
        canvas.drawString(72, 760, f"{page} {' '.join(rng.sample(_WORDS, 3)).title()}")
        canvas.setFont("Helvetica", 11)
        canvas.drawString(72, 810, "Harbour almanac")
        for line in range(36):
            words = " ".join(rng.choices(_WORDS, k=12))
            words = words.capitalize() if line % 6 == 0 else words + "." * (line % 6 == 5)
            canvas.drawString(72, 735 - 13 * line - 10 * (line // 6), words)
        canvas.grid([72, 222, 372, 522], list(range(190, 89, -20)))
        for row in range(5):
            for column, cell in enumerate((rng.choice(_WORDS), rng.randrange(999), page + row)):
                canvas.drawString(78 + 150 * column, 176 - 20 * row, str(cell))
        canvas.drawString(290, 40, str(page))
        canvas.showPage()
    canvas.save()
    return path
