"""Which columns a table of results has, and a result's rows in them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property
from typing import Any, Literal, Self

from docparse.errors import OptionError
from docparse.fields import posting
from docparse.fields.invoice_form import INVOICE_SCHEMA, KEY_FIELDS, completed
from docparse.fields.migrations.watcher_csv import TEN_COLUMNS
from docparse.fields.posting import Row
from docparse.fields.result import Result
from docparse.fields.schema.rows import SchemaRows
from docparse.language.spelling import squeeze
from docparse.writers.spreadsheet import inert

RowsOf = Literal["items", "invoices"]
NUMERIC = ("amount", "number")  # the kinds of column that hold numbers

_OF_RESULT = ("file", "pages", "method", "status", "problems")
# Excel would drop zeros or digits from these, or take them for a power or a date.
_CHANGED_BY_EXCEL = re.compile(
    r"0\d+|\d{12,}|\d+[eE]\d+|\d\d?[-/](?:\d\d?|(?:19|20)\d\d)|(?:19|20)\d\d[-/]\d\d?"
)


def heading_key(heading: str) -> str:
    """The form in which headings are compared: "Invoice Number" is invoice_number."""
    return re.sub(r"[\s_-]+", "", heading.casefold())


def cell_key(text: str) -> str:
    """The form in which codes are compared. A spreadsheet drops the zeros before a number."""
    return squeeze(text).lstrip("0")


def page_range(pages: list[int]) -> str:
    """The first and the last page, as "2-3" or "2"."""
    return "-".join(map(str, dict.fromkeys(pages[:1] + pages[-1:])))


def place_of(result: Result) -> str:
    """Where a result is in its file: "2-3", or "invoice.pdf: 2-3" within a message."""
    return ": ".join(filter(None, [result.get("part"), page_range(result.get("pages", []))]))


@dataclass(frozen=True)
class Columns:
    """The columns of a table of invoices, or of a schema's values."""

    header: list[str]
    schema: dict[str, Any] | None = None  # None: invoices
    choice: RowsOf | Literal["columns"] | None = None  # what the user asked for, if anything

    @classmethod
    def of(
        cls,
        schema: dict[str, Any] | None,
        *,
        rows: RowsOf | None = None,
        names: Sequence[str] | None = None,
        with_status: bool = False,
    ) -> Self:
        """The columns for a schema, or for invoices, as `--rows` and `--columns` choose them."""
        properties = set((schema or {}).get("properties", ()))
        if schema is None:
            usual = cls(posting.BY_INVOICE if rows == "invoices" else posting.BY_ITEM)
        elif {*KEY_FIELDS, "line_items"} <= properties <= set(INVOICE_SCHEMA["properties"]):
            usual = cls(TEN_COLUMNS)
        else:
            own = SchemaRows(schema)
            usual = cls(["file", *own.of_document, *own.of_items, "method"], schema)
        if names is not None:
            return usual._chosen(names, rows)
        header = [name for name in usual.header if rows != "invoices" or name not in usual.of_items]
        status = [name for name in ("status", "problems") if with_status and name not in header]
        return replace(usual, header=[*header, *status], choice=rows)

    def named(self, heading: str) -> str | None:
        """The column that a heading stands for, whether or not the header has it."""
        own = self._schema_rows
        known = (
            [*own.of_document, *own.of_items] if own else [*posting.OF_INVOICE, *posting.OF_ITEMS]
        )
        key = heading_key(heading)
        by_rate = re.sub(r"^(net|tax)", r"\1_", key)
        if not own and posting.BY_RATE.fullmatch(by_rate):
            return by_rate
        return next((name for name in [*known, *_OF_RESULT] if heading_key(name) == key), None)

    @property
    def with_values(self) -> list[str]:
        """The columns that hold extracted values, unlike `file` or `status`."""
        return [
            name for name in self.header if name not in _OF_RESULT or self._is_schema_field(name)
        ]

    @property
    def of_items(self) -> list[str]:
        """The columns that differ from item to item."""
        known = self._schema_rows.of_items if self._schema_rows else posting.OF_ITEMS
        return [name for name in self.header if name in known]

    def kind(self, column: str) -> str:
        """The kind of a column's values: amount, number, date or text."""
        return self._schema_rows.kind(column) if self._schema_rows else posting.kind_of(column)

    def rows(self, file: str, result: Result) -> list[Row]:
        """A result's rows, as values by column."""
        about = {
            "file": file,
            "pages": place_of(result) or None,
            "method": result["method"],
            "status": result["status"],
            "problems": " ".join(result["problems"]) or None,
        }
        if self._schema_rows:
            rows = [about | row for row in self._schema_rows.rows(result["fields"])]
        else:
            fields = completed(result["fields"])
            rows = [row | about for row in posting.invoice_rows(fields, self.header)]
        return [{name: row[name] for name in self.header} for row in rows[: self._most_rows]]

    def cell(self, column: str, value: Any, decimal_mark: str = ".") -> str:
        """A value as CSV text that a spreadsheet will neither run nor change."""
        if value is None:
            return ""
        if isinstance(value, str):
            text = re.sub(r"[\s\0]+", " ", value).strip()
            return "'" + text if _CHANGED_BY_EXCEL.fullmatch(text) else inert(text)
        number = Decimal(str(value)).normalize()
        is_amount = self.kind(column) == "amount" or column in ("grand_total", "amount")
        is_in_cents = is_amount and int(number.as_tuple().exponent) >= -2
        return format(number, ".2f" if is_in_cents else "f").replace(".", decimal_mark)

    @cached_property
    def _schema_rows(self) -> SchemaRows | None:
        return None if self.schema is None else SchemaRows(self.schema)

    @property
    def _most_rows(self) -> int | None:
        return None if self.of_items else 1

    def _is_schema_field(self, name: str) -> bool:
        return self._schema_rows is not None and name in self._schema_rows.of_document

    def _chosen(self, names: Sequence[str], rows: RowsOf | None) -> Self:
        header = []
        for name in filter(str.strip, names or ()):
            if not (known := self.named(name)):
                others = [] if self._schema_rows else [*posting.OF_INVOICE, "net_19", "tax_19"]
                listed = ", ".join(dict.fromkeys([*self.header, *others, *_OF_RESULT]))
                raise OptionError(f"{name.strip()!r} is not a column; choose from {listed}.")
            header.append(known)
        if not header:
            raise OptionError("--columns is empty; name some, such as file,vendor,grand_total.")
        chosen = replace(self, header=list(dict.fromkeys(header)), choice="columns")
        if rows == "invoices" and chosen.of_items:
            raise OptionError(f"{chosen.of_items[0]} is an item's column; drop it or --rows.")
        return chosen
