"""Converts each file named on standard input with one engine, and answers with a line.

    python engines.py ENGINE OUTPUT_FORMAT

A peer's environment runs this file by itself, so each engine imports what it needs.
"""

import io
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from functools import cache
from typing import Any


def _docparse(path: str, output_format: Any) -> object:
    from docparse.converting import read_for
    from docparse.writers.output import Output

    document, output = read_for(Output(output_format), path)
    return output.render(document)


def _anydoc(path: str, _output_format: str) -> object:
    import anydoc

    return anydoc.to_markdown(path)


def _kreuzberg(path: str, output_format: str) -> object:
    from kreuzberg import ChunkingConfig, ExtractionConfig, extract_file_sync

    form = {"md": "markdown", "chunks": "markdown", "text": "plain"}.get(output_format)
    chunking = ChunkingConfig(max_chars=2000) if output_format == "chunks" else None
    config = ExtractionConfig(
        use_cache=False, output_format=form or output_format, chunking=chunking
    )
    return extract_file_sync(path, config=config).content


def _html_to_markdown(path: str, _output_format: str) -> object:
    from html_to_markdown import convert

    with open(path, encoding="utf-8", errors="replace") as file:
        return convert(file.read()).content


def _calamine(path: str, _output_format: str) -> object:
    """Gives the raw values only."""
    from python_calamine import CalamineWorkbook

    book = CalamineWorkbook.from_path(path)
    sheets = (book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names)
    return [sheet.to_python() for sheet in sheets]


def _csv(path: str, _output_format: str) -> object:
    import csv

    with open(path, newline="", encoding="utf-8") as file:
        csv.writer(output := io.StringIO()).writerows(csv.reader(file))
    return output.getvalue()


def _xlsxwriter(path: str, _output_format: str) -> object:
    import csv

    from xlsxwriter import Workbook

    options = {"strings_to_numbers": True, "strings_to_urls": False, "strings_to_formulas": False}
    with open(path, newline="", encoding="utf-8") as file:
        with Workbook(output := io.BytesIO(), options) as book:
            sheet = book.add_worksheet()
            for number, row in enumerate(csv.reader(file)):
                sheet.write_row(number, 0, row)
        return output.getvalue()


def _liteparse(path: str, _output_format: str) -> object:
    from liteparse import LiteParse

    return LiteParse(output_format="markdown", ocr_enabled=False, quiet=True).parse(path).text


def _rapidocr(path: str, _output_format: str) -> object:
    from PIL import Image, ImageSequence

    pages = ImageSequence.Iterator(Image.open(path))
    return [_rapidocr_models()(page.convert("RGB")).txts for page in pages]


@cache
def _rapidocr_models() -> Any:
    from rapidocr import RapidOCR

    one_thread = {"EngineConfig.onnxruntime.intra_op_num_threads": 1}
    return RapidOCR(params={"Global.log_level": "error", **one_thread})


ENGINES: dict[str, Callable[[str, str], object]] = {
    "docparse": _docparse,
    "anydoc": _anydoc,
    "Kreuzberg": _kreuzberg,
    "html-to-markdown": _html_to_markdown,
    "calamine": _calamine,
    "csv": _csv,
    "XlsxWriter": _xlsxwriter,
    "LiteParse": _liteparse,
    "RapidOCR": _rapidocr,
}
INSTALLED_WITH_DOCPARSE = ("docparse", "RapidOCR", "XlsxWriter")


def serve(engine: str, output_format: str) -> None:
    """Answers `done`, or why the engine gave no result."""
    for line in sys.stdin:
        try:
            with redirect_stdout(sys.stderr):
                is_done = bool(ENGINES[engine](line.rstrip("\n"), output_format))
            print("done" if is_done else "no output", flush=True)
        except Exception as error:
            print(repr(error), flush=True)


if __name__ == "__main__":
    serve(*sys.argv[1:])
