"""Any document to Markdown, JSON and text, offline, on a CPU."""

# ruff: noqa: E402
from docparse.support.compiled import prefer_compiled_modules

prefer_compiled_modules()  # before anything imports one of them

from docparse.converting import to_searchable_pdf
from docparse.errors import DocparseError
from docparse.extract import extract, to_chunks, to_json, to_markdown, to_text
from docparse.fields import extract_fields, extract_invoices
from docparse.writers.dataframes import to_dataframes
from docparse.writers.hocr import to_hocr
from docparse.writers.html import to_html

__version__ = "0.2.0"
__all__ = [
    "DocparseError",
    "extract",
    "extract_fields",
    "extract_invoices",
    "to_chunks",
    "to_dataframes",
    "to_hocr",
    "to_html",
    "to_json",
    "to_markdown",
    "to_searchable_pdf",
    "to_text",
]
