"""The OCR part of the report: each test, and an untrained model as the control."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from docparse.bench.languages import LANGUAGES, measure_language
from docparse.bench.lines import measure_lines
from docparse.bench.pages import measure_pdfs, measure_sheets
from docparse.bench.scripts import SCRIPTS, measure_script
from docparse.ocr.model import Model, load_model
from docparse.ocr.weights import load_weights
from docparse.options import Options
from docparse.support.assets import asset

Result = dict[str, Any]


def measure_ocr(
    model: Path | None, lines: int, pages: int, pdfs: Path | None
) -> Iterator[tuple[str, Result]]:
    """Yields each test's name and result, as soon as it is known."""
    options, loaded = Options(model=model), load_model(model)
    tests: dict[str, Callable[[], Result]] = {
        "clean_lines": partial(measure_lines, loaded, lines, degraded=False),
        "degraded_lines": partial(measure_lines, loaded, lines, degraded=True),
        "clean_pages": partial(measure_sheets, options, pages, as_scans=False),
        "scanned_pages": partial(measure_sheets, options, pages, as_scans=True),
        **{
            f"scanned_{language}": partial(measure_language, options, language, -(-pages // 4))
            for language in LANGUAGES
        },
        **{
            f"scanned_{script}": partial(measure_script, options, script, -(-pages // 4))
            for script in SCRIPTS
        },
        "untrained_control": partial(_control, min(lines, 50)),
    }
    if pdfs:
        tests = {"pdfs": partial(measure_pdfs, options, pdfs), **tests}
    for name, test in tests.items():
        started = time.process_time()
        yield name, test() | {"cpu_seconds": round(time.process_time() - started, 1)}


def _control(lines: int) -> Result:
    """Measures clean lines and a clean page with each kernel's weights shuffled."""
    weights, rng = load_weights(asset("ocr.pt")), np.random.default_rng(0)
    for state in (weights["recogniser"], weights["detector"], weights["world"]):
        for name, tensor in state.items():
            if tensor.ndim > 1:
                state[name] = rng.permutation(tensor.ravel()).reshape(tensor.shape)
    model = Model(weights, stands_alone=True)
    of_lines = measure_lines(model, lines, degraded=False)
    of_page = measure_sheets(Options(), 1, as_scans=False, model=model)
    return of_page | {"lines": lines, "line_error_rate": of_lines["character_error_rate"]}
