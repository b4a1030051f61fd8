"""The Fields tab: an invoice's values, and its pages with each value marked."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from docparse.document import Document, PageInfo
from docparse.fields import extract_fields
from docparse.fields.result import Result
from docparse.options import Options
from docparse.readers.render import page_images
from docparse.web.jobs.reading import Order
from docparse.web.jobs.viewer import LONGEST_SIDE

# Every upload pays for this tab, so what is too long for an invoice is not searched.
MOST_PAGES, MOST_ROWS = 12, 1000

_templates = Environment(
    loader=PackageLoader("docparse.web.page", "static"), autoescape=True, undefined=StrictUndefined
)


@dataclass(frozen=True)
class FieldsTab:
    values: str  # HTML
    pages: str = ""  # HTML, shown in place of the viewer


class MarkedPage(NamedTuple):
    number: int
    file: str
    size: tuple[int, int]
    marks: dict[str, list[float]]  # by path: left, top, width and height, in percent


def prepare_fields(order: Order, document: Document, folder: Path, base_url: str) -> FieldsTab:
    """By the rules alone: a visitor's document never goes to a model."""
    macros: Any = _templates.get_template("fields.html").module
    rows = sum(len(block.get("rows", ())) or 1 for block in document["blocks"])
    if len(document["pages"]) > MOST_PAGES or rows > MOST_ROWS:
        return FieldsTab(str(macros.too_long(MOST_PAGES)))
    try:
        result = extract_fields(document)
    except Exception:  # must not cost the visitor the other tabs
        return FieldsTab(str(macros.failed()))
    signs = ("invoice_number", "invoice_date", "currency", "grand_total")
    if sum(result["fields"][key] is not None for key in signs) < 2:
        return FieldsTab(str(macros.no_invoice()))
    text = json.dumps(result, ensure_ascii=False, indent=2)
    (folder / "fields.json").write_text(text, encoding="utf-8", errors="replace")
    pages = _marked_pages(order, document["pages"], result, folder)
    marked = {path for page in pages for path in page.marks}
    stem = Path(order.name).stem or "document"
    return FieldsTab(
        str(macros.values(result, marked, base_url, stem)),
        str(macros.pages(pages, base_url)) if pages else "",
    )


def _marked_pages(
    order: Order, pages: list[PageInfo], result: Result, folder: Path
) -> list[MarkedPage]:
    marks = {page["number"]: found for page in pages if (found := _marks(page, result))}
    if not marks:
        return []
    options = Options(ocr=order.ocr, pages=",".join(map(str, marks)), password=order.password)
    marked = []
    for number, image in page_images(order.path.read_bytes(), options, LONGEST_SIDE):
        file = f"fields-{number}.jpg"
        image.convert("RGB").save(folder / file, quality=82)
        marked.append(MarkedPage(number, file, image.size, marks[number]))
    return marked


def _marks(page: PageInfo, result: Result) -> dict[str, list[float]]:
    across, down = 100 / page["width"], 100 / page["height"]
    return {
        path: [left * across, top * down, (right - left) * across, (bottom - top) * down]
        for path, evidence in result["evidence"].items()
        if evidence.get("page") == page["number"] and "bbox" in evidence
        for left, top, right, bottom in [evidence["bbox"]]
    }
