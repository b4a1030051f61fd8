"""The text around a chart, in pieces small enough to belong to one tick, bar or series."""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from docparse.language.amounts import amount_of
from docparse.layout.geometry import around, centre_y, runs_of
from docparse.layout.measures import SAME_LINE
from docparse.layout.survey import Survey
from docparse.layout.survey.segments import Segment
from docparse.layout.typography import SCRIPT
from docparse.page import Word

_FACTORS = {"k": 1e3, "K": 1e3, "M": 1e6, "m": 1e6, "mn": 1e6, "B": 1e9, "bn": 1e9}
_WIDEST_SPACE = 0.42  # font sizes: a wider gap parts two labels
_WIDEST_MONO_SPACE = 0.65  # the same, in a font of fixed width
_DIGIT_GROUP_GAP = 0.34  # font sizes between the groups of digits in 12 500
_OFF_THE_LINE = 0.15  # font sizes between two baselines that part two labels
_LEAST_PROSE = 5  # lines in a run that is surely no label
_LONGEST_NAME = 8  # words: a shorter line may be a label all the same
_LARGEST_POWER = 30  # of ten on a logarithmic axis
_HAS_DIGIT = re.compile(r"\d")


@dataclass(frozen=True)
class Quantity:
    """A printed number, with its unit and its precision."""

    value: float
    prefix: str = ""
    suffix: str = ""
    step: float = 1.0  # of its last printed digit
    mark: str = ""  # its decimal mark, if it shows one
    other: "Quantity | None" = None  # 1.500 and 1,500 can each be read a second way

    @property
    def factor(self) -> float:
        return _FACTORS.get(self.suffix.strip(), 1)

    @property
    def readings(self) -> tuple["Quantity", ...]:
        return (self, self.other) if self.other else (self,)


@dataclass(eq=False)
class Label:
    """A piece of text that may belong to a chart."""

    text: str
    left: float
    top: float
    right: float
    bottom: float
    size: float
    colour: int = 0
    segment: Segment | None = None  # None for turned and slanted text
    quantity: Quantity | None = None
    whole: "Label | None" = None  # of which this is one word


@lru_cache(maxsize=4096)
def quantity_of(text: str) -> Quantity | None:
    """Returns the number that the text is, if it is one."""
    if not (amount := _HAS_DIGIT.search(text) and amount_of(text)):
        return None
    prefix = re.sub(r"[-−–+(\s]", "", amount.before)
    suffix = re.sub(r"\([a-z]\)|[*†‡)−-]", "", amount.after).rstrip()
    factor = _FACTORS.get(suffix.strip(), 1)

    def reading(mark: str, other: Quantity | None = None) -> Quantity:
        places = len(amount.parts(mark)[1])
        value, step = factor * amount.number(mark), factor * 10.0**-places
        return Quantity(value, prefix, suffix, step, mark if places else "", other)

    return reading(".", reading(",")) if amount.is_ambiguous else reading(amount.mark)


def find_labels(survey: Survey) -> list[Label]:
    """Returns the page's text as labels, but for running prose."""
    loose = (s for s in survey.segments if survey.prose.get(s, 0) < _LEAST_PROSE or _is_short(s))
    labels = [label for segment in loose for label in _pieces(segment)]
    for box, line in survey.turned_lines:
        labels.append(Label(line.text, *box, line.size, quantity=quantity_of(line.text)))
    for word in survey.page.slanted:
        labels.append(Label(word.text, *around([word]), word.size, quantity=quantity_of(word.text)))
    return labels


def _is_short(segment: Segment) -> bool:
    """Tells whether a line may be a name. A column of long names looks like prose."""
    return len(segment.words) < _LONGEST_NAME


def _pieces(segment: Segment) -> list[Label]:
    """Cuts a segment into labels, since neighbours can be close enough to read as one."""
    words = segment.words
    cuts = [
        index
        for index, (a, b) in enumerate(pairwise(words), 1)
        if b.left - a.right > (_WIDEST_MONO_SPACE if a.font.mono else _WIDEST_SPACE) * segment.size
        or (a.size == b.size and abs(a.baseline - b.baseline) > _OFF_THE_LINE * a.size)
        or (not b.glued and quantity_of(a.text) and quantity_of(b.text) and not _is_group(a, b))
    ]
    return [
        _label(words[start:end], segment, Segment(words[start:end], 0) if cuts else segment)
        for start, end in pairwise([0, *cuts, len(words)])
    ]


def _is_group(before: Word, word: Word) -> bool:
    """Tells whether a word goes on the number before it, as in 12 500."""
    is_close = word.left - before.right < _DIGIT_GROUP_GAP * word.size
    return is_close and before.text[-1].isdigit() and bool(re.match(r"\d{3}(?!\d)", word.text))


def _label(words: list[Word], segment: Segment, part: Segment) -> Label:
    label = Label(part.text, *around([part]), part.size, words[0].font.colour, segment)
    base, *raised = words
    label.quantity = quantity_of(part.text)
    if raised and all(
        w.size < SCRIPT * base.size and w.baseline < base.baseline - 1 for w in raised
    ):
        script = "".join(word.text for word in raised)
        exponent = quantity_of(script)
        if base.text.lstrip("×x") == "10" and exponent and abs(exponent.value) < _LARGEST_POWER:
            label.text, label.quantity = f"{base.text}^{script}", Quantity(10**exponent.value)
        elif script not in "%$€":  # it calls a note
            label.text, label.quantity = base.text, quantity_of(base.text)
    return label


def words_of(label: Label) -> list[Label]:
    """Returns a label for each word of a label."""
    if not label.segment or " " not in label.text:
        return [label]
    groups: list[Label] = []
    for word in label.segment.words:
        if not label.left <= word.left < label.right:
            continue
        if word.glued and groups:
            groups[-1].text += word.text
            groups[-1].right = word.right
        else:
            box = word.left, label.top, word.right, label.bottom
            groups.append(Label(word.text, *box, label.size, label.colour, label.segment))
    for group in groups:
        group.quantity, group.whole = quantity_of(group.text), label
    return groups


def text_of(labels: list[Label]) -> str:
    """Joins labels line by line. Turned and slanted lines stand side by side."""
    if not labels:
        return ""
    lines = runs_of(labels, centre_y, SAME_LINE * labels[0].size) if labels[0].segment else [labels]
    text = ""
    for line in lines:
        words = " ".join(label.text for label in sorted(line, key=lambda label: label.left))
        text += words if not text or re.search(r"\w-$", text) else " " + words
    return text
