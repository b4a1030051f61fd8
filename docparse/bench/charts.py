"""How many generated charts are read whole, and how many of their values come out right."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import Any

from docparse.bench import chart_producers
from docparse.bench.chart_cases import KINDS, Case, make_case, score
from docparse.document import Block
from docparse.errors import MissingProgramError
from docparse.extract import extract

# Each producer, and the kind that it cannot draw.
PRODUCERS = {
    "matplotlib": (chart_producers.with_matplotlib, ""),
    "reportlab": (chart_producers.with_reportlab, "areas"),
    "libreoffice": (chart_producers.with_libreoffice, "bars and line"),
}


def read_cases(producer: str, count: int, seed: int) -> Iterator[tuple[Case, Block | None]]:
    """Draws cases with a producer, and yields each with the chart that is found in it."""
    draw, missing = PRODUCERS[producer]
    rng, kinds = Random(f"{producer} {seed}"), [kind for kind in KINDS if kind != missing]
    cases = [make_case(kinds[index % len(kinds)], rng) for index in range(count)]
    if producer != "matplotlib":
        cases = [replace(case, is_logarithmic=False) for case in cases]
    if producer == "libreoffice":  # its decimal mark is the system's
        cases = [replace(case, quirks=case.quirks - {"decimal commas"}) for case in cases]
    try:
        blocks = extract(draw(cases), ocr="never", join_tables=False)["blocks"]
    except ModuleNotFoundError as error:
        raise MissingProgramError(
            f"The chart test needs {error.name}; install docparse with its `bench` extra."
        ) from error
    figures = (block for block in blocks if block["type"] == "figure")
    charts = {block["page"]: block for block in figures if "rows" in block or "doubts" in block}
    for page, case in enumerate(cases, 1):
        yield case, charts.get(page)


def measure_charts(count: int, seed: int = 0) -> Iterator[tuple[str, dict[str, Any]]]:
    """Yields each producer's name and figures, and then those of all together."""
    overall: Counter[str] = Counter()
    for producer in PRODUCERS:
        tally: Counter[str] = Counter()
        for case, chart in read_cases(producer, -(-count // len(PRODUCERS)), seed):
            tally.update(judged(case, chart))
        overall.update(tally)
        yield producer, _shares(tally)
    yield "all", _shares(overall)


def judged(case: Case, chart: Block | None) -> dict[str, int]:
    """Counts a case as whole, flagged or silently wrong, and counts its values."""
    right, given = score(case, chart.get("rows", []) if chart else [])
    values = len(case.categories) * len(case.series)
    is_whole = right == given == values
    verdict = (
        "flagged" if chart and "doubts" in chart else "whole" if is_whole else "silently_wrong"
    )
    return {"charts": 1, "values": values, "right": right, "given": given, verdict: 1}


def _shares(tally: Counter[str]) -> dict[str, Any]:
    return {
        "charts": tally["charts"],
        **{verdict: tally[verdict] for verdict in ("whole", "flagged", "silently_wrong")},
        "values": tally["values"],
        "right": tally["right"] / tally["values"],
        "wrong_of_given": 1 - tally["right"] / tally["given"] if tally["given"] else 0.0,
    }
