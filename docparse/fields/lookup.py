"""Finds where a document prints a value, in whatever spelling."""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from itertools import accumulate, islice
from typing import Any, NamedTuple

from docparse.document import Document
from docparse.fields.lines import WEAK_LINE, PrintedLine, evidence_in, evidence_of, rows_of
from docparse.fields.result import Evidence, leaves
from docparse.language.currencies import codes_for
from docparse.language.dates import DateOrder, evident_order, find_dates
from docparse.language.numbers import SIGN, decimal_mark, find_numbers
from docparse.language.spelling import fold

_MOST_PLACES = 200  # places of one value that are weighed
_QUOTE_MARGIN = 40  # characters on each side of a value in a long paragraph


class _Place(NamedTuple):
    lines: list[PrintedLine]
    doubt: str = ""


class Lookup:
    """An index of the numbers, dates, currencies and text that a document prints."""

    def __init__(self, document: Document, date_order: DateOrder | None = None) -> None:
        self._document = document
        self._lines = [line for row in rows_of(document) for line in row]
        self._text = "\n".join(fold(line.text) for line in self._lines)
        self._starts = [0, *accumulate(len(line.text) + 1 for line in self._lines)]
        self._values: dict[Decimal | date | str, list[_Place]] = defaultdict(list)
        mark = decimal_mark(line.text for line in self._lines)
        dates = {line: find_dates(line.text) for line in self._lines}
        order = evident_order(d for found in dates.values() for d in found) or date_order
        for line, found in dates.items():
            for number in find_numbers(line.text, mark):
                if not any(d.start <= number.start < d.end for d in found):
                    self._values[abs(number.value)].append(_Place([line]))
            for code in {code for sign in SIGN.findall(line.text) for code in codes_for(sign)}:
                self._values[code].append(_Place([line]))
            for one in found:
                settled = order or ("dmy" if one.mark == "." else None)
                if one.is_ambiguous and not settled:
                    printed = line.text[one.start : one.end]
                    doubt = f"{printed} is ambiguous; set the date order to dmy or mdy."
                    for day in set(one.readings.values()):
                        self._values[day].append(_Place([line], doubt))
                else:
                    self._values[one.read(settled)].append(_Place([line]))

    def find(self, value: Any) -> Evidence | None:
        """The evidence for a value, or None if it is not printed."""
        return self.find_all([value]).get("[0]")

    def find_all(self, fields: Any) -> dict[str, Evidence]:
        """The evidence for each printed value, by path.

        A value in a list is sought near the one before it, and not where another stands.
        """
        evidence, last_row = {}, 0
        taken: dict[str, set[PrintedLine]] = defaultdict(set)
        for path, value in leaves(fields):
            if places := self._places(value):
                used, near = taken[re.sub(r"\d+]", "]", path)], last_row if "[" in path else 0
                lines = min(
                    places,
                    key=lambda p: (bool(p.doubt), p.lines[0] in used, abs(p.lines[0].row - near)),
                ).lines
                used.add(lines[0])
                evidence[path], last_row = evidence_of(lines), lines[0].row
            elif isinstance(value, str) and (wrapped := next(self._in_blocks(value), None)):
                evidence[path] = wrapped
        return evidence

    def doubts(self, path: str, value: Any) -> list[str]:
        """The problems of a value that is ambiguous or badly read wherever it is printed."""
        places = self._places(value)
        if places and all(place.doubt for place in places):
            return [f"{path}: {places[0].doubt}"]
        confidence = max((place.lines[0].confidence or 1 for place in places), default=1)
        return [f"{path}: The OCR is unsure of it ({confidence:.0%})."] * (confidence < WEAK_LINE)

    def _places(self, value: Any) -> list[_Place]:
        if isinstance(value, bool) or value is None:
            return []
        if not isinstance(value, str):
            # Credits and discounts are often printed without their sign.
            return self._values.get(abs(Decimal(str(value))), [])[:_MOST_PLACES]
        dates = [d.read(None) for d in find_dates(value) if (d.start, d.end) == (0, len(value))]
        places = self._values.get(dates[0] if dates and value[:4].isdecimal() else value, [])
        if not places and (pattern := _pattern(value)):
            for found in islice(pattern.finditer(self._text), _MOST_PLACES):
                first, last = (bisect(self._starts, at) for at in (found.start(), found.end() - 1))
                places = [*places, _Place(self._lines[first - 1 : last])]
        if not places and re.fullmatch(r"-?\d+\.\d+", value):
            return self._places(float(value))
        return places

    def _in_blocks(self, value: str) -> Iterator[Evidence]:
        """Finds text that wraps in a column or a cell, and so is whole only in its block."""
        pattern = _pattern(value)
        for block in self._document["blocks"] if pattern else ():
            for text in (
                block.get("text", ""),
                *(cell for row in block.get("rows", ()) for cell in row),
            ):
                if pattern and (found := pattern.search(fold(text))):
                    quoted = text[
                        max(found.start() - _QUOTE_MARGIN, 0) : found.end() + _QUOTE_MARGIN
                    ]
                    yield evidence_in(block, quoted)


def _pattern(value: str) -> re.Pattern[str] | None:
    """Matches the value's words with any punctuation between them.

    Digits keep theirs, or 1.5 would find 15.
    """
    words = re.findall(r"\d+(?:[.,]\d+)*|[^\W\d_]+", fold(value))
    if not words:
        return re.compile(re.escape(value.strip())) if value.strip() else None
    body = r"[\W_]*".join(map(re.escape, words))
    # Scripts without spaces have no word edges to respect.
    before = r"(?<![a-z\d])(?<!\d[.,])" if words[0][0].isdigit() else r"(?<![a-z])"
    after = r"(?![.,]?\d)" if words[-1][-1].isdigit() else r"(?![a-z])"
    return re.compile(before + body + after)
