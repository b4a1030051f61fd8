"""Writes a few generated cases in ParseBench's format, for all five of its dimensions.

They show whether the scorer credits the forms of our output, and say nothing of a real score.
Run `python -m benchmarks.parsebench_cases FOLDER`.
"""

import json
import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from reportlab.graphics import renderPDF
from reportlab.graphics.charts.barcharts import VerticalBarChart
from reportlab.graphics.charts.legends import Legend
from reportlab.graphics.charts.piecharts import Pie
from reportlab.graphics.shapes import Drawing, String
from reportlab.lib import colors
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable, Paragraph, Table

WIDTH, HEIGHT = 612, 792
Case = tuple[str, str, dict[str, Any]]  # the dimension, the type of rule, the rule

TIMETABLE = (
    "The harbour office counted every crossing during the winter, and it compared the result with"
    " the timetable that the council had agreed on. Most boats left on time."
)
MARKED = (
    "Tickets are <b>valid for one day</b> on <i>every route</i> and must be <u>shown on board</u>"
    " when the crew asks. The <strike>winter surcharge</strike> no longer applies to anyone who"
    " travels with a bicycle.<super>1</super> Each boat gives off less CO<sub>2</sub> than before,"
    ' as <a href="https://example.org/fleet/measurements">the fleet report</a> explains at length.'
)
ROWS = [["Route", "Trips", "Late"], ["North", "1,204", "3.5%"], ["South", "987", "12%"]]
MERGED = [["Route", "Trips", ""], ["", "Summer", "Winter"], ["East", "640", "212"]]
MERGED += [["West", "515", "198"]]
MERGED_HTML = (
    '<table><tr><th rowspan="2">Route</th><th colspan="2">Trips</th></tr>'
    "<tr><th>Summer</th><th>Winter</th></tr><tr><td>East</td><td>640</td><td>212</td></tr>"
    "<tr><td>West</td><td>515</td><td>198</td></tr></table>"
)


class Sheet:
    """A page that remembers what was put where, as ParseBench's layout rules."""

    def __init__(self, canvas: Canvas) -> None:
        self.canvas = canvas
        self.regions: list[dict[str, Any]] = []

    def text(self, label: str, top: float, markup: str, size: int = 11) -> None:
        font = "Helvetica-Bold" if label == "Section-header" else "Helvetica"
        style = ParagraphStyle("", fontName=font, fontSize=size, leading=1.2 * size)
        paragraph = Paragraph(markup, style)
        paragraph.wrap(468, HEIGHT)
        width = max(paragraph.getActualLineWidths0())
        self.put(label, top, paragraph, re.sub("<[^>]*>", "", markup), width)

    def table(self, top: float, rows: list[list[str]], *style: tuple[Any, ...]) -> None:
        table = Table(rows, colWidths=120, style=[("GRID", (0, 0), (-1, -1), 0.5, "black"), *style])
        self.put("Table", top, table, " ".join(cell for row in rows for cell in row), 360)

    def put(self, label: str, top: float, part: Flowable, text: str, width: float) -> None:
        _, height = part.wrapOn(self.canvas, 468, HEIGHT)
        part.drawOn(self.canvas, 72, HEIGHT - top - height)
        self.regions.append(
            {
                "bbox": [72 / WIDTH, top / HEIGHT, width / WIDTH, height / HEIGHT],
                "canonical_class": label,
                "content": {"type": "text", "text": text},
                "ro_index": len(self.regions),
            }
        )


def report(sheet: Sheet) -> Iterator[Case]:
    sheet.text("Page-header", 24, "Harbour office bulletin", 8)
    sheet.text("Section-header", 100, "Ferry report", 20)
    sheet.text("Text", 140, TIMETABLE)
    sheet.text("Section-header", 200, "Fares", 14)
    sheet.text("Text", 228, MARKED)
    sheet.text("Footnote", 700, "<super>1</super> Tandems count as two bicycles.", 8)
    sheet.text("Page-footer", 756, "Page 7", 8)

    texts = [region["content"]["text"] for region in sheet.regions]
    words = Counter(re.findall(r"[a-z]{2,}", " ".join(texts).lower()))
    for kind in ("missing_word_percent", "unexpected_word_percent"):
        yield "text_content", kind, {"bag_of_word": words}
    sentences = {sentence.strip(): 1 for sentence in TIMETABLE.split(".") if sentence}
    yield "text_content", "missing_sentence_percent", {"bag_of_sentence": sentences}
    yield "text_content", "order", {"before": "Most boats left", "after": "Tickets are valid"}
    yield "text_content", "is_header", {"text": "Harbour office bulletin"}
    yield "text_content", "is_footer", {"text": "Page 7"}
    marks = {
        "is_bold": "valid for one day", "is_not_bold": "Tickets are", "is_italic": "every route",
        "is_underline": "shown on board", "is_strikeout": "winter surcharge", "is_sup": "1",
        "is_sub": "2", "is_title": "Ferry report",
    }  # fmt: skip
    yield from (("text_formatting", kind, {"text": text}) for kind, text in marks.items())


def layout(sheet: Sheet) -> Iterator[Case]:
    list(report(sheet))
    footer = [sheet.regions.pop(), sheet.regions.pop()]
    sheet.table(320, ROWS)
    for order, region in enumerate(sheet.regions + footer[::-1]):
        yield "layout", "layout", {**region, "ro_index": order}


def plain_table(sheet: Sheet) -> Iterator[Case]:
    sheet.table(100, ROWS)
    head, *body = ROWS
    rows = [
        f"<th>{'</th><th>'.join(head)}</th>",
        *(f"<td>{'</td><td>'.join(r)}</td>" for r in body),
    ]
    yield (
        "table",
        "expected_markdown",
        {"html": f"<table><tr>{'</tr><tr>'.join(rows)}</tr></table>"},
    )


def merged_table(sheet: Sheet) -> Iterator[Case]:
    sheet.table(100, MERGED, ("SPAN", (0, 0), (0, 1)), ("SPAN", (1, 0), (2, 0)))
    yield "table", "expected_markdown", {"html": MERGED_HTML}


def bars(sheet: Sheet) -> Iterator[Case]:
    series = {"Adults": [42, 55, 71], "Children": [18, 26, 33]}
    chart, legend = VerticalBarChart(), Legend()
    chart.x, chart.y, chart.width, chart.height = 40, 30, 300, 160
    chart.data = list(series.values())
    chart.categoryAxis.categoryNames = months = ["April", "May", "June"]
    chart.valueAxis.valueMin, chart.valueAxis.valueMax = 0, 80
    chart.bars[0].fillColor, chart.bars[1].fillColor = colors.teal, colors.orange
    legend.x, legend.y, legend.alignment = 355, 170, "right"
    legend.colorNamePairs = list(zip([colors.teal, colors.orange], series, strict=True))
    _draw(sheet, "Passengers by month", chart, legend)
    for name, values in series.items():
        for month, value in zip(months, values, strict=True):
            labels = [month, name, "Passengers by month"]
            yield "chart", "chart_data_point", {"value": value, "labels": labels}


def pie(sheet: Sheet) -> Iterator[Case]:
    shares = {"Fuel": 45, "Wages": 35, "Repairs": 20}
    chart, legend, fills = Pie(), Legend(), [colors.teal, colors.orange, colors.pink]
    chart.x, chart.y, chart.width, chart.height = 120, 30, 150, 150
    chart.data, chart.slices.labelRadius = list(shares.values()), 0.6
    chart.labels = [f"{share}%" for share in shares.values()]
    for index, fill in enumerate(fills):
        chart.slices[index].fillColor = fill
    legend.x, legend.y, legend.alignment = 300, 130, "right"
    legend.colorNamePairs = list(zip(fills, shares, strict=True))
    _draw(sheet, "Running costs", chart, legend)
    for name, share in shares.items():
        yield "chart", "chart_data_point", {"value": f"{share}%", "labels": [name, "Running costs"]}


def _draw(sheet: Sheet, title: str, *parts: Any) -> None:
    heading = String(190, 205, title, fontName="Helvetica", fontSize=11, textAnchor="middle")
    sheet.text("Text", 100, TIMETABLE)
    renderPDF.draw(Drawing(440, 220, heading, *parts), sheet.canvas, 72, 380)


def write_cases(folder: Path) -> None:
    lines: dict[str, list[str]] = {}
    makers = {"text": [report], "layout": [layout], "table": [plain_table, merged_table]}
    for group, group_makers in (makers | {"chart": [bars, pie]}).items():
        (folder / "docs" / group).mkdir(parents=True, exist_ok=True)
        for make in group_makers:
            pdf = f"docs/{group}/{make.__name__}.pdf"
            canvas = Canvas(str(folder / pdf), (WIDTH, HEIGHT))
            for number, (dimension, kind, rule) in enumerate(make(Sheet(canvas))):
                row = {"pdf": pdf, "page": 1, "category": dimension, "type": kind}
                row |= {"id": f"{make.__name__}-{number}", "verified": True}
                row |= {"expected_markdown": rule.pop("html", None), "rule": json.dumps(rule)}
                lines.setdefault(dimension, []).append(json.dumps(row) + "\n")
            canvas.save()
    for dimension, rows in lines.items():
        (folder / f"{dimension}.jsonl").write_text("".join(rows), encoding="utf-8")


if __name__ == "__main__":
    write_cases(Path(sys.argv[1]))
