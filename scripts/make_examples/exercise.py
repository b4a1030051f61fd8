"""A scanned sheet of exercises, with formulas in its lines and on lines of their own."""

import io
from pathlib import Path

import matplotlib
from matplotlib.figure import Figure

from scripts.make_examples.scan import save_as_scan

SIZE = (6.2, 4.6)  # inches
LOOK = {"mathtext.fontset": "cm", "font.family": "STIXGeneral", "font.size": 11}
MARGIN = 40  # points
# Each line, and the points from the baseline before it. One that begins with $ is centred.
LINES = (
    (r"1. A rider starts from rest, and after $t$ seconds has covered the distance", 32),
    (r"$s = \dfrac{3t^2}{4} + 2t$", 28),
    (r"metres. Find the speed $v = s'(t)$ after five seconds.", 26),
    (r"2. A wheel has the radius $r = 0.35$ metres. Show that its area is $A = \pi r^2$,", 28),
    (r"and then work out the integral", 15),
    (r"$\int_0^1 \sqrt{1 - x^2}\, dx$", 28),
    (r"3. Station number $k$ has $k^2$ docks. Prove that the first $n$ stations have", 32),
    (r"$\sum_{k=1}^{n} k^2 = \dfrac{n(n + 1)(2n + 1)}{6}$", 32),
    (r"docks in all, and check your answer for $n = 4$.", 30),
)


def write(path: Path) -> None:
    with matplotlib.rc_context(LOOK):
        sheet = Figure(SIZE)
        width, height = (72 * side for side in SIZE)
        y = height - 45
        sheet.text(MARGIN / width, y / height, "Exercises on two wheels", size=18, weight="bold")
        for line, step in LINES:
            y -= step
            x, alignment = (0.5, "center") if line.startswith("$") else (MARGIN / width, "left")
            sheet.text(x, y / height, line, ha=alignment)
        sheet.savefig(pdf := io.BytesIO(), format="pdf")
    save_as_scan(pdf.getvalue(), path)
