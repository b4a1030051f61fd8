"""One module per output format. They see only a Document."""

from docparse.writers.chunks import to_chunks
from docparse.writers.json import to_json
from docparse.writers.markdown import to_markdown
from docparse.writers.text import to_text

__all__ = ["to_chunks", "to_json", "to_markdown", "to_text"]
