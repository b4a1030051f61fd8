"""`docparse bench`."""

import json
import platform
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from docparse import __version__
from docparse.errors import FileAccessError


def bench(
    model: Annotated[Path | None, Option(help="An ocr.pt of your own.")] = None,
    output: Annotated[Path, Option(file_okay=False, help="Folder for report.json.")] = Path(),
    pdfs: Annotated[
        Path | None,
        Option(exists=True, file_okay=False, help="Also read these PDFs from their pixels."),
    ] = None,
    lines: Annotated[int, Option(min=1, help="Lines in each test of lines.")] = 2000,
    pages: Annotated[int, Option(min=1, help="Pages in each test of pages.")] = 40,
) -> None:
    """Measure OCR on generated lines and pages, in fonts that it was not trained on."""
    from docparse.bench.ocr import measure_ocr

    report: dict[str, Any] = {
        "docparse": __version__,
        "python": platform.python_version(),
        "model": model.name if model else "shipped",
        "ocr": {},
    }
    try:
        output.mkdir(parents=True, exist_ok=True)
        for name, result in measure_ocr(model, lines, pages, pdfs):
            report["ocr"][name] = result
            figures = (f"{k} {v:.4g}" for k, v in result.items() if isinstance(v, int | float))
            print(f"{name}: {', '.join(figures)}".replace("_", " "), flush=True)
        (output / "report.json").write_text(json.dumps(report, indent=2) + "\n", encoding="utf-8")
    except OSError as error:
        raise FileAccessError(f"Cannot write to {output}: {error.strerror}.") from error
