"""What to extract and how, checked once and then used for any number of documents."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self, get_args

from docparse.document import Document
from docparse.errors import OptionError
from docparse.fields.columns import place_of
from docparse.fields.enclosures import find_invoices
from docparse.fields.invoice import Defaults
from docparse.fields.invoices import invoice_fields
from docparse.fields.result import Result
from docparse.fields.schema import TextModel, fill_in
from docparse.fields.schema.prompt import load_prompt
from docparse.fields.schema.validation import Schema, SchemaSource, load_schema
from docparse.fields.vendors import Vendor, identity_of
from docparse.fields.verdict import with_problems
from docparse.language.currencies import currency_code
from docparse.language.dates import DateOrder
from docparse.llm.server import Server

_SAME_NUMBER = "invoice_number: Another document in this file has it too, as a revision would."


@dataclass(frozen=True)
class Extraction:
    """The checked options of an extraction, and the methods that apply them to a document."""

    schema: Schema | None = None  # None: invoices and receipts
    date_order: DateOrder | None = None
    model: TextModel | None = None
    currency: str | None = None
    vendors: Sequence[Vendor] = ()

    @classmethod
    def of(
        cls,
        schema: SchemaSource | None = None,
        date_order: DateOrder | None = None,
        llm: bool = False,
        llm_url: str | None = None,
        llm_model: str | None = None,
        prompt: str | os.PathLike[str] | None = None,
        *,
        currency: str | None = None,
    ) -> Self:
        """Checks the options as a user gives them, and loads the schema and the prompt."""
        if date_order not in (None, *get_args(DateOrder)):
            raise OptionError(f"{date_order!r} is not a date order; use dmy, mdy or ymd.")
        code = currency_code(currency) if currency else None
        if currency and not code:
            raise OptionError(f"{currency!r} is not a currency; give its code, such as EUR.")
        if schema is None and not llm:
            return cls(date_order=date_order, currency=code)
        loaded = None if schema is None else load_schema(schema)
        model = TextModel(Server.from_environment(llm_url, llm_model), load_prompt(prompt))
        return cls(loaded, date_order, model, code)

    def apply(self, document: Document) -> Result:
        """Returns one result. If the file has several invoices, it is the first, for review."""
        first, *others = self.apply_to_each(document)
        places = "; ".join(map(place_of, (first, *others)))
        problem = f"file: It holds several invoices, on pages {places}; these are the first one's."
        return with_problems(first, problem) if others else first

    def apply_to_each(self, document: Document) -> list[Result]:
        """Returns a result for each invoice in the file.

        An invoice that shares its number with an earlier one goes to review. If their totals or
        accounts differ, the earlier one does too.
        """
        if not isinstance(document, dict) or not document.keys() >= {"pages", "blocks"}:
            raise OptionError("Fields come from a parsed document; pass the result of extract().")
        if self.schema:
            return [self.apply_to_one(document)]
        results, firsts = find_invoices(document, self.apply_to_one), dict[str, int]()
        for at, result in enumerate(results):
            fields = result["fields"]
            sale = [fields[key] for key in ("invoice_number", "invoice_date", "grand_total")]
            keys = filter(None, [identity_of(fields), str(sale) * all(sale)])
            if (first := min((firsts.setdefault(key, at) for key in keys), default=at)) != at:
                results[at], earlier = with_problems(result, _SAME_NUMBER), results[first]["fields"]
                if any(fields[key] not in (None, earlier[key]) for key in ("grand_total", "iban")):
                    results[first] = with_problems(results[first], _SAME_NUMBER)
        return results

    def apply_to_one(self, document: Document) -> Result:
        """Returns the result of all the document's pages, taken as one invoice."""
        if self.schema and self.model:
            return fill_in(document, self.schema, self.model, self.date_order)
        defaults = Defaults(self.date_order, self.currency)
        return invoice_fields(document, defaults, self.vendors, self.model)
