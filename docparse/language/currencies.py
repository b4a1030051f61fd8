"""Currency signs and ISO 4217 codes."""

from collections.abc import Iterator
from functools import cache

from docparse.language.words import languages, listed

SYMBOLS = "$€£¥￥₹₩￦₽₺₪₫₱฿₦¢₴₸৳"
# Those used across languages; each data file adds its own. The likeliest currency comes first.
_SIGNS: dict[str, tuple[str, ...]] = {
    "€": ("EUR",), "Euro": ("EUR",), "EURO": ("EUR",), "euro": ("EUR",), "euros": ("EUR",),
    "Eur": ("EUR",), "£": ("GBP",), "₹": ("INR",), "Rs": ("INR", "PKR", "LKR", "NPR"),
    "$": ("USD", "CAD", "AUD", "NZD", "SGD", "HKD", "MXN", "ARS", "CLP", "COP"),
    "US$": ("USD",), "CA$": ("CAD",), "C$": ("CAD",), "AU$": ("AUD",), "A$": ("AUD",),
    "NZ$": ("NZD",), "S$": ("SGD",), "HK$": ("HKD",), "MX$": ("MXN",), "R$": ("BRL",),
    "NT$": ("TWD",), "¥": ("JPY", "CNY"), "￥": ("JPY", "CNY"), "₩": ("KRW",), "￦": ("KRW",),
    "₪": ("ILS",), "₺": ("TRY",), "₽": ("RUB",), "₱": ("PHP",), "₦": ("NGN",), "฿": ("THB",),
    "₫": ("VND",), "₴": ("UAH",), "₸": ("KZT",), "৳": ("BDT",), "Kč": ("CZK",), "RM": ("MYR",),
    "Rp": ("IDR",), "Fr.": ("CHF",), "kr": ("SEK", "NOK", "DKK", "ISK"),
}  # fmt: skip
_WITH_A_POINT = ("Rs.", "Rp.", "kr.")
# Not the whole standard: ALL, TOP, CUP and others are words far more often.
CODES = frozenset(
    """AED ARS AUD BDT BGN BHD BRL CAD CHF CLP CNY COP CZK DKK EGP EUR GBP GHS HKD HUF IDR ILS
    INR ISK JOD JPY KES KRW KWD KZT LKR MAD MUR MXN MYR NGN NOK NPR NZD OMR PEN PHP PKR PLN
    QAR RON RSD RUB SAR SEK SGD THB TND TRY TWD TZS UAH UGX USD UYU VND XAF XOF XPF ZAR""".split()
)


@cache
def signs() -> dict[str, tuple[str, ...]]:
    """Every sign and code, the longest first, with the currencies that it may stand for."""
    every = {code: (code,) for code in CODES} | dict(_local_signs()) | _SIGNS
    every |= {sign: every[sign[:-1]] for sign in _WITH_A_POINT}
    return {sign: every[sign] for sign in sorted(every, key=lambda sign: (-len(sign), sign))}


def _local_signs() -> Iterator[tuple[str, tuple[str, ...]]]:
    for language in languages().values():
        for code, entry in language.get("currency", {}).items():
            yield from ((sign, (code,)) for sign in listed(entry))


def is_currency(text: str) -> bool:
    """Whether the text is a sign or a code. Any capitals may name a symbol's country: JP¥, $US."""
    country = text.strip(SYMBOLS).strip()
    is_named = len(country) <= 3 and (not country or (country.isalpha() and country.isupper()))
    return text in signs() or (is_named and sum(map(text.count, SYMBOLS)) == 1)


def codes_for(sign: str) -> tuple[str, ...]:
    """The currencies that a sign may stand for, the likeliest first.

    An unknown sign gives itself.
    """
    return signs().get(sign) or signs().get(sign.rstrip(".")) or (sign,)


def currency_code(typed: str) -> str | None:
    """The ISO code for a code in any case, or for a sign that only one currency has."""
    from babel import numbers

    codes = codes_for(typed.strip())
    return codes[0].upper() if len(codes) == 1 and numbers.is_currency(codes[0].upper()) else None
