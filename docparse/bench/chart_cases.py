"""Charts to draw, with their true data, and how a table read from one is scored."""

import math
from dataclasses import dataclass
from random import Random

from docparse.layout.charts.labels import quantity_of

KINDS = (
    "bars", "grouped", "stacked", "sideways", "sideways stacked", "lines", "areas", "pie",
    "doughnut", "bars and line",
)  # fmt: skip
_CATEGORIES = (
    ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep"),
    tuple(str(year) for year in range(2016, 2025)),
    ("North", "South", "East", "West", "Central", "Coast", "Islands"),
    ("Q1 2024", "Q2 2024", "Q3 2024", "Q4 2024", "Q1 2025"),
    ("Wheat", "Barley", "Oats", "Rye", "Maize", "Rice"),
)
_LONG_CATEGORIES = (
    "Road and rail freight", "Inland waterway traffic", "Short sea shipping", "Regional air cargo",
    "Pipelines and other", "Parcel and post services",
)  # fmt: skip
# What real producers do. Each case has a few, as far as its kind and its producer allow.
QUIRKS = (
    "uneven widths", "rounded bars", "slanted names", "wrapped names", "note", "decimal commas",
    "shadows", "gradients", "labels outside", "names left of keys", "slice pulled out",
)  # fmt: skip
NOTE = "Source: harbour office, annual returns"
_SERIES = ("Exports", "Imports", "Home market", "Online", "Retail stores", "Forecast", "Actual")
PALETTE = (
    "#1f6fb2", "#e2812a", "#3d9b50", "#c23b3b", "#8462b5", "#8c6a4f", "#d873b8", "#7f7f7f",
    "#b5b62a",
)  # fmt: skip
_TOLERANCE = 0.02  # of the axis range


@dataclass(frozen=True)
class Case:
    kind: str
    title: str
    categories: list[str]
    series: dict[str, list[float]]
    unit: str  # "", "%" or "$"
    has_labels: bool
    has_grid: bool
    is_logarithmic: bool
    variant: int  # picks fonts, sizes and the legend's place
    quirks: frozenset[str] = frozenset()

    def shown(self, value: float) -> str:
        number = f"{abs(value):,.10g}"
        if "decimal commas" in self.quirks:
            number = number.translate(str.maketrans(",.", ".,"))
        return ("-" if value < 0 else "") + (
            f"${number}" if self.unit == "$" else number + self.unit
        )

    @property
    def is_round(self) -> bool:
        return self.kind in ("pie", "doughnut")

    @property
    def is_stacked(self) -> bool:
        return "stacked" in self.kind or self.kind == "areas"


def make_case(kind: str, rng: Random) -> Case:
    """Returns a chart of that kind, with random data and quirks."""
    quirks = frozenset(rng.sample(QUIRKS, rng.randint(1, 4)))
    names = _LONG_CATEGORIES if "wrapped names" in quirks else rng.choice(_CATEGORIES)
    categories = list(names[: rng.randint(4, len(names))])
    count = {"bars": 1, "pie": 1, "doughnut": 1, "bars and line": 2}.get(kind) or rng.randint(
        1 + (kind not in ("lines", "sideways")), 3
    )
    unit = rng.choice(("", "", "%", "$"))
    top = 30 if unit == "%" else rng.choice((8, 90, 700, 45_000))
    is_signed = rng.random() < (0.6 if "slanted names" in quirks else 0.25)
    low = -0.5 if kind in ("bars", "grouped", "lines") and is_signed else 0.1
    is_logarithmic = kind in ("bars", "lines") and low > 0 and not unit and rng.random() < 0.3
    series = {}
    for index, name in enumerate(rng.sample(_SERIES, count)):
        scale = top / 20 if kind == "bars and line" and index else top
        values = [
            10 ** rng.uniform(0.3, 4) if is_logarithmic else scale * rng.uniform(low, 1)
            for _ in categories
        ]
        series[name] = [
            round(value, 0 if scale > 500 else 1 if scale > 3 else 2) for value in values
        ]
    has_labels = (
        (rng.random() < 0.35 or "labels outside" in quirks)
        and kind not in ("areas", "bars and line")
        and len(categories) * count < 16
    )
    title = f"{rng.choice(('Sales', 'Harvest', 'Traffic'))} by period and place"
    return Case(
        kind,
        title,
        categories,
        series,
        unit,
        has_labels,
        rng.random() < 0.6,
        is_logarithmic,
        rng.randrange(60),
        quirks,
    )


def score(case: Case, rows: list[list[str]]) -> tuple[int, int]:
    """Counts the values that are right and in their own cell, and all that were given."""
    given = [
        (row[0], name, text)
        for row in rows[1:]
        for name, text in zip(rows[0][1:], row[1:], strict=True)
        if text
    ]
    right = 0
    for category, name, text in dict.fromkeys(given):
        name = next(iter(case.series)) if len(case.series) == 1 else name
        if (quantity := quantity_of(text)) and name in case.series and category in case.categories:
            index = case.categories.index(category)
            has_commas = "decimal commas" in case.quirks
            value = (quantity.other if has_commas and quantity.other else quantity).value
            right += _is_right(case, name, index, value, quantity.suffix)
    return right, len(given)


def _is_right(case: Case, name: str, index: int, value: float, suffix: str) -> bool:
    """Tells whether a value is close enough, by the range of the data."""
    own = case.series[name]
    true = own[index]
    if case.is_round:
        return abs(value / (100 if suffix == "%" else sum(own)) - true / sum(own)) <= _TOLERANCE
    shown = (
        own
        if case.kind == "bars and line"
        else [v for values in case.series.values() for v in values]
    )
    if case.is_logarithmic:
        return value > 0 and abs(math.log(value / true)) <= _TOLERANCE * math.log(
            max(shown) / min(shown)
        )
    if case.is_stacked:
        shown = list(map(sum, zip(*case.series.values(), strict=True)))
    shown = shown if case.kind == "lines" else [0, *shown]
    return abs(value - true) <= _TOLERANCE * (max(shown) - min(shown))
