"""The format in which the user's CSV was last saved. Only its start and its end are looked at."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import BinaryIO

from docparse.errors import OptionError
from docparse.fields.columns import NUMERIC, Columns, heading_key
from docparse.fields.inbox.table_encoding import CsvEncoding, marked_encoding
from docparse.fields.posting import Row
from docparse.language.numbers import decimal_mark

_DELIMITERS = ",;\t|"
_SAMPLE_BYTES = 16_384  # bytes that are read at each end of the file


@dataclass
class CsvFormat:
    """How a CSV is written, so that new rows can be written alike."""

    columns: Columns
    places: dict[str, int]  # of our columns, among the user's
    width: int
    delimiter: str
    decimal_mark: str
    newline: str
    encoding: CsvEncoding
    size: int  # bytes
    is_closed: bool  # the last row has its line end

    def cells(self, row: Row) -> list[str]:
        """A row's cells as text, with the user's own columns left empty."""
        cells = [""] * self.width
        for name, place in self.places.items():
            cells[place] = self.columns.cell(name, row[name], self.decimal_mark)
        return cells

    def lines(self, rows: Iterable[Sequence[str]]) -> str:
        """Rows as CSV text."""
        output = io.StringIO()
        csv.writer(output, delimiter=self.delimiter, lineterminator=self.newline).writerows(rows)
        return output.getvalue()


def records(text: str, delimiter: str) -> Iterator[list[str]]:
    """Splits CSV text into rows of cells."""
    return csv.reader(io.StringIO(text, newline=""), delimiter=delimiter)


def detect_format(
    file: BinaryIO, layouts: Sequence[Columns], stated_encoding: str | None
) -> CsvFormat | None:
    """Returns the file's format, with the layout that fits its header best, or None if it is
    blank."""
    size = file.seek(0, io.SEEK_END)
    head, tail = (
        _read(file, 0, _SAMPLE_BYTES),
        _read(file, max(size - _SAMPLE_BYTES, 0), _SAMPLE_BYTES),
    )
    encoding = CsvEncoding(marked_encoding(head), stated_encoding, lambda: _non_ascii_lines(file))
    start, end = (encoding.decode(part).removeprefix("\ufeff") for part in (head, tail))
    if size <= _SAMPLE_BYTES and not start.strip():
        return None
    lacking, delimiter, headings, columns = _header(start, layouts)
    if lacking and size > _SAMPLE_BYTES:  # sorting may have moved it down
        whole = encoding.decode(_read(file, 0, size)).removeprefix("\ufeff")
        lacking, delimiter, headings, columns = _header(whole, layouts)
    if lacking:
        raise OptionError(
            f"lacks some of the columns ({', '.join(lacking)}); put them back,"
            " list those that it has with --columns, or name a new file"
        )
    if "".join(end.splitlines()[-1:]).count('"') % 2:
        _check_quotes(encoding.decode(_read(file, 0, size)), delimiter)
    keys = list(map(heading_key, headings))
    places = {
        name: headings.index(name) if name in headings else keys.index(heading_key(name))
        for name in columns.header
    }
    numeric = [at for name, at in places.items() if columns.kind(name) in NUMERIC]
    rows = [*records(start, delimiter), *list(records(end, delimiter))[1:]]
    mark = decimal_mark({row[at] for row in rows for at in numeric if at < len(row)})
    return CsvFormat(
        columns,
        places,
        len(headings),
        delimiter,
        mark or ".,"[delimiter == ";"],
        next((one for one in ("\r\n", "\n", "\r") if one in start), "\r\n"),
        encoding,
        size,
        end.endswith(("\n", "\r")),
    )


def _read(file: BinaryIO, offset: int, size: int) -> bytes:
    file.seek(offset)
    return file.read(size)


def _header(text: str, layouts: Sequence[Columns]) -> tuple[list[str], str, list[str], Columns]:
    """Finds the header row. Returns the columns that it lacks, its delimiter, cells and layout."""
    wanted = [set(map(heading_key, layout.header)) for layout in layouts]
    best = 0, _DELIMITERS[0], list[str](), layouts[0]
    for delimiter in _DELIMITERS:
        with suppress(csv.Error):  # under a wrong delimiter, a quote may never close
            for record in records(text, delimiter):
                keys = set(map(heading_key, record))
                for layout, own in zip(layouts, wanted, strict=True):
                    if (fit := len(own & keys) - len(own - keys)) > best[0]:
                        best = fit, delimiter, record, layout
                if best[2] is record and {*map(heading_key, best[3].header)} <= keys:
                    return [], *best[1:]
    keys = set(map(heading_key, best[2]))
    return [name for name in best[3].header if heading_key(name) not in keys], *best[1:]


def _non_ascii_lines(file: BinaryIO) -> bytes:
    """The first stretch of whole lines that is not all ASCII, if any."""
    file.seek(0)
    chunks = iter(lambda: file.read(_SAMPLE_BYTES) + file.readline(), b"")
    return next((chunk for chunk in chunks if not chunk.isascii()), b"")


def _check_quotes(text: str, delimiter: str) -> None:
    """Raises if the text ends inside quotes.

    A quote that is left open would swallow the new rows.
    """
    with suppress(csv.Error):
        if list(records(f"{text}\nend", delimiter))[-1] == ["end"]:
            return
    raise OptionError("has a quotation mark that is never closed; close it")
