"""The ledger's tables, as the steps that lead from an empty file to the present version."""

import sqlite3
from pathlib import Path

from docparse.errors import UnsupportedFormatError

# SQL that the ledger's queries share with its indexes.
DAY, TOTAL, IBAN = (
    f"json_extract(result, '$.fields.{name}')" for name in ("invoice_date", "grand_total", "iban")
)
LISTED = "is_current AND outcome IN ('done', 'accepted', 'corrected') AND json_valid(result)"
# Each leads from one version to the next. One that has been released never changes.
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
    f"""ALTER TABLE tables ADD COLUMN encoding TEXT;
    CREATE INDEX by_sale ON files ({DAY}, {TOTAL}) WHERE json_valid(result);
    CREATE TABLE lessons (entry INTEGER, key TEXT NOT NULL, settled TEXT NOT NULL);
    INSERT INTO lessons SELECT id, key, settled FROM vendors LEFT JOIN files
        ON {LISTED} AND outcome != 'done'
        AND json_extract(result, '$.fields.vendor') = json_extract(settled, '$.name');
    DROP TABLE vendors""",
)
VERSION = len(_MIGRATIONS)


def version_of(connection: sqlite3.Connection) -> int:
    """The version of an open ledger, or 0 for an empty file."""
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def migrate(connection: sqlite3.Connection, path: Path) -> None:
    """Brings a ledger to the present version, a transaction a step. Raises for a later one."""
    if version_of(connection) > VERSION:
        raise UnsupportedFormatError(f"{path} is from a later release; upgrade docparse.")
    for version in range(version_of(connection), VERSION):
        connection.executescript(
            f"BEGIN IMMEDIATE; {_MIGRATIONS[version]}; PRAGMA user_version = {version + 1}; COMMIT;"
        )


def draft_became_table(step: str, draft: str | None) -> bool:
    """Whether an entry that version 1 left half done has its rows in the table.

    That version wrote the whole table to `draft` and renamed it, so a draft that is gone is in.
    """
    return step == "drafted" and not Path(draft or "").exists()
