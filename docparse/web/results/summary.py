"""A result's frame: the facts above it, its warnings, and an empty place for each page and part."""

import re
from collections import Counter
from collections.abc import Callable
from pathlib import PurePath
from typing import NamedTuple

from docparse.diagnostics.migration import detail_from_sentence
from docparse.web.jobs.preview import Preview
from docparse.web.results.advice import control_for, for_the_page
from docparse.web.templating import fragment

LOW_CONFIDENCE = 0.8
LISTED_WARNINGS = 1000
WAYS = {
    "text-layer": "from the text layer",
    "structure": "from the file's structure",
    "ocr": "by OCR",
    "vlm": "by a vision model",
    "unread": "not read, as OCR is off",
}
_UNREAD = re.compile(r"and OCR is off|without OCR")


class Notice(NamedTuple):
    text: str
    part: int | None  # where it leads
    block: int | None
    control: str | None  # that its advice names


def result_html(preview: Preview, url: str) -> str:
    first_parts = {part.page: n for n, part in reversed(list(enumerate(preview.parts)))}
    starts = {part.file: n for n, part in reversed(list(enumerate(preview.parts)))}
    shown = {
        "files": {starts[path]: label for path, label in preview.files.items() if path in starts},
        "facts": facts(preview),
        "notices": notices(preview),
        "first_parts": first_parts,
        "ways": {number: WAYS[way] for number, way in _ways(preview).items()},
        "unit": _unit(preview),
        "stem": PurePath(preview.name).stem or "document",
        "most_notices": LISTED_WARNINGS,
    }
    return str(fragment("result", "result", preview, shown, url))


def facts(preview: Preview) -> list[str]:
    found = [_count(len(preview.files), "part")] if preview.files else []
    if preview.pages:
        found.append(_count(len(preview.pages), _unit(preview)))
    elif preview.sheet_count:
        found.append(_count(preview.sheet_count, "sheet"))
    ways = Counter(_ways(preview).values())
    if len(ways) > 1:
        found += [f"{count:,} {WAYS[way]}" for way, count in ways.most_common()]
    else:
        way = next(iter(ways), "structure")
        found.append(WAYS[way] if way == "unread" else f"read {WAYS[way]}")
    if tables := {number for part in preview.parts for number in part.tables}:
        found.append(_count(len(tables), "table"))
    if preview.doubtful_words:
        found.append(_count(preview.doubtful_words, "doubtful word"))
    if not preview.is_stored:
        found.append(f"{max(preview.work.seconds['read'], 0.01):.2f} s")
    return found


def notices(preview: Preview) -> list[Notice]:
    running = _running_pages(preview)
    warned = set(map(running, preview.warnings))
    weak = [
        f"{_page_name(preview, page['number'])}: OCR's confidence is only {page['confidence']:.0%}."
        for page in preview.pages
        if 0 < page.get("confidence", 1) < LOW_CONFIDENCE and page["number"] not in warned
    ]
    parts = list(enumerate(preview.parts))
    pages = {part.page: number for number, part in reversed(parts)}
    sheets = {(part.file, f"sheet {part.sheet}"): number for number, part in reversed(parts)}
    files = {part.file: number for number, part in reversed(parts) if part.file}
    doubted = {number: list(part.doubted) for number, part in parts}
    found = []
    for text in [*preview.warnings, *weak]:
        page, own = running(text), detail_from_sentence(text, preview.files)
        file = own.get("part", "")
        sheet = sheets.get((file, own["place"]), files.get(file))
        part = pages.get(page) if page else sheet
        is_about_block = part is not None and re.search(r"table|chart", text) and doubted[part]
        block = doubted[part].pop(0) if part is not None and is_about_block else None
        found.append(Notice(for_the_page(text), part, block, control_for(text)))
    return found


def _ways(preview: Preview) -> dict[int, str]:
    """How each page was read."""
    warnings = preview.warnings if preview.is_ocr_off else []
    unread = set(map(_running_pages(preview), filter(_UNREAD.search, warnings)))
    return {p["number"]: "unread" if p["number"] in unread else p["source"] for p in preview.pages}


def _running_pages(preview: Preview) -> Callable[[str], int | None]:
    """A function that gives the running number of the page that a warning names."""
    numbers = {tuple(origin): number for number, origin in preview.origins.items()}

    def page_of(warning: str) -> int | None:
        own = detail_from_sentence(warning, preview.files)
        return numbers.get((own["part"], own.get("page", 0))) if "part" in own else own.get("page")

    return page_of


def _page_name(preview: Preview, number: int) -> str:
    path, own = preview.origins.get(number, ("", number))
    return f"part {path}: page {own}" if path else f"page {own}"


def _unit(preview: Preview) -> str:
    return "slide" if preview.work.format in ("pptx", "ppt", "odp") else "page"


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
