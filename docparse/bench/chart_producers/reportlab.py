"""Charts as ReportLab draws them."""

import io
import textwrap
from typing import Any

from docparse.bench.chart_cases import NOTE, PALETTE, Case


def with_reportlab(cases: list[Case]) -> bytes:
    """Returns a PDF with a page for each case."""
    from reportlab.graphics import renderPDF, shapes
    from reportlab.graphics.charts.legends import Legend
    from reportlab.lib.colors import HexColor
    from reportlab.pdfgen.canvas import Canvas

    file, colours = io.BytesIO(), list(map(HexColor, PALETTE))
    canvas = Canvas(file, (680, 780))
    for case in cases:
        drawing = shapes.Drawing(520, 300)
        drawing.add(shapes.String(220, 275, case.title, textAnchor="middle", fontSize=13))
        for chart in (
            _round_chart(case, colours) if case.is_round else _square_charts(case, colours)
        ):
            drawing.add(chart)
        names = case.categories if case.is_round else list(case.series)
        if len(names) > 1 and (case.variant % 2 or not case.is_round):
            legend = Legend()
            legend.x, legend.y, legend.columnMaximum = 435, 230, 10
            legend.alignment = "left" if "names left of keys" in case.quirks else "right"
            legend.colorNamePairs = list(zip(colours, names, strict=False))
            drawing.add(legend)
        if "note" in case.quirks:
            is_tall = (
                case.quirks & {"slanted names", "wrapped names"} and "sideways" not in case.kind
            )
            drawing.add(shapes.String(70, -40 if is_tall else 17, NOTE, fontSize=9))
        renderPDF.draw(drawing, canvas, 40, 400)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def _round_chart(case: Case, colours: list[Any]) -> list[Any]:
    from reportlab.graphics.charts.doughnut import Doughnut
    from reportlab.graphics.charts.piecharts import Pie

    chart = Pie() if case.kind == "pie" else Doughnut()
    chart.x, chart.y, chart.width, chart.height = 130, 50, 180, 180
    chart.data = next(iter(case.series.values()))
    if not case.variant % 2:
        chart.labels = case.categories
    elif case.has_labels:
        chart.labels = [f"{value / sum(chart.data):.0%}" for value in chart.data]
    if "slice pulled out" in case.quirks:
        chart.slices[0].popout = 7
    for index in range(len(chart.data)):
        chart.slices[index].fillColor = colours[index]
    return [chart]


def _square_charts(case: Case, colours: list[Any]) -> list[Any]:
    from reportlab.graphics.charts.barcharts import HorizontalBarChart, VerticalBarChart
    from reportlab.graphics.charts.linecharts import HorizontalLineChart

    data = list(case.series.values())
    bars = HorizontalBarChart if "sideways" in case.kind else VerticalBarChart
    parts = [(HorizontalLineChart if case.kind == "lines" else bars, data)]
    if case.kind == "bars and line":
        parts = [(bars, data[:1]), (HorizontalLineChart, data[1:])]
    charts = []
    for offset, (maker, rows) in enumerate(parts):
        chart, is_line = maker(), maker is HorizontalLineChart
        chart.x, chart.y, chart.width, chart.height, chart.data = 70, 45, 320, 205, rows
        chart.categoryAxis.categoryNames = [textwrap.fill(name, 11) for name in case.categories]
        if "slanted names" in case.quirks and "sideways" not in case.kind:
            chart.categoryAxis.categoryNames = case.categories
            chart.categoryAxis.labels.angle, chart.categoryAxis.labels.boxAnchor = 30, "ne"
        chart.categoryAxis.style = "stacked" if case.is_stacked else "parallel"
        chart.categoryAxis.labelAxisMode = "low"
        chart.valueAxis.forceZero, chart.valueAxis.visibleGrid = (
            not is_line,
            case.has_grid and not offset,
        )
        chart.valueAxis.labelTextFormat = lambda value: case.shown(round(value, 6))
        for index in range(len(rows)):
            if is_line:
                chart.lines[index].strokeColor = colours[index + offset]
            else:
                chart.bars[index].fillColor = colours[index]
        if case.has_labels and is_line:
            chart.lineLabelFormat = chart.valueAxis.labelTextFormat
        elif case.has_labels:
            chart.barLabelFormat = chart.valueAxis.labelTextFormat
            chart.barLabels.boxTarget = "mid" if case.is_stacked else "normal"
            chart.barLabels.nudge = 0 if case.is_stacked else 16 if "sideways" in case.kind else 7
        if offset:
            chart.categoryAxis.visible, chart.valueAxis.joinAxisMode = False, "right"
            chart.valueAxis.joinAxis = chart.categoryAxis
            chart.valueAxis.labels.boxAnchor, chart.valueAxis.labels.dx = "w", 6
        charts.append(chart)
    return charts
