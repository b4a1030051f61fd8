"""How many of a table's lines are its header."""

import re

from docparse.language.amounts import is_nil, is_numeric
from docparse.layout.tables.amounts import is_amount, is_measured
from docparse.layout.tables.rows import Line, level_of

_YEAR = re.compile(r"\(?(?:19|20)\d\d(?:[/–-]\d{2,4})?\)?\s?\(?\w?\)?")
_NUMBER = re.compile(r"\d[\d.,]*")
_MOST_LINES = 9  # of a header above a rule
_MOST_UNRULED_LINES = 6  # of a header without one
_MOST_BOLD_LINES = 3  # of a header that only its weight shows
_FIGURES = 0.4  # of a line's values are numbers, in a row of data
_DEEPEST_HEADER = 0.75  # of the table's lines


def _has_data(line: Line) -> bool:
    values = [p.segment.text for p in line if p.first > 0]
    figures = sum(is_numeric(text) and not _YEAR.fullmatch(text) for text in values)
    return figures > _FIGURES * len(values) and figures > 0


def _is_priced(line: Line) -> bool:
    """Tells whether half of its cells are sums. Bare numbers can head columns; sums do not."""
    return 2 * sum(is_measured(piece.segment.text) for piece in line) >= len(line)


def count_header_lines(lines: list[Line], full_rules: list[float]) -> int:
    """Counts the lines up to the first rule across the table, or else up to the first figures."""
    levels = [level_of(line) for line in lines[: _MOST_LINES + 1]]
    first_data = next(
        (
            i
            for i, line in enumerate(lines)
            if _has_data(line)
            and (line[0].first == 0 or _is_priced(line))
            and not _names_amounts(line, lines[i + 1 :])
        ),
        len(lines),
    )
    columns = {piece.first for line in lines for piece in line}
    first_cells = next(
        (i for i, line in enumerate(lines) if len(line) > 1 or {0, line[0].first} == columns), 0
    )
    ruled = [
        count
        for count in range(first_cells + 1, len(levels))
        if any(levels[count - 1] < y < levels[count] for y in full_rules)
    ]
    if _opens_with_rest_of_row(lines, levels, full_rules):
        return 0
    is_set_off = ruled[:1] == [1] and ruled[1:2] != [2]
    if not is_set_off and _is_like_the_body(lines[first_cells], lines[first_cells + 1 :]):
        return 0
    if ruled:
        count = ruled[0]
        if _are_keys_and_values(_labelled(lines[:count]), lines):
            return 0
        if count <= first_data + (not _is_priced(lines[count - 1])) and count < max(
            _DEEPEST_HEADER * len(lines), 2
        ):
            if first_data >= min(len(lines), _MOST_LINES) or _heads_all(
                lines[:count], lines[first_data]
            ):
                return count
            for later in [*ruled, first_data]:
                if count < later <= first_data and _heads_all(lines[:later], lines[first_data]):
                    return _without_labels(lines, later)
            return count
    if first_data <= min(_MOST_UNRULED_LINES, len(lines) - 1):
        first_data = _without_labels(lines, first_data)
        if len(labelled := _labelled(lines[:first_data])) <= 2:
            return 0 if _are_keys_and_values(labelled, lines) else first_data
    is_bold = [
        all(piece.segment.words[0].font.bold for piece in line)
        for line in lines[: _MOST_BOLD_LINES + 1]
    ]
    return is_bold.index(False) if is_bold[0] and not all(is_bold) else 0


def _opens_with_rest_of_row(lines: list[Line], levels: list[float], rules: list[float]) -> bool:
    """Tells whether all above the first rule is the rest of a row, as after a page break."""
    end = min((y for y in rules if y > levels[0]), default=levels[0])
    band = [line for line, level in zip(lines, levels, strict=False) if level < end]
    spans = {(piece.first, piece.last) for line in band for piece in line}
    runs_on = len(band) > 1 and all(piece.segment.text[0].islower() for piece in band[0])
    return (runs_on or (len(band) > 2 and len(spans) == 1)) and all(0 < a == b for a, b in spans)


def _names_amounts(line: Line, below: list[Line]) -> bool:
    """Tells whether its figures, such as sizes, are no amounts and stand over sums of money."""
    if any(is_amount(piece.segment.text) for piece in line) or not below:
        return False
    return _is_priced(below[0]) and len(line) > 2


def _is_like_the_body(first: Line, below: list[Line]) -> bool:
    """Tells whether a line is set like those below, and has values of the same form as theirs."""
    alike = 0
    for piece in first:
        text, column = (
            piece.segment.text,
            [
                other.segment
                for line in below[:_MOST_LINES]
                for other in line
                if other.first == piece.first
            ],
        )
        if not column or is_nil(text):
            continue
        if not piece.first and all(
            other.words[0].font != piece.segment.words[0].font for other in column
        ):
            return False
        if is_measured(text):
            alike += 1
        elif not _NUMBER.search(text):
            if all(is_numeric(other.text) for other in column):
                return False
        elif (
            text.strip("()").isdigit() or _YEAR.fullmatch(text) or ":" in text
        ):  # these can head columns too
            alike += any(other.text == text for other in column)
        else:
            alike += any(_NUMBER.sub("0", other.text) == _NUMBER.sub("0", text) for other in column)
    return alike > 0


def _heads_all(header: list[Line], data: Line) -> bool:
    headed = {piece.first for line in header for piece in line if piece.first == piece.last}
    return all(piece.first in headed for piece in data[1:])


def _without_labels(lines: list[Line], count: int) -> int:
    """Returns `count` less the labels just above the first figures, which open their section."""
    while count and all(piece.first == 0 for piece in lines[count - 1]):
        count -= 1
    return count


def _labelled(lines: list[Line]) -> list[Line]:
    return [line for line in lines if line[0].first == 0 and len(line) > 1]


def _are_keys_and_values(top: list[Line], lines: list[Line]) -> bool:
    """Tells whether the `top` lines are rows like any other, whose values are words."""
    if not top or any(piece.last > 1 for line in lines for piece in line):
        return False
    pairs = [(line[0].segment, line[1].segment) for line in top]
    if any(value.words[0].font.bold for _, value in pairs):
        return False
    if all(key.text.endswith(":") for key, _ in pairs):
        return True
    return len(pairs) > 1 and all(key.text[0].isupper() for key, _ in pairs)
