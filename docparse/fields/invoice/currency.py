"""The invoice's currency: by its sign beside the amounts, its name, or the seller's country."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from babel.numbers import get_currency_name

from docparse.fields.invoice.findings import Doubt, Found
from docparse.fields.invoice.labels import label_before, meaning_of
from docparse.fields.invoice.names import LEGAL_FORM
from docparse.fields.invoice.origin import Origin, currency_in, name_of
from docparse.fields.invoice.vocabulary import TITLE, Is
from docparse.fields.lines import Piece, PrintedLine, Rows
from docparse.language.currencies import CODES, codes_for
from docparse.language.numbers import SIGN
from docparse.language.spelling import fold
from docparse.language.words import invoice_labels

_AMOUNT_AFTER, _AMOUNT_BEFORE = re.compile(r"[ :(-]{0,3}\d"), re.compile(r"\d[,.–-]{0,3} ?$")
_SUMS = Is.TOTAL | Is.SUBTOTAL | Is.AMOUNT | Is.PRICE | Is.DUE | Is.NET | Is.GROSS | Is.TAX
# How closely a mention of a currency is tied to what is billed, from least to most.
_PASSING, _BY_AN_AMOUNT, _DECLARED, _BY_THE_TOTAL = range(4)
_GROUNDS = ("", "stands by the amounts", "is named as the currency", "stands by the total")
_SIGNS_OF_A_COUNTRY = 2  # of different kinds, for its money to be taken without a word of it


class _Mention(NamedTuple):
    """A currency's sign, code or name on the page."""

    text: str
    codes: tuple[str, ...]  # the likeliest first
    line: PrintedLine
    tie: int


def find_currency(
    rows: Rows, total: PrintedLine | None, origin: Origin, default: str | None, is_till: bool
) -> Found[str] | Found[None] | None:
    """Returns the currency whose mention is most closely tied to the total, or else infers one."""
    mentions = [m for row in rows for line in row for m in _mentions(rows, line, total)]
    counts = Counter(mention.codes for mention in mentions)
    local = {code for country in origin.seller if (code := currency_in(country))}

    def is_credible(mention: _Mention) -> bool:
        """Whether it means a currency. A code may be a word, as in "BALL PEN 1.90"."""
        if mention.tie > _BY_AN_AMOUNT or local & {*mention.codes} or default in mention.codes:
            return True
        is_word = mention.text.isalpha() and meaning_of(mention.line).unknown > 0
        return mention.tie == _BY_AN_AMOUNT and not is_word

    credible = list(filter(is_credible, mentions))
    if not credible:
        return _unnamed(origin, local, default, is_till)
    best = max(credible, key=lambda mention: (mention.tie, counts[mention.codes]))
    # A till takes the local money, whatever sign it came with, and OCR mistakes signs.
    is_a_sign = len(best.text) == 1 and (is_till or best.line.confidence is not None)
    if (
        is_a_sign
        and len(local) == 1
        and not local & {*best.codes}
        and (is_till or origin.is_domestic)
    ):
        text = f"currency: It shows {best.text}, but is from {_places(origin)}."
        return Found(min(local), [best.line], [Doubt(text, is_inherent=True)])
    if len(best.codes) > 1:
        shared = _of_shared_sign(best, mentions, origin, local, default)
        return shared if shared.ground or not is_till else Found(None, [], shared.doubts)
    found = Found(best.codes[0], [best.line], ground=_ground(best))
    rivals = (m for m in credible if m.tie == best.tie and found.value not in m.codes)
    if rival := next((m for m in rivals if counts[m.codes] == counts[best.codes]), None):
        found.doubts.append(Doubt(f"currency: It could also be {rival.codes[0]}."))
    return found


def _ground(mention: _Mention) -> str:
    return f"{mention.text} {_GROUNDS[mention.tie] or 'is printed, and fits the seller'}."


def _unnamed(
    origin: Origin, local: set[str], default: str | None, is_till: bool
) -> Found[str] | None:
    """The currency of an invoice that names none: the default, or that of the seller's country."""
    if default:
        return Found(default, [], ground="The document names none, and this is your default.")
    if len(local) != 1:
        return None
    found = Found(min(local), [origin.support[0].line])
    is_a_shop = is_till and any(clue.kind == "address" for clue in origin.support)
    if (is_a_shop or len(origin.support) >= _SIGNS_OF_A_COUNTRY) and origin.is_domestic:
        found.ground = f"The document names none, and is from {_places(origin)} throughout."
    else:
        text = f"currency: None is named; {found.value} is that of {_places(origin)}."
        found.doubts.append(Doubt(f"{text} Set a default currency.", is_inherent=True))
    return found


def _of_shared_sign(
    sign: _Mention, mentions: list[_Mention], origin: Origin, local: set[str], default: str | None
) -> Found[str]:
    """Decides which currency is meant by a sign that several use, such as $."""
    named = [m for m in mentions if len(m.codes) == 1 and m.codes[0] in sign.codes]
    if named:
        best = max(named, key=lambda mention: mention.tie)
        found = Found(best.codes[0], [best.line], ground=f"{best.text} says which {sign.text}.")
        if rival := next((m for m in named if m.tie == best.tie and m.codes != best.codes), None):
            found.doubts.append(Doubt(f"currency: It could also be {rival.codes[0]}."))
        if best.tie > _PASSING or not local & {*sign.codes} - {found.value}:
            return found
    fitting = [code for code in sign.codes if code in local]
    abroad = {currency_in(country) for clue in origin.clues for country in clue.countries}
    # A firm in the United States bills in its own dollars, wherever its customer is.
    is_clear = fitting == ["USD"] or all(
        fitting[:1] == [code] or code not in sign.codes
        for clue in origin.clues
        if not clue.countries & origin.seller
        for code in map(currency_in, clue.countries)
    )
    if len(fitting) == len(local) == 1 and is_clear and not named:
        return Found(fitting[0], [sign.line], ground=f"It is the {sign.text} of {_places(origin)}.")
    if default and default in (fitting if len(fitting) > 1 else sign.codes):
        return Found(default, [sign.line], ground=f"It fits {sign.text}, and is your default.")
    if local and not fitting and sign.text == "$" and not abroad & {*sign.codes[1:]}:
        return Found("USD", [sign.line], ground="A seller with no dollar of its own means these.")
    likeliest = [*fitting, *(code for code in sign.codes if code in abroad), *sign.codes][0]
    other = next(code for code in sign.codes if code != likeliest)
    text = f"currency: {sign.text} may be {likeliest}, {other} or another; set a default currency."
    return Found(likeliest, [sign.line], [Doubt(text, is_inherent=True)])


def _places(origin: Origin) -> str:
    return " or ".join(sorted(map(name_of, origin.seller)))


def _mentions(rows: Rows, line: PrintedLine, total: PrintedLine | None) -> Iterator[_Mention]:
    text, forms = line.text, [form.span() for form in LEGAL_FORM.finditer(line.text)]
    for sign in SIGN.finditer(text):
        if any(start <= sign.start() < end for start, end in forms):
            continue
        label = label_before(rows, Piece(line, *sign.span())).meaning
        has_amount = _AMOUNT_AFTER.match(text, sign.end()) or _AMOUNT_BEFORE.search(
            text[: sign.start()]
        )
        has_figures = any(re.search(r"\d[.,]\d\d", other.text) for other in rows[line.row])
        if total and line.row == total.row:
            tie = _BY_THE_TOTAL
        elif label.has(Is.CURRENCY) and label.is_only(Is.CURRENCY | TITLE | _SUMS):
            tie = _DECLARED
        elif has_amount or meaning_of(line).has(_SUMS) or (has_figures and text == sign[0]):
            tie = _BY_AN_AMOUNT
        else:
            tie = _PASSING
        yield _Mention(sign[0], codes_for(sign[0]), line, tie)
    for name in _name_pattern().finditer(fold(text)):
        is_declared = meaning_of(line, text[: name.start()]).has(Is.CURRENCY | _SUMS)
        printed = text[name.start() : name.end()]
        yield _Mention(printed, (_names()[name[0]],), line, _DECLARED * is_declared)


@cache
def _names() -> dict[str, str]:
    """Currency codes by their folded names, such as "swiss francs"."""
    names = {
        fold(get_currency_name(code, count, locale)): code
        for code in sorted(CODES)
        for locale in invoice_labels()
        for count in (1, 2)
    }
    usual = {"u.s. dollars": "USD", "united states dollars": "USD", "canadian funds": "CAD"}
    usual |= {"sterling": "GBP"}
    return {name: code for name, code in names.items() if " " in name or "-" in name} | usual


@cache
def _name_pattern() -> re.Pattern[str]:
    longest_first = sorted(_names(), key=len, reverse=True)
    return re.compile(rf"\b(?:{'|'.join(map(re.escape, longest_first))})\b")
