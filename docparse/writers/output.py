"""A document as the bytes of a file, in the format chosen by name."""

import json
from dataclasses import dataclass
from typing import Literal

from docparse.document import Document
from docparse.writers import to_chunks, to_json, to_markdown, to_text
from docparse.writers.markdown_tables import TableForm
from docparse.writers.spreadsheet import tables_of, to_csv, to_xlsx

Format = Literal["md", "json", "text", "chunks", "csv", "xlsx"]
SUFFIXES: dict[Format, str] = {
    "md": ".md", "json": ".json", "text": ".txt", "chunks": ".jsonl", "csv": ".csv",
    "xlsx": ".xlsx",
}  # fmt: skip


@dataclass(frozen=True)
class Output:
    format: Format = "md"
    tables: TableForm = "auto"
    furniture: bool = False
    page_markers: bool = False
    chart_data: bool = True
    chunk_size: int = 2000

    def render(self, document: Document) -> bytes:
        match self.format:
            case "xlsx":
                return to_xlsx(document)
            case "csv":
                text = to_csv(document)
            case "json":
                text = to_json(document)
            case "text":
                text = to_text(document, furniture=self.furniture, chart_data=self.chart_data)
            case "chunks":
                chunks = to_chunks(document, max_chars=self.chunk_size, chart_data=self.chart_data)
                text = "".join(json.dumps(chunk, ensure_ascii=False) + "\n" for chunk in chunks)
            case "md":
                text = to_markdown(
                    document,
                    tables=self.tables,
                    furniture=self.furniture,
                    page_markers=self.page_markers,
                    chart_data=self.chart_data,
                )
        return text.encode(errors="replace")

    def warnings(self, document: Document) -> list[str]:
        """The document's own, and those of writing it this way."""
        if self.format in ("csv", "xlsx") and not tables_of(document):
            return [*document["warnings"], "file: It has no tables, so the output is empty."]
        return document["warnings"]
