"""Documents typed as text: two spaces part lines, figures end where they are typed."""

import io
import re
from textwrap import dedent

from reportlab.pdfgen.canvas import Canvas

from docparse.document import new_document

CELL, PITCH, SIZE, MARGIN, HEIGHT = 5, 12, 9, 30, 842
PAGE_BREAK = "--- page ---\n"


def _stretches(page):
    for row, text in enumerate(page.splitlines()):
        for found in re.finditer(r"\S+(?: \S+)*", text):
            yield found[0], MARGIN + found.start() * CELL, MARGIN + row * PITCH


def typed(text, confidence=None):
    document = new_document("pdf")
    ocr = {} if confidence is None else {"confidence": confidence}
    for number, page in enumerate(dedent(text).split(PAGE_BREAK), 1):
        lines = [
            {"text": words, "bbox": [left, top, left + len(words) * CELL, top + SIZE], **ocr}
            for words, left, top in _stretches(page)
        ]
        source = "ocr" if ocr else "text-layer"
        document["pages"].append(
            {
                "number": number,
                "width": 595,
                "height": HEIGHT,
                "source": source,
                "lines": lines,
                **ocr,
            }
        )
    return document


def as_pdf(text, font="Helvetica"):
    output = io.BytesIO()
    canvas = Canvas(output, invariant=True)
    for page in dedent(text).split(PAGE_BREAK):
        canvas.setFont(font, SIZE - 1)
        for words, left, top in _stretches(page):
            if re.fullmatch(r"[^A-Za-z]*\d[.,]\d\d[^A-Za-z]*", words):
                canvas.drawRightString(left + len(words) * CELL, HEIGHT - top, words)
            else:
                canvas.drawString(left, HEIGHT - top, words)
        canvas.showPage()
    canvas.save()
    return output.getvalue()


def invoice(number="A-1001", date="14 March 2025", vendor="Café Müller Ltd", price=40):
    net = 2 * price + 20
    return f"""
    {vendor}
    4 Mill Lane, Leeds LS1 4AB

    Bill to:                      Invoice number:    {number}
    Harbour Books Ltd             Invoice date:      {date}

    Description                   Qty      Unit price          Amount
    Coffee beans                    2      {price:10.2f}      {2 * price:10.2f}
    Paper cups                      4            5.00           20.00

                                           Subtotal        {net:10.2f}
                                           VAT 20%         {net * 0.2:10.2f}
                                           Total GBP       {net * 1.2:10.2f}
    """


def ambiguous(number="A-1001", date="03/04/2025", **details):
    """Nothing in it tells the order of day and month."""
    text = invoice(number, date, **details)
    return text.replace("Leeds LS1 4AB", "Northbury").replace("GBP", "EUR")
