"""DrawingML text, as in slides, a sheet's text boxes and SmartArt."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple

from docparse.document import Block, SpanStyle
from docparse.readers.headings import Look, Looks
from docparse.readers.numerals import numeral
from docparse.readers.office.covers import pieces
from docparse.readers.office.drawing_looks import UNSTATED_SIZE, Setting
from docparse.readers.office.equations import to_latex
from docparse.readers.office.package import Part
from docparse.readers.office.symbols import bullet, from_symbol_font
from docparse.readers.office.xml import (
    A,
    Element,
    M,
    attribute,
    integer,
    is_true,
    level_number,
    relationship_id,
)
from docparse.readers.rich_text import RichText, as_hidden, is_equation, plain

_BULLETS = (A + "buNone", A + "buChar", A + "buAutoNum", A + "buBlip")
_NUMERALS = {
    "alphaLc": "lowerLetter", "alphaUc": "upperLetter", "romanLc": "lowerRoman",
    "romanUc": "upperRoman", "circleNum": "decimalEnclosedCircle", "ea1": "chineseCounting",
}  # fmt: skip
_EMPHASIS = frozenset(["b", "i", "u", "strike", "baseline"])  # attributes of a run
_PUNCTUATION = {"ParenBoth": "({})", "ParenR": "{})", "Period": "{}."}


class _Level(NamedTuple):
    """What paragraph properties give a paragraph: its runs' defaults, and its bullet."""

    defaults: list[Element]  # nearest first
    sign: Element | None

    @classmethod
    def of(cls, properties: Iterable[Element], inherited: "_Level | None" = None) -> "_Level":
        defaults, sign = [], None
        for setting in chain.from_iterable(properties):
            if (tag := setting.tag) == A + "defRPr":
                defaults.append(setting)
            elif sign is None and tag in _BULLETS:
                sign = setting
        if not inherited:
            return cls(defaults, sign)
        return cls(defaults + inherited.defaults, inherited.sign if sign is None else sign)


_UNSTYLED = _Level([], None)


def text_blocks(
    body: Element | None,
    part: Part,
    inherited: Sequence[Element] = (),
    looks: Looks | None = None,
    setting: Setting | None = None,
) -> list[Block]:
    """A text body's paragraphs, then its unseen text as a note, if its `setting` is known.

    `inherited` holds the list styles behind it, nearest first.
    """
    if body is None:
        return []
    list_styles = [*filter(len, body.iterchildren(A + "lstStyle")), *inherited]
    levels: dict[int, _Level] = {} if list_styles else {1: _UNSTYLED}
    counts: dict[int, tuple[tuple[str, int], int]] = {}
    blocks, hidden = [], RichText()
    for paragraph in body.iterchildren(A + "p"):
        own = list(paragraph.iterchildren(A + "pPr"))
        level = level_number(own[0].get("lvl")) if own else 1
        if level not in levels:
            tag = f"{A}lvl{level}pPr"
            levels[level] = _Level.of(one for s in list_styles for one in s.iterchildren(tag))
        defaults, sign = _Level.of(own, levels[level]) if own else levels[level]
        block, look = _paragraph(paragraph, part, defaults, level, setting, hidden)
        if hidden and not hidden.text.endswith("\n"):
            hidden.add("\n")
        if not block:
            continue
        if looks is not None:
            looks.note(block, *look)
        previous = counts.get(level)
        counts = counts and {above: count for above, count in counts.items() if above < level}
        if sign is not None and sign.tag != A + "buNone" and block["type"] == "paragraph":
            block["type"], block["level"] = "list_item", level
            if sign.tag == A + "buAutoNum":
                scheme = sign.get("type", ""), integer(sign.get("startAt"), 1)
                number = previous[1] + 1 if previous and previous[0] == scheme else scheme[1]
                counts[level] = scheme, number
                block["marker"] = _label(number, scheme[0])
            else:
                font = attribute(sign.getparent(), A + "buFont", "typeface")
                block["marker"] = bullet(sign.get("char", ""), font)
        blocks.append(block)
    return (
        blocks + as_hidden([unseen]) if (unseen := hidden.block() if hidden else None) else blocks
    )


def _label(number: int, scheme: str) -> str:
    style = next((_NUMERALS[key] for key in _NUMERALS if scheme.startswith(key)), "decimal")
    pattern = next((_PUNCTUATION[key] for key in _PUNCTUATION if scheme.endswith(key)), "{}")
    return pattern.format(numeral(number, style) or number)


def _paragraph(
    paragraph: Element,
    part: Part,
    defaults: list[Element],
    level: int,
    setting: Setting | None,
    hidden: RichText,
) -> tuple[Block | None, Look]:
    rich, are_bold = RichText(), []
    inherited = {key: value for one in reversed(defaults) for key, value in one.items()}
    all_defaults = setting.defaults(level, defaults) if setting else []
    for child in paragraph:
        if child.tag == A + "br":
            rich.add("\n")
        elif child.tag in (A + "r", A + "fld"):
            parts = {one.tag: one for one in child}
            own = dict(parts[A + "rPr"].items()) if A + "rPr" in parts else {}
            text, settings = parts[A + "t"].text or "" if A + "t" in parts else "", inherited | own
            size = integer(settings.get("sz"), UNSTATED_SIZE) / 100
            stretches = setting.covered.get(child, []) if setting else []
            if setting and text.strip() and setting.hides(child, all_defaults, size):
                stretches = [(0, len(text))]
            for piece, is_hidden in pieces(text, stretches):
                if piece:
                    line, other = (hidden, rich) if is_hidden else (rich, hidden)
                    _add_run(line, piece, parts.get(A + "rPr"), part, settings, size)
                    other.skip()
            are_bold += [is_true(settings.get("b"))] if text.strip() else []
        else:
            for equation in child.iter(M + "oMath"):
                rich.add(to_latex(equation), ["math"])
    block = rich.block()
    block = plain(block["text"], "formula") if block and is_equation(block) else block
    return block, Look(rich.size, all(are_bold))


def _add_run(
    rich: RichText,
    text: str,
    properties: Element | None,
    part: Part,
    settings: dict[str, str],
    size: float,
) -> None:
    """Appends a run with its own emphasis. A strike counts wherever it comes from."""
    text = re.sub("_x000[AB]_", "\n", text) if "_x" in text else text
    if (properties is None or not len(properties)) and _EMPHASIS.isdisjoint(settings):
        rich.add(text, (), "", size)
        return
    own = {} if properties is None else dict(properties.items())
    marks = {} if properties is None else {mark.tag: mark for mark in properties}
    baseline = integer(own["baseline"].rstrip("%")) if "baseline" in own else 0
    styles: dict[SpanStyle, bool] = {
        "bold": is_true(own.get("b")),
        "italic": is_true(own.get("i")),
        "underline": own.get("u", "none") != "none",
        "strike": settings.get("strike", "noStrike") != "noStrike",
        "highlight": A + "highlight" in marks,
        "sup": baseline > 0,
        "sub": baseline < 0,
    }
    for name, private_only in (("latin", False), ("sym", True)):
        font = marks[A + name].get("typeface") if A + name in marks else None
        text = from_symbol_font(text, font, private_only=private_only)
    url = part.url(relationship_id(marks[A + "hlinkClick"])) if A + "hlinkClick" in marks else ""
    rich.add(text, (style for style in styles if styles[style]), url, size)
