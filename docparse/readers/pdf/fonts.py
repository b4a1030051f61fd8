"""What a PDF font looks like, told from its name and its descriptor."""

import ctypes
import re
from functools import lru_cache

import pypdfium2.raw as raw

from docparse.page import Font
from docparse.readers.pdf import true_type
from docparse.readers.pdf.calls import read_string
from docparse.readers.pdf.dingbats import dingbat
from docparse.readers.pdf.maths_fonts import family_of, true_character

_BOLD = re.compile(
    r"(?i:bold|black|heavy|demi|-medi(?!um)|semibd)|(?:[-.,_]|LT|MT)(?:B|BI|Bd|BdIt|BdCn|Blk|Hv|SB)\b"
    r"|^(?:CMBX|CMB\d|CMSSBX|CMMIB|SFBX|SFSX|SFBI|ECBX)|^LinLibertine.[BZ]|^LinBiolinum.B|Bd$|Bol$"
)
_ITALIC = re.compile(
    r"(?i:ital|obli|slant|kursiv)|[-.,_](?:I|BI|It)\b|It$|^(?:CMTI|CMSL|CMBXTI|SFTI|SFSL|SFBI)"
    r"|^LinLibertine.[BZ]?I"
)
_REGULAR = re.compile(r"(?i)regu|roman|light|book|ital|^CM|^SF|^times|^arial|^calibri|^helvetica")
_MONO = re.compile(
    r"(?i)mono(?!type)|courier|consol|menlo|monaco|typewriter|code|^CMTT|^SFTT|MonL|txtt"
)
_DINGBATS = re.compile(r"(?i)wingdings|webdings|dingbats")
_ICONS = re.compile(r"(?i)font ?awesome|academicons|material ?(?:icons|symbols)|icomoon|glyphicons")
_PRIVATE_USE = 0xE000  # the first code of that area
_PROPORTIONAL = re.compile(
    r"(?i)times|arial|helvet|calibri|cambria|georgia|verdana|garamond|minion|myriad|serif|sans"
    r"|roman|dings|^CM[RBS]"
)
_RUPEE = re.compile(r"(?i)rupee")  # made before Unicode had the sign
_EURO = re.compile(r"(?i)fey[mb][rol]\d|eurosym")  # likewise: TeX's has it at e
_DRAWING = re.compile(r"(?i)^(?:XY(?:[AB]TIP|CM[AB]T|DASH|BSQL|CIRC|LINE|QC)|LINEW?10|LCIRCLE)")
_NAMELESS = re.compile(r"(?:CIDFont\+)?(?:F|TT|Font|T\d_)[\dA-Fa-z_]*\d[\w-]*|")
_ITALIC_FLAG = 1 << 6  # in a font descriptor's /Flags
_FORCE_BOLD_FLAG = 1 << 18  # likewise

_WINGDINGS_BULLETS = "\x9f\xa7\xa8\xd8\xe0\xe8\xfb\xfc\xfd\xfe"  # in a font that hides its name
_SEMIBOLD = 600  # the weight from which a font is bold; a regular one has 400


def describe(handle: int) -> Font:
    """Returns the name and the style of one of PDFium's fonts."""
    font = ctypes.cast(handle, raw.FPDF_FONT)
    name = read_string(raw.FPDFFont_GetBaseFontName, font, encoding="utf-8")
    flags, weight = max(raw.FPDFFont_GetFlags(font), 0), raw.FPDFFont_GetWeight(font)
    described = _font(name, flags, weight)
    if _NAMELESS.fullmatch(described.name) and (own := true_type.identity_of(font)):
        described = _font(own.name or name, flags, weight)
        return described._replace(bold=own.bold, italic=own.italic)
    return described


@lru_cache(maxsize=4096)
def _font(name: str, flags: int, weight: int) -> Font:
    name = re.sub(r"^[A-Z]{6}\+", "", name)
    if name.startswith("Adv"):  # one typesetter's fonts come in parts, such as AdvTT5235d5a9+fb
        name = name.partition("+")[0]
    # The weight is derived from a stem width that writers often make up, so the name goes first.
    heavy = (weight >= _SEMIBOLD or bool(flags & _FORCE_BOLD_FLAG)) and not _REGULAR.search(name)
    math = family_of(name) is not None
    return Font(
        name=name,
        bold=bool(_BOLD.search(name)) or (heavy and not math),
        italic=bool(_ITALIC.search(name) or flags & _ITALIC_FLAG) and not math,
        mono=bool(_MONO.search(name.replace("Unicode", ""))),
        math=math,
    )


def is_dingbats(font: Font) -> bool:
    return bool(_DINGBATS.search(font.name))


def is_icons(font: Font) -> bool:
    """Returns whether the font's glyphs are pictures, such as the telephone in a CV."""
    return bool(_ICONS.search(font.name))


@lru_cache(maxsize=4096)
def has_known_pitch(font: Font) -> bool:
    """Returns whether the font's name tells if it is fixed-width."""
    return font.mono or font.math or bool(_PROPORTIONAL.search(font.name))


def has_own_codes(font: Font) -> bool:
    """Returns whether even the font's plain letters stand for something else."""
    return bool(
        is_dingbats(font) or is_icons(font) or _RUPEE.search(font.name) or _EURO.search(font.name)
    )


def is_drawing(font: Font) -> bool:
    """Returns whether the font's glyphs are bits of line, with which TeX draws diagrams."""
    return bool(_DRAWING.match(font.name))


def symbol(character: str, font: Font) -> str:
    """Returns the character that a symbol font's own code stands for.

    Such codes are often moved to the private use area, from U+F020.
    """
    code = ord(character)
    plain = chr(code - 0xF000) if 0xF020 <= code <= 0xF0FF else character
    if is_dingbats(font):
        return dingbat(character, font)
    if is_icons(font):  # a code of one byte means nothing, so only its pixels can name it
        return chr(_PRIVATE_USE + code) if code <= 0xFF else character
    if _RUPEE.search(font.name) and (plain == "`" or "itf" in font.name.lower()):
        return "₹"
    if plain == "e" and _EURO.search(font.name):
        return "€"
    if plain == character:
        return character
    if font.name == "OpenSymbol" and plain != "\xb7":  # LibreOffice's stand-in for Wingdings
        return dingbat(plain, font)
    if plain == "\xb7":
        return "•"
    if font.math and plain != " ":
        return true_character(character, True, "Symbol")
    return dingbat(plain, font) if plain in _WINGDINGS_BULLETS else plain
