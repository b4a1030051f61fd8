"""The paragraphs and list items of a tagged PDF, as candidates that the page must bear out.

One that fails its checks is read by its geometry, like untagged text.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from docparse.layout import patterns
from docparse.layout.candidate import Candidate, Finding, Refusal, Worth
from docparse.layout.geometry import around, overlap_across
from docparse.layout.markers import BULLET, MARKER, SECTION_NUMBER, number_in
from docparse.layout.measures import DEEPEST_INDENT, LINE_PITCH
from docparse.layout.survey import Survey
from docparse.layout.survey.prose import LONGEST_PITCH
from docparse.layout.survey.rows import text_rows
from docparse.layout.survey.segments import Segment, joined
from docparse.layout.text.bullets import bullet_for, find_drawn_bullets
from docparse.layout.text.kinds import draft_paragraph
from docparse.layout.text.paragraphs import Paragraph, find_hard_breaks
from docparse.layout.text.seams import ends_entry, has_room, is_bold, is_wider, runs_on
from docparse.layout.text.stacks import is_same_size
from docparse.layout.typography import SAME_MEASURED_SIZE
from docparse.page import Element

_WORTH = 1.1 * Worth.TABLE  # of a segment: the author's word outweighs mere alignment


def propose(survey: Survey) -> Iterator[Candidate]:
    """Yields each list item, and each paragraph of several lines, that is in no table."""
    groups: dict[Element, list[Segment]] = defaultdict(list)
    shared: set[Element | None] = set()
    for segment in () if survey.is_recognised else survey.segments:
        first, last = _block_of(segment.words[0].element), _block_of(segment.words[-1].element)
        if first is not last:
            shared.update((first, last))
        elif first:
            groups[first].append(segment)
    opening = next(iter(groups), None)  # it may be the rest of an item from the page before
    bulleted = find_drawn_bullets(survey.segments, survey.page).keys() if groups else set()
    for element, segments in groups.items():
        is_item = element.role == "LI"
        is_paragraph = len(segments) > 1 and bulleted.isdisjoint(segments)
        if (is_item or is_paragraph) and element not in shared and not _is_in_table(element):
            examine = partial(_examine, survey, is_item and element is not opening)
            yield Candidate("paragraph", "tags", around(segments), segments, _WORTH, examine)


def _block_of(element: Element | None) -> Element | None:
    """Returns the list item whose marker or first paragraph it is, or else the paragraph."""
    if element and element.parent and element.parent.role == "LBody":
        element = element.parent if element.parent.children[0] is element else element
    if element and element.role in ("Lbl", "LBody"):
        element = element.parent
    return element if element and element.role in ("LI", "P") else None


def _is_in_table(element: Element | None) -> bool:
    while element and element.role != "Table":
        element = element.parent
    return element is not None


def _examine(survey: Survey, needs_bullet: bool, segments: list[Segment]) -> Finding | Refusal:
    rows = text_rows(segments)
    if any(map(_has_columns, rows)):
        return Refusal("Its lines have columns.")
    lines = [joined(row) for row in rows]
    if not (needs_bullet or lines[1:] or _has_marker(lines[0])) or not any(
        map(str.isalpha, lines[0].text)
    ):
        return Refusal("It has no running text.")
    if flaw := _flaw_within(lines) or _flaw_at_ends(lines, survey):
        return Refusal(flaw)
    first = lines[0]
    if needs_bullet and not _has_marker(first):
        bullet = bullet_for(first, first.left - first.size, first.left - first.size / 2)
        lines[0] = Segment([bullet, *first.words], first.order)
    paragraph = Paragraph(lines, max(line.right for line in lines))
    paragraph.hard_breaks = find_hard_breaks(paragraph)
    return Finding(draft_paragraph(paragraph, survey.vocabulary))


def _has_marker(line: Segment) -> bool:
    text = line.text
    return bool(MARKER.fullmatch(text) or BULLET.match(text) or number_in(text)) or _has_label(line)


def _has_label(line: Segment) -> bool:
    element = line.words[0].element
    return bool(element and element.role == "Lbl") or bool(SECTION_NUMBER.match(line.text))


def _has_columns(row: list[Segment]) -> bool:
    parts = row[1:] if MARKER.fullmatch(row[0].text) or _has_label(row[0]) else row
    return any(b.left - a.right > 2 * a.size for a, b in pairwise(parts))


def _flaw_within(lines: list[Segment]) -> str:
    """Says why the lines are not one paragraph, if the page shows that."""
    right = max(line.right for line in lines)
    closest = min((b.baseline - a.baseline for a, b in pairwise(lines)), default=0)
    for a, b in pairwise(lines):
        pitch = b.baseline - a.baseline
        if overlap_across(a, b) < -DEEPEST_INDENT * a.size:
            return "It goes on in another column."
        if pitch > LONGEST_PITCH * a.size or is_wider(pitch, closest, a.size):
            return "It has a blank line."
        if BULLET.match(b.text) or ends_entry(a) or (number_in(b.text) and has_room(a, b, right)):
            return "It holds a list."
        if not is_same_size(a, b, SAME_MEASURED_SIZE) or (is_bold(a) and not is_bold(b)):
            return "It holds a title."
    return ""


def _flaw_at_ends(lines: list[Segment], survey: Survey) -> str:
    """Says so if a sentence runs into it or out of it, as where each line has its own tag."""
    first, last = lines[0], lines[-1]
    up, down = first.baseline - LINE_PITCH * first.size, last.baseline + LINE_PITCH * last.size
    left = min(line.left for line in lines)
    pairs = [(a, first) for a in survey.text.touching(first.left, up, first.right, up)]
    if not patterns.ends_sentence(last.text):
        pairs += [(last, b) for b in survey.text.touching(left, down, last.right, down)]
    is_cut = any(runs_on(a, b) and not b.text[0].isupper() for a, b in pairs)
    return "It cuts a sentence." if is_cut else ""
