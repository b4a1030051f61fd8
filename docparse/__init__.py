"""Any document to Markdown, JSON and text, offline, on a CPU."""

from docparse.errors import DocparseError
from docparse.extract import extract, to_chunks, to_json, to_markdown, to_text

__version__ = "0.1.0"
__all__ = ["DocparseError", "extract", "to_chunks", "to_json", "to_markdown", "to_text"]
