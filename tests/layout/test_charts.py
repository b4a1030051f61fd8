import io
from random import Random

import pytest
from reportlab.graphics import renderPDF
from reportlab.graphics.charts.barcharts import VerticalBarChart
from reportlab.graphics.charts.legends import Legend
from reportlab.graphics.shapes import Drawing
from reportlab.lib import colors

from docparse import extract, to_markdown
from docparse.layout import charts as finder
from tests.layout.drawn_charts import (
    TICKS,
    YEARS,
    axis,
    bars,
    charts,
    column,
    doubt,
    key,
    line,
    pie,
    whole,
)
from tests.pdfs import Pdf, of_type, prose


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
    assert "could not be read" in doubt(pdf)


def test_two_charts_side_by_side_each_use_their_own_axis():
    pdf = bars(Pdf(), [40, 100, 60], ticks=TICKS)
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


def test_a_shaded_table_is_spared_the_search_for_charts(monkeypatch):
    monkeypatch.delattr(finder, "read_charts")
    pdf = Pdf()
    for row, (top, bottom) in enumerate(((200, 218), (218, 248), (248, 266))):
        for left, right in ((72, 200), (200, 260), (260, 320)):
            pdf.fill(left, top, right, bottom, ("lightblue", "white")[row % 2])
        pdf.rows([76, 204, 264], top + 13, [[("Port", "Kiel", "Cork")[row], "310", "4,200"]])
    assert of_type(pdf.read(), "table")


def test_only_the_measured_cells_are_marked_as_estimated():
    (chart,) = charts(bars(Pdf(), [40, 100, 60], printed=["10", "", "15"], ticks=TICKS))
    assert chart["cells"] == [{"row": 2, "column": 1, "estimated": True}]


def test_reportlabs_default_chart_and_legend():
    drawing, chart, legend = Drawing(400, 200), VerticalBarChart(), Legend()
    chart.categoryAxis.categoryNames = ["North", "South", "East", "West"]
    legend.x, legend.y = 230, 90
    legend.colorNamePairs = [(colors.red, "Sold"), (colors.green, "Kept")]
    drawing.add(chart)
    drawing.add(legend)
    renderPDF.drawToFile(drawing, file := io.BytesIO())
    (figure,) = of_type(extract(file.getvalue()), "figure")
    assert figure["rows"][0] == ["Category", "Sold", "Kept"]
    assert column(figure["rows"]) == pytest.approx(chart.data[0], abs=0.3)
    # Its axis starts at the lowest value, so that no bar is drawn for that one.
    assert [row[2] for row in figure["rows"][1:]] == ["", "80.0", "85.0", "90.0"]
    assert figure["doubts"] == ['Its axis does not start at zero, and may hide a bar of "North".']


@pytest.mark.parametrize("style", ["uneven", "rounded", "shadow", "strips", "hairlines", "track"])
def test_bars_are_read_however_they_are_painted(style):
    pdf = Pdf()
    axis(pdf, 84, TICKS)
    for index, (year, length) in enumerate(zip(YEARS, (40, 100, 60), strict=True)):
        x, top = 100 + 50 * index, 400 - length
        pdf.text(x + 4, 416, year)
        if style == "shadow":
            pdf.fill(x + 3, top + 3, x + 33, 403, "grey")
        if style == "track":
            pdf.fill(x, 280, x + 30, 400, "whitesmoke")
        pdf.canvas.saveState()
        if style == "rounded":
            pdf.canvas.roundRect(x, 392, 30, length, 6, stroke=0, fill=1)
        elif style == "strips":
            for step in range(15):
                pdf.fill(x + 2 * step, top, x + 2 * step + 2, 400, (0, 0.3, 0.4 + step / 50))
        elif style == "hairlines":
            for step in range(16):
                pdf.canvas.setStrokeColor((0, 0.3, 0.4 + step / 50))
                path = pdf.canvas.beginPath()
                for start in (0, 200, 300, 400):  # in a longer path, the rest of it off the page
                    path.moveTo(x + 2 * step, 392 + 4 * start)
                    path.lineTo(x + 2 * step, 392 + 4 * start + length)
                pdf.canvas.drawPath(path)
        else:
            pdf.fill(x, top, x + 30 - index * (style == "uneven"), 400, "steelblue")
        pdf.canvas.restoreState()
    assert column(whole(pdf)) == pytest.approx([10, 25, 15], abs=0.2)


def test_a_note_under_the_axis_is_no_category():
    pdf = bars(Pdf(), [40, 100, 60], ticks=TICKS)
    pdf.text(104, 425, "Source: harbour office returns")
    assert [row[0] for row in whole(pdf)[1:]] == YEARS


def test_estimates_keep_a_decimal_comma_and_are_read_as_numbers():
    (chart,) = charts(bars(Pdf(), [40, 100, 60], ticks=["0,0", "0,5", "1,0", "1,5"]))
    assert chart["rows"][2] == ["2023", "1,25"]
    assert chart["values"][2] == ["2023", 1.25]


def test_an_estimate_is_never_written_so_that_it_could_be_thousands():
    (chart,) = charts(bars(Pdf(), [40, 100, 60], ticks=["1.0", "1.1", "1.2", "1.3"]))
    assert chart["rows"][2] == ["2023", "1.2500"]


def test_a_line_over_bars_is_read_against_the_second_axis():
    pdf = bars(Pdf(), [40, 100, 60], ticks=TICKS)
    line(pdf, [(115, 300), (165, 380), (215, 320)])
    axis(pdf, 246, ["0%", "2%", "4%", "6%"], right=False)
    key(pdf, 100, 435, "steelblue", "Sales")
    key(pdf, 170, 435, "red", "Margin")
    rows = whole(pdf)
    assert rows[:2] == [["Category", "Sales", "Margin"], ["2022", "10.0", "5.00%"]]


@pytest.mark.parametrize(("names", "first"), [(("Rate (right)", "Sales"), "500"), (("A", "B"), "")])
def test_two_lines_on_two_axes_are_read_only_if_something_tells_them_apart(names, first):
    pdf = Pdf()
    axis(pdf, 94, TICKS)
    axis(pdf, 236, ["0", "200", "400", "600"], right=False)
    line(pdf, [(115, 300), (165, 380), (215, 320)])
    line(pdf, [(115, 360), (165, 290), (215, 390)], "blue")
    pdf.rows([104, 154, 204], 414, [YEARS])
    key(pdf, 100, 435, "red", names[0])
    key(pdf, 190, 435, "blue", names[1])
    if first:
        assert whole(pdf)[1] == ["2022", first, "10.0"]
    else:
        assert not charts(pdf)
        assert "could not be read" in doubt(pdf)


def test_a_stacks_printed_totals_become_a_column():
    pdf = bars(Pdf(), [40, 80, 60], ticks=TICKS)
    for index, (low, total) in enumerate(((40, "20"), (80, "30"), (60, "25"))):
        pdf.fill(100 + 50 * index, 360 - low, 130 + 50 * index, 400 - low, "orange")
        pdf.text(109 + 50 * index, 355 - low, total)
    key(pdf, 100, 435, "steelblue", "Home")
    key(pdf, 170, 435, "orange", "Abroad")
    assert whole(pdf)[:2] == [
        ["Category", "Home", "Abroad", "Total"],
        ["2022", "10.0", "10.0", "20"],
    ]


def test_a_zero_that_has_only_its_label_is_kept():
    pdf = bars(Pdf(), [40, 0, 60], printed=["10", "0", "15"], ticks=TICKS)
    assert whole(pdf)[1:] == [["2022", "10"], ["2023", "0"], ["2024", "15"]]


def test_a_zero_that_has_only_its_outline_is_kept():
    assert column(whole(bars(Pdf(), [40, 0, 60], ticks=TICKS))) == [10, 0, 15]


def test_a_pie_gives_the_amounts_and_the_shares_that_it_prints():
    pdf = pie(Pdf(), [50, 30, 20])
    for x, y, text in ((228, 294, "100 (50%)"), (165, 392, "60 (30%)"), (295, 392, "40 (20%)")):
        pdf.text(x, y, text)
    for row, (colour, name) in enumerate((("red", "Oil"), ("green", "Gas"), ("blue", "Coal"))):
        key(pdf, 350, 310 + 16 * row, colour, name)
    assert whole(pdf)[:2] == [["Category", "Value", "Share"], ["Oil", "100", "50%"]]


@pytest.mark.parametrize(("last", "count"), [("20%", 1), ("12%", 0)])
def test_a_tilted_pie_is_read_from_its_labels_if_they_make_a_whole(last, count):
    pdf = pie(Pdf(), [50, 30, 20], squeeze=0.5)
    for x, y, text in ((230, 320, "Oil 50%"), (170, 384, "Gas 30%"), (285, 384, f"Coal {last}")):
        pdf.text(x, y, text)
    assert [chart["rows"][3] for chart in charts(pdf)] == [["Coal", "20%"]] * count


def test_random_drawings_with_numbers_never_fail_and_lose_no_word():
    pdf, rng, words = Pdf(), Random(3), []
    for page in range(25):
        axis(pdf, 84, rng.choice((TICKS, ["1", "10", "100"], ["-5", "0", "5"], [])))
        for _ in range(rng.randint(2, 9)):
            x, colour = 100 + 20 * rng.randrange(8), rng.choice(("red", "blue", "white"))
            pdf.fill(x, 400 - 20 * rng.randrange(6), x + 20, rng.choice((400, 360)), colour)
        line(pdf, [(100 + 20 * rng.randrange(9), rng.randint(280, 400)) for _ in range(3)])
        for slot in rng.sample(range(4), 3):
            words.append(f"n{page}x{slot}")
            pdf.text(97 + 40 * slot, 414, words[-1])
        pdf.next_page()
    text = to_markdown(pdf.read(), chart_data=False, furniture=True)
    assert [word for word in words if word not in text] == []


def test_round_ticks_with_a_dot_are_thousands():
    rows = whole(bars(Pdf(), [40, 100, 60], ticks=["1.200", "1.300", "1.400", "1.500"]))
    assert column(rows) == [1300, 1450, 1350]


def test_printed_values_outrank_an_axis_that_was_drawn_by_eye():
    rows = whole(bars(Pdf(), [40, 100, 60], printed=["14", "35", "21"], ticks=TICKS))
    assert column(rows) == [14, 35, 21]


def test_another_charts_bars_are_no_legend():
    pdf = Pdf()
    for top, lengths in ((100, (80, 30, 20)), (170, (24, 40, 36))):
        for row, (colour, length) in enumerate(zip(("red", "green", "blue"), lengths, strict=True)):
            y = top + 18 * row
            pdf.fill(150, y, 150 + length, y + 12, colour)
            pdf.text(140, y + 9, ("Oil", "Gas", "Coal")[row], right=True)
            pdf.text(154 + length, y + 9, f"{length / 2}%")
    assert [chart["rows"][:2] for chart in charts(pdf)] == [
        [["Category", "Value"], ["Oil", "40.0%"]],
        [["Category", "Value"], ["Oil", "12.0%"]],
    ]


def test_an_axis_title_is_no_part_of_the_name_above_it():
    pdf = Pdf()
    axis(pdf, 84, TICKS)
    for index, name in enumerate(("North", "South", "Coast")):
        pdf.fill(100 + 50 * index, 380 - 20 * index, 130 + 50 * index, 400, "steelblue")
        pdf.text(102 + 50 * index, 414, name)
    pdf.text(150, 429, "Region")
    assert [row[0] for row in whole(pdf)[1:]] == ["North", "South", "Coast"]


def test_percentages_that_follow_the_values_become_a_column():
    pdf = bars(Pdf(), [40, 100, 60], ticks=TICKS)
    for x, y, text in ((97, 355, "10 (20%)"), (147, 295, "25 (50%)"), (197, 335, "15 (30%)")):
        pdf.text(x, y, text, size=9)
    assert whole(pdf)[:2] == [["Category", "Value", "Percent"], ["2022", "10", "20%"]]


def test_stacks_stretched_to_a_whole_give_their_printed_amounts():
    pdf = bars(Pdf(), [30, 60, 90], ticks=["0%", "33%", "66%", "99%"])
    for index, (low, amounts) in enumerate(((30, "200 600"), (60, "350 350"), (90, "450 150"))):
        x = 100 + 50 * index
        pdf.fill(x, 280, x + 30, 400 - low, "orange")
        for y, amount in zip((403 - low / 2, 343 - low / 2), amounts.split(), strict=True):
            pdf.text(x + 7, y, amount)
    key(pdf, 100, 435, "steelblue", "Home")
    key(pdf, 170, 435, "orange", "Abroad")
    assert whole(pdf)[1:3] == [["2022", "200", "600"], ["2023", "350", "350"]]


def test_a_note_under_a_legend_is_no_part_of_its_last_name():
    pdf = bars(Pdf(), [40, 100, 60], ticks=TICKS)
    key(pdf, 100, 435, "steelblue", "Sales")
    pdf.text(112, 447, "Source: harbour office")
    assert whole(pdf)[0] == ["Category", "Sales"]
