"""A page with a table, a faithful transcription of it, and pages with pictures."""

from PIL import Image
from reportlab.lib.utils import ImageReader

from tests.pdfs import BOLD, Pdf

INTRODUCTION = "The harbour office counted every crossing, and did not round the figures."
ROWS = [["Route", "Trips", "Change"], ["North", "1,204", "-3.5"], ["South", "987", "12.25"]]


def html_table(rows):
    lines = (
        "".join(f"<{tag}>{cell}</{tag}>" for cell in row)
        for row, tag in zip(rows, ["th"] + ["td"] * len(rows), strict=False)
    )
    return "<table>" + "".join(f"<tr>{line}</tr>" for line in lines) + "</table>"


FAITHFUL = f"# Ferry report\n\n{INTRODUCTION}\n\n{html_table(ROWS)}"


def table_page(pdf=None):
    pdf = pdf or Pdf()
    pdf.text(72, 100, "Ferry report", BOLD, 18)
    pdf.paragraph(72, 130, INTRODUCTION)
    pdf.grid([72, 200, 330, 460], 160, ROWS)
    return pdf


def picture(pdf, left, top, width, height, colour="teal"):
    image = Image.new("RGB", (64, 64), colour)
    pdf.canvas.drawImage(ImageReader(image), left, pdf.height - top - height, width, height)
