"""The names along a chart's category axis."""

from itertools import pairwise
from statistics import median

from docparse.layout.charts.labels import Label, text_of, words_of
from docparse.layout.geometry import centre, height, middle, runs_of, width

Named = list[tuple[float, list[Label]]]  # a place along the axis, and the words of its name


def names_below(places: list[float], floor: float, labels: list[Label], is_regular: bool) -> Named:
    """`is_regular`: each place is a group of bars. Otherwise places are the points of a line."""
    pitch = median(b - a for a, b in pairwise(places)) if len(places) > 1 else 60.0
    margin = max(0.6 * pitch, 12)
    under = [
        label
        for label in labels
        if label.top > floor - 1.5
        and places[0] - margin - (0 if label.segment else width(label))
        < centre(label)
        < places[-1] + margin
    ]
    if not under or (top := min(label.top for label in under)) > floor + 3.5 * under[0].size:
        return []
    first = sorted((label for label in under if label.top < top + 0.6 * label.size), key=centre)
    if not first[0].segment:  # turned or slanted: only their order can be trusted
        first = sorted(
            (label for label in under if not label.segment and label.top < top + 2 * label.size),
            key=centre,
        )
        return (
            [(place, [label]) for place, label in zip(places, first, strict=True)]
            if len(first) == len(places)
            else []
        )
    named = (
        _by_nearest(places, first, pitch) if is_regular or len(first) >= 0.8 * len(places) else None
    )
    named = named or [(_snapped(centre(label), places), [label]) for label in first]
    bottom = first[0].bottom
    for row in runs_of((label for label in under if label.top > top + 0.6 * label.size), middle, 2):
        owners = [min(named, key=lambda name: abs(name[0] - centre(label))) for label in row]
        is_centred = all(
            abs(o[0] - centre(label)) < 3 and width(label) < 1.1 * pitch
            for o, label in zip(owners, row, strict=True)
        )
        if (
            row[0].top - bottom > 0.38 * row[0].size
            or not is_centred
            or abs(row[0].size - first[0].size) > 0.3
        ):
            break
        for (_, words), label in zip(owners, row, strict=True):
            words.append(label)
        bottom = row[0].bottom
    return named if not is_regular or all(place in places for place, _ in named) else []


def _by_nearest(places: list[float], row: list[Label], pitch: float) -> Named | None:
    groups: dict[float, list[Label]] = {}
    for label in row:
        for part in words_of(label) if width(label) > 1.3 * pitch else [label]:
            groups.setdefault(min(places, key=lambda place: abs(place - centre(part))), []).append(
                part
            )
    is_centred = all(
        abs((parts[0].left + parts[-1].right) / 2 - place) < max(0.3 * pitch, 3)
        for place, parts in groups.items()
    )
    is_whole = all(
        b.left - a.right < 0.6 * a.size for parts in groups.values() for a, b in pairwise(parts)
    )
    return sorted(groups.items()) if is_centred and is_whole else None


def _snapped(x: float, places: list[float]) -> float:
    nearest = min(places, key=lambda place: abs(place - x))
    return nearest if abs(nearest - x) < 2.5 else x


def told_apart(named: Named, labels: list[Label], is_sideways: bool) -> Named:
    """Repeated names get their group's name, from the line below. Nothing if they still repeat."""
    texts = [text_of(words) for _, words in named]
    if len(set(texts)) == len(texts) or all(len(text) == 1 for text in texts):  # J, F, M, A, M, J
        return named
    last = max((word for _, words in named for word in words), key=lambda word: word.bottom)
    below = [
        g
        for g in labels
        if 0 < g.top - last.bottom < 2 * last.size and named[0][0] < centre(g) < named[-1][0]
    ]
    if is_sideways or len(below) < 2:
        return []
    grouped = [
        (place, [*words, min(below, key=lambda g: abs(centre(g) - place))])
        for place, words in named
    ]
    return grouped if len({text_of(words) for _, words in grouped}) == len(named) else []


def names_beside(places: list[float], wall: float, labels: list[Label]) -> Named:
    """Left of sideways bars."""
    pitch = median(b - a for a, b in pairwise(places)) if len(places) > 1 else 30.0
    named = []
    for place in places:
        level = [
            label
            for label in labels
            if label.segment
            and label.right < wall + 1.5
            and abs(middle(label) - place) < min(0.5 * pitch, 1.8 * height(label))
        ]
        words = []
        for row in runs_of(level, middle, 2):
            reach, allowed = wall, 14.0
            for label in sorted(row, key=lambda label: -label.right):
                if reach - label.right > allowed * label.size:
                    break
                words.append(label)
                reach, allowed = label.left, 0.9
        nearest = max((label.right for label in words), default=0)
        words = [label for label in words if label.right > nearest - 14 * label.size]
        if words:
            named.append((place, words))
    return named
