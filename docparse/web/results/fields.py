"""The Fields tab. Checks and downloads need only what the form sends, so corrections outlast
the result that they were made to."""

import json
from pathlib import Path
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Response
from fastapi.responses import HTMLResponse
from pydantic import BaseModel, BeforeValidator

from docparse.errors import OptionError
from docparse.fields import export
from docparse.fields.columns import Columns
from docparse.fields.corrections import revised
from docparse.fields.invoice_form import FIELDS, ITEM_FIELDS, TAX_FIELDS
from docparse.fields.result import Result
from docparse.fields.verdict import NONE_FOUND
from docparse.language.dates import DateOrder
from docparse.web.jobs.invoices import read_invoices
from docparse.web.results.routing import PageRoute, TheRuns, Token
from docparse.web.templating import fragment

SMALL_DOCUMENT_BYTES = 100_000  # of JSON; up to it, the server itself reads the invoices
LISTS = {"line_items": ("Items", ITEM_FIELDS), "taxes": ("Tax by rate", TAX_FIELDS)}

router = APIRouter(route_class=PageRoute)
_blank_is_none = BeforeValidator(lambda text: text or None)


class FieldSettings(BaseModel):
    """The date order and the default currency that the visitor has chosen."""

    date_order: Annotated[DateOrder | None, _blank_is_none] = None
    currency: Annotated[str | None, _blank_is_none] = None


class Correction(FieldSettings):
    """An invoice as it was first read, and as the visitor has typed it."""

    original: Any  # the result as first read
    fields: dict[str, Any]  # as typed
    confirmed: bool = False

    def result(self) -> Result:
        """Returns the invoice with the corrections, checked again."""
        try:
            return revised(
                self.original, self.fields, date_order=self.date_order, confirmed=self.confirmed
            )
        except (LookupError, TypeError, AttributeError):
            raise OptionError("This is not a result of docparse; reload the page.") from None


class Export(BaseModel):
    """The invoices to download, and the name of their file."""

    name: str
    invoices: list[Correction]


@router.get("/results/{token}/fields")
async def read(token: Token, chosen: Annotated[FieldSettings, Query()], runs: TheRuns) -> Response:
    folder = runs.storage.result(token)
    is_small = (folder / "document.json").stat().st_size <= SMALL_DOCUMENT_BYTES
    results = await runs.compute(
        read_invoices, folder, chosen.date_order, chosen.currency, is_small=is_small
    )
    return fields_html(results, chosen, folder)


@router.post("/page/fields")
def check(correction: Correction) -> dict[str, Any]:
    return verdict(correction.result())


@router.post("/page/fields.{form}")
def download(form: Literal["csv", "xlsx", "json"], wanted: Export) -> Response:
    results = [(wanted.name, correction.result()) for correction in wanted.invoices]
    for _, result in results:
        for path, found in result.get("checks", {}).items():
            if found["status"] == "invalid":  # it would be saved as empty
                raise OptionError(f"{_label(path)}: {found['reason']}")
    if form == "json":
        content = export.to_json(results)
    else:
        write = export.to_csv if form == "csv" else export.to_xlsx
        content = write(results, Columns.of(None, rows="items", with_status=True))
    return Response(content, media_type="application/octet-stream")


def fields_html(
    results: list[Result],
    chosen: FieldSettings,
    folder: Path,
    regroupings: dict[str, list[int]] | None = None,
) -> Response:
    """Returns the Fields tab, with a form for each invoice."""
    facts = json.loads((folder / "facts.json").read_bytes())
    sizes = dict(facts["sizes"])
    pages = {
        (path, own): {"number": shown, "width": sizes[shown][0], "height": sizes[shown][1]}
        for shown, path, own in facts["pages"]
        if shown in sizes
    }
    invoices = [
        {"result": result, "verdict": verdict(result), "pages": pages, "typed": _typed}
        for result in results
    ]
    settings = chosen.date_order or "", chosen.currency or ""
    labels = {"fields": FIELDS, "lists": LISTS, "regroupings": regroupings}
    return HTMLResponse(fragment("fields", "fields", invoices, *settings, labels))


def verdict(result: Result) -> dict[str, Any]:
    """Returns what the form shows of an invoice's checks: each doubt and each reason for an empty
    value by its path, and the other problems."""
    checks = result.get("checks", {})
    doubts = {p: c["reason"] for p, c in checks.items() if c["status"] in ("review", "invalid")}
    problems = []
    for problem in result["problems"]:
        path, _, reason = problem.partition(": ")
        if reason not in doubts.get(path.partition(".")[0], ""):
            problems.append(f"{_label(path)}: {reason}")
    return {
        "status": result["status"],
        "doubts": doubts,
        "gaps": {
            p: c["reason"]
            for p, c in checks.items()
            if c["status"] == "empty" and c["reason"] != NONE_FOUND
        },
        "invalid": [path for path, found in checks.items() if found["status"] == "invalid"],
        "problems": problems,
        "read": {n: _typed(result["fields"].get(n), field.kind) for n, field in FIELDS.items()},
    }


def _label(path: str) -> str:
    name, _, index = path.partition("[")
    if name in LISTS:
        row = index.partition("]")[0]
        return LISTS[name][0] + (f", row {int(row) + 1}" if row.isdecimal() else "")
    return FIELDS[name].label if name in FIELDS else path.capitalize()


def _typed(value: Any, kind: str) -> str:
    if not isinstance(value, int | float):
        return "" if value is None else str(value)
    return f"{value:.2f}" if kind == "amount" and value == round(value, 2) else f"{value:.15g}"
