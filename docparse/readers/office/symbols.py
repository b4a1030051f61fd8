"""Characters typed in the Symbol and Wingdings fonts, as the Unicode characters they show."""

from string import ascii_letters

_SYMBOL = dict(
    zip(ascii_letters.encode(), "αβχδεφγηιϕκλμνοπθρστυϖωξψζΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ", strict=True)
)
_SYMBOL |= dict(zip(b"\"$'*-@\\^~", "∀∃∋∗−≅∴⊥∼", strict=True))
_SYMBOL |= enumerate("€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑", 0xA0)
_SYMBOL |= {0xF1: "⟩", 0xF2: "∫"}
_DINGBATS = {
    "wingdings": {
        0x28: "☎", 0x2A: "✉", 0x4A: "☺", 0x4B: "😐", 0x4C: "☹", 0x6C: "●", 0x6E: "■", 0x6F: "☐",
        0x70: "□", 0x71: "❑", 0x72: "❒", 0x75: "◆", 0x76: "❖", 0x78: "☒", 0x9F: "•", 0xA1: "○",
        0xA7: "▪", 0xA8: "☐", 0xAB: "★", 0xD8: "➢", 0xDF: "←", 0xE0: "→", 0xE1: "↑", 0xE2: "↓",
        0xE7: "←", 0xE8: "→", 0xEF: "⇦", 0xF0: "⇨", 0xFB: "✗", 0xFC: "✓", 0xFD: "☒", 0xFE: "☑",
    },
    "wingdings 2": {0x4F: "✗", 0x50: "✓", 0x51: "☒", 0x52: "☑", 0x53: "☒", 0x54: "☒", 0xA3: "☐"},
    "webdings": {0x61: "✓", 0x63: "☐", 0x72: "✗"},
    "marlett": {0x61: "✓", 0x62: "✓", 0x72: "✗"},
}  # fmt: skip
_PRIVATE = 0xF000  # Office stores such a font's codes here, or as they are
_ASCII = {code: chr(code) for code in range(0x20, 0x7F)}
_TABLES = {
    font: {**table, **{_PRIVATE + code: char for code, char in table.items()}}
    for font, table in {"symbol": _ASCII | _SYMBOL, **_DINGBATS}.items()
}


def is_symbol_font(font: str | None) -> bool:
    """Whether the font shows other characters than its text holds."""
    return (font or "").lower() in _TABLES


def from_symbol_font(text: str, font: str | None, private_only: bool = False) -> str:
    """Returns the characters that a font such as Wingdings shows for this text."""
    table = _TABLES.get((font or "").lower())
    if table and private_only:
        return "".join(char.translate(table) if ord(char) >= _PRIVATE else char for char in text)
    return text.translate(table) if table else text


def bullet(text: str, font: str | None) -> str:
    """A list's bullet; a plain one where only its own font could show it."""
    shown = from_symbol_font(text, font).strip()
    is_dingbat = "dings" in (font or "").lower() and shown == text
    is_private = any("\ue000" <= char <= "\uf8ff" for char in shown)
    return "•" if is_dingbat or is_private or not shown else shown
