"""Words to segments: stretches of one line, with no gap wider than a space."""

from bisect import bisect_left
from collections.abc import Callable, Iterable
from itertools import pairwise
from math import floor
from operator import attrgetter

from docparse.language.amounts import is_numeric
from docparse.language.labels import CAPTION
from docparse.language.scripts import IDEOGRAPH
from docparse.language.words import Kind, mentions
from docparse.layout.geometry import BoxIndex, overlap_down
from docparse.layout.measures import FLUSH, LINE_PITCH, MID_LETTER, NEXT_LINE, SPACE, TOUCHING
from docparse.page import ASCENT, DESCENT, Box, Word

_WIDEST_SPACE = 0.72  # font sizes
_WIDEST_MONO_SPACE = 0.95  # font sizes, in a fixed-width font
_WIDEST_STRETCHED_SPACE = 2.4  # font sizes, where the lines above and below bridge it
_WIDEST_JUSTIFIED = 3  # font sizes, where the line's other spaces are as wide
_SAME_SPACE = 0.08  # font sizes by which those differ
_WIDE_GAP = 1.5  # font sizes: it takes two lines to bridge a wider one
_PLAIN_SPACE = 0.4  # font sizes: a narrower gap always joins
_BETWEEN_FIGURES = 0.45  # font sizes: a wider gap parts two numbers
_STEP_BACK = 0.6  # font sizes that a word may start left of the last, as an accent does
_HIGHEST_SCRIPT = 0.55  # font sizes off the baseline
_MOST_SCRIPTS = 3  # characters of scripts for each one that they hang on
_PROSE_WIDTH = 10  # font sizes: a line of running text is at least this wide
_PROSE_LETTERS = 22  # characters of such a line
_SHORTEST_PROSE = 10  # the same in ideographs
_SAMPLE = 40  # characters that are looked at
_LETTERS = 0.45  # of those are letters
_LETTER_MIDDLE = 3  # points above the baseline
_HAIR = 0.5  # points that do not show
_RULE_SLACK = 1.5  # points by which a word may overlap its cell's rule
_LONGEST_INSERTION = 4  # words drawn into a hole in a line: fewer than this
_LARGEST_INSERTION = 1.3  # times that line's size
_SLICE = 3  # points of the page's height, in which neighbours are looked for
_MOST_SLICES = 50  # for one segment
_INSET = 0.2  # font sizes of a segment's top and foot that are left out of those
_LEVEL_OVERLAP = 0.45  # font sizes of height that neighbours on a line share
_OFF_LEVEL = 4  # points of gap that weigh as much as one between baselines
_LAST_WORDS = 3  # of which any may reach furthest, as a script's base does
_BODY_SIZE = 10.0  # points, on a page without text
_STEPS_OF_A_POINT = 4  # to which sizes are rounded
_LEFT, _RIGHT = attrgetter("left"), attrgetter("right")


class Segment:
    __slots__ = (
        "baseline", "bottom", "following", "is_wordy", "left", "order", "right",
        "size", "text", "top", "words",
    )  # fmt: skip

    def __init__(self, words: list[Word], order: int) -> None:
        self.words, self.order = words, order  # `order`: its place in the drawing order
        self.following: Segment | None = None  # the next one to the right
        main = words[0]
        text, size, is_mixed = "", main.size, False
        for word in words:
            text += word.text if word.glued else " " + word.text
            if word.size != size:
                is_mixed = True
        self.left, self.right, self.text = main.left, main.right, text.lstrip()
        if len(words) > 1:
            self.right = max(map(_RIGHT, words[-_LAST_WORDS:]))
        if is_mixed:
            main = _main_word(words)
        self.size, self.baseline = size, baseline = main.size, main.baseline
        self.top, self.bottom = baseline - ASCENT * size, baseline + DESCENT * size
        self.is_wordy = self.right - self.left >= _PROSE_WIDTH * size and _is_wordy(self.text)

    def prepend(self, word: Word) -> None:
        self.words[0].glued = False
        self.words = [word, *self.words]
        self.left, self.order, self.text = word.left, self.order - 1, f"{word.text} {self.text}"

    def is_caption_of(self, *kinds: Kind) -> bool:
        """Tells whether it starts the caption of one of these kinds, as "Table 2." does."""
        return bool(CAPTION.match(self.text)) and mentions(self.words[0].text, *kinds)


def _main_word(words: list[Word]) -> Word:
    sizes: dict[float, int] = {}
    for word in words:
        sizes[word.size] = sizes.get(word.size, 0) + len(word.text)
    # Scripts can outnumber the letters that they hang on.
    most = max(sizes.values())
    size = max([size for size, count in sizes.items() if count * _MOST_SCRIPTS >= most])
    return max([word for word in words if word.size == size], key=lambda word: len(word.text))


def _is_wordy(text: str) -> bool:
    """Tells whether it is long enough for running text, and enough of it is letters."""
    if len(text) < _PROSE_LETTERS and (len(text) < _SHORTEST_PROSE or not IDEOGRAPH.search(text)):
        return False
    sample = text[:_SAMPLE]
    return len([*filter(str.isalpha, sample)]) > _LETTERS * len(sample)


Link = Callable[[Segment, Segment], bool]


def joined(segments: Iterable[Segment]) -> Segment:
    """Returns one segment of all their words."""
    parts = sorted(segments, key=_LEFT)
    if len(parts) == 1:
        return parts[0]
    for before, part in pairwise(parts):
        part.words[0].glued = abs(part.left - before.right) < TOUCHING * part.size
    whole = Segment([word for part in parts for word in part.words], min(p.order for p in parts))
    whole.right = max(part.right for part in parts)
    return whole


def find_segments(words: list[Word], upright_rules: BoxIndex[Box]) -> list[Segment]:
    """Groups the words into segments, which wide gaps and upright rules part."""
    segments = _in_drawing_order(words)
    if upright_rules:
        segments = [piece for segment in segments for piece in _cut(segment, upright_rules)]
    segments = _with_insertions(segments)
    link_across(segments)
    nearby = BoxIndex(segments)

    def belong_together(a: Segment, b: Segment) -> bool:
        gap, size = b.left - a.right, a.size if a.size > b.size else b.size
        if gap > _WIDEST_STRETCHED_SPACE * size or size > 2 * min(a.size, b.size):
            return False
        if a.words[-1].is_cut:
            return False
        if upright_rules.touching(
            a.right - 1, a.baseline - _LETTER_MIDDLE, b.left + 1, a.baseline - 2
        ):
            return False
        if gap < _PLAIN_SPACE * size:
            return True
        return abs(a.baseline - b.baseline) < FLUSH * size and _is_stretched_space(a, b, nearby)

    return join_across(segments, belong_together)


def _in_drawing_order(words: list[Word]) -> list[Segment]:
    segments = []
    start, is_cut = 0, False
    baseline = size = right = 0.0
    for index, word in enumerate(words):
        larger = word.size if word.size > size else size
        gap = (word.left - right) / larger
        # Most words follow the last on its baseline, a plain space away.
        if index > start and (
            is_cut or not (word.baseline == baseline and 0 <= gap <= _BETWEEN_FIGURES)
        ):
            before = words[index - 1]
            if (
                is_cut
                or (
                    gap > (_WIDEST_MONO_SPACE if word.font.mono else _WIDEST_SPACE)
                    and not _is_justified(words, index)
                )
                or word.left < before.left - _STEP_BACK * larger
                or abs(word.baseline - baseline) > _HIGHEST_SCRIPT * larger
                or (
                    larger > 2 * word.size
                    and (baseline - word.baseline > word.size or right - word.left > word.size)
                )
                or (
                    gap > _BETWEEN_FIGURES
                    and before.text[-1].isdigit()
                    and _starts_number(word, before)
                )
            ):
                segments.append(Segment(words[start:index], start))
                start = index
        is_cut = word.is_cut
        if index == start:
            baseline, size, right = word.baseline, word.size, word.right
        else:
            if word.size >= size and not word.font.math:
                baseline, size = word.baseline, word.size
            if word.right > right:
                right = word.right
    if words:
        segments.append(Segment(words[start:], start))
    return segments


def _is_justified(words: list[Word], index: int) -> bool:
    """Tells whether the gap before a word is as wide as its neighbours, as in justified text."""
    before, word = words[index - 1], words[index]
    gap = word.left - before.right
    if (
        gap > _WIDEST_JUSTIFIED * word.size
        or word.font.mono
        or not (before.text[0].isalpha() and word.text[0].isalpha())
    ):
        return False
    near = [
        other
        for other in words[max(index - 2, 0) : index + 2]
        if abs(other.baseline - word.baseline) < _HAIR
    ]
    alike = sum(abs(b.left - a.right - gap) < _SAME_SPACE * word.size for a, b in pairwise(near))
    return (
        alike > 1
        and any(other.text[0].islower() for other in near)
        and len({other.text for other in near}) > 2
    )


def _with_insertions(segments: list[Segment]) -> list[Segment]:
    """Puts back the symbols and links that a writer drew later, into holes in their line."""
    nearby = BoxIndex(segment for segment in segments if len(segment.words) > 1)
    guests: dict[Segment, list[Segment]] = {}
    for guest in segments:
        if len(guest.words) < _LONGEST_INSERTION:
            x, y = (guest.left + guest.right) / 2, guest.baseline - MID_LETTER * guest.size
            for host in nearby.touching(x, y - 1, x, y + 1):
                if (
                    host.left < guest.left
                    and guest.right < host.right
                    and guest.size < _LARGEST_INSERTION * host.size
                    and not any(w.left + _HAIR < x < w.right - _HAIR for w in host.words)
                ):
                    guests.setdefault(host, []).append(guest)
                    break
    placed = {guest for found in guests.values() for guest in found if guest not in guests}
    merged = []
    for segment in segments:
        if segment in guests:
            words = segment.words + [
                w for guest in guests[segment] if guest in placed for w in guest.words
            ]
            words.sort(key=lambda word: word.left)
            for before, word in pairwise(words):
                word.glued = word.left - before.right < TOUCHING * segment.size
            merged.append(Segment(words, segment.order))
        elif segment not in placed:
            merged.append(segment)
    return merged


def _starts_number(word: Word, before: Word) -> bool:
    """Tells whether both are numbers, whose columns can stand closer than any other."""
    return not word.font.mono and is_numeric(word.text) and is_numeric(before.text)


def _cut(segment: Segment, upright_rules: BoxIndex[Box]) -> list[Segment]:
    words = segment.words
    if len(words) == 1:
        return [segment]
    y = segment.baseline - MID_LETTER * segment.size
    rules = upright_rules.touching(words[0].right - 1, y, words[-1].left + 1, y)
    lefts = [word.left + _RULE_SLACK for word in words] if rules else []
    cuts = {
        index
        for rule in rules
        if rule.bottom - rule.top > segment.size
        and 0 < (index := bisect_left(lefts, rule.left)) < len(words)
        and words[index - 1].right < rule.right + _RULE_SLACK
    }
    if not cuts:
        return [segment]
    edges = [0, *sorted(cuts), len(words)]
    return [Segment(words[start:end], segment.order + start) for start, end in pairwise(edges)]


def _is_stretched_space(a: Segment, b: Segment, nearby: BoxIndex[Segment]) -> bool:
    """Tells a wide space from a gap between columns, which goes on above and below."""
    size = a.size
    if is_numeric(a.words[-1].text) and is_numeric(b.words[0].text):
        return False
    near = nearby.touching(
        a.right - size, a.top - LINE_PITCH * size, b.left + size, a.bottom + LINE_PITCH * size
    )
    others = [other for other in near if abs(other.baseline - a.baseline) > NEXT_LINE * size]
    if any(abs(other.left - b.left) < TOUCHING * size for other in others):
        return False
    bridges = sum(
        o.left < a.right + SPACE * size and o.right > b.left - SPACE * size for o in others
    )
    return bridges >= (2 if is_numeric(b.text) or b.left - a.right > _WIDE_GAP * size else 1)


def link_across(segments: list[Segment]) -> None:
    """Sets each segment's `following`: its nearest neighbour to the right, on its line."""
    latest: dict[int, Segment] = {}  # in each slice of the page's height
    for b in sorted(segments, key=_LEFT):
        b.following, tried, inset = None, None, _INSET * b.size
        first, last = floor((b.top + inset) / _SLICE), floor((b.bottom - inset) / _SLICE)
        for level in range(first, last + 1)[: _MOST_SLICES + 1]:
            a, latest[level] = latest.get(level), b
            if a and a is not tried:
                tried = a
                if (
                    not a.following
                    and b.left > a.right - a.size
                    and overlap_down(a, b) > _LEVEL_OVERLAP * min(a.size, b.size)
                ):
                    a.following = b


def chains(segments: list[Segment], linked: Link) -> list[list[Segment]]:
    """Runs of neighbours, left to right, of which each pair is `linked`."""
    previous: dict[Segment, Segment] = {}
    for a in segments:
        if (b := a.following) and linked(a, b):
            rival = previous.get(b)
            if not rival or _distance(a, b) < _distance(rival, b):
                previous[b] = a
    onward = {a: b for b, a in previous.items()}
    runs = []
    for segment in segments:
        if segment not in previous:
            runs.append(run := [segment])
            while run[-1] in onward:
                run.append(onward[run[-1]])
    return runs


def _distance(a: Segment, b: Segment) -> float:
    return _OFF_LEVEL * abs(a.baseline - b.baseline) + b.left - a.right


def join_across(segments: list[Segment], linked: Link) -> list[Segment]:
    """Joins each run of neighbours on a line that are `linked`."""
    return [joined(run) if len(run) > 1 else run[0] for run in chains(segments, linked)]


def usual_size(segments: Iterable[Segment]) -> float:
    """The size that most of the text is in."""
    exact: dict[float, int] = {}
    for segment in segments:
        exact[segment.size] = exact.get(segment.size, 0) + len(segment.text)
    sizes: dict[float, int] = {}
    for size, count in exact.items():
        step = round(size * _STEPS_OF_A_POINT) / _STEPS_OF_A_POINT
        sizes[step] = sizes.get(step, 0) + count
    return max(max(sizes, key=sizes.__getitem__), 1) if sizes else _BODY_SIZE
