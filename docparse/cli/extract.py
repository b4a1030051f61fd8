"""`docparse extract`."""

import json
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Exit, Option

from docparse.document import Document
from docparse.errors import DocparseError, FileAccessError, OptionError
from docparse.extract import extract as extract_document
from docparse.options import OcrEngine, OcrMode, Progress
from docparse.writers import to_chunks, to_json, to_markdown, to_text
from docparse.writers.chunks import MIN_CHARS
from docparse.writers.images import save_images
from docparse.writers.markdown_tables import TableForm
from docparse.writers.spreadsheet import tables_of, to_csv, to_xlsx

Format = Literal["md", "json", "text", "chunks", "csv", "xlsx"]
SUFFIXES: dict[Format, str] = {
    "md": ".md", "json": ".json", "text": ".txt", "chunks": ".jsonl", "csv": ".csv",
    "xlsx": ".xlsx",
}  # fmt: skip
WARNINGS_EXIT_CODE = 9
STDIN = Path("-")


@dataclass(frozen=True)
class Output:
    """How a document is to be written."""

    format: Format
    tables: TableForm
    furniture: bool
    page_markers: bool
    chart_data: bool
    chunk_size: int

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


def extract(
    files: Annotated[list[Path], Argument(metavar="FILE", help="Documents; - is stdin.")],
    output_format: Annotated[
        Format | None,
        Option("--format", "-f", case_sensitive=False, help="Default: by -o's suffix, else md."),
    ] = None,
    output: Annotated[
        str | None,
        Option("--output", "-o", metavar="FILE_OR_DIR", help="Default: standard output."),
    ] = None,
    pages: Annotated[str | None, Option(help="Pages, slides or sheets, such as 1-3,7.")] = None,
    password: Annotated[
        str | None, Option(envvar="DOCPARSE_PASSWORD", help="For an encrypted file.")
    ] = None,
    ocr: Annotated[OcrMode, Option(case_sensitive=False, help="auto decides per page.")] = "auto",
    ocr_images: Annotated[
        bool, Option("--ocr-images", help="Also read the text in embedded pictures.")
    ] = False,
    ocr_engine: Annotated[OcrEngine, Option(help="Which OCR reads scans.")] = "docparse",
    model: Annotated[Path | None, Option(help="OCR weights from `docparse train-ocr`.")] = None,
    images: Annotated[
        Path | None, Option(metavar="DIR", help="Save pictures and figures here, and link them.")
    ] = None,
    image_scale: Annotated[float, Option(help="Pixels per point in figures from PDFs.")] = 2.0,
    join_tables: Annotated[bool, Option(help="Join a table that runs over pages.")] = True,
    delimiter: Annotated[str | None, Option(help="Of a CSV file, such as ';' or tab.")] = None,
    encoding: Annotated[str | None, Option(help="Of a CSV or text file, such as cp1252.")] = None,
    vlm: Annotated[
        bool, Option("--vlm", help="Send pages with tables or weak text to a vision model.")
    ] = False,
    transcribe_images: Annotated[
        bool | None, Option(help="With --vlm, describe figures. Default: TRANSCRIBE_IMAGES.")
    ] = None,
    tables: Annotated[TableForm, Option(help="auto: pipes, and HTML for merged cells.")] = "auto",
    furniture: Annotated[
        bool, Option("--furniture", help="Keep running headers and footers.")
    ] = False,
    page_markers: Annotated[
        bool, Option("--page-markers", help="Start each page with <!-- page N -->.")
    ] = False,
    chart_data: Annotated[bool, Option(help="Write each chart's data as a table.")] = True,
    chunk_size: Annotated[int, Option(min=MIN_CHARS, help="Most characters in a chunk.")] = 2000,
    strict: Annotated[bool, Option("--strict", help="Exit with 9 after any warning.")] = False,
) -> None:
    """Turn documents into Markdown, JSON, text, chunks or tables."""
    chosen = output_format or _format_named_by(output)
    form = Output(chosen, tables, furniture, page_markers, chart_data, chunk_size)
    exit_code, warned = 0, False
    for file, target in zip(files, _targets(files, output, chosen), strict=True):
        prefix = f"{file}: " if len(files) > 1 else ""
        try:
            with _progress_bar(file.name) as progress:
                document = extract_document(
                    sys.stdin.buffer if file == STDIN else file,
                    ocr=ocr,
                    ocr_images=ocr_images,
                    pages=pages,
                    password=password,
                    progress=progress,
                    images=images is not None,
                    image_scale=image_scale,
                    join_tables=join_tables,
                    ocr_engine=ocr_engine,
                    model=model,
                    delimiter=delimiter,
                    encoding=encoding,
                    vlm=vlm,
                    transcribe_images=transcribe_images,
                )
            _write(document, form, target, images)
        except DocparseError as error:
            print(f"error: {prefix}{error}", file=sys.stderr)
            exit_code = exit_code or error.exit_code
            continue
        if len(files) > 1 and not target and chosen not in ("json", "chunks"):
            print(flush=True)
        warnings = document["warnings"]
        if chosen in ("csv", "xlsx") and not tables_of(document):
            warnings = [*warnings, "file: It has no tables, so the output is empty."]
        for warning in warnings:
            print(f"warning: {prefix}{warning}", file=sys.stderr)
            warned = True
    raise Exit(exit_code or (WARNINGS_EXIT_CODE if strict and warned else 0))


def _format_named_by(output: str | None) -> Format:
    suffix = Path(output or "").suffix.lower()
    return next((name for name, known in SUFFIXES.items() if known == suffix), "md")


def _targets(files: list[Path], output: str | None, chosen: Format) -> list[Path | None]:
    """Where each file's result goes; None is standard output."""
    if output in (None, "-"):
        if chosen == "xlsx" and (len(files) > 1 or sys.stdout.isatty()):
            raise OptionError("A workbook cannot be printed; name a file or folder with -o.")
        return [None] * len(files)
    path, suffix = Path(output or ""), SUFFIXES[chosen]
    if len(files) == 1 and not path.is_dir() and not str(output).endswith(("/", "\\")):
        targets = [path]
    elif path.suffix.lower() == suffix and not path.is_dir():
        raise OptionError(f"Several files cannot share {output}; give -o a folder.")
    else:
        stems = Counter(file.stem.casefold() for file in files)
        names = (file.name if stems[file.stem.casefold()] > 1 else file.stem for file in files)
        targets = [path / (name + suffix) for name in names]
    taken = {file.resolve() for file in files}
    for target in targets:
        if target.resolve() in taken:
            raise OptionError(f"{target} would replace an input or another result; change -o.")
        taken.add(target.resolve())
    return list(targets)


def _write(document: Document, form: Output, target: Path | None, images: Path | None) -> None:
    try:
        if images:
            document = save_images(document, images, target.parent if target else Path.cwd())
        content = form.render(document)
        if target:
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(content)
    except OSError as error:
        place = error.filename or target
        raise FileAccessError(f"Cannot write {place}: {error.strerror}.") from error
    if not target:
        sys.stdout.buffer.write(content)
        sys.stdout.buffer.flush()


@contextmanager
def _progress_bar(name: str) -> Iterator[Progress | None]:
    if not sys.stderr.isatty():
        yield None
        return
    from rich import console, markup, progress

    with progress.Progress(console=console.Console(stderr=True), transient=True) as bar:
        task = bar.add_task(markup.escape(name), total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
