"""`docparse bench`."""

import json
import platform
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Option

from docparse import __version__
from docparse.errors import FileAccessError
from docparse.support.saving import save


def bench(
    model: Annotated[Path | None, Option(help="An ocr.pt of your own.")] = None,
    output: Annotated[Path, Option(file_okay=False, help="Folder for report.json.")] = Path(),
    pdfs: Annotated[
        Path | None,
        Option(exists=True, file_okay=False, help="Also read these PDFs from their pixels."),
    ] = None,
    lines: Annotated[int, Option(min=1, help="Lines in each test of lines.")] = 2000,
    pages: Annotated[int, Option(min=1, help="Pages in each test of pages.")] = 40,
    charts: Annotated[int, Option(min=1, help="Charts in the test of charts.")] = 210,
    only: Annotated[Literal["ocr", "charts"] | None, Option(help="Run just this part.")] = None,
) -> None:
    """Measure OCR and the reading of charts, on generated lines, pages and charts."""

    report: dict[str, Any] = {
        "docparse": __version__,
        "python": platform.python_version(),
        "model": model.name if model else "shipped",
    }
    try:
        output.mkdir(parents=True, exist_ok=True)
        if only != "charts":
            from docparse.bench.ocr import measure_ocr

            report["ocr"] = _printed(measure_ocr(model, lines, pages, pdfs))
        if only != "ocr":
            from docparse.bench.charts import measure_charts

            report["charts"] = _printed(measure_charts(charts))
        save(output / "report.json", f"{json.dumps(report, indent=2)}\n".encode())
    except OSError as error:
        raise FileAccessError(f"Cannot write to {output}: {error.strerror}.") from error


def _printed(results: Iterable[tuple[str, dict[str, Any]]]) -> dict[str, Any]:
    kept = {}
    for name, result in results:
        kept[name] = result
        figures = (f"{k} {v:.4g}" for k, v in result.items() if isinstance(v, int | float))
        print(f"{name}: {', '.join(figures) or result['skipped']}".replace("_", " "), flush=True)
    return kept
