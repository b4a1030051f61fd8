"""Currency signs and ISO 4217 codes."""

import re

from babel.numbers import is_currency

# A sign that several currencies share lists the likeliest first.
SIGNS: dict[str, tuple[str, ...]] = {
    "€": ("EUR",), "Euro": ("EUR",), "EURO": ("EUR",), "euro": ("EUR",), "euros": ("EUR",),
    "Eur": ("EUR",), "£": ("GBP",), "₹": ("INR",), "Rs": ("INR", "PKR", "LKR", "NPR"),
    "$": ("USD", "CAD", "AUD", "NZD", "SGD", "HKD", "MXN", "ARS", "CLP", "COP"),
    "US$": ("USD",), "CA$": ("CAD",), "C$": ("CAD",), "AU$": ("AUD",), "A$": ("AUD",),
    "NZ$": ("NZD",), "S$": ("SGD",), "HK$": ("HKD",), "MX$": ("MXN",), "R$": ("BRL",),
    "¥": ("JPY", "CNY"), "₩": ("KRW",), "₪": ("ILS",), "₺": ("TRY",), "₽": ("RUB",),
    "₱": ("PHP",), "₦": ("NGN",), "฿": ("THB",), "₫": ("VND",), "zł": ("PLN",), "Kč": ("CZK",),
    "RM": ("MYR",), "Rp": ("IDR",), "Fr.": ("CHF",), "kr": ("SEK", "NOK", "DKK", "ISK"),
}  # fmt: skip
# Not the whole standard: ALL, TOP, CUP and others are words on invoices far more often.
CODES = frozenset(
    """AED ARS AUD BDT BGN BHD BRL CAD CHF CLP CNY COP CZK DKK EGP EUR GBP GHS HKD HUF IDR ILS
    INR ISK JOD JPY KES KRW KWD KZT LKR MAD MUR MXN MYR NGN NOK NPR NZD OMR PEN PHP PKR PLN
    QAR RON RSD RUB SAR SEK SGD THB TND TRY TWD TZS UAH UGX USD UYU VND XAF XOF XPF ZAR""".split()
)
SIGN_PATTERN = r"Rs\.|kr\.|" + "|".join(
    map(re.escape, sorted({*SIGNS, *CODES}, key=lambda sign: (-len(sign), sign)))
)
SIGN = re.compile(rf"(?<![^\W\d])(?:{SIGN_PATTERN})(?![^\W\d])")


def codes_for(sign: str) -> tuple[str, ...]:
    return SIGNS.get(sign) or SIGNS.get(sign.rstrip(".")) or (sign,)


def currency_code(typed: str) -> str | None:
    """Of a code in any case, or of a sign that only one currency has."""
    codes = codes_for(typed.strip())
    return codes[0].upper() if len(codes) == 1 and is_currency(codes[0].upper()) else None
