"""A result's frame: its facts, its doubts, and an empty place for each page and section."""

from collections import Counter
from pathlib import PurePath
from typing import NamedTuple

from docparse.diagnostics import sentence
from docparse.web.jobs.preview import Preview
from docparse.web.results.advice import control_for_warning, for_the_page
from docparse.web.templating import fragment

_LISTED_WARNINGS = 1000  # more would slow the page; the JSON download has them all
_METHODS = {
    "text-layer": "from the text layer",
    "structure": "from the file's structure",
    "ocr": "by OCR",
    "vlm": "by a vision model",
    "unread": "not read, as OCR is off",
}


class ListedWarning(NamedTuple):
    """A warning as the page shows it."""

    number: int  # as its spots name it
    text: str
    has_place: bool
    control: str | None  # the option that its advice names


def result_html(preview: Preview, url: str) -> str:
    """Returns the frame of the result that is served at `url`."""
    numbered = list(enumerate(preview.sections))[::-1]
    starts = {section.file: number for number, section in numbered}
    first_sections = {section.page: number for number, section in numbered}
    labels = {"": preview.name, **preview.files} if preview.files else {}
    shown = {
        "files": {starts[path]: label for path, label in labels.items() if path in starts},
        "facts": facts(preview),
        "doubts": doubt_count(preview),
        "warnings": listed_warnings(preview),
        "most_warnings": _LISTED_WARNINGS,
        "first_sections": first_sections,
        "form_sections": {first_sections.get(page) for page in preview.form_pages},
        "methods": {number: _METHODS[method] for number, method in _methods(preview).items()},
        "unit": _unit(preview),
        "stem": PurePath(preview.name).stem or "document",
    }
    return str(fragment("result", "result", preview, shown, url))


def facts(preview: Preview) -> list[str]:
    """Returns the phrases that say what was read, and how."""
    found = [_count(len(preview.files), "part")] if preview.files else []
    if read := len(preview.pages) or preview.sheet_count:
        total = max(preview.page_count or 0, read)
        whole = _count(total, _unit(preview) if preview.pages else "sheet")
        found.append(f"{read:,} of {whole}" if read < total else whole)
    methods = Counter(_methods(preview).values())
    if len(methods) > 1:
        found += [f"{count:,} {_METHODS[method]}" for method, count in methods.most_common()]
    else:
        method = next(iter(methods), "structure")
        found.append(_METHODS[method] if method == "unread" else f"read {_METHODS[method]}")
    if preview.words_in_pictures:
        found[-1] += f", and {_count(preview.words_in_pictures, 'word')} by OCR from its pictures"
    if tables := {number for section in preview.sections for number in section.tables}:
        found.append(_count(len(tables), "table"))
    if preview.form_pages:
        found.append(_count(len(preview.form_pages), "form field"))
    if not preview.is_stored:
        found.append(f"{max(preview.stats.seconds['read'], 0.01):.2f} s")
    return found


def doubt_count(preview: Preview) -> str:
    """Returns words such as "2 warnings and 1 doubtful word"; none if there is no doubt."""
    words = sum("warning" not in spot for spot in preview.spots)
    counts = {"warning": len(preview.warnings), "doubtful word": words}
    phrase = " and ".join(_count(count, noun) for noun, count in counts.items() if count)
    has_more_places = len(preview.spots) > sum(counts.values())
    return f"{phrase}, in {len(preview.spots):,} places" if has_more_places else phrase


def listed_warnings(preview: Preview) -> list[ListedWarning]:
    """Returns the warnings in the page's words, in the order in which ‹ and › reach them."""
    has_place = {s["warning"]: s["section"] is not None for s in preview.spots if "warning" in s}
    warnings = ((number, preview.warnings[number]) for number in has_place)
    return [
        ListedWarning(n, for_the_page(sentence(one)), has_place[n], control_for_warning(one))
        for n, one in warnings
    ]


def _methods(preview: Preview) -> dict[int, str]:
    """Returns how each page was read, as a key of `_METHODS`."""
    unread = {
        (w.get("part", ""), w.get("page")) for w in preview.warnings if w["code"] == "ocr_off"
    }
    return {
        page["number"]: "unread" if preview.origins[page["number"]] in unread else page["source"]
        for page in preview.pages
    }


def _unit(preview: Preview) -> str:
    return "slide" if preview.stats.format in ("pptx", "ppt", "odp") else "page"


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
