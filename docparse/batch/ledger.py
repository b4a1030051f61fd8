"""What became of each file, in SQLite. Later releases must go on reading every version of it."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Literal

from docparse.errors import FileAccessError, UnsupportedFormatError
from docparse.fields.result import Result

VERSION = 1
_CREATE = f"""
    BEGIN IMMEDIATE;
    CREATE TABLE IF NOT EXISTS files (
        id INTEGER PRIMARY KEY, time TEXT NOT NULL, origin TEXT NOT NULL, name TEXT NOT NULL,
        sha256 TEXT NOT NULL, outcome TEXT NOT NULL, step TEXT NOT NULL, result TEXT NOT NULL,
        identity TEXT, seconds REAL NOT NULL, model TEXT, prompt TEXT, draft TEXT
    );
    CREATE INDEX IF NOT EXISTS by_content ON files (sha256);
    CREATE INDEX IF NOT EXISTS by_identity ON files (identity);
    CREATE INDEX IF NOT EXISTS by_step ON files (step);
    PRAGMA user_version = {VERSION};
    COMMIT;
"""

Outcome = Literal["done", "accepted", "review", "failed", "duplicate"]
# decided: nothing is written yet. drafted: `draft` holds the table with the new rows, until it
# takes the table's place. listed: the rows are in. filed: the file is in its folder.
Step = Literal["decided", "drafted", "listed", "filed"]


@dataclass
class Entry:
    time: str  # ISO 8601, in UTC
    origin: str  # its path from the inbox, before this entry moves it
    name: str  # in done/ or review/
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

    @property
    def has_rows(self) -> bool:
        return self.outcome in ("done", "accepted")

    @property
    def folder(self) -> str:
        return "done" if self.has_rows else "review"


class Ledger:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def save(self, entry: Entry) -> None:
        row = asdict(entry) | {"result": json.dumps(entry.result)}
        marks = ", ".join(f":{column}" for column in row)
        cursor = self._connection.execute(
            f"REPLACE INTO files ({', '.join(row)}) VALUES ({marks})", row
        )
        entry.id = cursor.lastrowid

    def entries(self) -> list[Entry]:
        return self._select("1")

    def unfinished(self) -> list[Entry]:
        return self._select("step IN ('decided', 'drafted', 'listed')")

    def with_content(self, sha256: str) -> list[Entry]:
        return self._select("sha256 = ?", sha256)

    def with_identity(self, identity: str | None) -> list[Entry]:
        return self._select("identity = ?", identity)

    def _select(self, condition: str, *values: Any) -> list[Entry]:
        rows = self._connection.execute(
            f"SELECT * FROM files WHERE {condition} ORDER BY id", values
        )
        return [Entry(**dict(row) | {"result": json.loads(row["result"])}) for row in rows]


@contextmanager
def open_ledger(path: Path) -> Iterator[Ledger]:
    try:
        with closing(sqlite3.connect(path, timeout=60, isolation_level=None)) as connection:
            connection.row_factory = sqlite3.Row
            version = connection.execute("PRAGMA user_version").fetchone()[0]
            if version > VERSION:
                raise UnsupportedFormatError(f"{path} is from a later release; upgrade docparse.")
            if not version:
                connection.executescript(_CREATE)
            yield Ledger(connection)
    except sqlite3.Error as error:
        raise FileAccessError(f"Cannot use the ledger {path}: {error}.") from error
