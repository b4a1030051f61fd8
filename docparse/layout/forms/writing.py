"""Writes a form's rows as drafts, each with the fields that it shows."""

import re
from collections.abc import Iterator
from itertools import dropwhile, groupby, pairwise

from docparse.document import FormField, Span
from docparse.layout import markers
from docparse.layout.draft import Draft, draft_of
from docparse.layout.forms.combs import is_spelled, spelled
from docparse.layout.forms.items import Answer, Item, are_level
from docparse.layout.forms.measures import BESIDE, MOST_LABEL_LINES
from docparse.layout.forms.order import Row
from docparse.layout.forms.phrases import ends_in_particle
from docparse.layout.forms.pieces import TICKED, Piece
from docparse.layout.geometry import BoxIndex, Placed, around
from docparse.layout.survey import Survey
from docparse.layout.survey.segments import Segment
from docparse.layout.text.kinds import draft_paragraph
from docparse.layout.text.paragraphs import Paragraph, find_paragraphs
from docparse.layout.text.spans import shifted, styled_text
from docparse.page import Page, Widget

_LEADERS = re.compile(r"(?:\s*[.·…_]){3,}|[►▶]")
_MID_SENTENCE = re.compile(r"[,;] \w|[a-zß-ÿа-я]{2}")
_OWN_STYLES = ("link", "strike", "highlight")  # of a value; its typeface stresses nothing
_SENTENCE_GAP = 1.0  # font sizes between two lines of one sentence
_QUESTION_REACH = 3  # font sizes from a question down to its first choice
_EMPTY = "___"  # stands for a drawn blank in a sentence


def drafts_of(rows: list[Row], survey: Survey) -> list[Draft]:
    """Writes each row with answers as one draft, and the other rows as any text."""
    drafts: list[Draft] = []
    questions = _questions(rows)
    for has_answers, run in groupby(_sentences(rows), lambda row: any(i.answers for i in row)):
        if has_answers:
            drafts += filter(None, (row_draft(row, questions, survey) for row in run))
        else:
            drafts += _text_drafts(list(run), survey)
    return drafts


def _sentences(rows: list[Row]) -> Iterator[Row]:
    """Joins the rows of a sentence that has blanks in it."""
    whole: Row = []
    for row in rows:
        if whole and not _goes_on(whole, row):
            yield whole
            whole = []
        whole = whole + row
    if whole:
        yield whole


def _goes_on(sentence: Row, row: Row) -> bool:
    first, last = row[0].pieces[0], sentence[-1].pieces[-1]
    is_open = last.is_label and ends_in_particle(last)
    is_choice = sentence[-1].pieces[0].kind == "tick" and not is_open
    is_unfinished = is_open and not sentence[-1].answers
    return (
        first.is_label
        and (is_unfinished or (first.text[0].islower() and len(first.words[0].text) > 1))
        and not row[0].is_stacked
        and not (is_choice and row[1:] and row[1].pieces[0].kind == "tick")
        and not markers.ENUMERATOR.match(first.text)
        and any(item.answers for item in sentence + row)
        and -first.size < first.top - around(sentence).bottom < _SENTENCE_GAP * first.size
    )


def _text_drafts(rows: list[Row], survey: Survey) -> Iterator[Draft]:
    """Lays out rows without answers as any other text, but keeps each row's pieces in order."""
    for is_single, run in groupby(rows, lambda row: len(row) == 1):
        groups = [[piece for item in row for piece in item.pieces] for row in run]
        if is_single:
            lines = [line for pieces in groups for piece in pieces for line in piece.lines]
            found = find_paragraphs(lines, BoxIndex([]), survey.is_recognised)
            found.sort(key=lambda paragraph: lines.index(paragraph.lines[0]))
        else:
            found = [_paragraph(run) for pieces in groups for run in _neighbours(pieces)]
        yield from (draft_paragraph(one, survey.vocabulary) for one in found)


def _neighbours(pieces: list[Piece]) -> list[list[Piece]]:
    """Parts a row at each wide gap between two texts, unless the first is the other's label."""
    runs = [[pieces[0]]]
    for a, b in pairwise(pieces):
        if _are_apart(a, b) and b.is_label and not a.text.endswith(":"):
            runs.append([])
        runs[-1].append(b)
    return runs


def _are_apart(a: Piece, b: Piece) -> bool:
    return b.left - a.right > BESIDE * b.size


def _paragraph(pieces: list[Piece]) -> Paragraph:
    lines = [line for piece in pieces for line in piece.lines]
    return Paragraph(lines, around(lines).right)


def _questions(rows: list[Row]) -> dict[Item, str]:
    """Gives each box the text before it on its row, or else the title over its run of choices."""
    questions, asked, bottom = {}, "", 0.0
    for row in rows:
        size = row[0].pieces[0].size
        if abs(around(row).top - bottom) > _QUESTION_REACH * size:
            asked = ""
        if trailing := _question_after(row):
            questions.update(dict.fromkeys(row, trailing))
            asked = ""
        for item in () if trailing else row:
            first = item.pieces[0]
            if any(answer.piece.kind == "tick" for answer in item.answers):
                questions[item] = asked
            elif item.answers:
                asked = ""
            elif first.is_label and len(first.lines) <= MOST_LABEL_LINES:
                is_title = first.text[-1] in "?:" or first.words[0].font.bold
                asked = _label(first.text) if is_title or item is not row[-1] else asked
        bottom = around(row).bottom
    return questions


def _question_after(row: Row) -> str:
    """Returns the question of a row that starts with its choices, as "☒ Yes ☐ No Insured?" does."""
    rest = list(dropwhile(lambda item: any(p.kind == "tick" for p in item.pieces), row))
    first = rest[0].pieces[0] if rest and len(row) - len(rest) > 1 else None
    return _label(first.text) if first and first.is_label and "?" in first.text else ""


def row_draft(row: Row, questions: dict[Item, str], survey: Survey) -> Draft | None:
    """Writes a row's items as one draft that lists their fields. Returns None if it has no text."""
    pieces = [piece for item in row for piece in item.pieces]
    lines = [line for piece in pieces for line in _shown(piece)]
    if not lines:
        return None
    draft = draft_of("paragraph", lines)
    draft.left, draft.top, draft.right, draft.bottom = around(pieces)
    for index, item in enumerate(row):
        text, spans = _item_text(item, row[index + 1 :], survey)
        if text and draft.text:
            draft.text += "\n" if _starts_line(item, row[index - 1]) else _space_before(text)
        draft.spans += shifted(spans, len(draft.text))
        draft.text += text
        for answer in item.answers:
            draft.fields.append(_field(answer, survey))
            if answer.is_doubtful and draft.fields[-1]["value"]:
                draft.fields[-1]["doubts"] = ["Another text may be its label."]
            if questions.get(item) and answer.piece.kind == "tick":
                draft.fields[-1]["question"] = questions[item]
    if pieces[0].kind == "tick" and len(pieces) > 1 and sum(p.kind == "tick" for p in pieces) == 1:
        draft.kind, draft.marker = "list_item", pieces[0].text
    return draft


def _shown(piece: Piece) -> list[Segment]:
    """Gives a piece's lines. An empty blank keeps the underscores that it is printed as."""
    if piece.is_leader:
        return []
    if piece.kind == "blank" and piece.lines:
        return [
            Segment(spelled(line.words), line.order) if is_spelled(line.words) else line
            for line in piece.lines
        ]
    return piece.lines or ([Segment(piece.filler, 0)] if piece.filler else [])


def _space_before(text: str) -> str:
    return "" if text[0] in ",.;" and text[1:2] in " " else " "


def _repeats_number(piece: Piece, label: Piece) -> bool:
    """Whether a line's number is printed again before its blank, where it would join the value."""
    return piece.is_line_number and label.is_label and piece.text == label.words[0].text


def _starts_line(item: Item, before: Item) -> bool:
    first = item.pieces[0]
    if not first.is_label or _continues_sentence(item):
        return first.is_line_number and item.is_labelled and bool(before.answers)
    is_field = item.pieces[-1].kind != "tick" and item.is_labelled
    if before.answers and _are_apart(before.pieces[-1], first):
        return True
    return is_field and bool(before.answers)


def _item_text(item: Item, rest: Row, survey: Survey) -> tuple[str, list[Span]]:
    """Writes an item's pieces. `rest` are the items after it on its row."""
    text, spans, before = "", list[Span](), None
    goes_on = not item.is_stacked and any(map(_continues_sentence, rest[:1]))
    for piece in item.pieces:
        is_gap = goes_on and piece is item.answers[-1].piece if item.answers else False
        if not (_shown(piece) or is_gap) or _repeats_number(piece, item.pieces[0]):
            continue
        own, styles = _piece_text(piece, piece in item.hints, survey)
        # A colon would be out of place where the sentence goes on after the blank.
        if before and not goes_on and _needs_colon(before, piece, item):
            text += ":"
        text += _joint(before, piece) if before else ""
        spans += shifted(styles, len(text))
        text, before = text + own, piece
    return text, spans


def _continues_sentence(item: Item) -> bool:
    """Whether an item starts with a word in lower case, perhaps after a comma."""
    first = item.pieces[0]
    is_choice = any(piece.kind == "tick" for piece in item.pieces)
    return (
        first.kind == "text"
        and not (item.is_stacked or is_choice)
        and bool(_MID_SENTENCE.match(first.text))
    )


def _piece_text(piece: Piece, is_hint: bool, survey: Survey) -> tuple[str, list[Span]]:
    if not (lines := _shown(piece)):
        return _EMPTY, []
    breaks = _fresh_lines(lines) if piece.kind == "blank" else ()
    text, spans = styled_text(lines, survey.vocabulary, breaks)
    if is_hint and text[0] != "(":
        return f"({text})", shifted(spans, 1)
    return text, [span for span in spans if piece.kind == "text" or span["style"] in _OWN_STYLES]


def _needs_colon(label: Piece, value: Piece, item: Item) -> bool:
    if not (label.is_label and value.kind == "blank" and value.lines) or label.asks:
        return False
    return item.is_stacked or (label.text[-1].isalnum() and not label.text[0].islower())


def _joint(a: Piece, b: Piece) -> str:
    """Returns what parts two pieces of an item: a space, a line break, or nothing in a comb."""
    if not (a.kind == b.kind == "blank" and a.lines):
        return " "
    if not are_level(a, b):
        return "\n"
    return "" if len(a.text) == len(b.text) == 1 and b.left - a.right < a.size / 2 else " "


def _fresh_lines(value: list[Segment]) -> list[int]:
    """Gives the lines of a value that start anew, as an address's do, and continue no sentence."""
    return [index for index, line in enumerate(value) if not line.text[0].islower()]


def _label(text: str) -> str:
    return " ".join(_LEADERS.sub(" ", text).split()).rstrip(":： –/").lstrip("-–,; ")


def _field(answer: Answer, survey: Survey) -> FormField:
    piece = answer.piece
    label = styled_text(answer.label.lines, survey.vocabulary)[0] if answer.label else ""
    if piece.widget:
        return field_of(piece.widget, label, survey.page)
    if piece.kind == "tick":
        return field_of(
            Widget(*around([piece]), "checkbox", piece.text in TICKED), label, survey.page
        )
    value = "\n".join(line.text for line in _shown(piece)) if piece.lines else ""
    return field_of(Widget(*around([piece]), "text", value), label, survey.page)


def field_of(widget: Widget, label: str, page: Page) -> FormField:
    """Returns a widget's entry in `form`. Without a printed label, it has its tooltip for one."""
    field = FormField(
        label=_label(label or widget.tooltip),
        value=widget.value,
        kind=widget.kind,
        page=page.number,
        bbox=bbox_of(widget, page),
    )
    if widget.name:
        field["name"] = widget.name
    return field


def bbox_of(place: Placed, page: Page) -> list[float]:
    """Returns a place's box as the JSON gives it."""
    return [round(max(side, 0), 2) for side in page.to_view(around([place]))]
