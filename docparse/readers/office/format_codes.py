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
    | (?P<general>General) | (?P<exponent>E[-+])
    | (?P<date>\[(?:h+|m+|s+)\] | AM/PM | A/P | y+ | m+ | d+ | h+ | s+)
    | (?P<colour>\[[^\]]*\]) | (?P<digit>[0\#?]) | (?P<figure>[1-9]) | (?P<text>@) | (?P<sign>.)
    """,
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)


class Token(NamedTuple):
    kind: str  # a group's name above, or the sign itself
    text: str


@dataclass
class Section:
    tokens: list[Token] = field(default_factory=list)
    condition: tuple[str, float] | None = None
    locale: str = ""


def sections(code: str) -> list[Section]:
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
            case "space":
                section.tokens.append(Token("literal", " "))
            case "fill" | "colour":
                pass
            case _:
                section.tokens.append(Token(kind, match[kind]))
    return found
