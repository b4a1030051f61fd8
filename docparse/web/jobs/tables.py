"""The Tables tab: the first tables to look at, and all of them to download."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from docparse.document import Block, Document
from docparse.errors import LimitError
from docparse.writers.content import filled_rows
from docparse.writers.spreadsheet import tables_of, to_csv, to_xlsx

SHOWN_TABLES, SHOWN_ROWS, SHOWN_COLUMNS, SHOWN_CELL_CHARS = 20, 30, 20, 200
MAX_WORKBOOK_CELLS = 500_000  # a larger workbook would take longer to write than all the rest


@dataclass(frozen=True)
class ShownTable:
    place: str
    rows: list[list[str]]
    header_rows: int
    size: tuple[int, int]  # rows and columns of the whole table
    is_cut: bool


@dataclass(frozen=True)
class Tables:
    count: int
    shown: list[ShownTable]
    has_workbook: bool


def write_tables(document: Document, folder: Path) -> Tables:
    tables = tables_of(document)
    if not tables:
        return Tables(0, [], has_workbook=False)
    _write_csv(document, folder / "tables.csv")
    for number, table in enumerate(tables[:SHOWN_TABLES], 1):
        _write_csv({**document, "blocks": [table]}, folder / f"table-{number}.csv")
    workbook = folder / "tables.xlsx"
    if sum(len(table["rows"]) * len(table["rows"][0]) for table in tables) <= MAX_WORKBOOK_CELLS:
        with suppress(LimitError):  # the tab says that there is only the CSV
            workbook.write_bytes(to_xlsx(document))
    return Tables(len(tables), list(map(_shown, tables[:SHOWN_TABLES])), workbook.exists())


def _write_csv(document: Document, path: Path) -> None:
    path.write_text(to_csv(document), encoding="utf-8-sig", newline="")  # the mark is for Excel


def _shown(table: Block) -> ShownTable:
    whole = filled_rows(table)
    rows = [[cell[:SHOWN_CELL_CHARS] for cell in row[:SHOWN_COLUMNS]] for row in whole[:SHOWN_ROWS]]
    if "sheet" in table:
        place = f"{table['sheet']} {table.get('range', '')}"
    else:
        place = f"page {table['page']}" if "page" in table else ""
    header_rows = table.get("header_rows", int(table["type"] == "figure"))
    return ShownTable(place, rows, header_rows, (len(whole), len(whole[0])), rows != whole)
