"""What each paint stands for, from a legend with its names on either side of its keys."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import filterfalse, islice
from statistics import fmean

from docparse.language.labels import SOURCE_NOTE
from docparse.layout.charts.labels import Label
from docparse.layout.charts.measures import IN_LINE, LINE_GAP, SAME_TYPE, THICKEST_LINE, WORD_GAP
from docparse.layout.charts.scene import Scene
from docparse.layout.charts.solids import SAME_PAINT, WHITE, Solid, difference
from docparse.layout.geometry import (
    BoxIndex,
    Placed,
    around,
    centre_x,
    centre_y,
    clusters,
    height,
    overlap_across,
    overlap_down,
    runs_of,
    width,
)
from docparse.page import Box

_EXACT_PAINT = 3  # of 255, by which paints differ through rounding alone
_OWN_REACH = 50.0  # points from a plot of one series to its legend
_SHARED_REACH = 600.0  # and from a plot of several, which may share its legend
_BESIDE = 60.0  # points from a plot, within which a legend is surely its own
_MOST_KEYS = 300  # marks that are tried as keys, the nearest first
_RIGHT_GAP = 2.4  # font sizes from a key to the name on its right
_LEFT_GAP = 14.0  # and to the name on its left, which may be ragged
_OVERLAP = 1.5  # points by which the two may overlap
_CLOSE_GAP = 3.0  # points within which the gaps from key to name are alike
_ROW_REACH = 240.0  # points from one key to the next in its row
_COLUMN_REACH = 45.0  # and in its column
_ENTRY_GAP = 4  # font sizes from an entry to the next key in its row
_ENTRY_REACH = 110.0  # points between the entries of one legend
_SAME_KEY = 1.5  # points by which the widths of its keys differ
_MOST_LINES = 3  # of a name, after its first


class Entry:
    """A key of a legend, with its name."""

    def __init__(self, key: Solid, words: list[Label], gap: float) -> None:
        self.key, self.words, self.gap = key, words, gap
        self.left, self.top, self.right, self.bottom = around([key, *words])


@dataclass
class Legend:
    names: dict[int, Entry] = field(default_factory=dict)  # by the index of the series
    spare: list[Entry] = field(default_factory=list)  # that name nothing which was found
    is_by_order: bool = False

    @property
    def entries(self) -> list[Entry]:
        return [*self.names.values(), *self.spare]

    @property
    def is_column(self) -> bool:
        return len({round(entry.key.left) for entry in self.entries}) < len(self.entries)


def distance(a: Placed, b: Placed) -> float:
    """Returns the gap between two boxes: that across and that down, added."""
    across, down = overlap_across(a, b), overlap_down(a, b)
    return (-across if across < 0 else 0) + (-down if down < 0 else 0)


def find_legend(
    series: Sequence[tuple[int, bool]],
    plot: Box,
    scene: Scene,
    is_data: Callable[[Solid], bool],
    used: set[Label],
) -> Legend:
    """Finds the entry of each series, given as its paint and whether it is a line.

    Several charts may share one legend.
    """
    reach = _OWN_REACH if len(series) == 1 else _SHARED_REACH
    offsets = {mark: distance(mark, plot) for mark in scene.small_marks}
    keys = sorted(
        (key for key in offsets if offsets[key] < reach + _ROW_REACH), key=offsets.__getitem__
    )
    reader = _EntryReader(BoxIndex(keys), scene.labels, used)
    paints = {paint for paint, _ in series}
    closest = {p: min(difference(p, own) for own in paints) for p in {key.paint for key in keys}}
    seeds = [key for key in keys if closest[key.paint] < SAME_PAINT and offsets[key] < reach]
    seeds = list(islice(filterfalse(is_data, seeds), _MOST_KEYS))
    sides = []
    for side in (1, -1):
        entries = list(filter(None, (reader.entry(key, side) for key in seeds)))
        for together in _standing_together(entries):
            names = _matched(series, together, plot)
            away = min(distance(entry.key, plot) for entry in together) // _BESIDE
            gap = fmean(entry.gap for entry in names.values()) // _CLOSE_GAP
            sides.append((len(names), -gap, -away, side, names))
    *_, side, names = max(sides, key=lambda found: found[:4], default=(0, 0, 0, 1, {}))
    legend = Legend(names)
    others = [key for key in keys if key.paint not in (0, WHITE) or key.paint in paints]
    legend.spare = _other_entries(list(names.values()), others, reader, side, is_data)
    if len(legend.entries) == len(series):
        _name_in_order(legend, series)
    is_beside = any(distance(entry.key, plot) < _BESIDE for entry in legend.entries)
    if len(names) == 1 and all(
        e.words[0].quantity and not e.words[0].text.isdigit() for e in names.values()
    ):
        return Legend()  # another chart's bar, with its value
    return legend if is_beside or len(legend.names) > max(1, len(series) / 2) else Legend()


def _standing_together(entries: list[Entry]) -> Iterator[list[Entry]]:
    """Yields the sets of entries that are near each other, with keys of one size."""
    for _, near in clusters(entries, gap=_ENTRY_REACH):
        lines = [
            entry for entry in near if entry.key.is_stroke or height(entry.key) < THICKEST_LINE
        ]
        boxes = [entry for entry in near if entry not in lines]
        for alike in runs_of(boxes, lambda entry: width(entry.key), _SAME_KEY) or [[]]:
            markers = [
                e for e in boxes if e not in alike and any(e.words == o.words for o in lines)
            ]
            yield alike + lines + markers


def _matched(
    series: Sequence[tuple[int, bool]], entries: list[Entry], plot: Box
) -> dict[int, Entry]:
    """Gives each series an entry: of the closest paint, the nearest of the right shape."""
    offers = sorted(
        (
            shade > _EXACT_PAINT,
            # A marker on a line can have a number beside it; a legend's text is seldom one.
            entry.words[0].quantity is not None and not entry.words[0].text.isdigit(),
            (entry.key.is_stroke or height(entry.key) < THICKEST_LINE) != is_line,
            shade,
            distance(entry.key, plot),
            index,
            order,
        )
        for index, (paint, is_line) in enumerate(series)
        for order, entry in enumerate(entries)
        if (shade := difference(paint, entry.key.paint)) < SAME_PAINT
    )
    names: dict[int, Entry] = {}
    taken: set[Label] = set()
    for *_, index, order in offers:
        if index not in names and entries[order].words[0] not in taken:
            names[index] = entries[order]
            taken.add(entries[order].words[0])
    return names


def _other_entries(
    named: list[Entry],
    keys: list[Solid],
    reader: "_EntryReader",
    side: int,
    is_data: Callable[[Solid], bool],
) -> list[Entry]:
    """Returns the other entries in the same rows and columns."""
    known, words = list(named), {entry.words[0] for entry in named}
    middles = [(key, centre_x(key), centre_y(key)) for key in keys] if named else []
    for entry in known:
        x, y = centre_x(entry.key), centre_y(entry.key)
        for key, key_x, key_y in middles:
            if (down := abs(key_y - y)) >= _COLUMN_REACH:
                continue
            in_row = down < IN_LINE and distance(key, entry) < _ENTRY_GAP * entry.words[0].size
            if (in_row or abs(key_x - x) < IN_LINE) and not is_data(key):
                other = reader.entry(key, side)
                is_alike = other and abs(other.words[0].size - entry.words[0].size) < SAME_TYPE
                if other and is_alike and other.words[0] not in words:
                    words.add(other.words[0])
                    known.append(other)
    return known[len(named) :]


def _name_in_order(legend: Legend, series: Sequence[tuple[int, bool]]) -> None:
    """Names the series that look alike in the order of the legend.

    Gradients, hatching and dashes cannot be told apart here, but are listed as they are drawn.
    """
    rows = runs_of(legend.entries, lambda entry: centre_y(entry.key), IN_LINE)
    ordered = [entry for row in rows for entry in sorted(row, key=lambda entry: entry.key.left)]
    exact = {
        i: e
        for i, e in legend.names.items()
        if difference(series[i][0], e.key.paint) <= _EXACT_PAINT
    }
    is_proven = len(set(series)) == len(series) and all(ordered[i] is e for i, e in exact.items())
    if legend.spare and is_proven and len(exact) > 1:  # the others' keys are in another shade
        legend.names, legend.spare = dict(enumerate(ordered)), []
    for kind in {one for one in series if series.count(one) > 1}:
        indexes = [index for index, one in enumerate(series) if one == kind]
        own = {legend.names.get(index) for index in indexes} | set(legend.spare)
        entries = sorted((entry for entry in ordered if entry in own), key=lambda e: e.key.order)
        if len(entries) == len(indexes):
            legend.names.update(zip(indexes, entries, strict=True))
            legend.spare, legend.is_by_order = [], True


def _could_name(label: Label) -> bool:
    return bool(label.segment) and not SOURCE_NOTE.match(label.text)


class _EntryReader:
    def __init__(self, keys: BoxIndex[Solid], labels: BoxIndex[Label], used: set[Label]) -> None:
        self._keys, self._labels, self._used = keys, labels, used

    def entry(self, key: Solid, side: int) -> Entry | None:
        """Returns the text on that side of the key, up to the next key, with its later lines."""
        y = centre_y(key)
        # A marker stands in the middle of its line.
        whole = around(k for k in self._keys.touching(key.left, y - 1, key.right, y + 1))
        edge = whole.right if side > 0 else whole.left

        def gap(item: Placed) -> float:
            return item.left - edge if side > 0 else edge - item.right

        low, high = sorted((edge, edge + side * _ROW_REACH))
        row = list(filter(_could_name, self._labels.touching(low, y - 1, high, y + 1)))
        row = sorted((label for label in row if gap(label) > -_OVERLAP), key=gap)
        if not row or (first := row[0]) in self._used or first.text in "$€£":
            return None
        beside = self._keys.touching(low, y - 1, high, y + 1)
        limit = min((gap(k) for k in beside if gap(k) > max(gap(first), 0)), default=_ROW_REACH)
        is_parted = any(1 < gap(k) < gap(first) and k.paint != key.paint for k in beside)
        if is_parted or gap(first) > (_RIGHT_GAP if side > 0 else _LEFT_GAP) * first.size:
            return None
        words = [first]
        for label in row[1:]:
            if gap(label) > limit or distance(label, words[-1]) > WORD_GAP * first.size:
                break
            words.append(label)
        return Entry(key, words + self._other_lines(key, first), gap(first))

    def _other_lines(self, key: Solid, first: Label) -> list[Label]:
        lines: list[Label] = []
        last = first
        while len(lines) < _MOST_LINES:
            top, bottom = last.bottom + 1, last.bottom + LINE_GAP * first.size
            below = self._labels.touching(first.left - 1, top, first.left + 1, bottom)
            below = [x for x in below if abs(x.left - first.left) < 1 and x.top > centre_y(last)]
            if not below or below[0] in self._used or abs(below[0].size - first.size) > SAME_TYPE:
                break
            last = below[0]
            if not _could_name(last):
                break
            if self._keys.touching(key.left, last.top + 1, key.left + width(key), last.bottom):
                break
            lines.append(last)
        return lines
