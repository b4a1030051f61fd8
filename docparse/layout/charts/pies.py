"""Pies and doughnuts. A slice's share is its share of the area."""

import math
from itertools import pairwise
from statistics import median_low

from docparse.layout.charts.curves import flattened
from docparse.layout.charts.labels import Label, Quantity, quantity_of, text_of, words_of
from docparse.layout.charts.legends import find_names
from docparse.layout.charts.reading import Reading
from docparse.layout.charts.values import estimate
from docparse.layout.geometry import Shelves, centre, clusters, grown, height, middle, width
from docparse.page import Box, Ink

_SMALLEST = 30.0
_AGREEMENT = 0.015  # of the whole


class _Slice:
    def __init__(self, ink: Ink) -> None:
        self.ink, self.colour, self.points = ink, ink.fill or 0, flattened(ink)
        xs, ys = zip(*self.points, strict=True)
        self.left, self.top, self.right, self.bottom = min(xs), min(ys), max(xs), max(ys)
        edges = pairwise([*self.points, self.points[0]])
        self.area = abs(sum(x0 * y1 - x1 * y0 for (x0, y0), (x1, y1) in edges)) / 2
        self.start = self.sweep = 0.0
        self.labels: list[Label] = []

    def set_angles(self, pie: Box) -> None:
        """It covers all but the widest gap between the directions of its rim's points."""
        rim = [
            p for p in self.points if math.dist(p, (centre(pie), middle(pie))) > 0.4 * width(pie)
        ]
        angles = sorted(_angle(pie, *point) for point in rim)
        gap, self.start = max(
            (b - a, b % math.tau) for a, b in pairwise([*angles, angles[0] + math.tau])
        )
        self.sweep = math.tau - gap

    def miss(self, angle: float) -> float:
        return (
            abs((angle - self.start - self.sweep / 2 + math.pi) % math.tau - math.pi)
            - self.sweep / 2
        )


def read_pies(inks: list[Ink], labels: Shelves[Label]) -> list[Reading]:
    filled = (i for i in inks if i.fill not in (None, 0xFFFFFF) and not i.is_rectangle)
    pieces = [i for i in filled if 3 <= len(i.points) < 1500 and max(width(i), height(i)) > 9]
    readings = []
    for extent, members in clusters(pieces, gap=0):
        if min(width(extent), height(extent)) > _SMALLEST and len({i.fill for i in members}) > 1:
            for box, slices in clusters(list(map(_Slice, members)), gap=0):
                if _is_pie(box, slices) and (reading := _read(box, slices, inks, labels)):
                    readings.append(reading)
    return readings


def _is_pie(box: Box, slices: list[_Slice]) -> bool:
    radius, origin = width(box) / 2, (centre(box), middle(box))
    if (
        not 1 < len(slices) < 40
        or width(box) < _SMALLEST
        or abs(height(box) / width(box) - 1) > 0.07
    ):
        return False
    reaches = [max(math.dist(point, origin) for point in piece.points) / radius for piece in slices]
    covered = sum(piece.area for piece in slices) / (math.pi * radius**2)
    return (
        min(reaches) > 0.88
        and max(reaches) < 1.08
        and 0.15 < covered < 1.03
        and len({s.colour for s in slices}) > 1
    )


def _read(
    box: Box, slices: list[_Slice], inks: list[Ink], labels: Shelves[Label]
) -> Reading | None:
    for piece in slices:
        piece.set_angles(box)
    if abs(sum(piece.sweep for piece in slices) / math.tau - 1) > 0.12:
        return None
    slices.sort(key=lambda piece: inks.index(piece.ink))
    names = find_names(
        [piece.colour for piece in slices], box, inks, {s.ink for s in slices}, labels, set()
    )
    if len(names) < len(slices):
        names = {}
    keyed = {label for name in names.values() for label in name}
    hole = min(math.dist(p, (centre(box), middle(box))) for piece in slices for p in piece.points)
    near = labels.touching(*grown(box, 0.4 * width(box) + 10, 0.2 * width(box) + 10))
    usual = median_low([label.size for label in near] or [0])
    for label in (
        label for label in near if label.size < 1.15 * usual or label.quantity
    ):  # no title
        # The side that faces the pie shows which slice a long label belongs to.
        x = (
            min(max(centre(box), label.left), label.right)
            if abs(centre(label) - centre(box)) > width(label) / 2 and not label.quantity
            else centre(label)
        )
        away = math.dist((x, middle(label)), (centre(box), middle(box)))
        if (
            label not in keyed
            and label.segment
            and 0.8 * hole < away < 0.85 * width(box) + label.size
        ):
            min(slices, key=lambda piece: piece.miss(_angle(box, x, middle(label)))).labels.append(
                label
            )
    total = sum(piece.area for piece in slices)
    shares = [piece.area / total for piece in slices]
    words = [
        [
            word
            for label in piece.labels
            for word in ([label] if label.quantity else words_of(label))
        ]
        for piece in slices
    ]
    printed = _printed(
        [[w for w in own if quantity_of(w.text.strip("(),;"))] for own in words], shares
    )
    rows = [["Category", "Value" if any(printed) else "Share"]]
    for piece, share, own, value in zip(slices, shares, words, printed, strict=True):
        name = text_of(names.get(piece.colour) or _name_among(own, value)).strip(",;: ")
        if not name:
            return None
        rows.append(
            [
                name,
                value.text.strip("(),;")
                if value
                else estimate(100 * share, 0.05, Quantity(0, suffix="%")),
            ]
        )
    used = [label for piece in slices for label in piece.labels if not names or label.quantity]
    return Reading(box, rows, not all(printed), [*keyed, *used])


def _name_among(words: list[Label], value: Label | None) -> list[Label]:
    """The text that stands with the slice's value, or else the only text that faces the slice."""
    phrases = [members for _, members in clusters(words, gap=0.6 * words[0].size)] if words else []
    names = [[word for word in phrase if word is not value] for phrase in phrases]
    with_value = [
        name for name, phrase in zip(names, phrases, strict=True) if name and value in phrase
    ]
    candidates = with_value or list(filter(None, names))
    return candidates[0] if len(candidates) == 1 else []


def _printed(numbers: list[list[Label]], shares: list[float]) -> list[Label | None]:
    """The numbers that are in proportion to the slices: percentages, or amounts on them all."""

    def value(label: Label) -> float:
        quantity = quantity_of(label.text.strip("(),;"))
        return quantity.value if quantity else 0

    largest = shares.index(max(shares))
    for whole in (100.0, *(value(label) / shares[largest] for label in numbers[largest])):
        chosen = [
            next(
                (
                    label
                    for label in own
                    if whole and abs(value(label) / whole - share) < _AGREEMENT
                ),
                None,
            )
            for own, share in zip(numbers, shares, strict=True)
        ]
        if all(chosen) or (
            whole == 100 and sum(bool(c and "%" in c.text) for c in chosen) > len(shares) / 2
        ):
            return chosen
    return [None] * len(shares)


def _angle(pie: Box, x: float, y: float) -> float:
    return math.atan2(y - middle(pie), x - centre(pie)) % math.tau
