"""The invoice's number, and that of the order."""

import re
from collections.abc import Iterator
from itertools import islice

from docparse.fields.invoice.findings import Doubt, Found, LeftOut, unsure
from docparse.fields.invoice.kind import has_amount
from docparse.fields.invoice.labels import label_above, label_before, meaning_of
from docparse.fields.invoice.vocabulary import NEUTRAL, TITLE, Is, Meaning
from docparse.fields.lines import Piece, PrintedLine, Rows, is_legible, neighbours
from docparse.language.dates import find_dates
from docparse.language.numbers import SIGN
from docparse.language.spelling import squeeze

_CODE = re.compile(r"(?<![^\W_])(?!(?i:n[or]\.|n[°º]))[^\W_º](?:[\w./-]*[^\W_])?")
_GROUP = re.compile(r" ?[-/] ?[A-Z\d]*\d[\w/-]*| \d[\d/-]*(?![\w.,:])")
_PREFIX = re.compile(r"(?:^|(?<=[:#.°] ))(?!NO|NR|ID)[A-Z]{1,4}[-/]? $")
_SERIES = re.compile(r"(?i:n[or°]\.?|number|#):? [A-Z]{1,3} ?$")
_SUFFIX = re.compile(r"(?: [A-Z\d][A-Z\d/-]{0,7})+$")
_CONFIRMING_SCORE = 2  # the score from which a label confirms the number
_INVOICE_LABEL_SCORE = 5  # the score of a label that names an invoice
_SHORTEST_CODE = 3  # characters, for a number whose label is not beside it or not plain
_TITLE_REACH = 6  # font sizes from a title to the number under it


def find_number(rows: Rows, is_credit: bool) -> Found[str] | None:
    """Returns the code that is best labelled as the document's number."""
    scored = [
        (score, piece)
        for row in rows
        for line in row
        for piece in _codes(line)
        if (score := _score(rows, piece, is_credit)) > 0
    ]
    if not scored:
        return None
    best, piece = max(scored, key=lambda pair: pair[0])
    found = Found(piece.text, [piece.line])
    rivals = [p.text for s, p in scored if s == best and squeeze(p.text) != squeeze(piece.text)]
    if best >= _CONFIRMING_SCORE:
        found.ground = "It is labelled as the document's number."
    if rivals:
        text = f"invoice_number: Both {piece.text} and {rivals[0]} are labelled as the number"
        found.doubts.append(
            Doubt(f"{text}; the file may hold several invoices.", best >= _INVOICE_LABEL_SCORE)
        )
    elif _is_listed(rows, piece.line):
        text = f"invoice_number: {piece.text} is in a row of a list, as on a statement or reminder."
        found.doubts.append(Doubt(text, is_inherent=True))
    elif not found.ground:
        found.doubts.append(Doubt(f"invoice_number: {piece.text} has no clear label."))
    elif not is_legible(piece.line, piece.text, rows):
        found.doubts.append(unsure("invoice_number", piece.line))
    return found


def find_order_number(rows: Rows) -> Found[str] | LeftOut | None:
    """Returns the buyer's order number, if exactly one is labelled as that."""
    codes = [code for row in rows for line in row for code in _codes(line) if _is_order(rows, code)]
    if not codes:
        return None
    first = codes[0]
    if rival := next((code for code in codes if squeeze(code.text) != squeeze(first.text)), None):
        return LeftOut(f"There are several, such as {first.text} and {rival.text}.")
    if not is_legible(first.line, first.text, rows):
        return LeftOut(f"The OCR is unsure of {first.text}.")
    return Found(first.text, [first.line], ground="It is labelled as the order's number.")


def _is_listed(rows: Rows, line: PrintedLine) -> bool:
    """Whether its row has a date and an amount, and the row before or after it has one too."""

    row = rows[line.row]
    near = [*rows[max(line.row - 1, 0) : line.row], *rows[line.row + 1 : line.row + 2]]
    is_entry = len(row) > 2 and has_amount(row) and any(find_dates(one.text) for one in row)
    return is_entry and any(map(has_amount, near))


def _is_order(rows: Rows, code: Piece) -> bool:
    def names_order(label: Meaning) -> bool:
        allowed = Is.OTHER | Is.NUMBER | Is.NO_INVOICE | Is.CUSTOMER | Is.BUYER
        return label.has(Is.ORDER) and label.is_only(allowed)

    words = code.line.text[: code.start].split()
    if len(code.text) < _SHORTEST_CODE or SIGN.match(code.line.text[code.end :].lstrip()):
        return False
    if any(map(str.isalpha, "".join(words))):  # it may stand in a sentence
        ends = (" ".join(words[-count:]) for count in range(1, 6))
        return any(
            names_order(meaning_of(code.line, end)) for end in ends if not re.search(r"\d", end)
        )
    before, above = label_before(rows, code), label_above(rows, code)
    if before.is_direct and before.meaning and not (before.is_far and names_order(above.meaning)):
        return names_order(before.meaning)
    return above.is_direct and names_order(above.meaning)


def _codes(line: PrintedLine) -> Iterator[Piece]:
    """Yields the parts of a line that could be a document's number."""
    text, taken = line.text, 0
    # After "No. FV", what looks like a date is a number.
    dates = [(d.start, d.end) for d in find_dates(text) if not _SERIES.search(text, 0, d.start)]
    for found in _CODE.finditer(text):
        start, end = found.span()
        if start < taken or not re.search(r"\d", found[0]):
            continue
        if any(first <= start and end <= last for first, last in dates):
            continue
        if re.match(r",\d| ?%|\)|:\d", text[end:]) or re.fullmatch(r"\d+\.\d\d", found[0]):
            continue
        if label := re.match(r"[^\W\d]{2,}\.(?=\w)", found[0]):  # Rechnungsnr.123
            start += label.end() * meaning_of(line, label[0]).has(Is.NUMBER)
        while (more := _GROUP.match(text, end)) and all(
            more.end() <= s or e <= end for s, e in dates
        ):
            end = more.end()
        prefix = _PREFIX.search(text[:start])
        # At the start of a line, "BILL" is the label.
        if prefix and not meaning_of(line, prefix[0]).has(
            Is.NUMBER if prefix.start() else Is.NUMBER | Is.RECEIPT
        ):
            start = prefix.start()
        suffix = _SUFFIX.match(text, end)
        if (
            suffix
            and start
            and not meaning_of(line, suffix[0]).concepts
            and not find_dates(suffix[0])
        ):
            end = suffix.end()  # "PS 4172 KD"
        taken = end
        yield Piece(line, start, end)


def _score(rows: Rows, code: Piece, is_credit: bool) -> float:
    """How well a code is labelled as the document's number, from 0 (not) to 7."""
    line = code.line
    before = label_before(rows, code)
    label = before.meaning if before.is_direct else Meaning()
    if label.has(Is.NUMBER) and label.is_only(Is.NUMBER):
        # "No. 1 Mill Road" is an address, wherever it stands.
        rest = meaning_of(line, re.split(r"\w+ ?:", line.text[code.end :])[0])
        stands_alone = not rest.unknown and not meaning_of(line).has(Is.STREET)
        if stands_alone and _is_under_title(rows, line):
            return 4
        is_ours = stands_alone and len(code.text) > 2 and line.page == rows[0][0].page
        return 1.5 * is_ours
    score = _label_score(label, is_credit)
    if score and not label.has(Is.NUMBER):
        # "Invoice 2 of 3" and "Invoice 30 days" are not numbers.
        rest = meaning_of(line, re.split(r"\d", line.text[code.end :])[0])
        score *= len(code.text) > 2 and not rest.unknown
    score -= 0.75 * bool(score and before.is_far)
    if (
        score
        or code.start > 2
        or (
            not before.is_far
            and label.has(Is.NUMBER | Is.OTHER | Is.LEGAL)
            and label.is_only(~Is.DATE)
        )
    ):
        return score
    above = label_above(rows, code)
    if not above.is_direct or meaning_of(line, line.text[code.end :]).unknown:
        return 0
    if above.meaning.has(Is.NUMBER) and above.meaning.is_only(Is.NUMBER):
        return 3.5 * (len(code.text) >= _SHORTEST_CODE and _is_under_title(rows, line))
    if not above.meaning.has(Is.NUMBER):
        # Under a title that heads no columns, a code after other words is an article's, unless it
        # and the title stand well to the right of those.
        (title, *heads), row = rows[line.row - 1], rows[line.row]
        is_under = line is row[-1] and title.left > row[0].right + _TITLE_REACH * line.size
        if len(code.text) <= _SHORTEST_CODE or not (heads or line is row[0] or is_under):
            return 0
    return _label_score(above.meaning, is_credit) - 0.5


def _label_score(label: Meaning, is_credit: bool) -> float:
    foreign = ~(TITLE | Is.TRANSACTION | Is.NUMBER | NEUTRAL | Is.SELF_BILLED | Is.PAID | Is.TAX)
    foreign &= ~Is.NO_INVOICE if label.has(Is.INVOICE) else foreign
    if label.has(Is.NUMBER):
        foreign &= ~(Is.DATE | Is.GREETING)  # "Invoice No. & Date"
    if label.has(foreign) or label.unknown > 2 * label.has(Is.NUMBER):
        return 0
    if label.has(Is.CREDIT_NOTE):
        score = 7 if is_credit or label.has(Is.SELF_BILLED) else 3
    elif label.has(Is.INVOICE):
        score = 4 if is_credit else 6  # on a credit note, it may be the invoice credited
    elif label.has(Is.RECEIPT):
        score = 4
    elif label.has(Is.TRANSACTION):
        score = 2
    else:
        return 0
    return score - label.unknown - 0.25 * label.has(Is.PAID) - (not label.has(Is.NUMBER))


def _is_under_title(rows: Rows, line: PrintedLine) -> bool:
    above = islice(neighbours(rows, line, -1, _TITLE_REACH), 4)
    return any(map(_is_title, [*above, *rows[line.row], *rows[max(line.row - 1, 0)]]))


def _is_title(line: PrintedLine) -> bool:
    found = meaning_of(line)
    return (
        found.has(TITLE) and found.is_only(TITLE | Is.GREETING) and not re.search(r"\d", line.text)
    )
