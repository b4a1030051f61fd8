"""What a paragraph is, as far as its own page can tell: code, formula, caption, list item, note."""

import re
from itertools import pairwise
from statistics import median

from docparse.layout import patterns
from docparse.layout.draft import Draft, draft_of
from docparse.layout.geometry import width
from docparse.layout.paragraphs import Paragraph
from docparse.layout.segments import Segment
from docparse.layout.text import Vocabulary, styled_text
from docparse.page import Word

_ENTRY = re.compile(r"(?:[.·…_]\s?){4,}\s*[\dixv]{1,4}$")


def draft_paragraph(paragraph: Paragraph, vocabulary: Vocabulary, has_code: bool) -> Draft:
    lines = paragraph.lines
    draft = draft_of("paragraph", lines)
    if has_code and draft.look.mono > 0.9 and not all(w.url for w in lines[0].words):
        draft.kind, draft.text = "code", _with_indentation(lines)
        return draft
    last = lines[-1].words
    draft.is_entry = bool(_ENTRY.search(lines[-1].text[-30:])) or (
        len(last) > 1
        and last[-1].left - last[-2].right > 1.5 * lines[-1].size
        and last[-1].text.isdigit()
    )
    draft.text, draft.spans = styled_text(lines, vocabulary, paragraph.hard_breaks)
    draft.indent = lines[0].left - lines[1].left if len(lines) > 1 else 0
    draft.shortfall = paragraph.column_right - lines[-1].right
    if draft.is_entry:
        return draft
    if patterns.CAPTION.match(draft.text):
        draft.kind = "caption"
    elif marker := patterns.BULLET.match(draft.text) or patterns.ENUMERATOR.match(draft.text):
        draft.kind, draft.marker = "list_item", marker[0].strip()
    return draft


def _with_indentation(lines: list[Segment]) -> str:
    words: list[Word] = [word for line in lines for word in line.words]
    advance = max(
        median(width(word) / max(len(word.text), 1) for word in words), 0.3 * lines[0].size
    )
    margin = min(line.left for line in lines)
    pitches = [b.baseline - a.baseline for a, b in pairwise(lines)]
    rows = []
    for line, pitch in zip(lines, [0, *pitches], strict=True):
        if pitches and pitch > 1.6 * min(pitches):
            rows.append("")
        row, right = "", margin
        for word in line.words:
            least = 0 if word.glued or not row else 1
            row += " " * max(round((word.left - right) / advance), least) + word.text
            right = word.right
        rows.append(row)
    return "\n".join(rows)


def mark_footnotes(drafts: list[Draft], page_height: float, size: float) -> None:
    """Small type at the foot of a column, starting with a number or a sign."""
    called = {
        draft.text[span["start"] : span["end"]]
        for draft in drafts
        for span in draft.spans
        if span["style"] == "sup" and span["start"]
    }
    largest = max(
        (d.look.size for d in drafts if d.lines > 1 and d.kind == "paragraph"), default=size
    )
    for draft in drafts:
        if (
            draft.kind not in ("paragraph", "list_item")
            or draft.top < 0.3 * page_height
            or draft.is_entry
        ):
            continue
        raised = next((s["end"] for s in draft.spans if s["style"] == "sup" and not s["start"]), 0)
        plain = re.match(r"(\d{1,3})\.?\s+(?=\D)|([*†‡§]{1,3})\s*(?=\w)", draft.text)
        marker = draft.text[:raised] or (plain[1] or plain[2] if plain else "")
        is_small = draft.look.size < 0.95 * largest
        is_known = marker in called and (is_small or raised)
        if not marker or len(marker) > 3 or len(draft.text) < len(marker) + 4:
            continue
        if (is_known or (raised and is_small)) and not any(
            other.top > draft.top and other.look.size > draft.look.size * 1.05 and other.lines > 1
            and other.kind == "paragraph" and other.left < draft.right and draft.left < other.right
            for other in drafts
        ):  # fmt: skip
            draft.kind, draft.marker = "footnote", marker
