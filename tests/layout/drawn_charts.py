"""Parts of charts to draw on a page, and what was read of them."""

from tests.pdfs import of_type

YEARS = ["2022", "2023", "2024"]
TICKS = ["0", "10", "20", "30"]


def bars(pdf, lengths, left=100, printed=(), ticks=()):
    """Upright bars on y = 400. Ticks are 40 points apart."""
    for index, (year, length) in enumerate(zip(YEARS, lengths, strict=True)):
        x = left + 50 * index
        pdf.fill(x, 400 - length, x + 30, 400, "steelblue")
        pdf.text(x + 4, 414, year)
        if printed:
            pdf.text(x + 9, 395 - length, printed[index])
    for index, tick in enumerate(ticks):
        pdf.text(left - 16, 403.5 - 40 * index, tick, right=True)
    return pdf


def charts(pdf):
    return [figure for figure in of_type(pdf.read(), "figure") if "rows" in figure]


def line(pdf, points, colour="red"):
    pdf.canvas.setStrokeColor(colour)
    path = pdf.canvas.beginPath()
    path.moveTo(points[0][0], pdf.height - points[0][1])
    for x, y in points[1:]:
        path.lineTo(x, pdf.height - y)
    pdf.canvas.drawPath(path)
    pdf.canvas.setStrokeColor("black")


def axis(pdf, x, ticks, right=True):
    for index, tick in enumerate(ticks):
        pdf.text(x, 403.5 - 40 * index, tick, right=right)


def key(pdf, x, y, colour, name):
    pdf.fill(x, y - 7, x + 8, y + 1, colour)
    pdf.text(x + 12, y, name)


def pie(pdf, shares, squeeze=1):
    start = 0
    for share, colour in zip(shares, ("red", "green", "blue", "orange"), strict=False):
        pdf.canvas.setFillColor(colour)
        pdf.canvas.wedge(200, 442 - 50 * squeeze, 300, 442 + 50 * squeeze, start, 3.6 * share, 0, 1)
        start += 3.6 * share
    pdf.canvas.setFillColor("black")
    return pdf


def whole(pdf):
    """The rows of the one chart, which raised no doubt."""
    document = pdf.read()
    (chart,) = of_type(document, "figure")
    assert "doubts" not in chart
    assert not document["warnings"]
    return chart["rows"]


def column(rows, index=1):
    return [float(row[index]) for row in rows[1:]]


def doubt(pdf):
    document = pdf.read()
    (chart,) = (figure for figure in of_type(document, "figure") if "doubts" in figure)
    assert document["warnings"][0].startswith("page 1: a chart ")
    return " ".join(chart["doubts"])
