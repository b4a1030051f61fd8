"""Labels that stand to the left of their text: side heads, and TIP or CAUTION beside a note.

Their lines are kept out of that text, and then each label is put before it.
"""

from collections import Counter
from itertools import pairwise

from docparse.layout import patterns
from docparse.layout.draft import Draft, DraftedPage, join_runs
from docparse.layout.geometry import BoxIndex, width
from docparse.layout.markers import MARKER, SECTION_NUMBER, is_signal
from docparse.layout.measures import DEEPEST_INDENT, FLUSH, LINE_PITCH, SAME_LINE
from docparse.layout.survey.segments import Segment
from docparse.layout.text.seams import has_room
from docparse.layout.typography import A_BIT_LARGER, PASSAGE
from docparse.page import Box

_REACH = 17  # font sizes: the widest label, and the widest gap to its text
_FEWEST_IN_A_COLUMN = 3  # labels that are set alike, each level with its text
_STRAY_WORDS = 3  # words that may be drawn between a label and its text


def part_labels(segments: list[Segment]) -> tuple[list[Segment], list[Box]]:
    """Cuts bold labels off the lines that they touch. Returns all parts, and a wall at each cut."""
    nearby, parts, walls = BoxIndex(segments), list[Segment](), list[Box]()
    for segment in segments:
        words = segment.words
        count = next((i for i, w in enumerate(words) if not w.font.bold), 0)
        if count and words[count].text[0].isalpha() and not words[0].font.math:
            label = Segment(words[:count], segment.order)
            text = Segment(words[count:], segment.order + count)
            is_number = MARKER.fullmatch(label.text) or SECTION_NUMBER.fullmatch(label.text)
            if not is_number and _is_in_a_column(label, text, nearby):
                parts += label, text
                walls.append(Box(text.left, text.top, text.left, text.baseline))
                continue
        parts.append(segment)
    return parts, walls


def _is_in_a_column(label: Segment, text: Segment, nearby: BoxIndex[Segment]) -> bool:
    """Tells whether `text` is flush with its paragraph, and would tear the label or be torn."""
    reach, pitch = FLUSH * text.size, LINE_PITCH * text.size
    above, below = (
        [s for s in nearby.touching(text.left, y, text.left + reach, y) if s.left > label.right]
        for y in (text.baseline - pitch, text.bottom + pitch / 2)
    )
    if above and text.text[0].islower():
        return is_signal(label.text) and not patterns.ends_sentence(above[0].text)
    y = label.bottom + pitch / 2
    return bool(below) and any(
        s.right < text.left and s.words[0].font == label.words[0].font
        for s in nearby.touching(label.left, y, label.right, y)
    )


def row_starts(lines: list[Segment], stacks: list[list[Segment]]) -> set[Segment]:
    """Returns the first lines of labels and of the texts beside them, which open a row."""
    above = {b: a for stack in stacks for a, b in pairwise(stack)}
    starts = set()
    for a, b in pairwise(sorted(lines, key=lambda line: line.order)):
        if b.text[0] == ":":
            starts.add(b)
        if abs(a.baseline - b.baseline) > FLUSH * a.size or not _is_within_reach(a, b, a.size):
            continue
        is_value = b.is_wordy or b.text[0] == ":" or (b.text[0].isdigit() and not a.is_wordy)
        is_wrapped = a in above and a.words[0].font.bold and not has_room(above[a], a, b.left)
        if is_value and not (is_wrapped or a.text[0].islower() or b.text[0].islower()):
            starts.update((a, b))
    return starts


def find_side_labels(drafts: list[Draft]) -> dict[Draft, list[Draft]]:
    """Returns each text that has labels on its left, with those labels from the top."""
    labels = {d for d in drafts if d.kind == "paragraph" and d.lines <= PASSAGE and not d.group}
    nearby, texts = BoxIndex(drafts), dict[Draft, Draft]()
    for label in sorted(labels, key=lambda draft: (draft.top, draft.left)):
        size = label.look.size
        y = label.top + SAME_LINE * size
        beside = nearby.touching(label.right, y, label.right + _REACH * size, y)
        text = min((d for d in beside if d is not label), key=lambda d: d.left, default=None)
        if not text or not _may_label(label, text):
            continue
        # A title in a column of text has its own text under it.
        bottom = max(text.bottom, label.bottom + size)
        under = nearby.touching(label.left, label.bottom + 1, text.left - size, bottom)
        others = (d for d in under if d is not text and d.kind != "figure")
        if all(d.look.is_like(label.look) or is_signal(d.text) for d in others):
            texts[label] = text
    columns = Counter((label.look[:2], round(text.left)) for label, text in texts.items())
    found: dict[Draft, list[Draft]] = {}
    for label, text in texts.items():
        is_in_a_column = columns[label.look[:2], round(text.left)] >= _FEWEST_IN_A_COLUMN
        is_in_a_column &= (
            not label.look.is_like(text.look) or patterns.YEAR.search(label.text) is not None
        )
        if label not in found and (is_in_a_column or _is_plainly_its_label(label, text)):
            found.setdefault(text, []).append(label)
    return found


def run_in_labels(drafted: DraftedPage) -> None:
    """Makes each label that is set no larger than its text the opening of that paragraph."""
    body = [draft for draft in drafted.drafts if not draft.is_furniture]
    runs: dict[str, list[list[Draft]]] = {" ": [], "\n": []}
    for text, labels in find_side_labels(body).items():
        is_note = all(is_signal(label.text) for label in labels) and text.lines > 1
        is_title = any(
            d.look.size > A_BIT_LARGER * text.look.size or d.text.isupper() for d in labels
        )
        is_midway = (
            labels[-1].top > text.top + SAME_LINE * text.look.size or labels[0].right > text.left
        )
        is_run_in = is_midway or not is_title or text.text[0] == ":"
        if text.kind == "paragraph" and is_run_in and _stands_out(labels[0], text):
            runs["\n" if is_note else " "].append([*labels, text])
            labels[0].look, labels[0].lines = text.look, text.lines
    for glue, found in runs.items():
        join_runs(drafted, found, glue)


def _may_label(label: Draft, text: Draft) -> bool:
    size = label.look.size
    if text.kind not in ("paragraph", "list_item") or text.group or text.is_tail or label.is_entry:
        return False
    if _stands_out(label, text) and is_signal(label.text) and label.top > text.top:
        return label.right > text.left - DEEPEST_INDENT * size  # the text may flow round it
    return abs(label.top - text.top) < SAME_LINE * size and _is_within_reach(label, text, size)


def _is_plainly_its_label(label: Draft, text: Draft) -> bool:
    """Tells whether it needs no others in its column to show that it is a label."""
    is_drawn_next = 0 < text.order - label.order <= len(label.text.split()) + _STRAY_WORDS
    is_linked = is_drawn_next or text.text[0] == ":" or is_signal(label.text)
    return is_linked and _stands_out(label, text) and any(map(str.isalpha, label.text))


def _stands_out(label: Draft, text: Draft) -> bool:
    return text.text[0] == ":" or (label.look.is_bold and not text.look.is_bold)


def _is_within_reach(label: Segment | Draft, text: Segment | Draft, size: float) -> bool:
    return width(label) < _REACH * size and 0 < text.left - label.right < _REACH * size
