"""The pages as a typesetting program draws them: every piece of text at its own place."""

from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase.pdfmetrics import stringWidth

from tests.layout.reports.model import RUNNING_HEAD, UNIT
from tests.pdfs import BOLD, Pdf

LEFT, RIGHT, COLUMN = 60, 552, 66


def by_reportlab(pages):
    pdf = Pdf()
    for page in pages:
        size = page.size
        pdf.text(LEFT, 50, RUNNING_HEAD, BOLD, 9)
        pdf.text(LEFT, 90, page.heading, BOLD, size)
        y = pdf.paragraph(LEFT, 110, page.opening, RIGHT - LEFT, size=size)
        for table in page.tables:
            y = pdf.paragraph(LEFT, y, table.lead, RIGHT - LEFT, size=size)
            if page.bars:
                _chart(pdf, page.bars, y + 100)
            end = _table(pdf, table, y + size, 340 if page.bars else RIGHT, size)
            y = max(end, y + 130 * bool(page.bars))
            if table.note:
                pdf.text(LEFT, y, "(1)", size=size - 1)
                y = pdf.paragraph(LEFT + 20, y, table.note, 400, size=size - 1)
        y = pdf.paragraph(LEFT, y + 4, page.closing, RIGHT - LEFT, size=size)
        pdf.text(300, y + 6, str(page.number), size=size)
        pdf.next_page()
    return pdf.data()


def _table(pdf, table, y, right, size):
    edges = [right - COLUMN * n for n in range(len(table.years), -1, -1)]
    pitch = 1.5 * size
    for index, span in enumerate(table.spans):
        step = len(table.years) // len(table.spans)
        start, end = edges[index * step] + 6, edges[(index + 1) * step]
        pdf.text((start + end - stringWidth(span, BOLD, size)) / 2, y, span, BOLD, size)
        pdf.rule(start, y + 3, end, y + 3)
    y += pitch * bool(table.spans)
    pdf.text(LEFT, y, UNIT, size=size)
    for year, end in zip(table.years, edges[1:], strict=True):
        pdf.text(end - 5, y, year, BOLD, size, right=True)
        if table.is_ruled:
            pdf.rule(end - COLUMN + 6, y + 3, end, y + 3)
    for index, row in enumerate(table.rows):
        lines = simpleSplit(row.label, "Helvetica", size, edges[0] - LEFT - 30)
        top, y = y + 0.4 * size, y + pitch + 1.2 * size * (len(lines) - 1)
        for column, (start, end) in enumerate(zip([LEFT, *edges], edges, strict=False)):
            if table.is_shaded(index, column):
                pdf.fill(start, top, end, y + 0.4 * size, "#cceeff")
        for number, line in enumerate(lines):
            x = pdf.text(
                LEFT + 8 * bool(number), top + (1.1 + 1.2 * number) * size, line, size=size
            )
        pdf.text(x, y - 0.35 * size, row.mark, size=0.65 * size)
        for (sign, figure, bracket), end in zip(row.parts(), edges[1:], strict=False):
            pdf.text(end - COLUMN + 6, y, sign, size=size)
            pdf.text(end - 5, y, figure, size=size, right=True)
            pdf.text(end - 4, y, bracket, size=size)
            if row.is_total and table.is_ruled:
                pdf.rule(end - COLUMN + 6, top, end, top)
    return y + 2.2 * size


def _chart(pdf, bars, base):
    for index, bar in enumerate(bars):
        left = 400 + 36 * index
        pdf.fill(left, base - bar, left + 22, base, "#336699")
        pdf.text(left + 6, base - bar - 3, str(bar), size=7)
        pdf.text(left + 6, base + 10, f"Q{index + 1}", size=7)
    pdf.rule(392, base, 540, base)
