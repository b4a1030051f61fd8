"""Lists a page's fields for the JSON, and warns of those that may be wrong."""

from docparse.document import FormField
from docparse.layout.draft import Draft
from docparse.layout.forms.pieces import BOXES
from docparse.layout.forms.table_fields import unlisted_fields
from docparse.layout.geometry import around
from docparse.page import Page

_SURE = 0.9  # the least confidence of a scanned tick that needs no warning


def fields_of(page: Page, drafts: list[Draft]) -> list[FormField]:
    """Returns the fields of the drafts and of their tables, from the top, and warns on `page`."""
    placed = [((draft.group or draft).top, field) for draft in drafts for field in draft.fields]
    _warn(page, [field for _, field in placed])
    placed += unlisted_fields(page, drafts)
    return [field for _, field in sorted(placed, key=lambda one: one[0])]


def _warn(page: Page, fields: list[FormField]) -> None:
    if boxes := [field["bbox"] for field in fields if field["value"] and not field["label"]]:
        message = f"no label was found for {_answers(len(boxes))} on the form."
        page.warn("field_doubt", message, shown=boxes)
    if boxes := [field["bbox"] for field in fields if "doubts" in field]:
        message = f"{_answers(len(boxes))} on the form may stand with the wrong label."
        page.warn("field_doubt", message, shown=boxes)
    ticks = [word for word in page.words if word.text in BOXES] if page.source == "ocr" else []
    if blurred := [around([word]) for word in ticks if (word.confidence or 1) < _SURE]:
        message = "its check boxes are too small to be read surely; try a sharper scan."
        page.warn("field_doubt", message, blurred)


def _answers(count: int) -> str:
    return "1 answer" if count == 1 else f"{count} answers"
