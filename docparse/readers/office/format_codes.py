"""Splits a number format code into sections, and each section into tokens."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

_MAX_LENGTH = 255  # Excel's own
_TOKEN = re.compile(
    r"""
      "(?P<literal>[^"]*)"? | \\(?P<escaped>.) | (?P<space>_.) | (?P<fill>\*.)
    | \[(?P<comparison><>|[<>]=?|=)\s*(?P<bound>[-+]?\d*\.?\d+)\]
    | \[\$(?P<currency>[^\]-]*)(?:-(?P<locale>[^\]]*))?\]
    | (?P<general>General|Standard|G/標準|G/通用格式|G/표준) | (?P<exponent>E[-+])
    | (?P<date>\[(?:h+|m+|s+)\] | AM/PM | A/P | 上午/下午 | 午前/午後 | y+ | m+ | d+ | h+ | s+)
    | (?P<calendar>B[12]) | (?P<regional>a{3,4} | b+ | e+ | g+ | r+ | n{2,4} | [วดปชนท]+)
    | (?P<colour>\[[^\]]*\]) | (?P<digit>[0\#?]) | (?P<figure>[1-9]) | (?P<text>@) | (?P<sign>.)
    """,
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)
# The numbers by which a format code names calendars.
HIJRI = 6
BUDDHIST = 7
GREGORIAN = (0, 1, 2, 9, 10, 11, 12)
_THAI = str.maketrans("วดปชนท", "dmbhms")


class Token(NamedTuple):
    kind: str  # a group's name above, or the sign itself
    text: str


@dataclass
class Section:
    tokens: list[Token] = field(default_factory=list)
    condition: tuple[str, float] | None = None
    locale: str = ""
    calendar: int = 0  # Windows' number for it, where the code names one


def sections(code: str) -> list[Section]:
    """Parses a format code into the sections that its semicolons part."""
    found = [Section()]
    for match in _TOKEN.finditer(code[:_MAX_LENGTH]):
        section = found[-1]
        match kind := match.lastgroup or "":
            case "sign" if match[0] == ";":
                found.append(Section())
            case "sign":
                section.tokens.append(Token(match[0], match[0]))
            case "bound":
                section.condition = match["comparison"], float(match["bound"])
            case "currency" | "locale":
                section.tokens.append(Token("literal", match["currency"]))
                section.locale = (match["locale"] or "").lower()
                section.calendar = _calendar(section.locale)
            case "space":
                section.tokens.append(Token("literal", " "))
            case "fill" | "colour":
                pass
            case _:
                section.tokens.append(Token(kind, match[kind]))
    for section in found:
        _settle_regional_codes(section)
    return found


def _calendar(locale: str) -> int:
    """The byte before the language, in [$-1070000] as in [$-th-TH,107]."""
    found = re.fullmatch(
        r"[0-9a-f]*?([0-9a-f]{1,2})[0-9a-f]{4}|.*,[0-9a-f]*?([0-9a-f]{1,2})", locale
    )
    return int(found[1] or found[2], 16) if found else 0


def _settle_regional_codes(section: Section) -> None:
    """Weekdays, eras and Thai codes are dates, but letters beside a number are its unit."""
    kinds = {token.kind for token in section.tokens}
    is_date = "date" in kinds or not kinds & {"digit", "general", "text"}
    for index, (kind, text) in enumerate(section.tokens):
        if kind in ("regional", "calendar") and not is_date:
            section.tokens[index] = Token("literal", text)
        elif kind == "calendar":
            section.tokens[index] = Token("literal", "")
            section.calendar = HIJRI if text[1] == "2" else section.calendar
        elif kind == "regional":
            section.tokens[index] = Token("date", text.lower().translate(_THAI))
