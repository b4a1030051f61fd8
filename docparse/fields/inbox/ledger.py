"""What became of each invoice, in SQLite. Later releases must go on reading every version of it."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Literal

from docparse.errors import FileAccessError, UnsupportedFormatError
from docparse.fields.invoice.names import firm_key
from docparse.fields.result import Result, leaves
from docparse.fields.vendors import Vendor

# Each leads from one version to the next.
_MIGRATIONS = (
    """CREATE TABLE IF NOT EXISTS files (
        id INTEGER PRIMARY KEY, time TEXT NOT NULL, origin TEXT NOT NULL, name TEXT NOT NULL,
        sha256 TEXT NOT NULL, outcome TEXT NOT NULL, step TEXT NOT NULL, result TEXT NOT NULL,
        identity TEXT, seconds REAL NOT NULL, model TEXT, prompt TEXT, draft TEXT
    );
    CREATE INDEX IF NOT EXISTS by_content ON files (sha256);
    CREATE INDEX IF NOT EXISTS by_identity ON files (identity);
    CREATE INDEX IF NOT EXISTS by_step ON files (step)""",
    """ALTER TABLE files ADD COLUMN part INTEGER;
    ALTER TABLE files ADD COLUMN replaces INTEGER;
    ALTER TABLE files ADD COLUMN is_current INTEGER NOT NULL DEFAULT 1;
    ALTER TABLE files ADD COLUMN attempt TEXT;
    ALTER TABLE files ADD COLUMN earlier_rows TEXT;
    CREATE INDEX by_name ON files (name);
    CREATE TABLE vendors (key TEXT PRIMARY KEY, settled TEXT NOT NULL);
    CREATE TABLE tables (path TEXT PRIMARY KEY, header TEXT NOT NULL);
    UPDATE files SET is_current = 0 WHERE outcome NOT IN ('done', 'accepted') AND EXISTS (
        SELECT 1 FROM files later WHERE later.sha256 = files.sha256 AND later.id > files.id
        AND (later.origin = 'review/' || files.name
            OR later.outcome NOT IN ('duplicate', 'accepted'))
    )""",
)
VERSION = len(_MIGRATIONS)
_RECENT = 200  # entries

Outcome = Literal["done", "accepted", "corrected", "withdrawn", "review", "failed", "duplicate"]
# decided: nothing is written yet. adding: `attempt` is being appended to the table. listed: the
# table is as it should be. filed: the file is in its folder. drafted, in version 1 only: `draft`
# holds the table with the new rows, until it takes the table's place.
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
    draft: str | None = None
    id: int | None = None
    part: int | None = None  # from 1, if the file holds several invoices
    replaces: int | None = None  # an id
    is_current: bool = True
    attempt: str | None = None  # the table's size before, a space, and the new bytes in hex
    earlier_rows: str | None = None  # as they stood before it changed them, with the user's cells

    @property
    def has_rows(self) -> bool:
        return self.outcome in ("done", "accepted", "corrected")

    @property
    def folder(self) -> str:
        return "done" if self.has_rows else "withdrawn" if self.outcome == "withdrawn" else "review"

    @property
    def place(self) -> str:
        return f"{self.folder}/{self.name}"

    @property
    def label(self) -> str:
        return f"{self.name}#{self.part}" if self.part else self.name


class Ledger:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    @contextmanager
    def at_once(self) -> Iterator[None]:
        self._connection.execute("BEGIN IMMEDIATE")
        with self._connection:
            yield

    def save(self, entry: Entry) -> None:
        row = vars(entry) | {"result": json.dumps(entry.result)}
        marks = ", ".join(f":{column}" for column in row)
        cursor = self._connection.execute(
            f"REPLACE INTO files ({', '.join(row)}) VALUES ({marks})", row
        )
        entry.id = cursor.lastrowid

    def retire(self, entry: Entry) -> None:
        entry.is_current = False
        self.save(entry)

    def entries(self) -> list[Entry]:
        return self._select("1")

    def with_id(self, number: int | None) -> Entry | None:
        return next(iter(self._select("id = ?", number)), None)

    def unfinished(self) -> list[Entry]:
        return self._select("step IN ('decided', 'adding', 'drafted', 'listed')")

    def current(self, *outcomes: Outcome) -> list[Entry]:
        return self._select(
            f"is_current AND outcome IN ({', '.join('?' * len(outcomes))})", *outcomes
        )

    def with_name(self, name: str) -> list[Entry]:
        return self._select("is_current AND name = ?", name)

    def with_content(self, sha256: str) -> list[Entry]:
        return self._select("is_current AND sha256 = ?", sha256)

    def with_identity(self, identity: str | None) -> list[Entry]:
        return self._select("is_current AND identity = ?", identity)

    def recent_texts(self) -> Iterator[str]:
        for entry in self._select("id > (SELECT max(id) FROM files) - ?", _RECENT):
            values = (value for _, value in leaves(entry.result["fields"]))
            yield from (value for value in (entry.name, *values) if isinstance(value, str))

    def vendors(self) -> list[Vendor]:
        rows = self._connection.execute("SELECT settled FROM vendors ORDER BY key")
        return [Vendor(**json.loads(settled)) for (settled,) in rows]

    def remember(self, vendor: Vendor) -> None:
        values = firm_key(vendor.name), json.dumps(asdict(vendor))
        self._connection.execute("REPLACE INTO vendors VALUES (?, ?)", values)

    def forget(self, vendor: Vendor) -> None:
        self._connection.execute("DELETE FROM vendors WHERE key = ?", [firm_key(vendor.name)])

    def header_of(self, table: Path) -> list[str] | None:
        found = self._connection.execute(
            "SELECT header FROM tables WHERE path = ?", [ascii(str(table))]
        )
        return next((json.loads(header) for (header,) in found), None)

    def keep_header(self, table: Path, header: list[str]) -> None:
        values = ascii(str(table)), json.dumps(header)
        self._connection.execute("REPLACE INTO tables VALUES (?, ?)", values)

    def _select(self, condition: str, *values: Any) -> list[Entry]:
        rows = self._connection.execute(
            f"SELECT * FROM files WHERE {condition} ORDER BY id", values
        )
        return [Entry(**dict(row) | {"result": json.loads(row["result"])}) for row in rows]


@contextmanager
def open_ledger(path: Path, *, to_read: bool = False) -> Iterator[Ledger]:
    """`to_read` leaves the file alone, even one of an earlier version."""
    try:
        with closing(_connected(path, to_read)) as connection:
            connection.row_factory = sqlite3.Row
            if _version(connection) > VERSION:
                raise UnsupportedFormatError(f"{path} is from a later release; upgrade docparse.")
            for version in range(_version(connection), VERSION):
                connection.executescript(
                    f"BEGIN IMMEDIATE; {_MIGRATIONS[version]};"
                    f" PRAGMA user_version = {version + 1}; COMMIT;"
                )
            yield Ledger(connection)
    except sqlite3.Error as error:
        raise FileAccessError(f"Cannot use the ledger {path}: {error}.") from error


def _connected(path: Path, to_read: bool) -> sqlite3.Connection:
    def connect(place: Path | str) -> sqlite3.Connection:
        return sqlite3.connect(place, timeout=60, isolation_level=None)

    if to_read and not path.exists():
        return connect(":memory:")
    connection = connect(path)
    if not to_read or _version(connection) >= VERSION:
        return connection
    with closing(connection):
        connection.backup(copy := connect(":memory:"))
    return copy


def _version(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])
