"""The user's CSV. Rows are appended in the form that it has, and no other byte of it changes."""

import codecs
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO, NamedTuple

from filelock import FileLock

from docparse.errors import FileAccessError, OptionError
from docparse.fields.columns import Columns
from docparse.fields.export import to_csv
from docparse.fields.inbox.folder import open_for_writing
from docparse.fields.inbox.own_rows import OwnRows
from docparse.fields.inbox.table_encoding import UnwritableTextError, marked_encoding
from docparse.fields.inbox.table_form import Form, survey
from docparse.fields.posting import BY_INVOICE, FIRST_RELEASE
from docparse.fields.result import Result
from docparse.saving import write_draft


class TableLockedError(FileAccessError):
    """The CSV cannot be written for now."""


class Listing(NamedTuple):
    """An invoice as the table lists it."""

    file: str
    result: Result
    shares_file: bool = False


class Addition(NamedTuple):
    offset: int  # the table's size before it
    content: bytes


class Table:
    def __init__(self, path: Path, columns: Columns, *, encoding: str | None = None) -> None:
        self.path, self.columns = path.resolve(), columns
        if self.path.is_dir() or self.path.suffix.lower() in (".xlsx", ".xls", ".ods"):
            raise OptionError(f"{path} is not a CSV file; give --csv a name such as invoices.csv.")
        try:
            self.encoding = encoding and codecs.lookup(encoding).name.removesuffix("-sig")
        except LookupError as error:
            raise OptionError(f"{encoding!r} is not an encoding; use one like cp1252.") from error
        # The ledger supplies these.
        self.earlier_header: list[str] | None = None
        self.written_before: Callable[[], Iterable[str]] = tuple

    def alone(self) -> AbstractContextManager[object]:
        """Watchers of several inboxes may share a table."""
        return FileLock(self.path.with_name(f".{self.path.name}.lock"))

    def check(self) -> None:
        """Raises if rows could not be added now."""
        with self._opened():
            pass

    def addition(self, listing: Listing) -> Addition:
        with self._opened() as (file, form):
            if not form:
                return self._beginning(file, listing)
            rows = form.columns.rows(listing.file, listing.result)
            text = form.newline * (not form.is_closed) + form.lines(map(form.cells, rows))
            return Addition(form.size, form.encoding.encode(text))

    def append(self, content: bytes) -> None:
        """In one write to the file's end, wherever other programs have moved that since."""
        with self._naming_errors(), self.path.open("ab") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
            if not os.path.samestat(os.fstat(file.fileno()), self.path.stat()):
                raise self._locked("another program has just replaced it")

    def finish(self, attempt: Addition, listing: Listing) -> bool:
        """Whether an attempt that was cut short is in the table now. A torn one is completed."""
        with self._naming_errors(), self._existing() as file:
            if not file:
                return False
            file.seek(attempt.offset)
            written = file.read()
        if attempt.content in written:
            return True
        if written and attempt.content.startswith(written):
            self.append(attempt.content[len(written) :])
            return True
        with self._opened() as (file, form):  # it may have been saved in another form since
            if not file or not form or form.size == attempt.offset:
                return False
            with suppress(OptionError):
                return bool(_own_rows(file, form, listing).indexes)
            return False

    def rows_of(self, old: Listing, new: Listing | None) -> tuple[int, str]:
        """Their number and their text. Raises if they could not be changed to `new` now."""
        with self._opened() as (file, form):
            self._check_unshared()
            own = _own_rows(file, form, old) if file and form else None
            if not own or not form or not own.indexes:
                if new:
                    raise OptionError(
                        f"has no rows of {old.file} with its number; to add them anew,"
                        " withdraw it and accept it"
                    )
                return 0, ""
            written = form.columns.rows(old.file, old.result)
            if len(own.indexes) > len(written):
                raise OptionError(
                    f"has {len(own.indexes)} rows of {old.file} where docparse wrote"
                    f" {len(written)}; change them there"
                )
            if new:
                own.changed(written, form.columns.rows(new.file, new.result))
            return len(own.indexes), own.text

    def change(self, old: Listing, new: Listing | None) -> None:
        """Puts `new`'s rows in the place of `old`'s, all at once. Doing it twice does no harm."""
        with self._opened() as (file, form):
            if not file or not form:
                return
            self._check_unshared()
            if not (own := _own_rows(file, form, old, *filter(None, [new]))).indexes:
                return
            rows = [form.columns.rows(one.file, one.result) if one else [] for one in (old, new)]
            self._replace(file, own.size, own.changed(*rows))

    def _replace(self, file: BinaryIO, size: int, content: bytes) -> None:
        """`content` takes the place of the file's first `size` bytes."""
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

    def _beginning(self, blank: BinaryIO | None, listing: Listing) -> Addition:
        text = to_csv([listing[:2]], self._layouts()[0]).decode()
        if not blank or not (size := blank.seek(0, os.SEEK_END)):
            return Addition(0, text.encode())
        blank.seek(0)
        return Addition(size, text[1:].encode(marked_encoding(blank.read()) or "utf-8"))

    def _layouts(self) -> list[Columns]:
        """Those that the table may have. A new one gets the first."""
        asked, headers = self.columns, []
        if not asked.choice and self.earlier_header:
            headers += [self.earlier_header] * all(map(asked.named, self.earlier_header))
        headers.append(asked.header)
        if asked.schema is None and asked.choice in (None, "items"):
            headers += [FIRST_RELEASE] + [BY_INVOICE] * (not asked.choice)
        return [replace(asked, header=header) for header in headers]

    @contextmanager
    def _opened(self) -> Iterator[tuple[BinaryIO | None, Form | None]]:
        with self._naming_errors():
            # A spreadsheet that has the file open would save its own rows over ours.
            for mark in (f".~lock.{self.path.name}#", f"~${self.path.name}"):
                if self.path.with_name(mark).exists():
                    raise self._locked(f"{mark} shows that it is open in a spreadsheet")
            with self._existing() as file:
                yield (
                    file,
                    survey(file, self._layouts(), self.encoding, self.written_before)
                    if file
                    else None,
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
        try:
            yield
        except OSError as error:
            raise self._locked(error.strerror) from error
        except UnwritableTextError as error:
            raise UnwritableTextError(f"Cannot add to {self.path}: {error}.") from error
        except OptionError as error:
            raise OptionError(f"{self.path} {error}.") from error

    def _check_unshared(self) -> None:
        """A program that keeps it open would go on writing to the file that is replaced."""
        if str(self.path) in open_for_writing():
            raise self._locked("another program has it open for writing")

    def _locked(self, reason: str | None) -> TableLockedError:
        return TableLockedError(f"Cannot write {self.path}: {reason}; files wait until it is free.")


def _own_rows(file: BinaryIO, form: Form, *versions: Listing) -> OwnRows:
    firsts = [form.columns.rows(one.file, one.result)[0] for one in versions]
    file.seek(0)
    return OwnRows(file.read(), form, *firsts, shares_file=versions[0].shares_file)
