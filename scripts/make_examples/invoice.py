"""A one-page invoice, with a wrapped item and a deposit."""

from pathlib import Path

from reportlab.lib.colors import white
from reportlab.lib.pagesizes import A4
from reportlab.pdfgen.canvas import Canvas

from scripts.make_examples import figures
from scripts.make_examples.report import ACCENT, GREY, INK, MARGIN, RULE, TINT, WIDTH

SELLER = "Spoke & Sprocket Ltd"
ITEMS = [
    (["Puncture-proof tyre, 26 inch"], 120, 18.50),
    (["Battery service for electric bikes,", "with a cell test and a firmware update"], 45, 32.00),
    (["Brake pads, pair"], 200, 4.25),
    (["Dock repair at the Harbour station"], 6, 55.00),
]
DEPOSIT = 1000
RIGHT = MARGIN + WIDTH


def write(path: Path) -> None:
    page = Canvas(str(path), pagesize=A4, invariant=True)
    page.setTitle("Invoice SS-2026-0142")
    _head(page)
    _sums(page, _items(page))
    _text(page, MARGIN, 84, f"{SELLER} · 7 Foundry Yard · accounts@spokeandsprocket.example", 9)
    _text(page, MARGIN, 70, "A sample document: the firm and its figures are made up.", 9)
    page.save()


def _text(
    page: Canvas, x: float, y: float, text: str, size: float = 10.5, bold: bool = False
) -> None:
    """A negative `x` is the right edge."""
    page.setFont("Helvetica-Bold" if bold else "Helvetica", size)
    page.setFillColor(GREY if size < 10 else ACCENT if size > 20 else INK)
    (page.drawRightString if x < 0 else page.drawString)(abs(x), y, text)


def _head(page: Canvas) -> None:
    _text(page, MARGIN, 765, SELLER, 17, bold=True)
    _text(page, MARGIN, 747, "7 Foundry Yard, Riverside", 9.5)
    _text(page, -RIGHT, 762, "Invoice", 28, bold=True)
    _text(page, MARGIN, 685, "Bill to", 9.5)
    for row, line in enumerate((figures.SCHEME, "Fleet workshop", "2 Harbour Road, Riverside")):
        _text(page, MARGIN, 668 - 15 * row, line, bold=not row)
    facts = {
        "Invoice number": "SS-2026-0142",
        "Order number": "PO-7731",
        "Invoice date": "15 January 2026",
        "Due date": "14 February 2026",
    }
    for row, (label, value) in enumerate(facts.items()):
        _text(page, 345, 685 - 17 * row, label, 9.5)
        _text(page, -RIGHT, 685 - 17 * row, value)


def _items(page: Canvas) -> float:
    edges = (MARGIN + 10, -370, -450, 10 - RIGHT)
    page.setFillColor(TINT)
    page.setStrokeColor(white)
    page.rect(MARGIN, 560, WIDTH, 26, fill=1)
    for x, head in zip(edges, ("Description", "Qty", "Unit price", "Amount"), strict=True):
        _text(page, x, 569, head, bold=True)
    y = 540.0
    page.setStrokeColor(RULE)
    for lines, count, price in ITEMS:
        cells = (str(count), f"£{price:,.2f}", f"£{count * price:,.2f}")
        for x, cell in zip(edges[1:], cells, strict=True):
            _text(page, x, y, cell)
        for line in lines:
            _text(page, edges[0], y, line)
            y -= 14
        page.line(MARGIN, y + 2, RIGHT, y + 2)
        y -= 18
    return y


def _sums(page: Canvas, top: float) -> None:
    net = sum(count * price for _, count, price in ITEMS)
    sums = {
        "Subtotal": net,
        "VAT 20%": net * 0.2,
        "Total": net * 1.2,
        "Deposit paid": DEPOSIT,
        "Amount due": net * 1.2 - DEPOSIT,
    }
    for row, (label, value) in enumerate(sums.items()):
        for x, text in ((345, label), (10 - RIGHT, f"£{value:,.2f}")):
            _text(page, x, top - 6 - 20 * row, text, bold=label in ("Total", "Amount due"))
