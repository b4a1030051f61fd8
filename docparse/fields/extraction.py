"""What to extract and how, checked once and then used for any number of documents."""

import os
from dataclasses import dataclass
from typing import Self, get_args

from docparse.document import Document
from docparse.errors import OptionError
from docparse.fields.dates import DateOrder
from docparse.fields.invoices import invoice_fields
from docparse.fields.result import Result
from docparse.fields.schema import Model, fill_in
from docparse.fields.schema.prompt import load_prompt
from docparse.fields.schema.shapes import Schema, SchemaSource, load_schema
from docparse.llm.server import Server


@dataclass(frozen=True)
class Extraction:
    schema: Schema | None = None  # None: invoices and receipts
    date_order: DateOrder | None = None
    model: Model | None = None

    @classmethod
    def of(
        cls,
        schema: SchemaSource | None = None,
        date_order: DateOrder | None = None,
        llm: bool = False,
        llm_url: str | None = None,
        llm_model: str | None = None,
        prompt: str | os.PathLike[str] | None = None,
    ) -> Self:
        if date_order not in (None, *get_args(DateOrder)):
            raise OptionError(f"{date_order!r} is not a date order; use dmy, mdy or ymd.")
        if schema is None and not llm:
            return cls(date_order=date_order)
        loaded = None if schema is None else load_schema(schema)
        model = Model(Server.from_environment(llm_url, llm_model), load_prompt(prompt))
        return cls(loaded, date_order, model)

    def apply(self, document: Document) -> Result:
        if not isinstance(document, dict) or not document.keys() >= {"pages", "blocks"}:
            raise OptionError("Fields come from a parsed document; pass the result of extract().")
        if self.schema and self.model:
            return fill_in(document, self.schema, self.model, self.date_order)
        return invoice_fields(document, self.date_order, self.model)
