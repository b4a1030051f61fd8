"""A workshop notice as a flatbed scanner would give it: askew, soft and grainy."""

import io
from pathlib import Path

import numpy as np
import pypdfium2
from PIL import Image, ImageFilter
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import Paragraph, SimpleDocTemplate, Table

from scripts.make_examples import figures

DPI = 200
BODY = ParagraphStyle("body", fontName="Times-Roman", fontSize=12.5, leading=17, spaceAfter=10)
TITLE = ParagraphStyle("title", BODY, fontName="Times-Bold", fontSize=25, leading=34)
HEADING = ParagraphStyle("heading", TITLE, fontSize=16, leading=20, spaceBefore=18)
ITEM = ParagraphStyle("item", BODY, leftIndent=22, spaceAfter=5, bulletFontName="Times-Roman")
ITEM.bulletFontSize = BODY.fontSize

STEPS = (
    "Check both brakes and replace any pad that is worn.",
    "Pump the tyres to the pressure printed on the rim.",
    "Clean the chain, then oil each link once.",
    "Test the front and rear lights before the bike leaves.",
)
PARTS = [
    ["Part", "In stock", "To order", "Unit price"],
    ["Brake pads", "140", "260", "4.80"],
    ["Inner tubes", "85", "300", "3.25"],
    ["Chains", "32", "120", "11.90"],
    ["Rear lights", "18", "75", "7.40"],
]


def write(path: Path) -> None:
    save_as_scan(_notice(), path)


def save_as_scan(pdf: bytes, path: Path) -> None:
    """Saves a PDF's first page as a scanner's JPEG."""
    page = pypdfium2.PdfDocument(pdf)[0].render(scale=DPI / 72).to_pil().convert("L")
    page = page.rotate(0.7, Image.Resampling.BICUBIC, fillcolor=255)
    ink = np.asarray(page.filter(ImageFilter.GaussianBlur(0.6))) / 255
    lamp = np.linspace(232, 246, page.width)
    grain = np.random.default_rng(0).normal(0, 3, ink.shape)
    pixels = (28 + ink * (lamp - 28) + grain).clip(0, 255).astype(np.uint8)
    Image.fromarray(pixels).save(path, quality=55, optimize=True, dpi=(DPI, DPI))


def _notice() -> bytes:
    grid = [
        ("FONT", (0, 0), (-1, -1), "Times-Roman", 12),
        ("FONT", (0, 0), (-1, 0), "Times-Bold", 12),
        ("GRID", (0, 0), (-1, -1), 0.7, "black"),
        ("ALIGN", (1, 0), (-1, -1), "RIGHT"),
        ("VALIGN", (0, 0), (-1, -1), "MIDDLE"),
    ]
    pdf = io.BytesIO()
    SimpleDocTemplate(pdf, pagesize=A4).build(
        [
            Paragraph("Winter service notice", TITLE),
            Paragraph(
                "Every bike in the fleet comes through the workshop between November and "
                "February. Salt and cold wear parts out faster than summer riding does, so please "
                "follow each step below, even when a bike looks as good as new.",
                BODY,
            ),
            Paragraph("Checks for each bike", HEADING),
            *(Paragraph(step, ITEM, bulletText=f"{n}.") for n, step in enumerate(STEPS, 1)),
            Paragraph("Spare parts", HEADING),
            Table(PARTS, [160, 92, 92, 92], 26, grid),
            Paragraph("Opening hours", HEADING),
            Paragraph(
                "The workshop is open from Monday to Friday, 7:30 to 16:00. Bikes that arrive "
                "after hours go in the covered rack by the side door, with a tag that names the "
                "fault and the station they came from.",
                BODY,
            ),
            Paragraph(figures.NOTICE, BODY),
        ]
    )
    return pdf.getvalue()
