from datetime import date
from decimal import Decimal

import pytest
from babel.dates import format_date
from babel.numbers import format_currency
from hypothesis import given, settings
from hypothesis import strategies as st

from docparse.language.dates import find_dates
from docparse.language.numbers import find_numbers

LOCALES = ["en_US", "en_GB", "en_IN", "de_DE", "de_CH", "fr_FR", "nl_NL", "es_ES", "it_IT"]
quickly = settings(derandomize=True, deadline=None, max_examples=150)


@pytest.mark.parametrize(
    ("text", "mark", "values"),
    [
        ("27,80 and 27.80", None, "27.80 27.80"),
        ("1.234 and 1,234", ",", "1234 1.234"),
        ("108.43 cr, (5.00), 2,50-, - €14.00, €-3", ".", "-108.43 -5 -2.50 -14 -3"),
        ("Rs. 1,939/- or 12,-", None, "1939 12"),
        ("Room 4 - 120.00", ".", "4 120"),
        ("INV-2025-001 at 14:02", None, ""),
    ],
)
def test_numbers_are_read_as_people_print_them(text, mark, values):
    assert [n.value for n in find_numbers(text, mark)] == list(map(Decimal, values.split()))


@quickly
@given(
    st.decimals(-(10**8), 10**8, places=2),
    st.sampled_from(LOCALES),
    st.sampled_from(["EUR", "INR"]),
)
def test_any_locales_amount_is_read_back(amount, locale, currency):
    text = " ".join(format_currency(amount, currency, locale=locale).split())
    assert [number.value for number in find_numbers(text, None)] == [amount]


@quickly
@given(
    st.dates(date(2000, 1, 1), date(2060, 1, 1)),
    st.sampled_from(LOCALES),
    st.sampled_from(["short", "medium", "long", "full"]),
)
def test_any_locales_date_is_read_back(day, locale, form):
    (found,) = find_dates(" ".join(format_date(day, form, locale=locale).split()))
    assert found.read("mdy" if locale == "en_US" else "dmy") == day


@pytest.mark.parametrize(
    "text", ["31/02/2025", "192.168.1.10", "INV-24-01-15", "1.234.567", "May 2025"]
)
def test_other_numbers_are_no_dates(text):
    assert find_dates(text) == []
