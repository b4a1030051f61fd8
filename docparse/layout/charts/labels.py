"""The text around a chart, in pieces small enough to belong to one tick, bar or series."""

import re
from dataclasses import dataclass
from itertools import pairwise

from docparse.layout.geometry import Shelves, around
from docparse.layout.survey.segments import Segment, find_segments
from docparse.page import Page

_QUANTITY = re.compile(
    r"(?P<open>\()?(?P<sign>[-−–+])?(?P<prefix>[A-Z]{0,2}[$€£¥₹])? ?(?P<inner>[-−–])?"
    r"(?P<digits>\d[\d,.' ]*|\.\d+)\)?(?P<suffix> ?(?:%|[kKMBx€]|bn|mn?))?\)?"
)
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:([,.' ])\d{3})(?:\1\d{3})*")
_FACTORS = {"k": 1e3, "K": 1e3, "M": 1e6, "m": 1e6, "mn": 1e6, "B": 1e9, "bn": 1e9}


@dataclass(frozen=True)
class Quantity:
    value: float
    prefix: str = ""
    suffix: str = ""
    step: float = 1.0  # of its last printed digit

    @property
    def factor(self) -> float:
        return _FACTORS.get(self.suffix.strip(), 1)


@dataclass(eq=False)
class Label:
    text: str
    left: float
    top: float
    right: float
    bottom: float
    size: float
    colour: int = 0
    segment: Segment | None = None  # None for turned and slanted text
    quantity: Quantity | None = None


def quantity_of(text: str) -> Quantity | None:
    if len(text) > 20 or not (match := _QUANTITY.fullmatch(text)):
        return None
    digits = match["digits"].strip()
    if _GROUPED.fullmatch(digits) and (digits.count(".") != 1 or digits.endswith(".000")):
        whole, fraction = digits, ""
    else:
        whole, fraction = re.fullmatch(r"(.*?)(?:[.,](\d*))?", digits).groups("")  # type: ignore[union-attr]
    value = float(f"{re.sub('[^0-9]', '', whole) or 0}.{fraction or 0}")
    is_negative = match["open"] or match["inner"] or match["sign"] not in (None, "+")
    suffix = match["suffix"] or ""
    factor = _FACTORS.get(suffix.strip(), 1)
    return Quantity(
        factor * (-value if is_negative else value),
        match["prefix"] or "",
        suffix,
        factor * 10.0 ** -len(fraction),
    )


def find_labels(page: Page, segments: list[Segment]) -> list[Label]:
    labels = [label for segment in segments for label in _pieces(segment)]
    for turned in page.turned:
        for segment in find_segments(turned.words, Shelves([])) if turned.to_main else ():
            assert turned.to_main
            labels.append(Label(segment.text, *turned.to_main(around([segment])), segment.size))
    labels += [Label(w.text, w.left, w.top, w.right, w.bottom, w.size) for w in page.slanted]
    for label in labels:
        label.quantity = label.quantity or quantity_of(label.text)
    return labels


def _pieces(segment: Segment) -> list[Label]:
    """Neighbouring labels can stand close enough to be read as one line."""
    words = segment.words
    cuts = [
        index
        for index, (a, b) in enumerate(pairwise(words), 1)
        if b.left - a.right > (0.65 if a.font.mono else 0.42) * segment.size
        or (not b.glued and len(b.text) != 3 and quantity_of(a.text) and quantity_of(b.text))
    ]
    labels = []
    for start, end in pairwise([0, *cuts, len(words)]):
        part = Segment(words[start:end], 0) if cuts else segment
        label = Label(part.text, *around([part]), part.size, part.words[0].font.colour, segment)
        base, *raised = part.words
        if base.text == "10" and raised and all(word.size < 0.9 * base.size for word in raised):
            exponent = quantity_of("".join(word.text for word in raised))
            if exponent and abs(exponent.value) < 30:
                label.quantity = Quantity(10**exponent.value)
        labels.append(label)
    return labels


def words_of(label: Label) -> list[Label]:
    if not label.segment:
        return [label]
    own = [word for word in label.segment.words if label.left <= word.left < label.right]
    groups: list[Label] = []
    for word in own:
        if word.glued and groups:
            groups[-1].text += word.text
            groups[-1].right = word.right
        else:
            groups.append(
                Label(
                    word.text,
                    word.left,
                    label.top,
                    word.right,
                    label.bottom,
                    label.size,
                    segment=label.segment,
                )
            )
    return groups


def text_of(labels: list[Label]) -> str:
    ordered = sorted(
        labels, key=lambda label: (round(label.bottom / (0.6 * label.size)), label.left)
    )
    return " ".join(label.text for label in ordered)
