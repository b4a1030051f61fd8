"""The invoice's date and its due date, and which of day and month comes first."""

import re
from collections.abc import Iterator
from datetime import date
from itertools import islice, pairwise
from typing import NamedTuple

from docparse.fields.invoice.findings import Doubt, Found, LeftOut, unsure
from docparse.fields.invoice.kind import has_amount, has_time, titles
from docparse.fields.invoice.labels import label_above, label_before, meaning_of
from docparse.fields.invoice.origin import Origin
from docparse.fields.invoice.vocabulary import TITLE, Is, Meaning, any_of
from docparse.fields.lines import Piece, PrintedLine, Rows, is_legible, neighbours
from docparse.language.dates import Date, DateOrder, evident_order, find_dates
from docparse.language.spelling import fold

_TERM = re.compile(rf"\bnet ?(\d{{1,3}})\b(?![.,]\d)|\b(\d{{1,3}}) ?(?:{any_of('days')})")
_RANGE = re.compile(rf"\s*(?:[-–—]|{any_of('until')})\s*")
_FADED_MARK = re.compile(r"(?<!\S)(\d\d) (\d\d)([-/])(?=(?:\d\d){1,2}(?!\S))")  # "05 02-18"
_EARLY_PAYMENT = re.compile(r"[^\d,.;]{0,24}\d[\d.,]* ?%")  # "… by 3 May with 2% off"
# A date's score as the day of issue:
_PASSING = 0.5  # within a sentence
_BARE = 2  # by itself, with no label
_LABELLED = 3  # after "Date" alone
_NAMED = 4.5  # after "Invoice date"
_CLEARLY_DUE = 2  # the score as the due date from which a date is given as that
_LONGEST_TERM = 120  # days from issue to a due date that is not clearly labelled
_TIED = Is.OTHER | Is.EARLIER | Is.DUE | Is.PAID | Is.ISSUE | TITLE
_HEAD_ROWS = 2  # rows between a date and the title or number that it stands by
_DATELINE = re.compile(rf"[A-ZÀ-Ý][^\d:,]{{2,30}}, ?(?:{any_of('dateline')})?")  # "Paris, le"
_UNPADDED_WITH_AM = re.compile(r"(?<!\d)(?:\d/\d\d?|\d\d/\d)/\d+ .*[AP]M")


class _ScoredDate(NamedTuple):
    """A printed date, with its scores as the day of issue and as the due date."""

    date: Date
    line: PrintedLine
    as_issued: float
    as_due: float

    @property
    def text(self) -> str:
        return self.line.text[self.date.start : self.date.end]

    def agrees_with(self, other: "_ScoredDate") -> bool:
        return bool({*self.date.readings.values()} & {*other.date.readings.values()})


class DateHints(NamedTuple):
    """What is known of the order of day and month, apart from the dates themselves."""

    asked: DateOrder | None
    language: str
    origin: Origin
    currency: str | None


def find_invoice_dates(
    rows: Rows, number_line: PrintedLine | None, hints: DateHints, is_credit: bool, is_till: bool
) -> tuple[Found[date] | None, Found[date] | LeftOut | None]:
    """Returns the day of issue and the due date."""
    dated = list(_scored_dates(rows, number_line, is_credit))
    if is_till and any(has_time(rows[one.line.row]) and one.as_issued > 0 for one in dated):
        # A till stamps the sale with its time. Its other dates are those of permits and offers.
        dated = [
            one for one in dated if has_time(rows[one.line.row]) or _is_the_documents(rows, one)
        ]
    issued = max((d for d in dated if d.as_issued > 0), key=lambda d: d.as_issued, default=None)
    due = max((d for d in dated if d.as_due > 0), key=lambda d: d.as_due, default=None)

    def read(one: _ScoredDate, name: str, ground: str) -> Found[date]:
        order, why = _order(one, issued, due, rows, hints)
        guess: DateOrder = "mdy" if hints.origin.country == "US" else "dmy"
        found = Found(one.date.read(order or guess), [one.line], ground=ground)
        if one.date.is_ambiguous and not order:
            either = f"{one.date.read('dmy')} or {one.date.read('mdy')}"
            text = f"{name}: {one.text} is ambiguous, {either}; set the date order to dmy or mdy."
            found.doubts.append(Doubt(text, is_inherent=True))
        elif one.date.is_ambiguous and ground:
            found.ground += f" Its order of day and month is {why}."
        return found

    day = None
    if issued:
        day = read(issued, "invoice_date", _ground(issued, dated, rows, number_line))
        if rival := _rival(issued, dated, rows, number_line):
            day.doubts.append(Doubt(f"invoice_date: It could also be {rival.text}."))
        elif not day.ground:
            day.doubts.append(Doubt(f"invoice_date: {day.value} has no clear label."))
        elif not is_legible(issued.line, issued.text, rows):
            day.doubts.append(unsure("invoice_date", issued.line))
    if not due:
        return day, None
    if other := next((d for d in dated if d.as_due == due.as_due and not d.agrees_with(due)), None):
        return day, LeftOut(f"There are several, such as {due.text} and {other.text}.")
    if due.as_due < _CLEARLY_DUE or not is_legible(due.line, due.text, rows):
        return day, LeftOut(f"It may be {due.text}, but that is not clear.")
    deadline = read(due, "due_date", "It is labelled as the day to pay by.")
    if day and due.as_due < _NAMED and (deadline.value - day.value).days > _LONGEST_TERM:
        return day, LeftOut(f"{due.text} is so late that something else may be due then.")
    if day and not day.doubts and deadline.value < day.value:
        day.doubts.append(Doubt(f"invoice_date: It is after the due date, {deadline.value}."))
    return day, deadline


def _scored_dates(
    rows: Rows, number_line: PrintedLine | None, is_credit: bool
) -> Iterator[_ScoredDate]:
    """Yields every date that is not an end of a period, with its scores."""
    for line in (line for row in rows for line in row):
        is_stamp = line.confidence is not None and has_time(rows[line.row])
        text = _FADED_MARK.sub(r"\1\3\2\3", line.text) if is_stamp else line.text
        for found in _outside_ranges(text):
            value = Piece(line, found.start, found.end)
            as_issued, as_due = _scores(rows, value, number_line)
            label = label_before(rows, value).meaning
            if is_credit and label.has(Is.INVOICE) and not label.has(Is.CREDIT_NOTE):
                as_issued = min(as_issued, _LABELLED)  # it may be that of the invoice credited
            if _EARLY_PAYMENT.match(line.text, found.end):
                as_due = min(as_due, _PASSING)
            yield _ScoredDate(found, line, as_issued, as_due)


def _is_the_documents(rows: Rows, one: _ScoredDate) -> bool:
    """Whether it is labelled as "Date" or "Invoice date" and no more."""
    label = label_before(rows, Piece(one.line, one.date.start, one.date.end)).meaning
    return label.has(Is.DATE) and label.is_only(Is.DATE | TITLE)


def _ground(
    issued: _ScoredDate, dated: list[_ScoredDate], rows: Rows, number_line: PrintedLine | None
) -> str:
    """What confirms the day of issue, or "" if nothing does."""
    if issued.as_issued >= _NAMED:
        return "It is labelled as the day of issue."
    is_alone = all(one.agrees_with(issued) for one in dated)
    timed = dated if is_alone else [issued] * (issued.as_issued >= 1)
    if any(has_time(rows[one.line.row]) for one in timed):
        return "It is the time of the sale."
    if issued.line.page != rows[0][0].page:
        return ""
    if issued.as_issued >= _BARE and _is_by_the_head(issued, rows, number_line):
        return "It stands by the document's title or number."
    if issued.as_issued >= _LABELLED - 0.5:
        return "It is given as the date, and no other is."
    is_dateline = len(rows[issued.line.row]) == 1 and issued.as_issued == _BARE
    if is_dateline and any(title.line.row > issued.line.row for title in titles(rows)):
        return "It stands by itself above the title, as a letter's date does."
    return "It is the only date." if is_alone and issued.as_issued >= 1 else ""


def _rival(
    issued: _ScoredDate, dated: list[_ScoredDate], rows: Rows, number_line: PrintedLine | None
) -> _ScoredDate | None:
    """Another day that could as well be the day of issue.

    Unless the chosen one is named as that, any date that nothing else claims could.
    """
    if issued.as_issued >= _NAMED:
        least = issued.as_issued
    elif issued.as_issued > _BARE and _is_by_the_head(issued, rows, number_line):
        least = _BARE  # a letter's own date has no label
    else:
        least = min(issued.as_issued - 0.5, 1)
    rivals = (d for d in dated if d.as_issued > 0 and d.as_issued >= least)
    return next((one for one in rivals if not one.agrees_with(issued)), None)


def _is_by_the_head(one: _ScoredDate, rows: Rows, number_line: PrintedLine | None) -> bool:
    heads = [title.line for title in titles(rows)] + ([number_line] if number_line else [])
    return any(abs(head.row - one.line.row) <= _HEAD_ROWS for head in heads)


def _outside_ranges(text: str) -> list[Date]:
    dates = find_dates(text)
    pairs = pairwise(dates)
    ends = [d for a, b in pairs if _RANGE.fullmatch(fold(text[a.end : b.start])) for d in (a, b)]
    return [found for found in dates if found not in ends]


def _scores(rows: Rows, value: Piece, number_line: PrintedLine | None) -> tuple[float, float]:
    """How well the date is labelled as the day of issue, and as the day that payment is due."""
    line = value.line
    before, above = label_before(rows, value), label_above(rows, value)
    lead = line.text[: value.start].rstrip()
    words = meaning_of(line, f"{lead} {line.text[value.end :]}")
    beside_number = number_line is not None and number_line.row == line.row
    is_ours = before.meaning.is_only(Is.DATE | Is.NUMBER | Is.ISSUE | TITLE)
    if beside_number and is_ours and (before.meaning.has(Is.DATE) or number_line is line):
        return 5, 0  # "Invoice 12 of 3 May 2025"
    is_priced = has_amount(rows[line.row])
    is_dateline = _DATELINE.fullmatch(lead) and value.end >= len(line.text) - 1
    if is_dateline and not (is_priced or words.has(_TIED)):
        return _LABELLED, 0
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
            words.unknown > 3
            or words.has(Is.OTHER | Is.EARLIER | Is.YOURS)
            or _ends_sentence(rows, value)
        )
        issued, due = (score - 0.5 * (before.is_far and score > 1) for score in scores)
        return (min(issued, _PASSING) if is_passing and issued <= _LABELLED else issued), due
    is_a_stamp = has_time([line]) and not above.meaning.has(Is.DATE | Is.DUE)  # of a till
    if not (meaning_of(line, lead) or is_a_stamp) and (scores := _label_scores(above.meaning)):
        # Under "Date" in a table of items or payments, it is the date of that row.
        heads = [head for row in rows[max(line.row - 1, 0) : line.row] for head in row]
        below = islice(neighbours(rows, line, 1, 1), 1)
        in_table = any(meaning_of(h).has(Is.DESCRIPTION | Is.QUANTITY | Is.PAID) for h in heads)
        in_table |= is_priced and any(find_dates(one.text) for one in below)
        if not above.is_direct or (in_table and scores[0] <= _LABELLED):
            return min(scores[0], 0.25), scores[1] * above.is_direct
        return scores[0] - 0.25, scores[1] - 0.25
    labels = [lead] if lead else [other.text for other in rows[line.row] if other.left < line.left]
    if is_priced or words.unknown > 2 or any(label.endswith(":") for label in labels[-1:]):
        return _PASSING, 0
    if _follows_a_sentence(rows, value):
        return _PASSING, 0
    return (_BARE if line.page == rows[0][0].page else 1) - words.unknown * 0.25, 0


def _follows_a_sentence(rows: Rows, value: Piece) -> bool:
    """Whether words run up to the date, as in "your letter of 3 May", even over a line break."""
    above = next(neighbours(rows, value.line, -1, 0.6), None)
    lead = value.line.text[: value.start] or (above.text if above else "")
    return bool(re.search(r"\w [a-zà-ÿ]{2,} ?$", lead)) and meaning_of(value.line, lead).unknown > 0


def _ends_sentence(rows: Rows, value: Piece) -> bool:
    """Whether the date ends a sentence that began on the line above, as "vom 1. März." does."""
    above = next(neighbours(rows, value.line, -1, 0.6), None)
    is_prose = above is not None and len(above.text.split()) > 3
    return is_prose and value.start > 0 and value.line.text[0].islower()


def _label_scores(label: Meaning) -> tuple[float, float] | None:
    """A label's scores as the day of issue and as the due date, or None if it labels no date."""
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
    of: _ScoredDate,
    issued: _ScoredDate | None,
    due: _ScoredDate | None,
    rows: Rows,
    hints: DateHints,
) -> tuple[DateOrder | None, str]:
    """Returns the order of day and month, and why.

    The document's own dates count first, then the user's choice, then the country's custom.
    """
    texts = [line.text for row in rows for line in row]
    if hints.asked == "ymd" and "ymd" in of.date.readings:
        return "ymd", "as you set it"
    if order := evident_order(d for t in texts for d in find_dates(t) if d.mark == of.date.mark):
        return order, "that of the other dates"
    if hints.asked in ("dmy", "mdy"):
        return hints.asked, "as you set it"
    if issued and due:
        terms = {int(a or b) for text in texts for a, b in _TERM.findall(fold(text))}
        orders: tuple[DateOrder, ...] = ("dmy", "mdy")
        days = {o: (due.date.read(o) - issued.date.read(o)).days for o in orders}
        for fitting in (
            [o for o in orders if days[o] in terms],
            [o for o in orders if days[o] >= 0],
        ):
            if len(fitting) == 1:
                return fitting[0], "the one that fits the due date"
    return _customary_order(of, rows, hints), "the usual one where it comes from"


def _customary_order(of: _ScoredDate, rows: Rows, hints: DateHints) -> DateOrder | None:
    """The order that is usual for the seller, or None if it cannot be trusted."""
    order = hints.origin.date_order(hints.currency)
    if order == "ymd":
        return order if order in of.date.readings and of.date.mark != "." else None
    if hints.language != "en" or of.date.mark == ".":
        return None if order == "mdy" or hints.origin.country == "US" else "dmy"
    # Abroad, these are the marks of software that was left set to the United States.
    is_english_abroad = hints.origin.is_continental or (
        hints.currency == "EUR" and not hints.origin.seller
    )
    row = " ".join(line.text for line in rows[of.line.row])
    is_left_american = of.date.mark == "/" and (is_english_abroad or _UNPADDED_WITH_AM.search(row))
    return None if order == "dmy" and is_left_american else order
