import pytest

from docparse.readers.numerals import numeral


@pytest.mark.parametrize(
    ("number", "style", "text"),
    [
        (28, "upperLetter", "BB"),
        (1994, "lowerRoman", "mcmxciv"),
        (112, "ordinal", "112th"),
        (22, "ordinalText", "Twenty-second"),
        (40, "ordinalText", "Fortieth"),
        (12, "chineseCountingThousand", "十二"),
        (3, "decimalEnclosedCircle", "③"),
        (12, "decimalFullWidth", "１２"),
        (10**9, "lowerLetter", "1000000000"),
        (1, "bahtText", None),
    ],
)
def test_a_number_is_written_in_its_style(number, style, text):
    assert numeral(number, style) == text
