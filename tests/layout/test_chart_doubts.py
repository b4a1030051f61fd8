from random import Random

import pytest

from tests.layout.drawn_charts import (
    TICKS,
    axis,
    bars,
    charts,
    doubt,
    key,
    line,
    whole,
)
from tests.pdfs import Pdf


def test_a_mark_that_was_not_read_is_a_doubt():
    pdf = bars(Pdf(), [40, 100, 60], ticks=TICKS)
    pdf.canvas.circle(115, 792 - 310, 5, fill=1)
    assert doubt(pdf) == "1 of its marks was not read."


def test_a_printed_number_that_fits_no_mark_is_a_doubt():
    pdf = bars(Pdf(), [40, 100, 60], printed=["10", "99", "15"], ticks=TICKS)
    assert doubt(pdf) == "Printed numbers fit none of its marks: 99."


def test_a_legend_entry_without_marks_is_a_doubt():
    pdf = bars(Pdf(), [40, 100, 60], ticks=TICKS)
    key(pdf, 100, 435, "steelblue", "Sales")
    key(pdf, 160, 435, "red", "Margin")
    assert 'No marks were found for "Margin"' in doubt(pdf)


def test_a_series_without_a_name_is_a_doubt():
    pdf = bars(Pdf(), [40, 100, 60], ticks=TICKS)
    line(pdf, [(115, 300), (165, 380), (215, 320)])
    assert "No name was found for 2 of its 2 series" in doubt(pdf)


def test_a_category_without_a_name_is_a_doubt():
    pdf = bars(Pdf(), [40, 100, 60])
    axis(pdf, 84, TICKS)
    pdf.fill(250, 380, 280, 400, "steelblue")
    (chart,) = charts(pdf)
    assert chart["rows"][-1] == ["2025", "5.0"]  # numbers run on
    pdf = Pdf()
    axis(pdf, 84, TICKS)
    for index, name in enumerate(("Kiel", "Cork", "", "Oslo")):
        pdf.fill(100 + 50 * index, 380 - 20 * index, 130 + 50 * index, 400, "steelblue")
        pdf.text(105 + 50 * index, 414, name)
    assert "No name was found for 1 of its 4 categories" in doubt(pdf)


@pytest.mark.parametrize("noise", [0, 30])
def test_a_dense_line_is_sampled_and_doubted_if_the_samples_miss_its_shape(noise):
    pdf, rng = Pdf(), Random(1)
    axis(pdf, 94, TICKS)
    line(pdf, [(100 + x, 390 - x * x / 500 - noise * rng.random()) for x in range(201)])
    for index in range(5):
        pdf.text(97 + 50 * index, 414, str(index))
    if noise:
        assert "more points than the table" in doubt(pdf)
    else:
        assert dict(whole(pdf))["2"] == "7.5"


def test_numbers_that_may_be_a_second_axis_are_a_doubt():
    pdf = bars(Pdf(), [40, 100, 60], ticks=TICKS)
    line(pdf, [(115, 300), (165, 380), (215, 320)])
    axis(pdf, 236, ["", "1%", "2%"], right=False)
    key(pdf, 100, 435, "steelblue", "Sales")
    key(pdf, 170, 435, "red", "Margin")
    assert "fit none of its marks: 1%; 2%" in doubt(pdf)


def test_a_scatter_plot_says_that_it_was_not_read():
    pdf = Pdf()
    axis(pdf, 94, TICKS)
    for index in range(6):
        pdf.canvas.circle(110 + 30 * index, 400 + 17 * index, 2, fill=1)
        pdf.text(97 + 35 * index, 414, str(index))
    assert any("could not be read" in warning for warning in pdf.read()["warnings"])


def test_a_line_through_a_cloud_of_points_is_not_given_as_the_chart():
    pdf, rng = Pdf(), Random(1)
    axis(pdf, 94, TICKS)
    line(pdf, [(115, 300), (165, 380), (215, 320)])
    for index, name in enumerate(("Kiel", "Cork", "Oslo")):
        pdf.text(105 + 50 * index, 414, name)
    for _ in range(1100):
        pdf.canvas.rect(rng.uniform(100, 230), rng.uniform(395, 490), 1, 1, stroke=0, fill=1)
    assert not any("rows" in block for block in pdf.read()["blocks"])


def test_lines_are_named_by_the_words_at_their_ends():
    pdf = Pdf()
    axis(pdf, 94, TICKS)
    for name, colour, ys in (("Coal", "red", (300, 380, 320)), ("Wind", "blue", (390, 340, 360))):
        line(pdf, list(zip((115, 165, 215), ys, strict=True)), colour)
        pdf.text(221, ys[-1] + 3, name)
    for index, name in enumerate(("Kiel", "Cork", "Oslo")):
        pdf.text(105 + 50 * index, 414, name)
    assert charts(pdf)[0]["rows"][0] == ["Category", "Coal", "Wind"]
