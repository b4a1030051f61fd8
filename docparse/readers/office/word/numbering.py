"""The label that Word shows before a numbered or bulleted paragraph (ECMA-376 part 1, 17.9)."""

import re
from collections import defaultdict
from functools import cache
from typing import NamedTuple

from docparse.diagnostics import Warn
from docparse.readers.numerals import numeral
from docparse.readers.office.symbols import bullet
from docparse.readers.office.word.styles import ParagraphStyle, Styles, is_on, value
from docparse.readers.office.xml import Element, W, attribute, integer

_CUSTOM = {"α": "lowerGreek", "Α": "upperGreek", "а": "russianLower", "А": "russianUpper"}


class Label(NamedTuple):
    text: str
    level: int  # from 1
    is_bullet: bool


class _List(NamedTuple):
    counter_id: str  # lists made from one abstract definition count together
    levels: dict[int, Element]
    restarts: dict[int, int]  # applied once, where the list first uses that level


class Numbering:
    def __init__(self, root: Element, styles: Styles, warn: Warn) -> None:
        self._abstracts = {e.get(W + "abstractNumId"): e for e in root.iterfind(W + "abstractNum")}
        self._instances = {e.get(W + "numId"): e for e in root.iterfind(W + "num")}
        self._styles = styles
        self._warn = warn
        self._list = cache(self._resolve)
        self._value = cache(value)  # each item asks the same of its levels
        self._counters: dict[str, dict[int, int]] = defaultdict(dict)

    def next_label(self, style: ParagraphStyle) -> Label | None:
        """Counts a paragraph, and gives its label if it has one."""
        if not (definition := self._list(style.list_id)):
            return None
        levels = definition.levels
        value = self._value
        linked = (i for name in style.ids for i in levels if value(levels[i], "pStyle") == name)
        depth = integer(style.list_level) if style.list_level else next(linked, 0)
        if (level := levels.get(depth)) is None or not 0 <= depth < 9:
            return None
        counts = self._count(definition, depth)
        pattern = value(level, "lvlText") or ""
        if value(level, "numFmt") == "bullet":
            font = attribute(level, f"{W}rPr/{W}rFonts", W + "ascii")
            return Label(bullet(pattern, font), depth + 1, True)

        def number(match: re.Match[str]) -> str:
            index = int(match[1]) - 1
            if index not in counts:
                return ""
            return self._numeral(counts[index], levels[index], is_on(level.find(W + "isLgl")))

        text = re.sub("%([1-9])", number, pattern).strip()
        return Label(text, depth + 1, False) if text else None

    def _count(self, definition: _List, depth: int) -> dict[int, int]:
        counts = self._counters[definition.counter_id]
        for index, level in definition.levels.items():
            start = integer(self._value(level, "start"))
            if index < depth:  # a skipped level counts as used
                counts.setdefault(index, start)
            elif index == depth:
                counts[index] = definition.restarts.pop(index, counts.get(index, start - 1) + 1)
            elif depth < integer(self._value(level, "lvlRestart"), index):
                counts.pop(index, None)
        return counts

    def _numeral(self, number: int, level: Element, is_legal: bool) -> str:
        style = value(level, "numFmt") or "decimal"
        if is_legal and style != "decimalZero":
            return str(number)
        if style == "custom":  # given by example: "001, 002, 003, ..."
            first = (attribute(level, W + "numFmt", W + "format") or "").partition(",")[0]
            if first.isdigit():
                return str(number).zfill(len(first))
            style = _CUSTOM.get(first, style)
        if (text := numeral(number, "none" if style == "bullet" else style)) is None:
            self._warn(
                "simplified", f"List numbers in the style {style[:40]!r} are written as 1, 2, 3."
            )
        return str(number) if text is None else text

    def _resolve(self, list_id: str | None) -> _List | None:
        if (instance := self._instances.get(list_id)) is None:
            return None
        abstract_id = value(instance, "abstractNumId")
        if style_id := value(self._abstracts.get(abstract_id), "numStyleLink"):
            linked = self._instances.get(self._styles.list_of(style_id))
            abstract_id = value(linked, "abstractNumId")
        if (abstract := self._abstracts.get(abstract_id)) is None:
            return None
        levels = {integer(level.get(W + "ilvl")): level for level in abstract.iterfind(W + "lvl")}
        restarts = {}
        for override in instance.iterfind(W + "lvlOverride"):
            depth = integer(override.get(W + "ilvl"))
            if (level := override.find(W + "lvl")) is not None:
                levels[depth] = level
            if start := value(override, "startOverride"):
                restarts[depth] = integer(start)
        return _List(abstract_id or "", levels, restarts)
