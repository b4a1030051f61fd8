"""Finds one invoice's rows among the user's, and changes those alone."""

import csv
import io
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from docparse.errors import OptionError
from docparse.fields.columns import cell_key
from docparse.fields.inbox.table_format import CsvFormat
from docparse.fields.posting import Row


class _Record(NamedTuple):
    text: str  # as it stands in the file, decoded losslessly
    cells: list[str]


class OwnRows:
    """One invoice's rows in the table.

    Rows are known by file and number, so they may be sorted, and their other cells edited.
    """

    def __init__(
        self, content: bytes, csv_format: CsvFormat, *versions: Row, shares_file: bool
    ) -> None:
        self._format, self._codec = csv_format, csv_format.encoding.lossless
        self.size = len(content)
        text = content.decode(self._codec, "surrogatepass")
        self._records = list(_records(text, csv_format.delimiter))
        names = ["file" if "file" in csv_format.places else "vendor", "invoice_number"]
        self._keys = [name for name in names + ["pages"] * shares_file if name in csv_format.places]
        if not {"file", "invoice_number"} & {*self._keys}:
            raise OptionError("has neither file nor invoice_number, so its rows cannot be told")
        keyed = [dict.fromkeys(row) | {key: row[key] for key in self._keys} for row in versions]
        wanted = [self._key(self._stored(csv_format.cells(row))) for row in keyed]
        self.indexes = [
            index
            for index, record in enumerate(self._records)
            if any(record.cells) and self._key(record.cells) in wanted
        ]

    @property
    def text(self) -> str:
        """The rows as they stand in the file."""
        own = "".join(self._records[index].text for index in self.indexes)
        return self._format.encoding.decode(own.encode(self._codec, "surrogatepass"))

    def lacks_some_of(self, rows: list[Row]) -> bool:
        """Whether they have fewer filled cells than `rows`, as after a write that was cut short."""
        found = (
            self._cells(self._records[at].cells, [*self._format.places]) for at in self.indexes
        )
        wanted = map(self._format.cells, rows)
        return sum(map(bool, chain(*found))) < sum(map(bool, chain(*wanted)))

    def changed(self, old: list[Row], new: list[Row]) -> bytes:
        """Returns the whole file, with `new` for these rows.

        A cell that is the same in `old` and `new` stays as the user left it.
        """
        texts = [record.text for record in self._records]
        if new and not texts[-1].endswith(("\n", "\r")):
            texts[-1] += self._format.newline
        before = [self._stored(self._format.cells(row)) for row in old] if new else []
        after = [self._stored(self._format.cells(row)) for row in new]
        found = [self._records[index].cells for index in self.indexes]
        sources, targets = self._paired(found, before), self._paired(found, after)
        for place, index in enumerate(self.indexes):
            if place not in targets:
                texts[index] = ""
                continue
            was = before[sources[place]] if place in sources else None
            cells = self._merged(found[place], was, after[targets[place]])
            texts[index] = texts[index] if cells == found[place] else self._format.lines([cells])
        added = [cells for number, cells in enumerate(after) if number not in targets.values()]
        texts[self.indexes[-1]] += self._format.lines(added)
        return "".join(texts).encode(self._codec, "surrogatepass")

    def _merged(self, found: list[str], was: list[str] | None, now: list[str]) -> list[str]:
        """The found cells, with those changed that differ between `was` and `now`."""
        cells = list(found)
        for place in self._format.places.values():
            if was is None or was[place] != now[place]:
                cells += [""] * (place + 1 - len(cells))
                cells[place] = now[place]
        return cells

    def _paired(self, found: list[list[str]], ours: list[list[str]]) -> dict[int, int]:
        """Maps each found row to one of ours: by its item, or else the next of its type."""
        pairs: dict[int, int] = {}
        free = dict(enumerate(ours))
        for names in (["item", "amount"], ["item"], ["row_type"]):
            waiting: dict[tuple[str, ...], list[int]] = {}
            for number, cells in free.items():
                waiting.setdefault(self._cells(cells, names), []).append(number)
            for place, cells in enumerate(found):
                if place not in pairs and (alike := waiting.get(self._cells(cells, names))):
                    pairs[place] = alike.pop(0)
                    del free[pairs[place]]
        return pairs

    def _cells(self, cells: list[str], names: list[str]) -> tuple[str, ...]:
        places = (self._format.places.get(name, len(cells)) for name in names)
        return tuple(
            cells[at].strip().removeprefix("'") if at < len(cells) else "" for at in places
        )

    def _key(self, cells: list[str]) -> tuple[str, ...]:
        """The cells that tell whose a row is, in the form in which they are compared."""
        found = zip(self._keys, self._cells(cells, self._keys), strict=True)
        return tuple(text if name == "file" else cell_key(text) for name, text in found)

    def _stored(self, cells: list[str]) -> list[str]:
        """The cells as they would read back from the file."""
        return [self._format.encoding.encode(cell).decode(self._codec) for cell in cells]


def _records(text: str, delimiter: str) -> Iterator[_Record]:
    lines = io.StringIO(text, newline="").readlines()
    reader, start = csv.reader(lines, delimiter=delimiter), 0
    try:
        for cells in reader:
            yield _Record("".join(lines[start : reader.line_num]), cells)
            start = reader.line_num
    except csv.Error as error:
        raise OptionError(f"cannot be read from line {start + 1} on; mend it") from error
