"""The SQLite ledger, which records what became of each invoice and what is known of vendors."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Literal, NamedTuple

from docparse.errors import FileAccessError
from docparse.fields.invoice.names import firm_key
from docparse.fields.migrations.ledger import DAY, IBAN, LISTED, TOTAL, VERSION, migrate, version_of
from docparse.fields.result import Result
from docparse.fields.vendors import Vendor, merged

_BUSY_SECONDS = 60  # how long to wait for another program that is writing to it

Outcome = Literal["done", "accepted", "corrected", "withdrawn", "review", "failed", "duplicate"]
# How far an entry has been carried out. decided: nothing is written yet. adding: `attempt` is being
# appended to the table. listed: the table is as it should be. filed: the file is in its folder.
# drafted: see `draft_became_table`.
Step = Literal["decided", "adding", "drafted", "listed", "filed"]


@dataclass
class Entry:
    """One decision about one invoice. A later one replaces it, and it stays as history."""

    time: str  # ISO 8601, in UTC
    origin: str  # its file's path from the inbox, before this entry moves it
    name: str  # in its folder
    sha256: str
    outcome: Outcome
    result: Result
    identity: str | None = None  # vendor and number, for telling repeats
    seconds: float = 0
    model: str | None = None
    prompt: str | None = None  # its version
    step: Step = "decided"
    draft: str | None = None  # written by version 1 only
    id: int | None = None
    part: int | None = None  # from 1, if the file holds several invoices
    replaces: int | None = None  # an id
    is_current: bool = True
    attempt: str | None = None  # the table's size before, a space, and the new bytes in hex
    earlier_rows: str | None = None  # the CSV text of the rows that it changed or removed

    @property
    def has_rows(self) -> bool:
        """Whether the invoice is in the table."""
        return self.outcome in ("done", "accepted", "corrected")

    @property
    def folder(self) -> str:
        return "done" if self.has_rows else "withdrawn" if self.outcome == "withdrawn" else "review"

    @property
    def place(self) -> str:
        """Its file's path from the inbox, once it is filed."""
        return f"{self.folder}/{self.name}"

    @property
    def label(self) -> str:
        """Its name for people, such as `scan.pdf#2`."""
        return f"{self.name}#{self.part}" if self.part else self.name


class TableSettings(NamedTuple):
    """The columns and the encoding that the user stated for a table."""

    header: list[str] | None = None
    encoding: str | None = None


class Ledger:
    """The queries on an open ledger. An entry is *current* until a later one replaces it."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Makes all the changes in the `with` block, or none."""
        self._connection.execute("BEGIN IMMEDIATE")
        with self._connection:
            yield

    def save(self, entry: Entry) -> None:
        """Inserts or updates an entry, and sets its id."""
        row = vars(entry) | {"result": json.dumps(entry.result)}
        marks = ", ".join(f":{column}" for column in row)
        cursor = self._connection.execute(
            f"REPLACE INTO files ({', '.join(row)}) VALUES ({marks})", row
        )
        entry.id = cursor.lastrowid

    def replace(self, earlier: Iterable[Entry], later: Iterable[Entry]) -> None:
        """Saves the later entries, and makes history of the earlier ones."""
        for entry in earlier:
            self._connection.execute("UPDATE files SET is_current = 0 WHERE id = ?", [entry.id])
        for entry in later:
            self.save(entry)

    def entries(self) -> list[Entry]:
        return self._select("1")

    def with_id(self, number: int | None) -> Entry | None:
        return next(iter(self._select("id = ?", number)), None)

    def unfinished(self) -> list[Entry]:
        """The entries that a run left half carried out."""
        return self._select("step IN ('decided', 'adding', 'drafted', 'listed')")

    def current(self, *outcomes: Outcome) -> list[Entry]:
        return self._select(
            f"is_current AND outcome IN ({', '.join('?' * len(outcomes))})", *outcomes
        )

    def with_name(self, name: str) -> list[Entry]:
        return self._select("is_current AND name = ?", name)

    def with_content(self, sha256: str) -> list[Entry]:
        """The current entries of the files that have this hash."""
        return self._select("is_current AND sha256 = ?", sha256)

    def listed_alike(self, identity: str | None, day: Any, total: Any) -> list[Entry]:
        """The invoices in the table with this identity, then those with this day and total."""
        same_sale = self._select(f"{LISTED} AND {DAY} = ? AND {TOTAL} = ?", day, total)
        return self._select(f"{LISTED} AND identity = ?", identity) + same_sale

    def accounts(self, vendor_key: str) -> list[str]:
        """The IBANs of that vendor's invoices in the table, the latest last."""
        query = (
            f"SELECT {IBAN} AS iban FROM files WHERE {LISTED} AND identity > ? AND identity < ?"
            " GROUP BY iban HAVING iban IS NOT NULL ORDER BY max(id)"
        )
        rows = self._connection.execute(query, [f"{vendor_key} ", f"{vendor_key}!"])
        return [iban for (iban,) in rows]

    def vendors(self) -> list[Vendor]:
        """What is remembered of each vendor."""
        rows = self._connection.execute("SELECT settled FROM lessons ORDER BY rowid")
        return merged(Vendor(**json.loads(settled)) for (settled,) in rows)

    def replace_lesson(self, earlier: Entry, entry: Entry, lesson: Vendor | None) -> None:
        """Replaces the lesson of `earlier` (what it settled about its vendor) with `entry`'s."""
        self._connection.execute("DELETE FROM lessons WHERE entry = ?", [earlier.id])
        if lesson:
            values = entry.id, firm_key(lesson.name), json.dumps(asdict(lesson))
            self._connection.execute("INSERT INTO lessons VALUES (?, ?, ?)", values)

    def keep_lesson(self, earlier: Entry, entry: Entry) -> None:
        """Passes the lesson of `earlier` on to `entry`."""
        values = entry.id, earlier.id
        self._connection.execute("UPDATE lessons SET entry = ? WHERE entry = ?", values)

    def forget(self, vendor: Vendor) -> None:
        keys = [[key] for key in vendor.names]
        self._connection.executemany("DELETE FROM lessons WHERE key = ?", keys)

    def settings_of(self, table: Path) -> TableSettings:
        query = "SELECT header, encoding FROM tables WHERE path = ?"
        row = self._connection.execute(query, [ascii(str(table))]).fetchone()
        return TableSettings(json.loads(row[0]), row[1]) if row else TableSettings()

    def keep_settings(self, table: Path, settings: TableSettings) -> None:
        values = ascii(str(table)), json.dumps(settings.header), settings.encoding
        self._connection.execute("REPLACE INTO tables VALUES (?, ?, ?)", values)

    def _select(self, condition: str, *values: Any) -> list[Entry]:
        rows = self._connection.execute(
            f"SELECT * FROM files WHERE {condition} ORDER BY id", values
        )
        return [Entry(**dict(row) | {"result": json.loads(row["result"])}) for row in rows]


@contextmanager
def open_ledger(path: Path, *, to_read: bool = False) -> Iterator[Ledger]:
    """Opens the ledger at the present version.

    With `to_read`, the file is left as it is, and an earlier version is migrated in memory.
    """
    try:
        with closing(_connected(path, to_read)) as connection:
            connection.row_factory = sqlite3.Row
            migrate(connection, path)
            yield Ledger(connection)
    except sqlite3.Error as error:
        raise FileAccessError(f"Cannot use the ledger {path}: {error}.") from error


def _connected(path: Path, to_read: bool) -> sqlite3.Connection:
    def connect(place: Path | str) -> sqlite3.Connection:
        return sqlite3.connect(place, timeout=_BUSY_SECONDS, isolation_level=None)

    if to_read and not path.exists():
        return connect(":memory:")
    connection = connect(path)
    if not to_read or version_of(connection) >= VERSION:
        return connection
    with closing(connection):
        connection.backup(copy := connect(":memory:"))
    return copy
