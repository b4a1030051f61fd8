"""What each colour stands for: from a legend, or from a label at the end of its line."""

from docparse.layout.charts.labels import Label
from docparse.layout.geometry import Shelves, height, middle, overlap_across, overlap_down, width
from docparse.page import Box, Ink

Names = dict[int, list[Label]]


def is_same_colour(a: int | None, b: int) -> bool:
    return a is not None and all(
        abs(x - y) < 20 for x, y in zip(a.to_bytes(3), b.to_bytes(3), strict=True)
    )


def distance(a: Box | Ink | Label, b: Box) -> float:
    return max(-overlap_across(a, b), 0) + max(-overlap_down(a, b), 0)


def find_names(
    colours: list[int],
    plot: Box,
    inks: list[Ink],
    data: set[Ink],
    labels: Shelves[Label],
    used: set[Label],
) -> Names:
    """For each colour, the text right of its nearest key."""
    reach = max(0.7 * max(width(plot), height(plot)), 90)
    keys = [
        i
        for i in inks
        if width(i) < 45 and height(i) < 16 and i not in data and distance(i, plot) < reach
    ]
    names: Names = {}
    for colour in colours:
        own = [key for key in keys if _colour_of(key) == colour]
        own = own or [key for key in keys if is_same_colour(_colour_of(key), colour)]
        entries = [
            (key, entry)
            for key in own
            if width(key) > 2.5 and (entry := _entry(key, keys, labels, used))
        ]
        if entries:
            # A marker on a line can have a number beside it; a legend's text is seldom one.
            names[colour] = min(
                entries,
                key=lambda e: (
                    e[1][0].quantity is not None and not e[1][0].text.isdigit(),
                    not _has_fellow(e[0], keys),
                    distance(e[0], plot),
                ),
            )[1]
    return names


def _colour_of(key: Ink) -> int | None:
    return key.fill if key.fill is not None else key.stroke


def _has_fellow(key: Ink, keys: list[Ink]) -> bool:
    """A legend's keys stand in a row or a column."""
    return any(
        (other.fill, other.stroke) != (key.fill, key.stroke)
        and abs(width(other) - width(key)) < 1
        and (abs(other.left - key.left) < 0.5) != (abs(middle(other) - middle(key)) < 0.5)
        and (abs(other.left - key.left) > 0.5 or abs(middle(other) - middle(key)) < 26)
        for other in keys
    )


def _entry(key: Ink, keys: list[Ink], labels: Shelves[Label], used: set[Label]) -> list[Label]:
    y = middle(key)
    row = sorted(
        labels.touching(key.right - 1, y - 1, key.right + 260, y + 1), key=lambda label: label.left
    )
    row = [label for label in row if label.left > key.right - 1.5 and label.segment]
    if not row or row[0] in used or row[0].left - key.right > 1.6 * row[0].size:
        return []
    first = row[0]
    limit = min(
        (k.left for k in keys if k.left > first.left and abs(middle(k) - y) < 2), default=1e9
    )
    entry = [first]
    for label in row[1:]:
        if label.left > limit or label.left - entry[-1].right > 0.8 * first.size:
            break
        entry.append(label)
    for below in labels.touching(
        first.left - 1, first.bottom + 1, first.left + 1, first.bottom + 0.5 * first.size
    ):
        has_own_key = any(
            abs(k.left - key.left) < 2 and below.top < middle(k) < below.bottom for k in keys
        )
        if (
            abs(below.left - first.left) < 1
            and not has_own_key
            and below not in entry
            and below not in used
        ):
            entry.append(below)
    return entry


def name_at_end(
    point: tuple[float, float], colour: int, labels: Shelves[Label], used: set[Label]
) -> list[Label]:
    x, y = point
    near = [
        label
        for label in labels.touching(x - 2, y - 9, x + 25, y + 9)
        if label not in used and not label.quantity
    ]
    near.sort(key=lambda label: (not is_same_colour(label.colour, colour), abs(middle(label) - y)))
    return near[:1]
