"""Values out of a Document, each with its evidence."""

import os
from collections.abc import Mapping
from typing import Any, Literal

from docparse.document import Document
from docparse.fields.result import Result


def extract_fields(
    doc: Document,
    schema: Mapping[str, Any] | str | os.PathLike[str] | None = None,
    *,
    date_order: Literal["dmy", "mdy", "ymd"] | None = None,
    llm: bool = False,
    llm_url: str | None = None,
    llm_model: str | None = None,
    prompt: str | os.PathLike[str] | None = None,
    currency: str | None = None,
) -> Result:
    """An invoice's or a receipt's fields, offline; or a JSON Schema's, through a language model.

    With `llm`, the model also reads an invoice that the rules are unsure of. docs/fields.md
    describes the options and the result.
    """
    from docparse.fields.extraction import Extraction  # keeps `import docparse` quick

    options = (date_order, llm, llm_url, llm_model, prompt)
    return Extraction.of(schema, *options, currency=currency).apply(doc)


def extract_invoices(
    document: Document,
    *,
    date_order: Literal["dmy", "mdy", "ymd"] | None = None,
    currency: str | None = None,
    llm: bool = False,
    llm_url: str | None = None,
    llm_model: str | None = None,
    prompt: str | os.PathLike[str] | None = None,
) -> list[Result]:
    """A result for each invoice in the document, with its `pages`. The list is never empty."""
    from docparse.fields.extraction import Extraction

    options = (date_order, llm, llm_url, llm_model, prompt)
    return Extraction.of(None, *options, currency=currency).apply_to_each(document)
