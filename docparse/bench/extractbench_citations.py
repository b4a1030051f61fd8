"""A result's evidence in the form that ExtractBench scores."""

from typing import Any

from docparse.document import Document
from docparse.fields.result import Result


def citations(result: Result, document: Document) -> list[dict[str, Any]]:
    """Returns a citation for each value that has a page.

    Boxes are `[x, y, width, height]`, as shares of the page.
    """
    pages = {page["number"]: page for page in document["pages"]}
    cited = []
    for path, evidence in result["evidence"].items():
        if not (page := pages.get(evidence.get("page", 0))):
            continue
        box = None
        if "bbox" in evidence:
            left, top, right, bottom = evidence["bbox"]
            width, height = page["width"], page["height"]
            box = [left / width, top / height, (right - left) / width, (bottom - top) / height]
        text = evidence["text"]
        cited.append(
            {"field_path": path, "page": page["number"], "bbox": box, "reference_text": text}
        )
    return cited
