import json
from random import Random

import pytest
from typer.testing import CliRunner

from docparse.bench.chart_cases import make_case, score
from docparse.bench.charts import judged
from docparse.cli import app


@pytest.mark.libreoffice
def test_every_kind_of_chart_from_every_producer_is_read(tmp_path):
    arguments = ["bench", "--only", "charts", "--charts", "30", "--output", str(tmp_path)]
    CliRunner().invoke(app, arguments, catch_exceptions=False)
    report = json.loads((tmp_path / "report.json").read_text())["charts"]
    assert list(report) == ["matplotlib", "reportlab", "libreoffice", "all"]
    assert report["all"]["whole"] == report["all"]["charts"] == 30
    assert report["all"]["right"] == 1


def test_a_value_scores_only_if_it_is_close_and_in_its_own_cell():
    case = make_case("grouped", Random(1))
    name, values = next(iter(case.series.items()))
    category, far = case.categories[0], values[0] + max(values)
    assert score(case, [["", name], [category, str(values[0])]]) == (1, 1)
    assert score(case, [["", name], [category, f"{far:.1f}"]]) == (0, 1)
    assert score(case, [["", "Another"], [category, str(values[0])]]) == (0, 1)


def test_a_chart_that_is_not_whole_is_flagged_or_else_silently_wrong():
    case = make_case("bars", Random(2))
    (values,) = case.series.values()
    rows = [["", "Value"], *map(list, zip(case.categories, map(case.shown, values), strict=True))]
    assert "whole" in judged(case, {"rows": rows})
    assert "silently_wrong" in judged(case, {"rows": rows[:-1]})
    assert "silently_wrong" in judged(case, None)
    assert "flagged" in judged(case, {"rows": rows[:-1], "doubts": ["One is missing."]})
