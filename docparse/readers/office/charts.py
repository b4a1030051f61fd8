"""A chart as the table of values that it stores."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from docparse.document import Block
from docparse.readers.grid import CellBudget
from docparse.readers.office.number_formats import general, number_format
from docparse.readers.office.xml import A, C, Element, attribute, integer, is_true

Points = dict[int, str]  # by index; charts leave out what is empty
# A workbook's cells by reference, as shown or as stored, for charts that keep no copy of them.
Lookup = Callable[[str, bool], Points]


class Series(NamedTuple):
    name: str
    categories: Points
    values: Points


def chart_block(chart: Element, budget: CellBudget, lookup: Lookup | None = None) -> Block:
    """A figure with the chart's title, its axes' titles as text, and `rows` if it has values."""
    reader = _PointReader(is_true(attribute(chart, C + "date1904", "val")), lookup)
    series = _classic_series(chart, reader) or _extended_series(chart, reader)
    figure = Block(type="figure", source="structure")
    if title := reader.title(chart.find("{*}chart/{*}title")):
        figure["title"] = title
    axes = (reader.title(title) for title in chart.iterfind(".//{*}plotArea/*/{*}title"))
    if text := "\n".join(filter(None, axes)):
        figure["text"] = text
    if any(one.values for one in series):
        figure["rows"], figure["header_rows"] = _rows(series, budget), 1
    return figure


def _rows(series: list[Series], budget: CellBudget) -> list[list[str]]:
    """One row per category. Series may differ in theirs, as a scatter chart's do in x."""
    shared = next((one.categories for one in series if one.categories), {})
    rows: dict[tuple[str, int], list[str]] = {}
    for column, (_, categories, values) in enumerate(series, 1):
        categories, seen = categories or shared, Counter[str]()
        for index in sorted({*categories, *values}):
            label = categories.get(index, "" if categories else str(index + 1))
            seen[label] += 1
            if (key := (label, seen[label])) not in rows:
                budget.spend(len(series) + 1)
                rows[key] = [label] + [""] * len(series)
            rows[key][column] = values.get(index, "")
    return [["Category", *(one.name for one in series)], *rows.values()]


class _PointReader(NamedTuple):
    date1904: bool
    lookup: Lookup | None

    def title(self, title: Element | None) -> str:
        if title is None:
            return ""
        lines = ("".join(t.text or "" for t in p.iter(A + "t")) for p in title.iter(A + "p"))
        return " ".join(" ".join(lines).split()) or self.name(title)

    def name(self, owner: Element) -> str:
        points = self.points(owner.find("{*}tx"), as_shown=True)
        return " ".join(points.values()) or str(owner.findtext("{*}tx//{*}v") or "")

    def points(self, source: Element | None, as_shown: bool) -> Points:
        if source is None:
            return {}
        levels = list(source.iter("{*}lvl")) or [source]
        is_number = source.find("{*}numRef") is not None or source.find("{*}numLit") is not None
        is_number = is_number or source.tag.endswith("numDim")
        code = source.findtext(".//{*}formatCode") or levels[0].get("formatCode", "")
        points, *outer = (
            {integer(pt.get("idx")): "".join(pt.itertext()).strip() for pt in level.iter("{*}pt")}
            for level in levels
        )
        if not points and self.lookup and (reference := source.findtext(".//{*}f")):
            return self.lookup(reference, as_shown)
        if is_number:
            return {i: self._number(text, code if as_shown else "") for i, text in points.items()}
        for groups in outer:  # an outer label stands at the first of its categories
            group = ""
            for index in sorted(points):
                group = groups.get(index, group)
                points[index] = f"{group} / {points[index]}" if group else points[index]
        return points

    def _number(self, text: str, code: str) -> str:
        try:
            value = float(text)
        except ValueError:
            return text
        code = "yyyy-mm-dd" if code == "m/d/yyyy" else code  # how charts spell the local format
        return number_format(code, self.date1904).number(value) if code else general(value)


def _classic_series(chart: Element, reader: _PointReader) -> list[Series]:
    series = []
    for number, element in enumerate(chart.iter(C + "ser"), 1):
        name = reader.name(element) or f"Series {number}"
        categories = reader.points(next(element.iterchildren(C + "cat", C + "xVal"), None), True)
        values = reader.points(next(element.iterchildren(C + "val", C + "yVal"), None), False)
        series.append(Series(name, categories, values))
        if sizes := reader.points(element.find(C + "bubbleSize"), False):
            series.append(Series(f"{name} (size)", categories, sizes))
    return series


def _extended_series(chart: Element, reader: _PointReader) -> list[Series]:
    """Waterfalls, treemaps, funnels and the other kinds that came with Office 2016."""
    data = {element.get("id"): element for element in chart.iter("{*}data")}
    series = []
    for number, element in enumerate(chart.iter("{*}series"), 1):
        if (source := data.get(attribute(element, "{*}dataId", "val"))) is not None:
            categories = reader.points(source.find("{*}strDim"), True)
            values = reader.points(source.find("{*}numDim"), False)
            series.append(Series(reader.name(element) or f"Series {number}", categories, values))
    return series
