"""Three programs draw the same cases, each into a PDF with one chart a page."""

import io
from typing import Any

from docparse.bench.chart_cases import Case

_PALETTE = (
    "#1f6fb2",
    "#e2812a",
    "#3d9b50",
    "#c23b3b",
    "#8462b5",
    "#8c6a4f",
    "#d873b8",
    "#7f7f7f",
    "#b5b62a",
)


def _shown(value: float, unit: str) -> str:
    number = f"{abs(value):,.10g}"
    return ("-" if value < 0 else "") + (f"${number}" if unit == "$" else number + unit)


def with_matplotlib(cases: list[Case]) -> bytes:
    from matplotlib import rc_context
    from matplotlib.backends.backend_pdf import PdfPages
    from matplotlib.figure import Figure

    file = io.BytesIO()
    with PdfPages(file) as pdf:
        for case in cases:
            with rc_context({"font.size": 8 + case.variant % 3}):
                figure = Figure(((6.4, 4.4), (7.5, 3.8))[case.variant % 2], layout="constrained")
                _plot(figure.subplots(), case)
                pdf.savefig(figure)
    return file.getvalue()


def _plot(axes: Any, case: Case) -> None:
    axes.set_title(case.title)
    first = next(iter(case.series.values()))
    if case.is_round:
        is_keyed = case.variant % 2
        ring = {"width": 0.45} if case.kind == "doughnut" else None
        percent = "%.1f%%" if case.has_labels else None
        axes.pie(
            first,
            labels=None if is_keyed else case.categories,
            autopct=percent,
            pctdistance=0.78,
            wedgeprops=ring,
        )
        if is_keyed:
            axes.legend(case.categories, loc="center left", bbox_to_anchor=(1, 0.5))
        return
    is_sideways, places = "sideways" in case.kind, range(len(case.categories))
    value_axis = axes.xaxis if is_sideways else axes.yaxis
    floor, handles = [0.0] * len(first), []
    for index, (name, values) in enumerate(case.series.items()):
        style = {"label": name, "color": _PALETTE[index]}
        texts = [_shown(value, case.unit) for value in values]
        tops = [a + b for a, b in zip(floor, values, strict=True)]
        if case.kind == "areas":
            handles.append(axes.fill_between(places, floor, tops, **style))
        elif case.kind == "lines" or (case.kind == "bars and line" and index):
            target = axes if case.kind == "lines" else axes.twinx()
            handles += target.plot(places, values, marker="o" if case.variant % 2 else "", **style)
            for place in places if case.has_labels else ():
                target.annotate(
                    texts[place],
                    (place, values[place]),
                    (0, 5),
                    textcoords="offset points",
                    ha="center",
                )
        else:
            slots = 1 if case.is_stacked or case.kind == "bars and line" else len(case.series)
            shifted = [place + 0.75 * ((index % slots + 0.5) / slots - 0.5) for place in places]
            handles.append(
                (axes.barh if is_sideways else axes.bar)(
                    shifted, values, 0.75 / slots, floor, **style
                )
            )
            if case.has_labels:
                axes.bar_label(
                    handles[-1], texts, label_type="center" if case.is_stacked else "edge"
                )
        floor = tops if case.is_stacked else floor
    tilt = 0 if is_sideways or case.variant % 5 else (45, 90)[case.variant % 2]
    (axes.yaxis if is_sideways else axes.xaxis).set_ticks(places, case.categories, rotation=tilt)
    if case.is_logarithmic:
        axes.set_yscale("log")
    else:
        value_axis.set_major_formatter(lambda value, _: _shown(round(value, 6), case.unit))
    value_axis.grid(case.has_grid)
    if len(handles) > 1:
        side = ("outside lower center", "outside right upper")[case.variant % 2]
        axes.figure.legend(handles=handles, loc=side, ncols=1 if case.variant % 2 else 3)


def with_reportlab(cases: list[Case]) -> bytes:
    from reportlab.graphics import renderPDF, shapes
    from reportlab.graphics.charts.legends import Legend
    from reportlab.lib.colors import HexColor
    from reportlab.pdfgen.canvas import Canvas

    file, colours = io.BytesIO(), list(map(HexColor, _PALETTE))
    canvas = Canvas(file)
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
            legend.x, legend.y, legend.alignment, legend.columnMaximum = 435, 230, "right", 10
            legend.colorNamePairs = list(zip(colours, names, strict=False))
            drawing.add(legend)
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
        chart.categoryAxis.categoryNames = case.categories
        chart.categoryAxis.style = "stacked" if case.is_stacked else "parallel"
        chart.categoryAxis.labelAxisMode = "low"
        chart.valueAxis.forceZero, chart.valueAxis.visibleGrid = (
            not is_line,
            case.has_grid and not offset,
        )
        chart.valueAxis.labelTextFormat = lambda value: _shown(round(value, 6), case.unit)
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


def with_libreoffice(cases: list[Case]) -> bytes:
    from pptx import Presentation
    from pptx.chart.data import CategoryChartData
    from pptx.enum.chart import XL_CHART_TYPE, XL_LEGEND_POSITION
    from pptx.util import Pt

    from docparse.readers.libreoffice import convert

    types = {
        "bars": "COLUMN_CLUSTERED", "grouped": "COLUMN_CLUSTERED", "stacked": "COLUMN_STACKED",
        "sideways": "BAR_CLUSTERED", "sideways stacked": "BAR_STACKED", "lines": "LINE_MARKERS",
        "areas": "AREA_STACKED", "pie": "PIE", "doughnut": "DOUGHNUT",
    }  # fmt: skip
    deck, file = Presentation(), io.BytesIO()
    for case in cases:
        form = {"%": '0.0"%"', "$": '"$"#,##0.0'}.get(case.unit, "General")
        data: Any = CategoryChartData(number_format="General" if case.is_round else form)  # type: ignore[no-untyped-call]
        data.categories = case.categories
        for name, values in case.series.items():
            data.add_series(name, values)
        shapes: Any = deck.slides.add_slide(deck.slide_layouts[6]).shapes
        chart = shapes.add_chart(
            XL_CHART_TYPE[types[case.kind]], Pt(60), Pt(90), Pt(580), Pt(340), data
        ).chart
        chart.font.size, chart.chart_title.text_frame.text = Pt(9 + case.variant % 4), case.title
        chart.has_legend = case.is_round or len(case.series) > 1
        if chart.has_legend:
            chart.legend.position = XL_LEGEND_POSITION[("RIGHT", "BOTTOM", "TOP")[case.variant % 3]]
            chart.legend.include_in_layout = False
        if not case.is_round:
            chart.value_axis.has_major_gridlines = case.has_grid
        for series in chart.series if case.has_labels else ():
            series.data_labels.show_value = True
    deck.save(file)
    return convert(file.getvalue(), "pptx", "pdf")
