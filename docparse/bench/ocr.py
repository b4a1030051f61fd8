"""The OCR part of the report: each test, and an untrained model as the control."""

import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import torch

from docparse.assets import asset
from docparse.bench.lines import measure_lines
from docparse.bench.pages import measure_pdfs, measure_sheets
from docparse.ocr.model import load_model
from docparse.ocr.networks import Detector, Recogniser
from docparse.ocr.weights import load_weights, save_tensors
from docparse.options import Options

Result = dict[str, Any]


def measure_ocr(
    model: Path | None, lines: int, pages: int, pdfs: Path | None
) -> Iterator[tuple[str, Result]]:
    """Each test's name and result, as soon as it is known."""
    options, loaded = Options(model=model), load_model(model)
    tests: dict[str, Callable[[], Result]] = {
        "clean_lines": partial(measure_lines, loaded, lines, degraded=False),
        "degraded_lines": partial(measure_lines, loaded, lines, degraded=True),
        "clean_pages": partial(measure_sheets, options, pages, as_scans=False),
        "scanned_pages": partial(measure_sheets, options, pages, as_scans=True),
        "untrained_control": partial(_control, min(lines, 50)),
    }
    if pdfs:
        tests = {"pdfs": partial(measure_pdfs, options, pdfs), **tests}
    for name, test in tests.items():
        started = time.process_time()
        yield name, test() | {"cpu_seconds": round(time.process_time() - started, 1)}


def _control(lines: int) -> Result:
    """Clean lines and a clean page, read with random weights."""
    weights = load_weights(asset("ocr.pt"))
    with torch.random.fork_rng(), tempfile.TemporaryDirectory() as folder:
        torch.manual_seed(0)
        weights["recogniser"] = Recogniser(len(weights["alphabet"])).state_dict()
        weights["detector"] = Detector().state_dict()
        save_tensors(weights, path := Path(folder, "untrained.pt"))
        of_lines = measure_lines(load_model(path), lines, degraded=False)
        of_page = measure_sheets(Options(model=path), 1, as_scans=False)
    return of_page | {"lines": lines, "line_error_rate": of_lines["character_error_rate"]}
