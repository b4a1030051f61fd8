"""Makes, adds and reads a document's warnings.

Each is one `WarningDetail`, and its sentence in `warnings` is derived from it. While a page is
being read, `Page.warn` collects them.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Sequence

from docparse.diagnostics.migration import detail_from_sentence
from docparse.document import Block, Document, WarningCode, WarningDetail

Warn = Callable[[WarningCode, str], object]  # takes a code and a message, and adds the place

_MOST_BOXES = 50  # of one warning; more are given as one box around them all


def new_warning(
    code: WarningCode,
    message: str,
    *,
    page: int | None = None,
    sheet: str | None = None,
    boxes: Iterable[Sequence[float]] = (),
    place: str = "",
) -> WarningDetail:
    """Builds a warning. `boxes` are on the page as a viewer shows it.

    `place` is needed only where the usual words for the page, sheet or file do not fit.
    """
    usual = f"page {page}" if page else f"sheet {sheet}" if sheet is not None else "file"
    detail = WarningDetail(code=code, place=place or usual, message=message)
    if page:
        detail["page"] = page
    if sheet is not None:
        detail["sheet"] = sheet
    add_boxes(detail, boxes)
    return detail


def add_boxes(detail: WarningDetail, boxes: Iterable[Sequence[float]]) -> None:
    """Marks more spots on the warning's page."""
    every = [*detail.get("boxes", ()), *boxes]
    if len(every) > _MOST_BOXES:
        lefts, tops, rights, bottoms = zip(*every, strict=True)
        every = [(min(lefts), min(tops), max(rights), max(bottoms))]
    if every:
        detail["boxes"] = [[max(round(float(side), 2), 0.0) for side in box] for box in every]


def sentence(detail: WarningDetail) -> str:
    """Returns the warning as `warnings` has it, such as "part a.pdf: page 3: …"."""
    places = [detail["place"]]
    if "part" in detail:
        places = [f"part {detail['part']}", *(place for place in places if place != "file")]
    return ": ".join([*places, detail["message"]])


def warn(document: Document, code: WarningCode, message: str) -> None:
    """Adds a warning about the whole file."""
    add_warnings(document, [new_warning(code, message)])


def add_warnings(document: Document, details: Iterable[WarningDetail]) -> None:
    """Appends each to `warning_details`, and its sentence to `warnings`."""
    for detail in details:
        document["warnings"].append(sentence(detail))
        document.setdefault("warning_details", []).append(detail)


def set_warnings(document: Document, details: Iterable[WarningDetail]) -> None:
    """Replaces the warnings. The old lists are left alone, as a shallow copy may share them."""
    details = list(details)
    document["warnings"] = []
    document.pop("warning_details", None)
    add_warnings(document, details)


def doubt_warning(block: Block) -> WarningDetail:
    """Returns the warning for a block that has `doubts`. In running text, they are a formula's."""
    code: WarningCode
    if block["type"] == "figure":
        kind, code = "chart", "chart_doubt" if "rows" in block else "chart_unread"
    elif block["type"] == "table":
        kind, code = "table", "table_doubt"
    else:
        kind, code = "formula", "formula_doubt"
    message = f"a {kind} may be misread. {block['doubts'][0]}"
    boxes = [block["bbox"]] if "bbox" in block else []
    return new_warning(code, message, page=block.get("page"), boxes=boxes)


def warnings_of(document: Document) -> list[WarningDetail]:
    """Returns a detail for each sentence in `warnings`, even in an older or edited result."""
    stated: dict[str, deque[WarningDetail]] = defaultdict(deque)
    for detail in document.get("warning_details", ()):
        stated[sentence(detail)].append(detail)
    paths = {part["path"] for part in document.get("parts", ())}
    return [
        stated[text].popleft() if stated[text] else detail_from_sentence(text, paths)
        for text in document["warnings"]
    ]
