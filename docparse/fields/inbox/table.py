"""The user's CSV. Rows are appended in the format that it has, and no other byte of it changes."""

import codecs
import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO, NamedTuple

from filelock import FileLock
from rapidfuzz.distance import Prefix

from docparse.errors import FileAccessError, OptionError
from docparse.fields.columns import Columns
from docparse.fields.export import to_csv
from docparse.fields.inbox.folder import open_for_writing
from docparse.fields.inbox.ledger import TableSettings
from docparse.fields.inbox.own_rows import OwnRows
from docparse.fields.inbox.table_encoding import UnwritableTextError, marked_encoding
from docparse.fields.inbox.table_format import CsvFormat, detect_format, records
from docparse.fields.migrations.watcher_csv import TEN_COLUMNS
from docparse.fields.posting import BY_INVOICE
from docparse.fields.result import Result
from docparse.support.saving import write_draft


class TableLockedError(FileAccessError):
    """The CSV cannot be written for now."""


class ListedInvoice(NamedTuple):
    """An invoice as the table lists it."""

    file: str
    result: Result
    shares_file: bool = False


class Addition(NamedTuple):
    """Bytes to append to the table."""

    offset: int  # the table's size before it
    content: bytes


class CsvTable:
    """A CSV file that the user also edits, to which invoices are added."""

    def __init__(self, path: Path, columns: Columns, *, encoding: str | None = None) -> None:
        self.path, self.columns = path.resolve(), columns
        if self.path.is_dir() or self.path.suffix.lower() in (".xlsx", ".xls", ".ods"):
            raise OptionError(f"{path} is not a CSV file; give --csv a name such as invoices.csv.")
        try:
            self.encoding = encoding and codecs.lookup(encoding).name.removesuffix("-sig")
        except LookupError as error:
            raise OptionError(f"{encoding!r} is not an encoding; use one like cp1252.") from error
        self.remembered = TableSettings()  # from the ledger

    @property
    def settings(self) -> TableSettings:
        """The columns and encoding that the user has just stated, or else stated before."""
        header = self.columns.header if self.columns.choice else self.remembered.header
        return TableSettings(header, self.encoding or self.remembered.encoding)

    def lock(self) -> AbstractContextManager[object]:
        """Locks the table against the watchers of other inboxes, which may share it."""
        return FileLock(self.path.with_name(f".{self.path.name}.lock"))

    def check(self) -> None:
        """Raises if rows could not be added now."""
        with self._opened():
            pass

    def addition(self, listing: ListedInvoice) -> Addition:
        """Returns the bytes that would add the invoice. Raises if they cannot be written."""
        with self._opened() as (file, csv_format):
            if not csv_format:
                return self._first_addition(file, listing)
            rows = csv_format.columns.rows(listing.file, listing.result)
            text = csv_format.newline * (not csv_format.is_closed) + csv_format.lines(
                map(csv_format.cells, rows)
            )
            return Addition(csv_format.size, csv_format.encoding.encode(text))

    def append(self, content: bytes) -> None:
        """Adds `content` at the file's end, wherever other programs have moved that. If the disk
        takes only a part, that part is taken back."""
        with self._naming_errors(), self.path.open("ab", buffering=0) as file:
            written = 0
            try:
                while written < len(content):
                    written += file.write(content[written:])
            except OSError:
                if written and file.tell() == (size := os.fstat(file.fileno()).st_size):
                    file.truncate(size - written)
                raise
            os.fsync(file.fileno())
            if not os.path.samestat(os.fstat(file.fileno()), self.path.stat()):
                raise self._locked("another program has just replaced it")

    def finish(self, attempt: Addition, listing: ListedInvoice) -> bool:
        """Completes an append that was cut short. Returns False if none of it is in the table."""
        with self._naming_errors(), self._existing() as file:
            before, written = (file.read(attempt.offset), file.read()) if file else (b"", b"")
        kept = written[: Prefix.similarity(written, attempt.content)]
        if attempt.content in written:
            return True
        if written and kept == written:
            self.append(attempt.content[len(kept) :])
            return True
        with self._opened() as (
            file,
            csv_format,
        ):  # it was added to, or saved in another format, since
            if not file or not csv_format:
                return False
            if _is_torn(csv_format, kept, written):
                rest = written[len(kept) :].removeprefix(
                    csv_format.encoding.encode(csv_format.newline)
                )
                self._replace(file, len(before + written), before + attempt.content + rest)
                return True
            with suppress(OptionError):  # its columns do not tell whose a row is
                own, rows = (
                    _own_rows(file, csv_format, listing),
                    csv_format.columns.rows(*listing[:2]),
                )
                if own.indexes and own.lacks_some_of(rows):
                    self._replace(file, own.size, own.changed([], rows))
                return bool(own.indexes)
            return False

    def rows_of(
        self, old: ListedInvoice, new: ListedInvoice | None, force: bool = False
    ) -> tuple[int, str]:
        """The number and the text of `old`'s rows. Raises if they could not be changed to `new`
        now, or are not all found. `force` makes do with those that are."""
        with self._opened() as (file, csv_format):
            if not file or not csv_format:
                raise OptionError(f"is missing or empty; give --csv the table that has {old.file}")
            self._check_no_other_writer()
            own, written = (
                _own_rows(file, csv_format, old),
                csv_format.columns.rows(old.file, old.result),
            )
            found = len(own.indexes)
            if (found != len(written) and not force) or (new and not found):
                raise OptionError(
                    f"has {found or 'no'} rows of {old.file} with its number, where docparse wrote"
                    f" {len(written)}; check --csv and put back the cells of file and number, or,"
                    " if you removed or copied rows yourself, withdraw it with --force"
                )
            if new:
                own.changed(written, csv_format.columns.rows(new.file, new.result))
            return found, own.text

    def change(self, old: ListedInvoice, new: ListedInvoice | None) -> None:
        """Puts `new`'s rows in the place of `old`'s, all at once. Doing it twice does no harm."""
        with self._opened() as (file, csv_format):
            if not file or not csv_format:
                return
            self._check_no_other_writer()
            if not (own := _own_rows(file, csv_format, old, *filter(None, [new]))).indexes:
                return
            rows = [
                csv_format.columns.rows(one.file, one.result) if one else [] for one in (old, new)
            ]
            self._replace(file, own.size, own.changed(*rows))

    def _replace(self, file: BinaryIO, size: int, content: bytes) -> None:
        """Puts `content` in place of the file's first `size` bytes."""
        draft, status = self.path.with_name(f".{self.path.name}.tmp"), os.fstat(file.fileno())
        write_draft(draft, content, replacing=self.path)
        if hasattr(os, "chown"):
            for owner in (-1, status.st_uid):  # only root may give a file away
                with suppress(PermissionError):
                    os.chown(draft, owner, status.st_gid)
        if not os.path.samestat(status, self.path.stat()):
            raise self._locked("another program has just replaced it")
        file.seek(size)
        late = file.read()  # what other programs have appended meanwhile
        if os.name == "nt":  # which replaces no file that is open
            file.close()
        draft.replace(self.path)
        if late := late + (b"" if file.closed else file.read()):
            self.append(late)

    def _first_addition(self, blank: BinaryIO | None, listing: ListedInvoice) -> Addition:
        """The header and the first rows, for a table that is missing or blank."""
        text = to_csv([listing[:2]], self._layouts()[0]).decode()
        if not blank or not (size := blank.seek(0, os.SEEK_END)):
            return Addition(0, text.encode())
        blank.seek(0)
        return Addition(size, text[1:].encode(marked_encoding(blank.read()) or "utf-8"))

    def _layouts(self) -> list[Columns]:
        """The sets of columns that the table may have. A new table gets the first."""
        asked, headers = self.columns, []
        if not asked.choice and (earlier := self.remembered.header):
            headers += [earlier] * all(map(asked.named, earlier))
        headers.append(asked.header)
        if asked.schema is None and asked.choice in (None, "items"):
            headers += [TEN_COLUMNS] + [BY_INVOICE] * (not asked.choice)
        return [replace(asked, header=header) for header in headers]

    @contextmanager
    def _opened(self) -> Iterator[tuple[BinaryIO | None, CsvFormat | None]]:
        """Yields the open file and its format, or None for what is missing or blank."""
        with self._naming_errors():
            # A spreadsheet that has the file open would save its own rows over ours.
            for mark in (f".~lock.{self.path.name}#", f"~${self.path.name}"):
                if self.path.with_name(mark).exists():
                    raise self._locked(f"{mark} shows that it is open in a spreadsheet")
            with self._existing() as file:
                yield (
                    file,
                    detect_format(file, self._layouts(), self.settings.encoding) if file else None,
                )

    @contextmanager
    def _existing(self) -> Iterator[BinaryIO | None]:
        if not self.path.exists():
            yield None
            return
        if not self.path.stat().st_mode & 0o222:
            raise self._locked("it is read-only")
        self.path.open("r+b").close()  # Windows refuses this while Excel has it open
        with self.path.open("rb") as file:
            yield file

    @contextmanager
    def _naming_errors(self) -> Iterator[None]:
        """Puts the table's path in the errors that are raised within."""
        try:
            yield
        except OSError as error:
            raise self._locked(error.strerror) from error
        except UnwritableTextError as error:
            raise UnwritableTextError(f"Cannot add to {self.path}: {error}.") from error
        except OptionError as error:
            raise OptionError(f"{self.path} {error}.") from error

    def _check_no_other_writer(self) -> None:
        """Raises if a program has the table open, and so would write on to the replaced file."""
        if str(self.path) in open_for_writing():
            raise self._locked("another program has it open for writing")

    def _locked(self, reason: str | None) -> TableLockedError:
        return TableLockedError(f"Cannot write {self.path}: {reason}; files wait until it is free.")


def _own_rows(file: BinaryIO, csv_format: CsvFormat, *versions: ListedInvoice) -> OwnRows:
    firsts = [csv_format.columns.rows(one.file, one.result)[0] for one in versions]
    file.seek(0)
    return OwnRows(file.read(), csv_format, *firsts, shares_file=versions[0].shares_file)


def _is_torn(csv_format: CsvFormat, kept: bytes, written: bytes) -> bool:
    """Whether `written` starts with `kept` of our rows, which end inside a broken row."""
    ours, all_of_it = (
        part.decode(csv_format.encoding.lossless, "ignore") for part in (kept, written)
    )
    last_row = all_of_it[ours.rfind(csv_format.newline[-1]) + 1 :].partition(
        csv_format.newline[-1]
    )[0]
    cells = next(records(last_row, csv_format.delimiter), [])
    return (
        csv_format.delimiter in ours
        and not ours.endswith(csv_format.newline)
        and len(cells) != csv_format.width
    )
