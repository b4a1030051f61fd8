"""The table of output formats: a document as the bytes of a file.

A new format is a module, and here a name in `Format` and a row in `WRITERS`; the command, folder
runs and REST then offer it. A new option is a field of `Output` and a flag in cli/extract.py.
"""

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import Literal, NamedTuple

from docparse.document import Document
from docparse.errors import OptionError
from docparse.options import WordChoice
from docparse.support.garbage import collecting_rarely
from docparse.support.saving import writing
from docparse.writers import to_chunks, to_json, to_markdown, to_text
from docparse.writers.hocr import to_hocr
from docparse.writers.html import to_html
from docparse.writers.inline import MathForm
from docparse.writers.markdown_tables import TableForm
from docparse.writers.spreadsheet import tables_of, to_csv, to_xlsx

Format = Literal["md", "json", "text", "chunks", "csv", "xlsx", "html", "pdf", "hocr"]


class Original(NamedTuple):
    """The file that was read, as a PDF."""

    pdf: bytes
    password: str | None = None


@dataclass(frozen=True)
class Output:
    format: Format = "md"
    tables: TableForm = "auto"
    furniture: bool = False
    page_markers: bool = False
    chart_data: bool = True
    chunk_size: int = 2000
    math: MathForm = "latex"
    numbers: bool = False
    chunk_overlap: int = 0
    chunk_min: int | None = None
    lines: bool = True
    original: Original | None = field(default=None, repr=False)  # `converting.read_for` adds it

    @property
    def writer(self) -> "Writer":
        return WRITERS[self.format]

    def render(self, document: Document) -> bytes:
        with writing("a temporary file"), collecting_rarely():
            content = self.writer.write(document, self)
        return content if isinstance(content, bytes) else content.encode(errors="replace")

    def warnings(self, document: Document) -> list[str]:
        """The document's own, and those of writing it this way."""
        if self.writer.holds_only_tables and not tables_of(document):
            return [*document["warnings"], "file: It has no tables, so the output is empty."]
        return document["warnings"]


class Writer(NamedTuple):
    """One output format: how it is named and written, and what it needs."""

    suffix: str
    media_type: str
    write: Callable[[Document, Output], str | bytes]
    other_suffixes: tuple[str, ...] = ()
    is_binary: bool = False  # so neither for a terminal, nor to follow another in one stream
    holds_only_tables: bool = False
    needs_words: WordChoice = False
    needs_original: bool = False


def _markdown(document: Document, output: Output) -> str:
    return to_markdown(
        document,
        tables=output.tables,
        furniture=output.furniture,
        page_markers=output.page_markers,
        math=output.math,
        chart_data=output.chart_data,
    )


def _json(document: Document, output: Output) -> str:
    return to_json(document, lines=output.lines)


def _text(document: Document, output: Output) -> str:
    return to_text(document, furniture=output.furniture, chart_data=output.chart_data)


def _chunks(document: Document, output: Output) -> str:
    chunks = to_chunks(
        document,
        max_chars=output.chunk_size,
        chart_data=output.chart_data,
        overlap=output.chunk_overlap,
        min_chars=output.chunk_min,
        math=output.math,
    )
    return "".join(json.dumps(chunk, ensure_ascii=False) + "\n" for chunk in chunks)


def _html(document: Document, output: Output) -> str:
    return to_html(
        document, furniture=output.furniture, chart_data=output.chart_data, math=output.math
    )


def _csv(document: Document, output: Output) -> str:
    return to_csv(document, numbers=output.numbers)


def _xlsx(document: Document, _output: Output) -> bytes:
    return to_xlsx(document)


def _pdf(document: Document, output: Output) -> bytes:
    from docparse.writers.searchable import with_text

    if not output.original:
        raise OptionError("A searchable PDF needs the file itself; call to_searchable_pdf.")
    return with_text(document, *output.original)


def _hocr(document: Document, _output: Output) -> str:
    return to_hocr(document)


_XLSX_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
WRITERS: dict[Format, Writer] = {
    "md": Writer(".md", "text/markdown", _markdown),
    "json": Writer(".json", "application/json", _json),
    "text": Writer(".txt", "text/plain", _text),
    "chunks": Writer(".jsonl", "application/x-ndjson", _chunks, (".ndjson",)),
    "html": Writer(".html", "text/html", _html, (".htm",)),
    "csv": Writer(".csv", "text/csv", _csv, holds_only_tables=True),
    "xlsx": Writer(".xlsx", _XLSX_TYPE, _xlsx, is_binary=True, holds_only_tables=True),
    "pdf": Writer(
        ".pdf", "application/pdf", _pdf, is_binary=True, needs_words="ocr", needs_original=True
    ),
    "hocr": Writer(".hocr", "text/vnd.hocr+html", _hocr, needs_words=True),
}
# Markdown under one of these names would not open. Other suffixes, as in `notes.v2`, say nothing.
_OTHER_FORMATS = (
    ".doc .docx .docm .odt .rtf .pages .xls .xlsm .xlsb .ods .numbers .tsv .parquet .ppt .pptx "
    ".odp .epub .xml .alto .xhtml .mhtml .yaml .yml .toml .tex .rst .adoc .ipynb .sqlite .zip .gz "
    ".png .jpg .jpeg .tif .tiff .gif .bmp .webp .heic .svg .ps .djvu"
).split()


def format_named_by(path: str) -> Format:
    """Returns the format that a file's suffix names; Markdown if it names none."""
    suffix = PurePath(path).suffix.lower()
    for name, writer in WRITERS.items():
        if suffix in (writer.suffix, *writer.other_suffixes):
            return name
    if suffix in _OTHER_FORMATS:
        suffixes = ", ".join(writer.suffix for writer in WRITERS.values())
        raise OptionError(
            f"docparse cannot write {suffix} files; end the name in one of {suffixes}, "
            "or choose a format with -f."
        )
    return "md"
