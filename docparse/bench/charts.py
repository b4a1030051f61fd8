"""How many values of generated charts come out right."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import Any

from docparse.bench import chart_producers
from docparse.bench.chart_cases import KINDS, Case, make_case, score
from docparse.errors import MissingProgramError
from docparse.extract import extract

# Each producer, and the kind that it cannot draw.
PRODUCERS = {
    "matplotlib": (chart_producers.with_matplotlib, ""),
    "reportlab": (chart_producers.with_reportlab, "areas"),
    "libreoffice": (chart_producers.with_libreoffice, "bars and line"),
}


def read_cases(producer: str, count: int, seed: int) -> Iterator[tuple[Case, list[list[str]]]]:
    """Each case, with the table that docparse reads from its drawing."""
    draw, missing = PRODUCERS[producer]
    rng, kinds = Random(f"{producer} {seed}"), [kind for kind in KINDS if kind != missing]
    cases = [make_case(kinds[index % len(kinds)], rng) for index in range(count)]
    if producer != "matplotlib":
        cases = [replace(case, is_logarithmic=False) for case in cases]
    try:
        blocks = extract(draw(cases), ocr="never", join_tables=False)["blocks"]
    except ModuleNotFoundError as error:
        raise MissingProgramError(
            f"The chart test needs {error.name}; install docparse with its `bench` extra."
        ) from error
    tables = {b["page"]: b["rows"] for b in blocks if b["type"] == "figure" and "rows" in b}
    for page, case in enumerate(cases, 1):
        yield case, tables.get(page, [])


def measure_charts(count: int, seed: int = 0) -> Iterator[tuple[str, dict[str, Any]]]:
    overall: Counter[str] = Counter()
    for producer in PRODUCERS:
        tally: Counter[str] = Counter()
        for case, rows in read_cases(producer, -(-count // len(PRODUCERS)), seed):
            right, given = score(case, rows)
            tally.update(
                charts=1, values=len(case.categories) * len(case.series), right=right, given=given
            )
        overall.update(tally)
        yield producer, _shares(tally)
    yield "all", _shares(overall)


def _shares(tally: Counter[str]) -> dict[str, Any]:
    return {
        "charts": tally["charts"],
        "values": tally["values"],
        "right": tally["right"] / tally["values"],
        "wrong_of_given": 1 - tally["right"] / tally["given"] if tally["given"] else 0.0,
    }
