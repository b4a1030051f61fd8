"""Pies and doughnuts, read into a table with a row for each slice."""

import math
from dataclasses import dataclass
from statistics import median_low

from docparse.language.labels import is_caption_or_source
from docparse.layout.charts import checks
from docparse.layout.charts.chart import UNREAD, Chart
from docparse.layout.charts.labels import Label, Quantity, quantity_of, text_of, words_of
from docparse.layout.charts.legends import Entry, Legend, find_legend
from docparse.layout.charts.measures import FEWEST_PRINTED, IN_LINE, LINE_GAP
from docparse.layout.charts.scene import Scene
from docparse.layout.charts.slices import Pie, find_pies
from docparse.layout.charts.values import estimate
from docparse.layout.geometry import (
    around,
    centre_x,
    centre_y,
    encloses,
    grown,
    overlap_across,
    overlap_down,
    width,
)
from docparse.layout.typography import LARGER

_AGREEMENT = 0.015  # share of the whole by which a printed value may miss its slice's
_PRECISION = 0.05  # per cent to which a slice is measured
_ROOM_BESIDE = 0.4  # share of a pie's width beside it, where its labels stand
_ROOM_ABOVE = 0.3  # and above and below it
_MARGIN = 10  # points that are added to both
_FURTHEST = 0.85  # share of its width from its centre to a label, at most
_IN_THE_HOLE = 0.8  # share of the radius of a doughnut's hole, within which text is no label
_ASKEW = 0.9  # radians by which a label on a leader line may miss its slice
_LEGEND_ROW = 200.0  # points from an entry's name to its value
_WRAPPING = "(),;:"

Printed = list[Label | None]  # a number for each slice


@dataclass(eq=False)
class _Phrase:
    """A name, a value, or both, standing together."""

    words: list[Label]
    misses: list[float]  # how far it is from facing each slice

    @property
    def numbers(self) -> list[Label]:
        return list(filter(_quantity, self.words))


def read_pies(scene: Scene) -> list[Chart]:
    """Returns a chart for each pie and doughnut of the page."""
    pies = find_pies(scene.inks) if scene.has_bends else []
    return list(filter(None, (_best(pie, scene) for pie in pies)))


def _best(pie: Pie, scene: Scene) -> Chart | None:
    """Reads a pie with its labels placed by their nearer end, or by their middle if better."""
    if not pie.slices:
        return _as_printed(pie, scene)
    chart = _read(pie, scene, by_middle=False)
    if chart and chart.doubts and (other := _read(pie, scene, by_middle=True)):
        return max(chart, other, key=lambda one: one.merit)
    return chart


def _read(pie: Pie, scene: Scene, by_middle: bool) -> Chart | None:
    count = len(pie.slices)
    looks = [(piece.paint, False) for piece in pie.slices]
    legend = find_legend(looks, pie.box, scene, lambda key: encloses(pie.box, key), set())
    if len(legend.names) < max(count / 2, 2):
        legend = Legend()
    keyed = {word for entry in legend.entries for word in entry.words}
    phrases = _phrases(pie, scene, keyed, by_middle)
    listed = {index: _row_of(entry, index, count, scene) for index, entry in legend.names.items()}
    shares = [piece.share for piece in pie.slices]
    columns = _printed(list(listed.values()), shares)
    if not columns or not all(map(all, columns.values())):  # its numbers are parts of names
        columns = _printed(phrases, shares)
    else:
        phrases = [phrase for phrase in phrases if not _repeats(phrase, columns)]
    printed = {label for column in columns.values() for label in column if label}
    names = _names(phrases, columns, count)
    for index, entry in legend.names.items():
        own = [word for word in listed[index].words if word.left < around(entry.words).right]
        names[index] = [word for word in own if word not in printed] or entry.words
    if sum(map(bool, names)) < max(count / 2, 2):
        return (
            Chart(pie.box, doubts=[UNREAD]) if len(printed) > 1 or count > FEWEST_PRINTED else None
        )
    chart = _table(pie, names, columns or {"Share": [None] * count})
    chart.labels = [*keyed, *printed, *(word for name in names for word in name)]
    _add_slivers(chart, legend, phrases)
    if unnamed := names.count([]):
        chart.doubts.append(f"No name was found for {unnamed} of its {count} slices.")
    if legend.is_by_order:
        chart.doubts.append(checks.NAMED_IN_ORDER)
    left = [x for phrase in phrases for x in phrase.numbers if x not in chart.labels]
    chart.doubts += checks.stray_numbers([x for x in left if not x.whole or "%" in x.text])
    return chart


def _repeats(phrase: _Phrase, columns: dict[str, Printed]) -> bool:
    texts = {
        label.text.strip(_WRAPPING) for column in columns.values() for label in column if label
    }
    return all(word.text.strip(_WRAPPING) in texts for word in phrase.words)


def _table(pie: Pie, names: list[list[Label]], columns: dict[str, Printed]) -> Chart:
    chart = Chart(pie.box, [["Category", *columns]])
    for index, piece in enumerate(pie.slices):
        chart.rows.append(row := [_name(names[index])])
        for column in columns.values():
            if label := column[index]:
                row.append(label.text.strip(_WRAPPING))
            else:
                mark = next((q.mark for x in column if x and (q := _quantity(x))), "")
                chart.measured.append((index + 1, len(row)))
                row.append(
                    estimate(100 * piece.share, _PRECISION, Quantity(0, suffix="%", mark=mark))
                )
    return chart


def _add_slivers(chart: Chart, legend: Legend, phrases: list[_Phrase]) -> None:
    """Adds rows for the categories that are too small to be drawn."""
    blanks = [""] * (len(chart.rows[0]) - 2)
    chart.rows += [[text_of(entry.words), *blanks, ""] for entry in legend.spare]
    for phrase in phrases:
        value = _percentage(phrase)
        is_free = len(phrase.words) > 1 and set(phrase.words).isdisjoint(chart.labels)
        if value and is_free and _is_share(value, 100, 0):
            chart.rows.append([_name(phrase.words, value), *blanks, value.text])
            chart.labels += phrase.words


def _as_printed(pie: Pie, scene: Scene) -> Chart | None:
    """Reads a tilted pie, which cannot be measured, from labels that make 100%."""
    found = [(p, value) for p in _phrases(pie, scene, set()) if (value := _percentage(p))]
    quantities = [quantity for _, value in found if (quantity := _quantity(value))]
    total, slack = sum(q.value for q in quantities), sum(q.step for q in quantities) / 2
    if len(found) < FEWEST_PRINTED or abs(total - 100) > slack:
        return None
    if any(len(phrase.words) < 2 for phrase, _ in found):
        return Chart(pie.box, doubts=[UNREAD])
    rows = [[_name(phrase.words, value), value.text.strip(_WRAPPING)] for phrase, value in found]
    labels = [word for phrase, _ in found for word in phrase.words]
    return Chart(pie.box, [["Category", "Value"], *rows], labels)


def _name(words: list[Label], value: Label | None = None) -> str:
    return text_of([word for word in words if word is not value]).strip(",;:-– ")


def _quantity(label: Label) -> Quantity | None:
    return quantity_of(label.text.strip(_WRAPPING))


def _percentage(phrase: _Phrase) -> Label | None:
    return next((label for label in reversed(phrase.numbers) if "%" in label.text), None)


def _words(labels: list[Label]) -> list[Label]:
    return [word for label in labels for word in ([label] if label.quantity else words_of(label))]


def _phrases(pie: Pie, scene: Scene, keyed: set[Label], by_middle: bool = False) -> list[_Phrase]:
    """Groups the text on the slices and around them. A value ends its phrase."""
    box, origin = pie.box, (centre_x(pie.box), centre_y(pie.box))
    near = scene.labels.touching(
        *grown(box, _ROOM_BESIDE * width(box) + _MARGIN, _ROOM_ABOVE * width(box) + _MARGIN)
    )
    near = [
        x for x in near if x.segment and x not in keyed and not is_caption_or_source(x.segment.text)
    ]
    usual = median_low([label.size for label in near] or [0])
    near = [label for label in near if label.size < LARGER * usual or label.quantity]
    groups: list[list[Label]] = []
    for label in sorted(near, key=lambda label: (round(label.top / IN_LINE), label.left)):
        if host := next((group for group in groups if _goes_on(group[-1], label)), None):
            host.append(label)
        else:
            groups.append([label])
    phrases = []
    for group in groups:
        # The side that faces the pie shows which slice a long label belongs to.
        extent = around(group)
        is_aside = not extent.left < origin[0] < extent.right and not group[0].quantity
        is_aside = is_aside and not by_middle
        x = min(max(origin[0], extent.left), extent.right) if is_aside else centre_x(extent)
        away = math.dist((x, centre_y(extent)), origin)
        if _IN_THE_HOLE * pie.hole < away < _FURTHEST * width(box) + group[0].size:
            phrases.append(_Phrase(_words(group), pie.misses(x, centre_y(extent))))
    return phrases


def _goes_on(last: Label, label: Label) -> bool:
    if last.segment is label.segment:
        return not (last.quantity and label.quantity) or label.text.startswith("(")
    is_under = overlap_across(last, label) > min(
        width(last), width(label)
    ) / 2 and -LINE_GAP * last.size < overlap_down(last, label)
    return (
        is_under
        and not last.text.rstrip(")").endswith("%")
        and not (last.quantity and label.quantity)
    )


def _row_of(entry: Entry, index: int, count: int, scene: Scene) -> _Phrase:
    """Returns a legend's entry with the numbers to its right, since it can be a table."""
    right, y = around(entry.words).right, centre_y(entry.key)
    beyond = filter(_quantity, scene.labels.touching(right + 1, y - 1, right + _LEGEND_ROW, y + 1))
    misses = [_ASKEW / 2 if other == index else math.inf for other in range(count)]
    return _Phrase(_words(entry.words) + sorted(beyond, key=centre_x), misses)


def _names(phrases: list[_Phrase], columns: dict[str, Printed], count: int) -> list[list[Label]]:
    """Names each slice by the text with its value, or else the only text that faces it."""
    owners = {x: index for column in columns.values() for index, x in enumerate(column) if x}
    with_value: dict[int, list[Label]] = {}
    facing: list[list[list[Label]]] = [[] for _ in range(count)]
    for phrase in phrases:
        rest = [word for word in phrase.words if word not in owners]
        if rest and len(rest) < len(phrase.words):
            with_value[next(owners[x] for x in phrase.words if x in owners)] = rest
        elif rest and not _percentage(phrase):
            facing[phrase.misses.index(min(phrase.misses))].append(rest)
    return [with_value.get(i) or (own[0] if len(own) == 1 else []) for i, own in enumerate(facing)]


def _printed(phrases: list[_Phrase], shares: list[float]) -> dict[str, Printed]:
    """Returns the columns of numbers that are in proportion to the slices."""
    offers = [
        (miss, index, label)
        for phrase in phrases
        for label in phrase.numbers
        for index, miss in enumerate(phrase.misses)
        if miss < _ASKEW
    ]
    offers.sort(key=lambda offer: max(offer[0], 0))

    def fitting(whole: float, is_percent: bool) -> Printed:
        found: Printed = [None] * len(shares)
        for _, index, label in offers:
            if not found[index] and label not in found and ("%" in label.text) == is_percent:
                found[index] = label if _is_share(label, whole, shares[index]) else None
        return found

    percents = fitting(100, is_percent=True)
    columns = {"Value": percents} if sum(map(bool, percents)) > len(shares) / 2 else {}
    largest = shares.index(max(shares))
    own = (_quantity(label) for _, index, label in offers if index == largest)
    for quantity in (way for one in own if one and one.value for way in one.readings):
        if all(amounts := fitting(quantity.value / shares[largest], is_percent=False)):
            return {"Value": amounts, "Share": percents} if columns else {"Value": amounts}
    return columns


def _is_share(label: Label, whole: float, share: float) -> bool:
    quantity = _quantity(label)
    readings = quantity.readings if quantity else ()
    return any(abs(way.value / whole - share) < _AGREEMENT for way in readings)
