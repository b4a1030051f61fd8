"""The number formats that a workbook names by id alone (ECMA-376 part 1, 18.8.30)."""

_ISO_DATE = "yyyy-mm-dd"
_FIXED = {
    0: "General", 1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 9: "0%", 10: "0.00%",
    11: "0.00E+00", 12: "# ?/?", 13: "# ??/??", 15: "d-mmm-yy", 16: "d-mmm", 17: "mmm-yy",
    18: "h:mm AM/PM", 19: "h:mm:ss AM/PM", 20: "h:mm", 21: "h:mm:ss", 45: "mm:ss", 46: "[h]:mm:ss",
    47: "mm:ss.0", 48: "##0.0E+0", 49: "@", 78: "mm:ss", 79: "[h]:mm:ss", 80: "mm:ss.0",
}  # fmt: skip
_DOLLAR = '"$"'
_THAI_OFFSET = 58  # ids for Thai digits lie this far above their usual twins


def _bracketed(sign: str) -> list[str]:
    """Negatives in brackets: without and with cents, each in black and in red."""
    amounts = (f"{sign}#,##0", f"{sign}#,##0.00")
    return [f"{amount}_);{red}({amount})" for amount in amounts for red in ("", "[Red]")]


def _accounting() -> list[str]:
    """Negatives in brackets and zero as a dash: without and with cents, and with a sign."""
    return [
        rf'_({sign}* {amount}_);_({sign}* \({amount}\);_({sign}* "-"{padding}_);_(@_)'
        for amount, padding in (("#,##0", ""), ("#,##0.00", "??"))
        for sign in ("", _DOLLAR)
    ]


BUILT_IN_FORMATS: dict[int, str] = {
    **_FIXED,
    **dict(enumerate(_bracketed(_DOLLAR), 5)),
    **dict(enumerate([*_bracketed(""), *_accounting()], 37)),
    **{usual + _THAI_OFFSET: _FIXED[usual] for usual in (1, 2, 3, 4, 9, 10)},
    69: _FIXED[12],
    70: _FIXED[13],
    # Excel shows these by the viewer's regional settings, so they become ISO here.
    **dict.fromkeys([14, *range(27, 32), 36, *range(50, 59), *range(71, 75), 81], _ISO_DATE),
    **dict.fromkeys([*range(32, 36), 75, 76], "hh:mm:ss"),
    **dict.fromkeys([22, 77], _ISO_DATE + " hh:mm"),
}
# How LibreOffice spells out two regional formats when it converts a workbook.
CONVERTED_FORMATS = {"m/d/yyyy": BUILT_IN_FORMATS[14], r"m/d/yyyy\ h:mm": BUILT_IN_FORMATS[22]}
