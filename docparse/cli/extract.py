"""`docparse extract`."""

import os
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from docparse.cli.extract_files import extract_files, names_folder
from docparse.cli.shared_options import OcrOption, PasswordOption
from docparse.errors import NEEDS_REVIEW_EXIT_CODE, OptionError
from docparse.options import Changes, OcrEngine
from docparse.writers.chunks import MIN_CHARS, check_sizes
from docparse.writers.inline import MathForm
from docparse.writers.markdown_tables import TableForm
from docparse.writers.output import Format, Output, format_named_by


def extract(
    files: Annotated[
        list[str], Argument(metavar="FILE", help="Documents, or one folder; - is stdin.")
    ],
    output_format: Annotated[
        Format | None,
        Option("--format", "-f", case_sensitive=False, help="Default: by -o's suffix, else md."),
    ] = None,
    output: Annotated[
        str | None,
        Option("--output", "-o", metavar="FILE_OR_DIR", help="Default: standard output."),
    ] = None,
    pages: Annotated[str | None, Option(help="Pages, slides or sheets, such as 1-3,7.")] = None,
    password: PasswordOption = None,
    ocr: OcrOption = "auto",
    ocr_images: Annotated[
        bool | None, Option(help="Read all pictures, or none. Default: those that look like text.")
    ] = None,
    ocr_engine: Annotated[OcrEngine, Option(help="Which OCR reads scans.")] = "docparse",
    model: Annotated[Path | None, Option(help="OCR weights from `docparse train-ocr`.")] = None,
    images: Annotated[
        str | None, Option(metavar="DIR", help="Save pictures and figures here, and link them.")
    ] = None,
    image_scale: Annotated[float, Option(help="Pixels per point in figures from PDFs.")] = 2.0,
    join_tables: Annotated[bool, Option(help="Join a table that runs over pages.")] = True,
    hidden: Annotated[
        bool, Option("--hidden", help="Give text that a person cannot see, as notes.")
    ] = False,
    changes: Annotated[
        Changes, Option(case_sensitive=False, help="show marks deleted and inserted text.")
    ] = "accept",
    attachments: Annotated[bool, Option(help="Read the files within a file.")] = True,
    delimiter: Annotated[str | None, Option(help="Of a CSV file, such as ';' or tab.")] = None,
    encoding: Annotated[str | None, Option(help="Of a CSV or text file, such as cp1252.")] = None,
    vlm: Annotated[
        bool, Option("--vlm", help="Send pages with tables or weak text to a vision model.")
    ] = False,
    transcribe_images: Annotated[
        bool | None, Option(help="With --vlm, describe figures. Default: TRANSCRIBE_IMAGES.")
    ] = None,
    tables: Annotated[TableForm, Option(help="auto: pipes, and HTML for merged cells.")] = "auto",
    math: Annotated[
        MathForm, Option(case_sensitive=False, help="text keeps a PDF's formulas as characters.")
    ] = "latex",
    furniture: Annotated[
        bool, Option("--furniture", help="Keep running headers and footers.")
    ] = False,
    page_markers: Annotated[
        bool, Option("--page-markers", help="Start each page with <!-- page N -->.")
    ] = False,
    chart_data: Annotated[bool, Option(help="Write each chart's data as a table.")] = True,
    chunk_size: Annotated[int, Option(min=MIN_CHARS, help="Most characters in a chunk.")] = 2000,
    chunk_overlap: Annotated[
        int, Option(min=0, help="Most characters that a chunk repeats from the one before.")
    ] = 0,
    chunk_min: Annotated[
        int | None, Option(min=0, help="A shorter section joins a neighbour. Default: size / 20.")
    ] = None,
    numbers: Annotated[
        bool, Option("--numbers", help="In CSV, write -1234.5 for (1,234.5).")
    ] = False,
    words: Annotated[bool, Option("--words", help="Give each word's box in the JSON.")] = False,
    lines: Annotated[bool, Option(help="Give each page's lines in the JSON.")] = True,
    strict: Annotated[bool, Option("--strict", help="Exit with 9 after any warning.")] = False,
    jobs: Annotated[
        int | None, Option("--jobs", "-j", min=1, help="Most cores to use. Default: all.")
    ] = None,
    timeout: Annotated[
        float | None, Option(metavar="SECONDS", help="Give up on a folder's file after this long.")
    ] = None,
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Do a folder on this Dask cluster.")
    ] = None,
) -> None:
    """Turn documents into Markdown, JSON, text, chunks, tables or searchable PDFs."""
    check_sizes(chunk_size, chunk_overlap, chunk_min or 0)
    rendering = Output(
        format=output_format or _default_format(output),
        tables=tables,
        furniture=furniture,
        page_markers=page_markers,
        chart_data=chart_data,
        chunk_size=chunk_size,
        lines=lines,
        math=math,
        numbers=numbers,
        chunk_overlap=chunk_overlap,
        chunk_min=chunk_min,
    )
    keywords = {
        "ocr": ocr,
        "ocr_images": ocr_images,
        "pages": pages,
        "password": password,
        "image_scale": image_scale,
        "join_tables": join_tables,
        "ocr_engine": ocr_engine,
        "model": model and model.absolute(),
        "delimiter": delimiter,
        "encoding": encoding,
        "vlm": vlm,
        "transcribe_images": transcribe_images,
        "jobs": jobs,
        "words": words,
        "hidden": hidden,
        "changes": changes,
        "attachments": attachments,
    }
    if not any(file != "-" and ("://" in file or os.path.isdir(file)) for file in files):
        if timeout is not None or scheduler or "://" in f"{output} {images}":
            raise OptionError("--timeout, --scheduler and remote outputs need a folder as input.")
        exit_code, warned = extract_files(
            list(map(Path, files)), output, rendering, keywords, images
        )
    elif len(files) > 1:
        raise OptionError("A folder cannot be mixed with other inputs; give it a run of its own.")
    else:
        from docparse.cli.extract_folder import extract_folder

        exit_code, warned = extract_folder(
            files[0], output, rendering, keywords, images, timeout, scheduler
        )
    raise Exit(exit_code or (NEEDS_REVIEW_EXIT_CODE if strict and warned else 0))


def _default_format(output: str | None) -> Format:
    try:
        return format_named_by(output or "")
    except OptionError:
        if names_folder(output or ""):
            return "md"
        raise
