"""What a paragraph is, as far as its own page can tell: an entry, a caption or a list item."""

import re

from docparse.language.labels import CAPTION
from docparse.language.patterns import Label
from docparse.layout.draft import Draft, draft_of
from docparse.layout.markers import BULLET, ENUMERATOR, number_in
from docparse.layout.survey.segments import Segment
from docparse.layout.text.paragraphs import Paragraph
from docparse.layout.text.seams import ends_apart
from docparse.layout.text.spans import styled_text, without_start
from docparse.layout.text.vocabulary import Vocabulary

_ABSTRACT = Label("abstract", then=r"(?:[.:：—]| [—–-])(?=\s*\w)")
_GAPS = re.compile(r"(\[\ufffd\])(?:\s\1)+")  # OCR's marks of lines that it could not read
_ENTRY = re.compile(r"(?:[.·…_]\s?){4,}\s*(?:[ixv]{1,4}|\W?\d[\d.,]{0,6} ?\W?)$")
_ENTRY_TAIL = 30  # characters at a line's end that are searched for leaders
_LONGEST_RUN_IN = 14  # words in a run-in heading that a wide space ends
_LONGEST_BOLD_RUN_IN = 8  # words in one that only its weight sets off
_WIDE_SPACE = 0.75  # font sizes after a run-in heading
_LONGEST_ITEM_NUMBER = 2  # characters: a longer number is a section's


def draft_paragraph(paragraph: Paragraph, vocabulary: Vocabulary) -> Draft:
    """Returns its draft: a paragraph, a caption or a list item."""
    lines = paragraph.lines
    draft, last = draft_of("paragraph", lines), lines[-1]
    is_set_off = last.words[-1].text.isdigit() and ends_apart(last)
    draft.is_entry = is_set_off or bool(_ENTRY.search(last.text[-_ENTRY_TAIL:]))
    draft.text, draft.spans = styled_text(lines, vocabulary, paragraph.hard_breaks)
    if not draft.spans:
        draft.text = _GAPS.sub(r"\1", draft.text)
    draft.indent = lines[0].left - lines[1].left if len(lines) > 1 else 0
    draft.shortfall = paragraph.column_right - lines[-1].right
    if draft.is_entry:
        if not draft.spans:
            draft.text = re.sub(
                r"(?: \.){3,}", lambda dots: " " + "." * len(dots[0][::2]), draft.text
            )
        return draft
    dot = draft.look.is_bold and BULLET.match(draft.text)
    if dot and len(number_in(draft.text[dot.end() :])) > _LONGEST_ITEM_NUMBER:  # · 5.1 Title
        draft.text, draft.spans = without_start(draft.text, draft.spans, dot.end())
    if CAPTION.match(draft.text):
        draft.kind = "caption"
    elif marker := BULLET.match(draft.text) or ENUMERATOR.match(draft.text):
        draft.kind, draft.marker = "list_item", marker[0].strip()
    elif len(lines) > 1:
        draft.lead_in = _lead_in(lines[0])
    return draft


def _lead_in(line: Segment) -> int:
    """Returns the length of a run-in heading: other type up to a full stop, or "Abstract—"."""
    if not line.text[0].islower() and (abstract := _ABSTRACT.match(line.text)):
        return abstract.end()
    words, font = line.words, line.words[0].font
    differs = (not w.font.bold if font.bold else w.font.face != font.face for w in words)
    count = next((index for index, is_other in enumerate(differs) if is_other), 0)
    if not 0 < count <= _LONGEST_RUN_IN or not words[count - 1].text.endswith("."):
        return 0
    is_wide = words[count].left - words[count - 1].right > _WIDE_SPACE * line.size
    is_bold = font.bold and words[count].text[0].isupper() and count <= _LONGEST_BOLD_RUN_IN
    is_title = (is_wide or is_bold) and len(words[0].text) > 1
    return len(Segment(words[:count], 0).text) if is_title else 0
