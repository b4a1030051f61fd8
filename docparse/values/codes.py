"""Digits that are no quantity: years, codes, phone numbers, references to notes."""

import re

from docparse.values.amounts import Amount, amount_of

_NAMES_A_CODE = re.compile(
    r"""(?:\b(?: id | code | zip | postal | post ?code | plz | (?:tele)?phone | tele?f?(?:on)? | fax
              | mobile | sku | isbn | issn | ean | upc | gtin | iban | cusip | ssn | pin | ip
              | ref(?:erence)?s? | version | exhibit | section | clause | date | datum | no | nr
              | n[°º] )
        | \w\ (?:number|\#) | nummer | (?-i:[a-z](?:Id|ID)) | _(?:id|code|no|nr)
        | ^(?:notes?|account|konto|invoice|order|item|pos|\#) )\W*$""",
    re.VERBOSE | re.IGNORECASE,
)
_NAMES_A_YEAR = re.compile(
    r"(?i)^(?:(?:fiscal|financial|calendar|model|birth|tax) )?"
    r"(?:year|fy|jahr|année|año|anno|jaar)\W*$|^year (?:of|built|founded)\b"
)
_NAMES_A_QUANTITY = re.compile(
    r"(?i)\b(?:amount|total|sum|price|cost|value|sales|revenue|income|balance|qty|quantity|units"
    r"|count|population|number of|no\. of|betrag|preis|menge|anzahl|montant|prix|importe)"
    r"|[$€£¥%]"
)
_PADDED = re.compile(r"0[0-9][0-9 ]*")
_OUTLINE = re.compile(r"[0-9]+(?:\.[0-9]{1,2}){2,}")
_FIRST_YEAR, _LAST_YEAR = 1900, 2100
_PHONE_DIGITS = 9  # and more
_YEARS_APART = 10  # at most, between neighbours in a row of years


def names_a_code(label: str) -> bool:
    """Whether a column's header, or the label before a cell, says that its digits are a name."""
    return bool(_NAMES_A_CODE.search(label) or _NAMES_A_YEAR.search(label))


def could_be_a_code(amount: Amount) -> bool:
    return not (amount.has_currency or amount.unit or "," in amount.digits)


def is_year(amount: Amount) -> bool:
    return (
        len(amount.digits) == 4
        and amount.is_bare
        and _FIRST_YEAR <= int(amount.digits) <= _LAST_YEAR
    )


def is_row_of_years(amounts: list[Amount]) -> bool:
    """As where a second header stands among the rows."""
    if len(amounts) < 2 or not all(map(is_year, amounts)):
        return False
    years = sorted({int(amount.digits) for amount in amounts})
    return len(years) > 1 and years[-1] - years[0] <= min(_YEARS_APART, 2 * len(years))


def quantities(header: str, texts: list[str], amounts: dict[int, Amount]) -> dict[int, Amount]:
    """Those of a column's numbers, by row, that are not codes or years."""
    every = amounts.values()
    if names_a_code(header) and all(map(could_be_a_code, every)):
        return {}
    others = [text for row, text in enumerate(texts) if text and row not in amounts]
    if any(map(_OUTLINE.fullmatch, others)) and all(map(could_be_a_code, every)):
        return {}
    if not header and all(a.is_bracketed and len(a.digits) == 1 and not a.unit for a in every):
        return {} if len(others) or len({a.digits for a in every}) == len(every) > 1 else amounts
    if _NAMES_A_QUANTITY.search(header):
        return amounts
    bare = [amount for amount in every if amount.is_bare]
    if len(bare) == len(every) and (
        all(map(is_year, bare))
        or (len(lengths := {len(a.digits) for a in bare}) == 1 and min(lengths) > _PHONE_DIGITS)
    ):
        return {}
    is_padded = any(_PADDED.fullmatch(text) and not amount_of(text) for text in others)
    is_grouped = any(amount.is_ambiguous or amount.digits[-4:-3] == "," for amount in every)
    return {
        row: amount
        for row, amount in amounts.items()
        if not (is_padded and amount.is_bare and len(bare) == len(every))
        and not (is_grouped and is_year(amount))
        and not _is_phone(amount)
    }


def _is_phone(amount: Amount) -> bool:
    digits = amount.digits.replace(" ", "")
    return (
        amount.before == "+"
        and not amount.after
        and digits.isdigit()
        and len(digits) >= _PHONE_DIGITS
    )
