"""The invoice's date and its due date, and which of day and month comes first."""

import re
from datetime import date
from itertools import pairwise
from typing import NamedTuple

from docparse.fields.dates import Date, DateOrder, evident_order, find_dates
from docparse.fields.invoice.captions import caption_above, caption_before, meaning_of
from docparse.fields.invoice.findings import Doubt, Found
from docparse.fields.invoice.vocabulary import TITLE, Is, Meaning
from docparse.fields.lines import Line, Piece, Rows
from docparse.fields.numbers import find_numbers
from docparse.fields.spelling import fold

_TERM = re.compile(
    r"\bnet ?(\d{1,3})\b(?![.,]\d)|\b(\d{1,3}) ?(?:days|tage|jours|dagen|dias|giorni)"
)
_RANGE = re.compile(r"\s*(?:[-–—]|to|through|bis|au|t/m|tot|al?)\s*")
_LABELLED = 3


class _Dated(NamedTuple):
    date: Date
    line: Line
    as_issued: float
    as_due: float


class Habits(NamedTuple):
    """What is known of the order of day and month, apart from the dates themselves."""

    asked: DateOrder | None
    language: str
    is_american: bool


def find_dating(
    rows: Rows, number_line: Line | None, habits: Habits
) -> tuple[Found[date] | None, Found[date] | None]:
    dated = [
        _Dated(found, line, *_scores(rows, Piece(line, found.start, found.end), number_line))
        for row in rows
        for line in row
        for found in _outside_ranges(line.text)
    ]
    issued = max((d for d in dated if d.as_issued > 0), key=lambda d: d.as_issued, default=None)
    due = max((d for d in dated if d.as_due > 0), key=lambda d: d.as_due, default=None)
    texts = [line.text for row in rows for line in row]

    def read(one: _Dated, name: str) -> Found[date]:
        order = _order(one.date, issued, due, texts, habits)
        found = Found(one.date.read(order or ("mdy" if habits.is_american else "dmy")), [one.line])
        if one.date.is_ambiguous and not order:
            printed = one.line.text[one.date.start : one.date.end]
            either = f"{one.date.read('dmy')} or {one.date.read('mdy')}"
            text = f"{name}: {printed} is ambiguous, {either}; set the date order to dmy or mdy."
            found.doubts.append(Doubt(text, is_lasting=True))
        return found

    if not issued:
        return None, due and read(due, "due_date")
    found = read(issued, "invoice_date")
    margin = 0 if issued.as_issued > 2 else 0.5
    rivals = (d for d in dated if d.as_issued > 0 and d.as_issued >= issued.as_issued - margin)
    if rival := next((d for d in rivals if found.value not in d.date.readings.values()), None):
        other = rival.line.text[rival.date.start : rival.date.end]
        found.doubts.append(Doubt(f"invoice_date: It could also be {other}."))
    elif issued.as_issued < 1:
        found.doubts.append(Doubt(f"invoice_date: {found.value} has no clear label."))
    return found, due and read(due, "due_date")


def _outside_ranges(text: str) -> list[Date]:
    dates = find_dates(text)
    pairs = pairwise(dates)
    ends = [d for a, b in pairs if _RANGE.fullmatch(fold(text[a.end : b.start])) for d in (a, b)]
    return [found for found in dates if found not in ends]


def _scores(rows: Rows, value: Piece, number_line: Line | None) -> tuple[float, float]:
    """How well the date is labelled as the day of issue, and as the day that payment is due."""
    line = value.line
    before, above = caption_before(rows, value), caption_above(rows, value)
    lead = line.text[: value.start].rstrip()
    words = meaning_of(line, f"{lead} {line.text[value.end :]}")
    beside_number = number_line is not None and number_line.row == line.row
    is_ours = before.meaning.is_only(Is.DATE | Is.NUMBER | Is.ISSUE | TITLE)
    if beside_number and is_ours and (before.meaning.has(Is.DATE) or number_line is line):
        return 5, 0  # "Invoice 12 of 3 May 2025"
    is_headed = not lead and above.is_direct and above.meaning.has(Is.DATE | Is.DUE)
    if beside_number and is_headed and above.meaning.is_only(Is.DATE):
        return 5, 0
    if (
        before.is_direct
        and not (before.is_far and is_headed)
        and (scores := _label_scores(before.meaning))
    ):
        # In "order 12 of 3 May", the little word ties the date to something else.
        is_passing = not lead.endswith(":") and (
            words.unknown > 3 or words.has(Is.OTHER | Is.EARLIER)
        )
        issued, due = (score - 0.5 * (before.is_far and score > 1) for score in scores)
        return (min(issued, 0.5) if is_passing and issued <= _LABELLED else issued), due
    if not meaning_of(line, lead) and (scores := _label_scores(above.meaning)):
        # Under "Date" in a table of items or payments, it is the date of that row.
        heads = [head for row in rows[max(line.row - 1, 0) : line.row] for head in row]
        in_table = any(meaning_of(h).has(Is.DESCRIPTION | Is.QUANTITY | Is.PAID) for h in heads)
        if not above.is_direct or (in_table and scores[0] <= _LABELLED):
            return min(scores[0], 0.25), scores[1] * above.is_direct
        return scores[0] - 0.25, scores[1] - 0.25
    labels = [lead] if lead else [other.text for other in rows[line.row] if other.left < line.left]
    is_item = any(n.is_money for other in rows[line.row] for n in find_numbers(other.text, None))
    if is_item or words.unknown > 2 or any(label.endswith(":") for label in labels[-1:]):
        return 0.5, 0
    return (2 if line.page == rows[0][0].page else 1) - words.unknown * 0.25, 0


def _label_scores(label: Meaning) -> tuple[float, float] | None:
    if label.has(Is.EARLIER):
        return 0, 0
    if label.has(Is.DUE):
        return 0, max(5 - label.unknown - 2 * label.has(Is.OTHER | Is.DISCOUNT), 0.5)
    if label.has(Is.OTHER | Is.DISCOUNT):
        if label.has(Is.DATE) and label.has(Is.INVOICE) and not label.unknown:
            return 2.5, 0  # "Rechnungs- und Lieferdatum"
        return (0, 0) if label.has(Is.DATE) or not label.unknown else (0.5, 0)
    if label.has(Is.ISSUE) or (label.has(Is.DATE) and label.has(TITLE)):
        score = 6 if label.has(Is.CREDIT_NOTE) else 5.5 if label.has(Is.INVOICE | Is.ISSUE) else 5
        return max(score - 2 * label.unknown, 0.5), 0
    if label.has(Is.PAID) and label.unknown + label.has(Is.DATE) != 1:
        return 0.5, 0
    if label.has(Is.DATE) and label.is_only(Is.DATE | Is.NUMBER):
        return _LABELLED, 0
    if label.has(Is.DATE):
        return (
            2.25
            if label.is_only(Is.DATE | Is.TRANSACTION | Is.PAID)
            else 1.5 / (label.unknown or 1)
        ), 0
    return None


def _order(
    of: Date, issued: _Dated | None, due: _Dated | None, texts: list[str], habits: Habits
) -> DateOrder | None:
    """The document's own dates count first, then the caller's word, then custom."""
    if habits.asked == "ymd" and "ymd" in of.readings:
        return "ymd"
    alike = (d for text in texts for d in find_dates(text) if d.mark == of.mark)
    if order := evident_order(alike) or (habits.asked if habits.asked != "ymd" else None):
        return order
    if issued and due:
        terms = {int(a or b) for text in texts for a, b in _TERM.findall(fold(text))}
        orders: tuple[DateOrder, ...] = ("dmy", "mdy")
        days = {o: (due.date.read(o) - issued.date.read(o)).days for o in orders}
        for fitting in (
            [o for o in orders if days[o] in terms],
            [o for o in orders if days[o] >= 0],
        ):
            if len(fitting) == 1:
                return fitting[0]
    is_european = habits.language != "en" or (of.mark == "." and not habits.is_american)
    return "dmy" if is_european else None
