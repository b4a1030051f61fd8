"""The invoice's currency, and whether it comes from the United States."""

import re
from collections import Counter

from docparse.fields.currencies import CODES, SIGN, codes_for
from docparse.fields.invoice.captions import caption_before
from docparse.fields.invoice.findings import Found
from docparse.fields.invoice.vocabulary import TITLE, Is
from docparse.fields.lines import Line, Piece, Rows

_US_STATES = [
    "AL",
    "AK",
    "AZ",
    "AR",
    "CA",
    "CO",
    "CT",
    "DC",
    "DE",
    "FL",
    "GA",
    "HI",
    "ID",
    "IL",
    "IN",
    "IA",
    "KS",
    "KY",
    "LA",
    "ME",
    "MD",
    "MA",
    "MI",
    "MN",
    "MS",
    "MO",
    "MT",
    "NE",
    "NV",
    "NH",
    "NJ",
    "NM",
    "NY",
    "NC",
    "ND",
    "OH",
    "OK",
    "OR",
    "PA",
    "RI",
    "SC",
    "SD",
    "TN",
    "TX",
    "UT",
    "VT",
    "VA",
    "WA",
    "WV",
    "WI",
    "WY",
]
_US_ADDRESS = re.compile(
    rf"[A-Za-z],? (?:{'|'.join(_US_STATES)}),? \d{{5}}\b|United States|\bUSA\b"
)
# What tells apart the countries that share a sign.
_HINTS = {
    "CAD": r"Canada|\b(?:HST|QST|TVQ)\b|\b[A-Z]\d[A-Z] \d[A-Z]\d\b",
    "AUD": r"Australia|\bABN\b",
    "NZD": r"New Zealand",
    "SGD": r"Singapore",
    "HKD": r"Hong Kong",
    "MXN": r"M[eé]xico|\bRFC\b",
    "ARS": r"Argentina",
    "CLP": r"Chile",
    "COP": r"Colombia",
    "PKR": r"Pakistan",
    "LKR": r"Sri Lanka",
    "NPR": r"Nepal",
    "CNY": r"China",
    "NOK": r"Norway|Norge",
    "DKK": r"Denmark|Danmark",
    "ISK": r"Iceland",
}


def is_american(rows: Rows) -> bool:
    return any(_US_ADDRESS.search(line.text) for row in rows for line in row)


def find_currency(rows: Rows, total: Line | None) -> Found[str] | None:
    """A currency in the total's row counts most, then one labelled as such, then the commonest."""
    signs = [
        Piece(line, *sign.span())
        for row in rows
        for line in row
        for sign in SIGN.finditer(line.text)
    ]
    if not signs:
        return None
    counts = Counter(sign.text for sign in signs)

    def rank(sign: Piece) -> tuple[bool, bool, int]:
        label = caption_before(rows, sign).meaning
        is_labelled = label.has(Is.CURRENCY) and label.is_only(Is.CURRENCY | TITLE)
        return total is not None and sign.line.row == total.row, is_labelled, counts[sign.text]

    best = max(signs, key=rank)
    codes = codes_for(best.text)
    named = [s for s in signs if s.text in CODES and s.text in codes]
    if len(codes) > 1 and named:
        best = max(named, key=rank)
        return Found(best.text, [best.line])
    text = "\n".join(line.text for row in rows for line in row)
    hinted = (code for code in codes[1:] if re.search(_HINTS[code], text))
    # A firm in the United States bills in its own dollars, wherever its customer is.
    return Found(codes[0] if is_american(rows) else next(hinted, codes[0]), [best.line])
