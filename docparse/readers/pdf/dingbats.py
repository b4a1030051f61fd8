"""The characters that the codes of Wingdings, Webdings and ZapfDingbats stand for."""

import re
from functools import lru_cache

from docparse.page import Font
from docparse.readers.office.symbols import from_symbol_font

_FAMILY = re.compile(r"(?i)(webdings)|(dingbats)|wingdings[ _-]?([23](?![\d+]))?")
_PRIVATE_PAGES = 0xE0, 0xF0  # writers move a font's codes to U+E0xx or U+F0xx
_ZAPF = dict(zip("345678Hlmnopqrstuv", "✓✔✕✖✗✘★●○■☐☐❑☐▲▼◆❖", strict=True))
_BOXES = {  # check boxes, of which each font has several
    "wingdings": dict.fromkeys("opr\xa8", "☐"),
    "wingdings 2": dict.fromkeys("*05\xa3\xa4", "☐") | dict.fromkeys("UVW", "☒"),
    "webdings": {"1": "☐"},
}


def dingbat(character: str, font: Font) -> str:
    """Returns what a dingbat font shows for `character`, or a bullet if that has no meaning."""
    code = chr(ord(character) & 0xFF) if ord(character) >> 8 in _PRIVATE_PAGES else character
    if not " " < code <= "\xff":
        return code
    if (family := _family(font.name)) == "zapf":
        return _ZAPF.get(code, "•")
    shown = _BOXES.get(family, {}).get(code) or from_symbol_font(code, family)
    return "•" if shown == code else shown


@lru_cache(maxsize=256)
def _family(name: str) -> str:
    if not (match := _FAMILY.search(name)):
        return "wingdings"
    return "webdings" if match[1] else "zapf" if match[2] else f"wingdings {match[3] or ''}".strip()
