"""The names along a chart's category axis."""

from collections.abc import Callable
from itertools import pairwise
from operator import attrgetter
from statistics import median

from docparse.language.labels import SOURCE_NOTE
from docparse.layout.charts.labels import Label, text_of, words_of
from docparse.layout.charts.measures import HAIR, IN_LINE, LINE_GAP, OWN_SLOT, SAME_TYPE, WORD_GAP
from docparse.layout.geometry import around, centre_x, centre_y, runs_of, width
from docparse.layout.measures import SAME_LINE

Named = dict[float, list[Label]]  # by its place along the axis, the words of each name

_LONE_PITCH = 60.0  # points that are taken for the step between categories, if there is but one
_FIRST_LINE = 4.0  # font sizes from the axis to the first line of names
_FURTHEST_NAME = 30.0  # font sizes from a sideways bar to its name
_CENTRED = 3  # points by which a name may miss its place
_OFF_CENTRE = 0.22  # or this share of the step, for its first line
_MIDDLE = 0.3  # or this share of the step, or of a bar's thickness, for a name beside or on it
_EXACTLY = 1.8  # points by which each of several names that ran together may miss its place
_OVERFULL = 1.05  # steps: a wider label may be several names
_WIDEST_NAME = 2.1  # steps of the width of a name's first line
_WIDEST_LINE = 1.1  # and of its later lines
_TALLEST_NAME = 2.6  # font sizes from a sideways bar's middle to a line of its name
_UNWRAPPED = 0.5  # steps: two lines that are no wider together needed no wrapping
_LEADING = 0.35  # font sizes of white that set an axis's title off from a name
_NEXT_TIER = 2.5  # font sizes from the names to the names of their groups
_INDENT = 1.5  # font sizes from a bar's start to the name that is written along it
_OVER_THE_BAR = 1.4  # font sizes from its top up to that name's middle
_SLANT_DEPTH = 1.5  # font sizes by which the tops of slanted names differ
_SLANT_WIDTH = 1.5  # font sizes: a narrower name is upright, not slanted
_SLANT_END = 0.4  # font sizes from a slanted name's end to its tick
_SAME_ANCHOR = 0.5  # share of the step by which that may vary
_LEAST_ANCHOR = 4  # or these points, if they are more


def pitch_of(places: list[float]) -> float:
    """Returns the usual step between neighbouring places."""
    steps = sorted(b - a for a, b in pairwise(places) if b - a > HAIR)
    return steps[len(steps) // 4] if steps else _LONE_PITCH


def names_below(places: list[float], floor: float, labels: list[Label]) -> Named:
    """Finds the names under the places: centred on them, or slanted."""
    pitch = pitch_of(places)
    under = _under(places[0] - OWN_SLOT * pitch, places[-1] + OWN_SLOT * pitch, floor, labels)
    if not under:
        return {}
    slanted = [x for x in under if not x.segment and x.top < under[0].top + _SLANT_DEPTH * x.size]
    if len(slanted) > 1 and (named := _slanted(places, slanted, pitch)):
        return named
    first, *later = runs_of(
        (x for x in under if x.segment), centre_y, SAME_LINE * under[0].size
    ) or [[]]
    if not first or first[0].top > floor + _FIRST_LINE * first[0].size:
        return {}
    slack = max(_OFF_CENTRE * pitch, _CENTRED)
    # A unit in brackets can stand at the end of the line: (FY).
    last = max(first, key=centre_x)
    plain = [x for x in first if x is not last or x.text[0] != "("]
    named = _centred(places, plain, pitch, slack) or {}
    bottom = max(label.bottom for label in first)
    for row in later if named else ():
        is_near = row[0].top - bottom < LINE_GAP * row[0].size
        more = (
            (_flush_left(named, row, pitch) or _centred(places, row, pitch, _CENTRED))
            if is_near
            else None
        )
        if (
            not more
            or abs(row[0].size - first[0].size) > SAME_TYPE
            or _names_the_axis(more, named, pitch)
        ):
            break
        for place, words in more.items():
            named.setdefault(place, []).extend(words)
        bottom = row[0].bottom
    return named


def places_named_below(left: float, right: float, floor: float, labels: list[Label]) -> list[float]:
    """Returns where the first line of names stands, for lines without points."""
    under = [x for x in _under(left, right, floor, labels) if x.top < floor + _FIRST_LINE * x.size]
    first = [label for label in under if label.top < under[0].top + SAME_LINE * label.size]
    if first and not first[0].segment and width(first[0]) > _SLANT_WIDTH * first[0].size:
        return sorted(
            label.right - _SLANT_END * label.size for label in first
        )  # they end at their tick
    return sorted(map(centre_x, first))


def _under(left: float, right: float, floor: float, labels: list[Label]) -> list[Label]:
    """Returns the labels under a stretch of the floor, the nearest first."""
    under = [
        label
        for label in labels
        if label.top > floor - 2
        and left - (0 if label.segment else width(label)) < centre_x(label)
        and centre_x(label) < right + (0 if label.segment else width(label) / 2)
    ]
    return sorted(under, key=lambda label: label.top)


def _centred(places: list[float], row: list[Label], pitch: float, slack: float) -> Named | None:
    """Gives a row's labels to the places that they are centred on. None if any is not."""
    if any(x.segment and SOURCE_NOTE.match(x.segment.text) for x in row):
        return None
    named: Named = {}
    for label in sorted(row, key=centre_x):
        is_own = abs(_nearest(places, centre_x(label)) - centre_x(label)) < slack
        parts = words_of(label) if width(label) > _OVERFULL * pitch or not is_own else [label]
        runs: Named = {}
        for part in parts:
            runs.setdefault(_nearest(places, centre_x(part)), []).append(part)
        # Only words that are each exactly in place were several names run together.
        if len(runs) > 1 and any(
            abs(centre_x(around(w)) - at) > _EXACTLY for at, w in runs.items()
        ):
            runs = {_nearest(places, centre_x(label)): [label]}
        for place, words in runs.items():
            named.setdefault(place, []).extend(words)
    room = pitch_of(sorted(named)) if len(named) > 1 else pitch
    fits = all(
        abs(centre_x(around(words)) - place) < slack
        and width(around(words)) < _WIDEST_NAME * max(room, pitch)
        and all(b.left - a.right < WORD_GAP * a.size for a, b in pairwise(words))
        for place, words in named.items()
    )
    return named if fits else None


def _flush_left(named: Named, row: list[Label], pitch: float) -> Named | None:
    """Gives a row's labels to the names that they start under. None if any does not."""
    more: Named = {}
    for label in row:
        place = next(
            (at for at, words in named.items() if abs(words[0].left - label.left) < HAIR), None
        )
        if place is None or width(label) > _WIDEST_LINE * pitch:
            return None
        more[place] = [label]
    return more


def _nearest(places: list[float], at: float) -> float:
    return min(places, key=lambda place: abs(place - at))


def _names_the_axis(line: Named, named: Named, pitch: float) -> bool:
    """Tells whether a lone line under the names is the axis's title."""
    if len(line) > 1:
        return False
    ((place, words),) = line.items()
    if place not in named:
        return len(named) > 2
    own, above = width(around(words)), width(around(named[place]))
    is_in_the_middle = abs(place - (min(named) + max(named)) / 2) < _MIDDLE * pitch
    is_number = not any(map(str.isalpha, text_of(named[place])))
    is_apart = words[0].top - around(named[place]).bottom > _LEADING * words[0].size
    is_short = own + above < _UNWRAPPED * pitch
    return own > pitch or (is_in_the_middle and (is_number or is_apart or is_short))


def _slanted(places: list[float], labels: list[Label], pitch: float) -> Named:
    """Gives slanted names to their places, by their end, their start or their middle."""
    anchors: list[Callable[[Label], float]] = [
        centre_x,
        lambda label: label.right - _SLANT_END * label.size,
        lambda label: label.left + _SLANT_END * label.size,
    ]
    attempts = []
    for anchor in anchors:
        own = [
            x
            for x in labels
            if places[0] - OWN_SLOT * pitch < anchor(x) < places[-1] + OWN_SLOT * pitch
        ]
        misses = [anchor(label) - _nearest(places, anchor(label)) for label in own]
        named: Named = {}
        for label in own:
            named.setdefault(_nearest(places, anchor(label)), []).append(label)
        if len(named) > 1 and max(misses) - min(misses) < max(_SAME_ANCHOR * pitch, _LEAST_ANCHOR):
            attempts.append((len(named), -sum(map(abs, misses)), named))
    return max(attempts, key=lambda attempt: attempt[:2], default=(0, 0, {}))[2]


def names_beside(places: list[float], wall: float, labels: list[Label], side: int = -1) -> Named:
    """Finds the names left (-1) or right (1) of sideways bars."""
    pitch = pitch_of(places)

    def gap(label: Label) -> float:
        return wall - label.right if side < 0 else label.left - wall

    beside = [
        label
        for label in labels
        if label.segment
        and -2 < gap(label) < _FURTHEST_NAME * label.size
        and places[0] - OWN_SLOT * pitch < centre_y(label) < places[-1] + OWN_SLOT * pitch
    ]
    lines = []
    for row in runs_of(beside, centre_y, 2):
        row.sort(key=gap)
        line = row[:1]
        for label in row[1:]:
            if gap(label) - gap(line[-1]) - width(line[-1]) < WORD_GAP * label.size:
                line.append(label)
        lines.append(line)
    # The names are one column: what lies beyond it is another's.
    nearest = min((line for line in lines), key=lambda line: gap(line[0]), default=[])
    column = around(nearest) if nearest else None
    named: Named = {}
    for line in lines:
        box, place = around(line), _nearest(places, centre_y(line[0]))
        is_in_column = column and box.right > column.left - 1 and box.left < column.right + 1
        if is_in_column and abs(centre_y(box) - place) < min(
            OWN_SLOT * pitch, _TALLEST_NAME * line[0].size
        ):
            named.setdefault(place, []).extend(line)
    slack = max(_MIDDLE * pitch, _CENTRED)
    return {
        place: words
        for place, words in named.items()
        if abs(centre_y(around(words)) - place) < slack
        and all(b.top - a.bottom < LINE_GAP * a.size for a, b in pairwise(words))
    }


def names_along(places: list[float], base: float, thickness: float, labels: list[Label]) -> Named:
    """Finds the names that are written on sideways bars, or just over them."""
    starts = [x for x in labels if x.segment and -_CENTRED < x.left - base < _INDENT * x.size]
    attempts = []
    for low, high in ((-_MIDDLE, _MIDDLE), (-0.5, None)):
        named: Named = {}
        for place in places:
            for label in starts:
                offset = centre_y(label) - place
                is_over = -_OVER_THE_BAR * label.size < offset + thickness / 2 < 0
                if is_over if high is None else low * thickness < offset < high * thickness:
                    named.setdefault(place, []).append(label)
        attempts.append(named)
    return max(
        attempts, key=lambda named: (len(named), -sum(bool(w[0].quantity) for w in named.values()))
    )


def outer_names(named: Named, labels: list[Label]) -> Named:
    """Finds a name for each run of names that repeat, in the line below them."""
    texts = [text_of(named[place]) for place in sorted(named)]
    if len(set(texts)) == len(texts):
        return {}
    last = max((word for words in named.values() for word in words), key=attrgetter("bottom"))
    places, pitch = sorted(named), pitch_of(sorted(named))
    below = _under(places[0] - pitch / 2, places[-1] + pitch / 2, last.bottom + 1, labels)
    tier = sorted((x for x in below if x.top < below[0].top + 2), key=centre_x)
    if len(tier) < 2 or tier[0].top > last.bottom + _NEXT_TIER * last.size:
        return {}
    outer: Named = {}
    for index, label in enumerate(tier):
        if not places:
            return {}
        # Centred under its run, or else under the run's first name.
        end = 2 * centre_x(label) - places[0] + pitch / 2
        if (
            all(abs(_nearest(sorted(named), centre_x(x)) - centre_x(x)) < _CENTRED for x in tier)
            and abs(centre_x(tier[0]) - min(named)) < _CENTRED
        ):
            end = centre_x(tier[index + 1]) - pitch / 2 if index + 1 < len(tier) else places[-1] + 1
        outer |= {place: [label] for place in places if place < end}
        places = [place for place in places if place >= end]
    return {} if places else outer


def are_aligned(words: list[Label], others: list[list[Label]], is_sideways: bool) -> bool:
    """Tells whether a name stands as the others do."""
    box, boxes = around(words), list(map(around, others))
    edges = ("left", "right") if is_sideways else ("top",)
    is_in_line = any(
        abs(getattr(box, edge) - median(getattr(b, edge) for b in boxes)) < IN_LINE
        for edge in edges
    )
    return is_in_line and abs(words[0].size - others[0][0].size) < SAME_TYPE
