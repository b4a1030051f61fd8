"""The country that an invoice comes from, and what is customary there."""

import re
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import pairwise
from typing import NamedTuple

import phonenumbers
from babel import Locale, UnknownLocaleError
from babel.numbers import get_territory_currencies
from i18naddress import load_validation_data
from phonenumbers import Leniency, PhoneNumberMatcher
from stdnum.eu.vat import MEMBER_STATES

from docparse.fields.invoice.parties import Parties, Side
from docparse.fields.lines import PrintedLine
from docparse.language.dates import DateOrder
from docparse.language.spelling import fold, squeeze
from docparse.language.words import invoice_labels

_WEB = re.compile(r"(?:@|www\.|//)[\w.-]+\.([a-z]{2})\b(?![.\w])")
_POSTCODE = re.compile(r"(?<![\w.-])\d{4,6}(?:-\d{3,4})?(?![\w-]|[.,]\d)")
_SHORTEST_REGION = 5  # letters; shorter names are too often words
_OTHER_USE = frozenset("ai io co me tv cc ly fm to gg eu".split())  # domains that anybody takes
# Software that is set to English there is most often set to American English.
_CONTINENT = frozenset({*map(str.upper, MEMBER_STATES), "CH", "NO"} - {"IE", "MT", "CY", "XI"})
_MIXED_ORDER = frozenset({"CA", "PH", "ZA", "KE"})


class Clue(NamedTuple):
    """Something printed that points to a country."""

    countries: frozenset[str]  # any of these
    kind: str  # address, phone, tax and so on
    line: PrintedLine
    side: Side | None


@dataclass
class Origin:
    """Where the seller is, as far as the clues tell."""

    seller: frozenset[str]  # the countries that fit what is known of the seller
    clues: list[Clue]  # of anybody on the invoice

    @property
    def country(self) -> str | None:
        """The seller's country, if only one fits."""
        return next(iter(self.seller)) if len(self.seller) == 1 else None

    @property
    def support(self) -> list[Clue]:
        """One clue of each kind for the seller's country."""
        fitting = (c for c in self.clues if c.countries & self.seller and c.side is not Side.BUYER)
        return list({clue.kind: clue for clue in fitting}.values())

    @property
    def is_domestic(self) -> bool:
        """Whether every clue, the buyer's included, fits the seller's country."""
        return all(clue.countries & self.seller for clue in self.clues)

    @property
    def is_continental(self) -> bool:
        return bool(self.seller & _CONTINENT)

    def date_order(self, currency: str | None) -> DateOrder | None:
        """The seller's date order, unless the buyer has another and the currency is not the
        seller's."""
        countries = self.seller or frozenset(_countries_of(currency))
        orders = set(map(_order_in, countries))
        if len(orders) != 1:
            return None
        is_own_money = currency is None or currency in map(currency_in, countries)
        if not is_own_money and orders != set(map(_order_in, _countries_of(currency))):
            return None
        is_shared = all(orders & set(map(_order_in, clue.countries)) for clue in self.clues)
        return orders.pop() if is_shared or (currency and self.seller) else None


def find_origin(parties: Parties, known: list[Clue]) -> Origin:
    """Collects the clues on the page, adds them to `known`, and lets the seller's vote."""
    clues = [*known]
    for line in parties.lines:
        clues += [Clue(*found, line, parties.side_of(line)) for found in _clues_in(line.text)]
    clues += _regions(parties, {country for clue in clues for country in clue.countries})
    own = [c for c in clues if c.side is Side.SELLER] or [c for c in clues if c.side is None]
    # Each kind of clue votes once for a country, however often it is printed.
    votes = Counter(country for _, country in {(c.kind, k) for c in own for k in c.countries})
    most = max(votes.values(), default=0)
    seller = frozenset(country for country in votes if votes[country] == most)
    others = [clue.countries for clue in clues if clue.side is not Side.BUYER]
    return Origin(seller.intersection(*others) or seller, clues)


def name_of(country: str) -> str:
    """A country's name in English."""
    return str(Locale("en").territories.get(country, country))


@cache
def currency_in(country: str) -> str | None:
    """The code of a country's currency."""
    return next(iter(get_territory_currencies(country)), None)


def _clues_in(text: str) -> Iterator[tuple[frozenset[str], str]]:
    for pattern, countries, kind in _patterns():
        if pattern.search(text):
            yield countries, kind
    for part in re.split(r"[,·•|]| [-–] ", text):
        if country := _names().get(squeeze(part)):
            yield frozenset([country]), "country"
    for found in PhoneNumberMatcher(text, None, Leniency.POSSIBLE) if "+" in text else ():
        code = found.number.country_code or 0  # +1 is shared, so it needs a valid number
        country = phonenumbers.region_code_for_number(found.number)
        if country or code != 1:
            yield frozenset([country or phonenumbers.region_code_for_country_code(code)]), "phone"
    for ending in _WEB.findall(text.lower()):
        country = "GB" if ending == "uk" else ending.upper()
        if ending not in _OTHER_USE and country in phonenumbers.SUPPORTED_REGIONS:
            yield frozenset([country]), "web"


def _regions(parties: Parties, likely: set[str]) -> Iterator[Clue]:
    """Yields a clue for each state or province that is named.

    A state or a province counts beside one of its postcodes, or if its country is likely. Where
    none is, a phone number of that country will do.
    """
    text = "" if likely else "\n".join(line.text for line in parties.lines)
    has_phone = cache(lambda country: PhoneNumberMatcher(text, country).has_next())
    for before, line in pairwise([*parties.lines[:1], *parties.lines]):
        words = re.findall(r"[^\W\d]+", fold(line.text))
        codes = _POSTCODE.findall(f"{before.text} {line.text}")
        for name in {" ".join(words[at : at + n]) for at in range(len(words)) for n in (1, 2, 3)}:
            for country, whole, start in _known_regions().get(name, ()):
                fits = any(re.fullmatch(whole, code) and re.match(start, code) for code in codes)
                if fits or country in likely or has_phone(country):
                    yield Clue(frozenset([country]), "address", line, parties.side_of(line))


@cache
def _known_regions() -> dict[str, list[tuple[str, str, str]]]:
    """By name: the country, the form of its postcodes, and how those of the region start."""
    regions = defaultdict(list)
    data = load_validation_data("all")
    for key, region in data.items():
        name = fold(region.get("lname") or region.get("name") or region.get("key", ""))
        if key.count("/") == 1 and "zip" in region and len(name) >= _SHORTEST_REGION:
            regions[name].append((key[:2], data[key[:2]].get("zip", ""), region["zip"]))
    return regions


@cache
def _order_in(country: str) -> DateOrder | None:
    try:
        pattern = Locale.parse(f"und_{country}").date_formats["short"].pattern
    except (UnknownLocaleError, ValueError):
        return None
    letters = "".join(dict.fromkeys(re.findall("[dMy]", pattern))).lower()
    orders: dict[str, DateOrder] = {"dmy": "dmy", "mdy": "mdy", "ymd": "ymd"}
    return None if country in _MIXED_ORDER else orders.get(letters)


@cache
def _countries_of(currency: str | None) -> list[str]:
    """The country that issues a currency.

    France stands for the euro, and none for the US dollar.
    """
    if currency == "EUR":
        return ["FR"]
    is_national = currency and currency != "USD" and currency_in(currency[:2]) == currency
    return [currency[:2]] if currency and is_national else []


@cache
def _patterns() -> list[tuple[re.Pattern[str], frozenset[str], str]]:
    table = tomllib.loads((files(__package__) / "countries.toml").read_text(encoding="utf-8"))
    return [
        (re.compile(pattern), frozenset(countries.split()), kind)
        for kind, patterns in table.items()
        for countries, pattern in patterns.items()
    ]


@cache
def _names() -> dict[str, str]:
    names = {
        squeeze(name): country
        for locale in invoice_labels()
        for country, name in Locale.parse(locale).territories.items()
        if country in phonenumbers.SUPPORTED_REGIONS
    }
    # These are also a state, a person, a garment and a dish.
    for word in ("georgia", "jordan", "chad", "jersey", "turkey", "chili"):
        names.pop(word, None)
    return names | {"unitedstatesofamerica": "US", "thenetherlands": "NL", "hongkong": "HK"}
