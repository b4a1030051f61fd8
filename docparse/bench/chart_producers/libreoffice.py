"""Charts of PowerPoint slides, as LibreOffice draws them."""

import io
from typing import Any

from docparse.bench.chart_cases import NOTE, PALETTE, Case


def with_libreoffice(cases: list[Case]) -> bytes:
    """Returns a PDF with a page for each case, from PowerPoint charts."""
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
        if "note" in case.quirks:
            note = shapes.add_textbox(Pt(70), Pt(416), Pt(400), Pt(20)).text_frame
            note.text, note.paragraphs[0].font.size = NOTE, chart.font.size
        _restyle(chart, case)
    deck.save(file)
    return convert(file.getvalue(), "pptx", "pdf")


def _restyle(chart: Any, case: Case) -> None:
    from pptx.dml.color import RGBColor
    from pptx.enum.chart import XL_TICK_LABEL_POSITION

    if case.is_round:
        return
    if "slanted names" in case.quirks and "sideways" not in case.kind:
        chart.category_axis.tick_label_position = XL_TICK_LABEL_POSITION.LOW
        text = chart.category_axis.tick_labels.font._element.getparent().getparent().getparent()
        text[0].set("rot", str(-45 * 60_000))  # python-pptx has no call for it
    if "gradients" in case.quirks and case.kind not in ("lines", "areas"):
        for series, colour in zip(chart.series, PALETTE, strict=False):
            series.format.fill.gradient()
            dark, light = series.format.fill.gradient_stops
            dark.color.rgb = rgb = RGBColor.from_string(colour[1:])  # type: ignore[no-untyped-call]
            light.color.rgb = RGBColor(*(min(part + 60, 255) for part in rgb))  # type: ignore[no-untyped-call]
