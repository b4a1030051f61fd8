"""Pages with tens of thousands of paths."""

from random import Random

import pytest

from docparse.readers.pdf import crowds, drawings
from docparse.readers.pdf.frame import shown_frame
from docparse.readers.pdf.objects import read_objects
from docparse.readers.pdf.opening import open_page, open_pdf
from tests.pdfs import Pdf, of_type, prose, texts

LEGEND = [["Road", "Length"], ["Motorway", "412"], ["Lane", "1,930"], ["Track", "77"]]


def add_fields(pdf, paths, points, area):
    rng, (left, bottom, right, top) = Random(0), area
    for _ in range(paths):
        x, y = rng.uniform(left + 8, right - 8), rng.uniform(bottom + 8, top - 8)
        steps = [
            f"{x + rng.uniform(-8, 8):.1f} {y + rng.uniform(-8, 8):.1f}" for _ in range(points)
        ]
        pdf.canvas.addLiteral(f"{steps[0]} m {' l '.join(steps[1:])} l f")


def drawings_of(pdf):
    with open_pdf(pdf.data(), None) as file, open_page(file, 1) as page:
        return drawings.read_drawings(read_objects(page), shown_frame(page))[0]


@pytest.fixture(autouse=True)
def low_limits(monkeypatch):
    monkeypatch.setattr(crowds, "_MOST_PATHS", 3000)
    monkeypatch.setattr(crowds, "_MOST_POINTS", 20_000)


@pytest.mark.parametrize(("paths", "points"), [(5000, 3), (300, 100)])
def test_a_map_is_one_figure_whose_points_are_not_read(paths, points):
    pdf = Pdf()
    pdf.paragraph(72, 100, prose(60))
    add_fields(pdf, paths, points, (100, 400, 200, 520))
    pdf.grid([72, 200, 300], 500, LEGEND)

    document = pdf.read()

    [figure] = of_type(document, "figure")
    assert figure["bbox"] == pytest.approx([100, 272, 200, 392], abs=10)
    assert texts(document, "paragraph") == [prose(60)]
    assert of_type(document, "table")[0]["rows"] == LEGEND
    assert len(drawings_of(pdf).inks) < paths / 4


def test_the_long_rules_that_lie_on_a_map_are_kept():
    pdf = Pdf()
    add_fields(pdf, 5000, 3, (100, 400, 200, 520))
    pdf.rule(110, 330, 190, 330)
    drawn = drawings_of(pdf)
    assert drawn.is_dense
    assert any(rule.right - rule.left > 75 for rule in drawn.rules)
