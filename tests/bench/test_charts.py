import json
from random import Random

import pytest
from typer.testing import CliRunner

from docparse.bench.chart_cases import make_case, score
from docparse.cli import app


@pytest.mark.libreoffice
def test_every_kind_of_chart_from_every_producer_is_read(tmp_path):
    arguments = ["bench", "--only", "charts", "--charts", "30", "--output", str(tmp_path)]
    CliRunner().invoke(app, arguments, catch_exceptions=False)
    report = json.loads((tmp_path / "report.json").read_text())["charts"]
    assert list(report) == ["matplotlib", "reportlab", "libreoffice", "all"]
    assert report["all"]["charts"] == 30
    assert report["all"]["right"] > 0.9
    assert report["all"]["wrong_of_given"] < 0.02


def test_a_value_scores_only_if_it_is_close_and_in_its_own_cell():
    case = make_case("grouped", Random(1))
    name, values = next(iter(case.series.items()))
    category, far = case.categories[0], values[0] + max(values)
    assert score(case, [["", name], [category, str(values[0])]]) == (1, 1)
    assert score(case, [["", name], [category, f"{far:.1f}"]]) == (0, 1)
    assert score(case, [["", "Another"], [category, str(values[0])]]) == (0, 1)
