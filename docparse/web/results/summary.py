"""A result's frame: the facts above it, its warnings, and an empty place for each page and part."""

import re
from collections import Counter
from pathlib import PurePath
from typing import NamedTuple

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
_PLACE = re.compile(r"(?:page|slide)s? (\d+)[^:]*:")
_UNREAD = re.compile(r"and OCR is off|without OCR")


class Notice(NamedTuple):
    text: str
    part: int | None  # where it leads
    block: int | None
    control: str | None  # that its advice names


def result_html(preview: Preview, url: str) -> str:
    first_parts = {part.page: n for n, part in reversed(list(enumerate(preview.parts)))}
    shown = {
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
    found = []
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
    warned = set(map(_page_of, preview.warnings))
    weak = [
        f"page {page['number']}: OCR's confidence is only {page['confidence']:.0%}."
        for page in preview.pages
        if 0 < page.get("confidence", 1) < LOW_CONFIDENCE and page["number"] not in warned
    ]
    parts = list(enumerate(preview.parts))
    pages = {part.page: number for number, part in reversed(parts)}
    sheets = {f"sheet {part.sheet}": number for number, part in reversed(parts) if part.sheet}
    doubted = {number: list(part.doubted) for number, part in parts}
    found = []
    for text in [*preview.warnings, *weak]:
        page = _page_of(text)
        part = pages.get(page) if page else sheets.get(text.partition(":")[0])
        is_about_block = part is not None and re.search(r"table|chart", text) and doubted[part]
        block = doubted[part].pop(0) if part is not None and is_about_block else None
        found.append(Notice(for_the_page(text), part, block, control_for(text)))
    return found


def _ways(preview: Preview) -> dict[int, str]:
    """How each page was read."""
    warnings = preview.warnings if preview.is_ocr_off else []
    unread = {_page_of(warning) for warning in warnings if _UNREAD.search(warning)}
    return {p["number"]: "unread" if p["number"] in unread else p["source"] for p in preview.pages}


def _page_of(warning: str) -> int | None:
    return int(place[1]) if (place := _PLACE.match(warning)) else None


def _unit(preview: Preview) -> str:
    return "slide" if preview.work.format in ("pptx", "ppt", "odp") else "page"


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
