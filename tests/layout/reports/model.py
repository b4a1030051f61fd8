"""What a page says, and the style that it is set in. The seed decides both."""

from dataclasses import dataclass
from random import Random

from tests.pdfs import prose

RUNNING_HEAD = "Harbour Freight Lines and Subsidiaries"
UNIT = "(In millions)"
LABELS = [
    "Cash and equivalents", "Accounts receivable, net", "Inventories", "Prepaid expenses",
    "Goodwill", "Deferred income taxes", "Accrued wages", "Interest expense", "Fuel",
    "Short-term borrowings", "Port fees and pilotage", "Vessels under construction", "Other",
]  # fmt: skip
LONG_LABEL = (
    "Gains and losses on the sale of vessels, containers and other equipment that is no longer "
    "used in operations, net of tax"
)
SPANS = [["Year Ended December 31,"], ["Three Months Ended", "Nine Months Ended"], []]
SHADINGS = ["none", "rows", "column", "cells"]


@dataclass
class Row:
    label: str
    values: list[int]  # none for the label of a section; 0 is printed as a dash
    has_sign: bool = False
    is_total: bool = False
    mark: str = ""

    def parts(self):
        """The currency sign, the figure and the closing bracket of each amount."""
        return [
            (
                "$" * self.has_sign,
                f"({-value:,}" if value < 0 else f"{value or '—':{',' * bool(value)}}",
                ")" * (value < 0),
            )
            for value in self.values
        ]

    def cells(self):
        return [self.label + self.mark, *("".join(parts) for parts in self.parts())]


@dataclass
class Table:
    spans: list[str]
    years: list[str]
    rows: list[Row]
    shading: str
    is_ruled: bool
    lead: str  # the sentence over it, if any
    note: str

    def is_shaded(self, row, column):
        return {
            "none": False,
            "rows": row % 2 == 0,
            "column": column == 1,
            "cells": row % 2 == 0 and column > 0,
        }[self.shading]


@dataclass
class Page:
    number: int
    heading: str
    opening: str
    tables: list[Table]
    closing: str
    size: float
    bars: list[int]  # of a chart beside the first table


def page(seed):
    random = Random(seed)
    has_chart = seed % 4 == 3
    tables = [_table(random, seed, index, has_chart) for index in range(1 + seed % 2 - has_chart)]
    return Page(
        number=seed + 41,
        heading=f"Note {seed + 1}. {random.choice(LABELS[:-1])}",
        opening=prose(random.randrange(30, 70), seed),
        tables=tables,
        closing=random.choice(["See accompanying notes.", prose(40, -seed - 1)]),
        size=random.choice([8, 9, 10]),
        bars=random.sample(range(30, 100), 4) if has_chart else [],
    )


def _table(random, seed, index, is_narrow):
    spans = [] if is_narrow else random.choice(SPANS)
    years = ["2031", "2030"] * 2 if len(spans) > 1 else ["2031", "2030", "2029"][: 3 - is_narrow]
    labels = random.sample(LABELS, random.randrange(4, 8))
    if not is_narrow and random.random() < 0.5:
        labels.insert(random.randrange(len(labels)), LONG_LABEL)
    rows = [Row(label, [_value(random) for _ in years]) for label in labels]
    totals = [sum(column) for column in zip(*(row.values for row in rows), strict=True)]
    rows[0].has_sign = True
    note = prose(12, seed + 100) if random.random() < 0.4 else ""
    rows[1].mark = "(1)" * bool(note)
    rows.append(Row("Total", totals, has_sign=True, is_total=True))
    if random.random() < 0.4:
        rows.insert(0, Row("Continuing operations:", []))
    lead = "The amounts for the years shown were as follows:" * (not index or random.random() < 0.5)
    shading = SHADINGS[(seed // 4 + seed + index) % len(SHADINGS)]
    return Table(spans, years, rows, shading, random.random() < 0.7, lead, note)


def _value(random):
    size = random.choice([90, 900, 9_000, 90_000])
    return random.choices([0, -1, 1], [1, 2, 9])[0] * random.randrange(size // 9, size)
