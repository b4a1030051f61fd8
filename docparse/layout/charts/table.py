"""A plot's values, laid out with a row for each category and a column for each series."""

from statistics import fmean

from docparse.layout.charts.categories import Named
from docparse.layout.charts.labels import text_of
from docparse.layout.charts.legends import Names
from docparse.layout.charts.values import Datum


def table_of(
    named: Named, bars: list[Datum], points: list[Datum], names: Names
) -> list[list[str]] | None:
    """None if a series has no name, or two values claim one cell."""
    series: dict[str, list[Datum]] = {}
    is_one_series = len({datum.category for datum in bars}) == len(bars)  # however it is coloured
    is_motley = is_one_series and len({datum.colour for datum in bars}) > 1
    for datum in bars + points:
        name = "" if is_motley and datum.base is not None else text_of(names.get(datum.colour, []))
        series.setdefault(name, []).append(datum)
    if "" in series and len(series) > 1 + (is_motley and bool(points)):
        return None

    def offset(name: str) -> tuple[bool, int]:
        shift = fmean(datum.place - named[datum.category][0] for datum in series[name])
        return series[name][0].base is None, round(shift)

    titles = sorted(series, key=offset)
    rows = [[text_of(words), *[""] * len(titles)] for _, words in named]
    for column, title in enumerate(titles, 1):
        for datum in series[title]:
            if rows[datum.category][column] not in ("", datum.text):
                return None
            rows[datum.category][column] = datum.text
    if sum(any(row[1:]) for row in rows) < 0.6 * len(rows):
        return None
    return [["Category", *(title or "Value" for title in titles)], *rows]
