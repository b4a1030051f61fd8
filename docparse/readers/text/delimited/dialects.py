"""How a CSV file parts its cells and escapes its quotes."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import dropwhile, pairwise, takewhile
from typing import NamedTuple

from docparse.errors import OptionError
from docparse.readers.text.delimited.boundaries import MAX_TITLE_ROWS
from docparse.support import limits

_DELIMITERS = "\t;|,"  # rarest in ordinary text first, since the first wins a tie
_NAMES = {"tab": "\t", "\\t": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "space": " "}
SAMPLE_ROWS = 200  # at the top of a file, that decide its dialect and its usual width
_MAX_NAME_WORDS = 6  # in a column's name
_PLAIN_COLUMNS = 3  # fewer may be values that hold a delimiter
_ONLY_ENDS_LINES = 0.5  # taken from the score of a delimiter that has nothing after it
_COMMENT = re.compile(r"#+\s|##|\s*$")  # unlike #1 or #fff
DECLARATION = re.compile(r'"?sep=(.)"?[^\w\n]*\n', re.IGNORECASE)  # Excel's hint
# A delimiter as prose or a number has it: "Lee, Ada", 1,5 and 1,200,000.
_PUNCTUATION = re.compile(
    r"[,;|](?= |$)|(?<![\d,])\d++(?:(?:,\d{3})++|,\d++)(?![,\d])", re.MULTILINE
)
# A time and then words, where a table would have ended the cell.
_LOG_ENTRY = re.compile(r".{0,40}\d:\d\d:\d\d\S{0,12}(?: [AP]M)?+(?: \S++){2}")

csv.field_size_limit(max(csv.field_size_limit(), limits.MAX_FILE_BYTES))


class Dialect(NamedTuple):
    delimiter: str | None  # None: one column
    escaped: str = ""  # the characters that a backslash escapes; before any other it is itself


def evident_delimiter(sample: str) -> str | None:
    """Returns the delimiter of a text not named as a table, if its lines plainly have columns."""
    lines = split_lines(re.sub("\r\n?", "\n", sample))[:SAMPLE_ROWS]
    if lines and (declared := DECLARATION.match(lines[0])):
        return declared[1]
    dialect, _ = best_dialect(lines, None, ",")
    rows = [row for row in records(lines, dialect, []) if any(row)]
    if not dialect.delimiter or len(rows) < 2 or _regularity(rows) <= 1.7:
        return None
    is_sparse = sum(sum(map(bool, row)) > 1 for row in rows) <= len(rows) / 2  # indents, or code
    return None if is_sparse or _is_prose(lines, rows, dialect.delimiter) else dialect.delimiter


def _is_prose(lines: list[str], rows: list[list[str]], delimiter: str) -> bool:
    """Sentences and logs: their commas are punctuation, or stand in numbers amid words."""
    if delimiter == "\t":
        return False
    if all(_LOG_ENTRY.match(row[0]) for row in rows):
        return True
    parted = [line for line in lines if delimiter in line]
    are_punctuated = [
        delimiter not in _PUNCTUATION.sub("", line)
        and (f"{delimiter} " in line or (bool(re.search(r"[^\W\d]", line)) and " " in line))
        for line in parted
    ]
    first = next(row for row in rows if len(row) > 1)
    has_names = all(
        len(cell.split()) <= _MAX_NAME_WORDS and not cell.endswith(".") for cell in first
    )
    if has_names and not are_punctuated[0]:
        return False
    return sum(are_punctuated) > len(parted) / 2 or all(
        line.rstrip().endswith((".", "!", "?")) for line in parted
    )


def given_delimiter(name: str | None) -> str | None:
    """Returns the character that the caller's option names, such as a tab for "tab"."""
    delimiter = _NAMES.get((name or "").lower(), name)
    if delimiter and (len(delimiter) > 1 or delimiter in '"\r\n'):
        raise OptionError(f"{name!r} cannot be a delimiter; give one character, or the word tab.")
    return delimiter


def split_lines(text: str) -> list[str]:
    """Returns the lines with their ends. Unlike `splitlines`, only a line feed ends one."""
    return re.findall(r"[^\n]*\n|[^\n]+", text)


def comment_count(lines: list[str]) -> int:
    """Returns how many lines at the top are comments. The last is not, if it names the columns."""
    count = sum(1 for _ in takewhile(_COMMENT.match, lines))
    if not count or count == len(lines):
        return 0
    last, below = lines[count - 1], lines[count]
    return count - any(last.count(mark) == below.count(mark) > 0 for mark in _DELIMITERS)


def records(lines: list[str], dialect: Dialect, misquoted: list[int]) -> Iterator[list[str]]:
    """Yields the rows, and adds the lines of stray quotes to `misquoted`.

    A record whose quotes do not pair up is taken as one line, so it cannot swallow the rest.
    """
    delimiter, start = dialect.delimiter or "\0", 0
    mark = re.escape(delimiter)
    field = re.compile(f'(?:^|{mark})(?: *"((?:[^"]|"")*+)" *(?={mark}|$)|([^{mark}]*))')
    sources = lines
    if dialect.escaped:  # the csv module would drop every backslash
        backslash = re.compile(rf"(\\[{re.escape(dialect.escaped)}])|\\")
        sources = [backslash.sub(lambda found: found[1] or "\\\\", line) for line in lines]
    while start < len(lines):
        reader = csv.reader(
            map(sources.__getitem__, range(start, len(lines))),
            delimiter=delimiter,
            escapechar="\\" if dialect.escaped else None,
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


def best_dialect(lines: list[str], given: str | None, usual: str) -> tuple[Dialect, str | None]:
    """Returns the dialect that gives the most even rows, and leaves no quote inside a cell.

    Of equals, the one that leaves the fewest other delimiters in the cells, and then the `usual`
    one for the file's name. Also gives a delimiter that lost only by that.
    """
    lines = lines[:SAMPLE_ROWS]
    sample = "".join(lines)
    ranked = []
    for delimiter in given or (one for one in _DELIMITERS if one in sample):
        for dialect in _dialects(delimiter, sample):
            misquoted: list[int] = []
            rows = [row for row in records(lines, dialect, misquoted) if any(row)]
            if not rows or (not given and _is_one_column(rows, delimiter, sample)):
                continue
            quoted = sum(any(cell[:1] == '"' or cell[-1:] == '"' for cell in row) for row in rows)
            doubt = len(misquoted) / 2 + quoted / 50  # a cell may well end in a quote: 12"
            score = _regularity(rows) - doubt / len(rows)
            if not any(any(row[1:]) for row in rows):
                score -= _ONLY_ENDS_LINES
            if score > (0 if given else 1) or (score > 0 and _holds_table(lines, rows, delimiter)):
                is_tab = delimiter == "\t"  # which hardly ever stands in a cell
                ranked.append(
                    (
                        (score + (is_tab and usual == "\t"), is_tab, -_leftovers(rows, delimiter)),
                        dialect,
                    )
                )
    if not ranked:
        return Dialect(given), None
    top = max(rank for rank, _ in ranked)
    equals = [dialect for rank, dialect in ranked if rank == top]
    best = next((dialect for dialect in equals if dialect.delimiter == usual), equals[0])
    if not top[2]:  # no reading leaves a doubt, as in 1,5;2,5 with its decimal commas
        return equals[0], None
    return best, next((one.delimiter for one in equals if one.delimiter != best.delimiter), None)


def _holds_table(lines: list[str], rows: list[list[str]], delimiter: str) -> bool:
    """Whether two rows, one under the other, plainly have the same columns, amid whatever else."""
    if not any(len(a) == len(b) >= _PLAIN_COLUMNS for a, b in pairwise(rows)):
        return False
    counts = (_PUNCTUATION.sub("", line).count(delimiter) + 1 for line in lines if line.strip())
    return any(min(pair) >= _PLAIN_COLUMNS for pair in pairwise(counts))


def _dialects(delimiter: str, sample: str) -> list[Dialect]:
    """Returns the ways to escape that the sample allows.

    A writer that escapes with backslashes may double its own, or leave them as they are.
    """
    if delimiter == "\\":
        return [Dialect(delimiter)]
    lone = re.sub(rf'\\[\\"{re.escape(delimiter)}]', "", sample).count("\\")
    found = "".join(mark for mark in ('"', delimiter) if f"\\{mark}" in sample)
    escapes = [found[: count + 1] + ("" if lone else "\\") for count in range(len(found))]
    return [Dialect(delimiter, escaped) for escaped in ("", *escapes)]


def _leftovers(rows: list[list[str]], delimiter: str) -> int:
    """How many cells hold another delimiter, other than as punctuation."""
    others = set(_DELIMITERS) - {delimiter}
    doubtful = (cell for row in rows for cell in row if not others.isdisjoint(cell))
    return sum(not others.isdisjoint(_PUNCTUATION.sub("", cell)) for cell in doubtful)


def _regularity(rows: list[list[str]]) -> float:
    """Scores rows up to 2: the share with several cells, plus the share with the usual number.

    Titles above the table count for little.
    """
    widths = list(dropwhile(lambda width: width == 1, map(len, rows)))
    several = Counter(width for width in widths if width > 1)
    titles = len(rows) - len(widths)
    weight = len(widths) + (titles / 8 if titles <= MAX_TITLE_ROWS else titles)
    if not several or (len(widths) == 1 and titles):
        return 0.0
    return (several.total() + max(several.values())) / weight


def _is_one_column(rows: list[list[str]], delimiter: str, sample: str) -> bool:
    """Whether the header has no comma, and those below are part of values: 1,5 or Smith, John."""
    if delimiter != "," or len(rows[0]) > 1:
        return False
    split = [row for row in rows if len(row) > 1]
    is_prose = sample.count(",") == sample.count(", ") and max(map(len, rows)) == 2
    return is_prose or all(
        re.fullmatch(r"[-+$]?[\d.]+(,\d+|(,\d{3})+\.?\d*)", ",".join(r)) for r in split
    )
