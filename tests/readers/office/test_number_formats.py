import random
from decimal import ROUND_HALF_UP, Decimal
from random import Random

import pytest

from docparse.readers.office import number_formats
from docparse.readers.office.number_formats import NumberFormat, number_format

ACCOUNTING = '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\);_("$"* "-"??_);_(@_)'


@pytest.mark.parametrize(
    ("code", "value", "shown"),
    [
        ("General", 0.1 + 0.2, "0.3"),
        ("General", -1e-5, "-0.00001"),
        ("General", 1.5e25, "1.5E+25"),
        ("@", 12, "12"),
        ('General" kg"', 1.5, "1.5 kg"),
        ("0.00", 1.005, "1.01"),
        ("0.00", -0.001, "0.00"),
        ("#.##", 0.5, ".5"),
        ("#,##0", -1234567.5, "-1,234,568"),
        ('0.0,," M"', 12_345_678, "12.3 M"),
        ("(000) 000-0000", 5551234567, "(555) 123-4567"),
        (ACCOUNTING, -1234.5, "$(1,234.50)"),
        (ACCOUNTING, 0, "$-"),
        ("[$€-407]#,##0.00;[Red]-[$€-407]#,##0.00", -3, "-€3.00"),
        ('[>=1000]0.0,"k";0', 2500, "2.5k"),
        ('[>=1000]0.0,"k";0', -25, "-25"),
        ("0.00E+00", 99999, "1.00E+05"),
        ("##0.0E+0", 0.01234, "12.3E-3"),
        ("# ?/?", 2.5, "2 1/2"),
        ("# ?/?", 0.999, "1"),
        ("?/8", 1.25, "10/8"),
        ("[$-2000000]0", 12, "١٢"),
        ("dddd, mmmm d, yyyy", 45360, "Saturday, March 9, 2024"),
        ("h:mm AM/PM", 0.5, "12:00 PM"),
        ("mm:ss.00", 61.256 / 86400, "01:01.26"),
        ("yyyy-mm-dd hh:mm:ss", 45360.9999999, "2024-03-10 00:00:00"),
        ("[h]:mm", -1.5, "-36:00"),
        ("yyyy-mm-dd", 60, "1900-02-29"),
        ("yyyy-mm-dd", -1, "-1"),
        ("yyyy-mm-dd", 1e12, "1000000000000"),
        ("[$-F800]dddd, mmmm dd, yyyy", 45360, "2024-03-09"),
        ("[$-407]d. mmmm yyyy", 45360, "2024-03-09"),
        ("[$-809]d mmmm yyyy;@", 45360, "9 March 2024"),
    ],
)
def test_a_value_is_shown_as_its_format_says(code, value, shown):
    assert number_format(code).number(value) == shown


def test_text_takes_the_last_section():
    assert number_format('0;0;0;"No. "@').text("7b") == "No. 7b"


def test_grouping_and_rounding_agree_with_decimal_arithmetic():
    rng = random.Random(0)
    for _ in range(2000):
        exact = Decimal(rng.randrange(10 ** rng.randint(1, 14))).scaleb(-3)
        wanted = f"{exact.quantize(Decimal('0.01'), ROUND_HALF_UP):,}"
        assert number_format("#,##0.00").number(float(exact)) == wanted


def test_no_format_code_can_stop_a_workbook():
    rng = random.Random(1)
    pieces = [*'0#?,.%/;"\\_*@[]ymdhs 1', "E+", "AM/PM", "[<5]", "[h]", "General", "[$-409]"]
    for _ in range(3000):
        form = number_format("".join(rng.choices(pieces, k=rng.randint(1, 8))))
        for value in (0, -1.5, 45360.25, 1e300, 1e-300):
            assert isinstance(form.number(value), str)


@pytest.mark.parametrize(
    "code", ["0", "#,##0.00", '"$"#,##0_)', "0.0%", "##0.000  \\k ", "0;(0);-", "[$€]#0.0"]
)
def test_the_shortcut_for_usual_codes_rounds_as_the_exact_way_does(code, monkeypatch):
    chance = Random(0)
    values = [
        round(chance.uniform(-0.2, 1) * 10 ** chance.randint(-4, 17), n % 6) for n in range(1500)
    ]
    quick = list(map(NumberFormat(code, False).number, values))
    monkeypatch.setattr(number_formats, "_shortcut", lambda *_: None)
    assert quick == list(map(NumberFormat(code, False).number, values))
