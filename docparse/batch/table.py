"""The user's CSV. Rows are added in the form that the file has, however it was last saved."""

import codecs
import csv
import io
import re
import stat
from decimal import Decimal
from pathlib import Path
from typing import Any, NamedTuple

import chardet

from docparse.batch.storage import write_through
from docparse.errors import FileAccessError, OptionError
from docparse.fields.columns import Columns, Row, heading_key
from docparse.fields.numbers import decimal_mark
from docparse.writers.spreadsheet import inert

_DELIMITERS = ",;\t|"
_AMOUNTS = ("grand_total", "amount")
# Excel would drop zeros or digits from these, or take them for a power or a date.
_NOT_KEPT = re.compile(
    r"0\d+|\d{12,}|\d+[eE]\d+|\d\d?[-/](?:\d\d?|(?:19|20)\d\d)|(?:19|20)\d\d[-/]\d\d?"
)


class TableLockedError(FileAccessError):
    """The CSV cannot be written for now."""


class _Form(NamedTuple):
    delimiter: str
    keys: list[str]
    mark: str  # decimal


class Table:
    def __init__(self, path: Path, columns: Columns) -> None:
        self.path, self.columns = path.resolve(), columns
        if self.path.is_dir() or self.path.suffix.lower() in (".xlsx", ".xls", ".ods"):
            raise OptionError(f"{path} is not a CSV file; give --csv a name such as invoices.csv.")

    def check(self) -> None:
        """Raises if rows could not be added now."""
        self._with_rows([])

    def draft(self, rows: list[Row], target: Path) -> None:
        """Writes the table, with these rows added, to another file."""
        content = self._with_rows(rows)
        try:
            write_through(target, content)
            if self.path.exists():
                target.chmod(stat.S_IMODE(self.path.stat().st_mode))
        except OSError as error:
            raise self._locked(error.strerror) from error

    def replace_by(self, draft: Path) -> None:
        try:
            draft.replace(self.path)
        except OSError as error:
            raise self._locked(error.strerror) from error

    def _locked(self, reason: str | None) -> TableLockedError:
        return TableLockedError(f"Cannot write {self.path}: {reason}; files wait until it is free.")

    def _content(self) -> bytes:
        name = self.path.name
        # A spreadsheet that has the file open would save its own rows over ours.
        for mark in (f".~lock.{name}#", f"~${name}"):
            if self.path.with_name(mark).exists():
                raise self._locked(f"{mark} shows that it is open in a spreadsheet")
        try:
            if not self.path.stat().st_mode & 0o222:
                raise self._locked("it is read-only")
            with self.path.open("r+b") as file:
                return file.read()
        except FileNotFoundError:
            return b""
        except OSError as error:
            raise self._locked(error.strerror) from error

    def _with_rows(self, rows: list[Row]) -> bytes:
        content = self._content()
        encoding = chardet.detect(content, max_bytes=len(content) or 1, prefer_superset=True)[
            "encoding"
        ]
        try:
            text = content.decode(encoding or "utf-8").removeprefix("\ufeff")
        except UnicodeError as error:
            raise OptionError(f"{self.path} is not text; save it as CSV UTF-8.") from error
        if not text.strip():
            text, content = _written([self.columns.header], ","), b""
        form = self._form(text)
        cells = [
            {heading_key(name): self._cell(name, value, form) for name, value in row.items()}
            for row in rows
        ]
        added = _written([[row.get(key, "") for key in form.keys] for row in cells], form.delimiter)
        added = added if text.endswith(("\n", "\r")) else "\r\n" + added
        # A guess at a legacy encoding may be wrong, so the bytes that are there are left alone.
        is_legacy = encoding and not content.isascii() and not encoding.lower().startswith("utf")
        if encoding and is_legacy and added.encode(encoding, "replace").decode(encoding) == added:
            return content + added.encode(encoding)
        is_wide = content.startswith(codecs.BOM_UTF16_LE)
        return (text + added).encode("utf-16" if is_wide else "utf-8-sig", "replace")

    def _form(self, text: str) -> _Form:
        wanted = set(map(heading_key, self.columns.header))
        for delimiter in _DELIMITERS:
            records = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter)
            for record in records:
                if wanted <= set(keys := list(map(heading_key, record))):
                    numeric = {
                        heading_key(n)
                        for n in self.columns.with_values
                        if self.columns.kind(n) == "number"
                    }
                    numbers = (
                        c
                        for row in records
                        for k, c in zip(keys, row, strict=False)
                        if k in numeric
                    )
                    return _Form(delimiter, keys, decimal_mark(numbers) or ".,"[delimiter == ";"])
        raise OptionError(
            f"{self.path} lacks some of the columns {', '.join(self.columns.header)};"
            " put them back, or name a new file."
        )

    def _cell(self, column: str, value: Any, form: _Form) -> str:
        if value is None:
            return ""
        if isinstance(value, str):
            text = re.sub(r"[\s\0]+", " ", value).strip()
            return "'" + text if _NOT_KEPT.fullmatch(text) else inert(text)
        number = Decimal(str(value)).normalize()
        is_in_cents = column in _AMOUNTS and number == round(number, 2)
        return format(number, ".2f" if is_in_cents else "f").replace(".", form.mark)


def _written(rows: list[list[str]], delimiter: str) -> str:
    output = io.StringIO()
    csv.writer(output, delimiter=delimiter).writerows(rows)
    return output.getvalue()
