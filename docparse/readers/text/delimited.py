"""CSV and TSV. Every value stays the text that was typed."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import dropwhile, zip_longest
from typing import NamedTuple

from docparse import limits
from docparse.document import Block, Document, new_document
from docparse.errors import OptionError
from docparse.options import Options
from docparse.readers.grid import CellBudget
from docparse.readers.rich_text import plain
from docparse.readers.text.decoding import decode

_DELIMITERS = "\t;|,"  # rarest in ordinary text first, since the first wins a tie
_NAMES = {"tab": "\t", "\\t": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "space": " "}
_SAMPLE_LINES = 200
_MAX_TITLE_ROWS = 10
_DECLARATION = re.compile(r'"?sep=(.)"?[^\w\n]*\n', re.IGNORECASE)  # Excel's hint
_FIGURE = re.compile(r"[-+($€£]*\d[-\d\s.,:/'%)$€£]*")

csv.field_size_limit(max(csv.field_size_limit(), limits.MAX_FILE_BYTES))


class Dialect(NamedTuple):
    delimiter: str | None  # None: one column
    escape: str | None = None


def read(data: bytes, file_format: str, options: Options) -> Document:
    document = new_document(file_format)
    text = decode(data, options.encoding, document)
    delimiter = _given_delimiter(options.delimiter)
    declared = _DECLARATION.match(text)
    lines = _lines(text[declared.end() :] if declared else text)
    dialect = _best_dialect(lines[:_SAMPLE_LINES], delimiter or (declared and declared[1]))
    misquoted: list[int] = []
    budget, rows = CellBudget(), []
    for row in _records(lines, dialect, misquoted):
        budget.spend(len(row))
        if any(row):
            rows.append(row)
    if misquoted:
        more = f" (and on {len(misquoted) - 1:,} more lines)" if misquoted[1:] else ""
        line = misquoted[0] + bool(declared)
        document["warnings"].append(f"line {line}: A quote out of place{more} was kept as text.")
    if not dialect.delimiter and rows[1:] and all("," in row[0] for row in rows[1:]):
        document["warnings"].append(
            "file: It was read as one column; if its commas part columns, name the delimiter."
        )
    document["blocks"] = _blocks(rows, document["warnings"])
    return document


def evident_delimiter(sample: str) -> str | None:
    """For text that is not named as a table: the delimiter, if its lines plainly have columns."""
    lines = _lines(re.sub("\r\n?", "\n", sample))[:_SAMPLE_LINES]
    if lines and (declared := _DECLARATION.match(lines[0])):
        return declared[1]
    dialect = _best_dialect(lines, None)
    rows = [row for row in _records(lines, dialect, []) if any(row)]
    is_prose = dialect.delimiter != "\t" and all(
        line.count(f"{dialect.delimiter} ") for line in lines if str(dialect.delimiter) in line
    )
    is_sparse = sum(sum(map(bool, row)) > 1 for row in rows) <= len(rows) / 2  # indents, or code
    is_regular = len(rows) > 1 and _regularity(rows) > 1.7
    return dialect.delimiter if is_regular and not is_prose and not is_sparse else None


def _given_delimiter(name: str | None) -> str | None:
    delimiter = _NAMES.get((name or "").lower(), name)
    if delimiter and (len(delimiter) > 1 or delimiter in '"\r\n'):
        raise OptionError(f"{name!r} cannot be a delimiter; give one character, or the word tab.")
    return delimiter


def _lines(text: str) -> list[str]:
    return re.findall(r"[^\n]*\n|[^\n]+", text)


def _records(lines: list[str], dialect: Dialect, misquoted: list[int]) -> Iterator[list[str]]:
    """A record whose quotes do not pair up is taken as one line, so it cannot swallow the rest."""
    delimiter, start = dialect.delimiter or "\0", 0
    mark = re.escape(delimiter)
    field = re.compile(f'(?:^|{mark})(?: *"((?:[^"]|"")*+)" *(?={mark}|$)|([^{mark}]*))')
    while start < len(lines):
        reader = csv.reader(
            map(lines.__getitem__, range(start, len(lines))),
            delimiter=delimiter,
            escapechar=dialect.escape,
            skipinitialspace=True,
            strict=True,
        )
        done = 0
        try:
            for row in reader:
                done = reader.line_num
                yield [cell.strip() for cell in row]
            return
        except csv.Error:
            start += done + 1
        line = lines[start - 1].rstrip("\n")
        cells = field.findall(line if line[0] != delimiter else '""' + line)
        if any(bare.lstrip().startswith('"') for _, bare in cells):
            misquoted.append(start)
        yield [(quoted.replace('""', '"') or bare).strip() for quoted, bare in cells]


def _best_dialect(lines: list[str], given: str | None) -> Dialect:
    """The one that gives rows of the most even length, and leaves no quote inside a cell."""
    sample = "".join(lines)
    best, best_score = Dialect(given), 0.0 if given else 1.0
    for delimiter in given or (one for one in _DELIMITERS if one in sample):
        has_escapes = delimiter != "\\" and (f"\\{delimiter}" in sample or '\\"' in sample)
        for dialect in [Dialect(delimiter), Dialect(delimiter, "\\")][: 1 + has_escapes]:
            misquoted: list[int] = []
            rows = [row for row in _records(lines, dialect, misquoted) if any(row)]
            if not rows or (not given and _is_one_column(rows, delimiter, sample)):
                continue
            quoted = sum(any(cell[:1] == '"' or cell[-1:] == '"' for cell in row) for row in rows)
            doubt = len(misquoted) / 2 + quoted / 50  # a cell may well end in a quote: 12"
            if (score := _regularity(rows) - doubt / len(rows)) > best_score:
                best, best_score = dialect, score
    return best


def _regularity(rows: list[list[str]]) -> float:
    """Up to 2: the share of rows that have several cells, plus the share with the usual number.

    Titles above the table count for little.
    """
    widths = list(dropwhile(lambda width: width == 1, map(len, rows)))
    several = Counter(width for width in widths if width > 1)
    titles = len(rows) - len(widths)
    weight = len(widths) + (titles / 8 if titles <= _MAX_TITLE_ROWS else titles)
    if not several or (len(widths) == 1 and titles):
        return 0.0
    return (several.total() + max(several.values())) / weight


def _is_one_column(rows: list[list[str]], delimiter: str, sample: str) -> bool:
    """Under a header without one, a comma is part of the value: 1,5 or "Smith, John"."""
    if delimiter != "," or len(rows[0]) > 1:
        return False
    split = [row for row in rows if len(row) > 1]
    is_prose = sample.count(",") == sample.count(", ") and max(map(len, rows)) == 2
    return is_prose or all(
        re.fullmatch(r"[-+$]?[\d.]+(,\d+|(,\d{3})+\.?\d*)", ",".join(r)) for r in split
    )


def _blocks(rows: list[list[str]], warnings: list[str]) -> list[Block]:
    count = _title_rows(rows)
    titles = [plain(" ".join(filter(None, row))) for row in rows[:count]]
    if not (rows := rows[count:]):
        return titles
    CellBudget().spend(len(rows) * max(map(len, rows)))
    if longer := sum(any(row[len(rows[0]) :]) for row in rows):
        warnings.append(
            f"file: Some rows ({longer:,}) have more cells than the header; all were kept."
        )
    columns = [column for column in zip_longest(*rows, fillvalue="") if any(column)]
    rows = list(map(list, zip(*columns, strict=True)))
    header_rows = _header_rows(rows)
    return [*titles, Block(type="table", source="structure", rows=rows, header_rows=header_rows)]


def _title_rows(rows: list[list[str]]) -> int:
    """How many rows stand above the table: lone cells, and short lines such as `Account,1234`."""
    if not rows:
        return 0
    filled = [sum(map(bool, row)) for row in rows[:_SAMPLE_LINES]]
    usual = max(Counter(filled).items(), key=lambda item: (item[1] * (item[0] > 1), item[0]))[0]
    for index, row in enumerate(rows[: _MAX_TITLE_ROWS + 1]):
        is_short = filled[index] <= usual / 2 or filled[index] == len(row) == 2 < usual
        if usual > 1 and (filled[index] == 1 or (is_short and all(row[: filled[index]]))):
            continue
        if index and _has_figures(row):  # data already, so the short row above was its header
            above = rows[index - 1]
            return index - (filled[index - 1] > 1 or len(above) == len(row) == 2)
        return index
    return 0


def _has_figures(row: list[str]) -> bool:
    """Other than years, which often head columns."""
    return any(_FIGURE.fullmatch(cell) and not re.fullmatch(r"(19|20)\d\d", cell) for cell in row)


def _header_rows(rows: list[list[str]]) -> int:
    """None above plain figures; two where the first only labels groups of the second's cells."""
    if all(_FIGURE.fullmatch(cell) for cell in rows[0]) and _has_figures(rows[0]):
        return 0
    has_groups = len(rows) > 2 and sum(map(bool, rows[0])) <= sum(map(bool, rows[1])) / 2
    return 2 if has_groups and not _has_figures(rows[1]) else 1
