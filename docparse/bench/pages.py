"""Whole pages, from pixels to blocks: made-up sheets, and real PDFs read as if they were scans."""

from pathlib import Path
from random import Random
from statistics import median
from typing import Any

import pypdfium2

from docparse.bench import press, scores
from docparse.bench.sheet import Sheet, make_sheet
from docparse.document import Block
from docparse.errors import OptionError
from docparse.layout import lay_out
from docparse.ocr import read_page
from docparse.ocr.model import Model
from docparse.options import Options

_PDF_DPI = 150  # at which a PDF's page is made a picture
_LONGEST_SIDE = 5000  # pixels of that picture, at most
_PAGES_PER_PDF = 3  # that are read, from its first
_FEWEST_WORDS = 20  # a page with fewer has no text layer to speak of


def measure_sheets(
    options: Options, count: int, as_scans: bool, model: Model | None = None
) -> dict[str, float]:
    """Returns the scores for text, headings and cells on `count` made-up pages."""
    pairs, headings, found, cells, exact = [], 0, 0, 0, 0
    for seed in range(count):
        sheet, blocks = read_sheet(options, seed, as_scans, model)
        pairs.append((" ".join(sheet.passages), scores.all_text(blocks)))
        headings += len(sheet.headings)
        found += scores.headings_found(sheet.headings, blocks)
        cells += sum(len(row) for table in sheet.tables for row in table)
        exact += sum(scores.cells_exact(table, blocks) for table in sheet.tables)
    return {
        "pages": count,
        "character_error_rate": scores.error_rate(pairs),
        "headings_found": found / headings,
        "cells_exact": exact / max(cells, 1),
    }


def read_sheet(
    options: Options, seed: int, as_scan: bool, model: Model | None = None
) -> tuple[Sheet, list[Block]]:
    """Prints a made-up page, and returns it with the blocks that were read."""
    sheet = make_sheet(seed)
    if as_scan:
        sheet.image = press.scanned_page(sheet.image, Random(f"scan {seed}"))
    return sheet, lay_out([read_page(sheet.image, 1, options, model=model)])


def measure_pdfs(options: Options, folder: Path) -> dict[str, Any]:
    """Scores the OCR of each PDF's first pages against their own text layer."""
    results: dict[str, float] = {}
    skipped: list[str] = []
    for path in sorted(folder.rglob("*.[pP][dD][fF]")):
        name = path.relative_to(folder).as_posix()
        try:
            by_page = _pdf_scores(options, path)
        except (pypdfium2.PdfiumError, OSError):
            by_page = {}
        results |= {f"{name}, page {number}": score for number, score in by_page.items()}
        skipped += [] if by_page else [name]
    if not results:
        raise OptionError(f"{folder} holds no PDF with a text layer; name a folder that does.")
    middle = median(results.values())
    return {"pages": len(results), "median_word_f1": middle, "by_page": results, "skipped": skipped}


def _pdf_scores(options: Options, path: Path) -> dict[int, float]:
    results = {}
    with pypdfium2.PdfDocument(path) as pdf:
        for number, page in zip(range(1, _PAGES_PER_PDF + 1), pdf, strict=False):
            # PDFium marks a hyphen at the end of a line with U+FFFE.
            wanted = page.get_textpage().get_text_range().replace("\ufffe", "")
            if len(wanted.split()) >= _FEWEST_WORDS:
                scale = min(_PDF_DPI / 72, _LONGEST_SIDE / max(page.get_size()))
                blocks = lay_out([read_page(page.render(scale=scale).to_pil(), number, options)])
                results[number] = scores.word_f1(wanted, scores.all_text(blocks))
    return results
