import pytest

from docparse import to_markdown
from tests.pdfs import Pdf, of_type, prose

YEARS = ["2022", "2023", "2024"]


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


def test_values_come_from_the_axis_and_are_marked_as_estimated():
    pdf = bars(Pdf(), [40, 100, 60], ticks=["0%", "10%", "20%", "30%"])
    pdf.text(125, 255, "Share of exports", size=12)
    (chart,) = charts(pdf)
    assert chart["rows"] == [
        ["Category", "Value"],
        ["2022", "10.0%"],
        ["2023", "25.0%"],
        ["2024", "15.0%"],
    ]
    assert (chart["title"], chart["estimated"]) == ("Share of exports", True)
    document = pdf.read()
    assert "estimated from the drawing.\n\n| Category | Value |" in to_markdown(document)
    assert "30%" in to_markdown(document, chart_data=False)
    assert "|" not in to_markdown(document, chart_data=False)


def test_printed_values_are_taken_as_printed_and_need_no_axis():
    (chart,) = charts(bars(Pdf(), [40, 100, 60], printed=["20", "50", "30"]))
    assert [row[1] for row in chart["rows"][1:]] == ["20", "50", "30"]
    assert "estimated" not in chart


def test_printed_values_that_do_not_fit_the_bars_give_no_table_but_are_kept():
    pdf = bars(Pdf(), [40, 100, 60], printed=["20", "11", "75"])
    assert not charts(pdf)
    assert {"20", "11", "75", *YEARS} <= set(to_markdown(pdf.read()).split())


def test_two_charts_side_by_side_each_use_their_own_axis():
    pdf = bars(Pdf(), [40, 100, 60], ticks=["0", "10", "20", "30"])
    bars(pdf, [80, 20, 120], left=380, ticks=["0", "1,000", "2,000", "3,000"])
    values = [[float(row[1]) for row in chart["rows"][1:]] for chart in charts(pdf)]
    assert values == [pytest.approx([10, 25, 15]), pytest.approx([2000, 500, 3000])]


def test_a_shaded_table_a_diagram_and_a_logo_are_not_charts():
    pdf = Pdf()
    pdf.paragraph(72, 100, prose(50))
    for row in range(3):
        for left, right in ((72, 200), (200, 260), (260, 400)):
            pdf.fill(left, 200 + 18 * row, right, 218 + 18 * row, ("lightgrey", "beige")[row % 2])
    pdf.rows(
        [76, 204, 264], 213, [["Port", "10", "20"], ["Kiel", "30", "40"], ["Cork", "50", "60"]], 18
    )
    for step, name in enumerate(("Order", "Pack", "Ship")):
        pdf.fill(72 + 120 * step, 380 - 20 * step, 150 + 120 * step, 420, "lightblue")
        pdf.text(90 + 120 * step, 405, name)
    for turn, colour in enumerate(("red", "green", "blue")):
        pdf.canvas.setFillColor(colour)
        pdf.canvas.wedge(80, 150, 140, 210, 120 * turn, 120, stroke=0, fill=1)
    assert not charts(pdf)
    assert of_type(pdf.read(), "table")
