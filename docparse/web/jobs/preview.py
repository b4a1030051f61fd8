"""Writes a result's folder: whole downloads, and the sections and pages that the browser loads."""

import json
from collections import defaultdict
from dataclasses import dataclass, field, replace
from hashlib import sha256
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from docparse.document import Document, PageInfo, Part, WarningDetail, new_document
from docparse.extract import to_json, to_markdown, to_text
from docparse.readers import IMAGE_FORMATS
from docparse.readers.detect import detect_format
from docparse.web.jobs.bundle import write_bundle
from docparse.web.jobs.doubts import Spot, find_doubts
from docparse.web.jobs.drawing import FIRST_PAGES, Sizes, draw
from docparse.web.jobs.excerpts import excerpts
from docparse.web.jobs.exports import WITH_WORDS
from docparse.web.jobs.formulas import typeset
from docparse.web.jobs.pictures import picture_sizes
from docparse.web.jobs.reading import Stopwatch, Submission, read
from docparse.web.jobs.running_pages import Origins, with_running_pages
from docparse.web.jobs.sections import Section, sections_of
from docparse.web.log import JobStats
from docparse.writers.images import save_images

STORED_PARSE = "parsed.json"
_LONGEST_TITLE = 80  # characters of a part's title, in the list of parts
_NOT_IN_THE_HEAD = ("pages", "blocks", "sheets", "attachments", "markdown", "parts")


class SectionInfo(NamedTuple):
    """What the result's frame needs to know of a section."""

    page: int | None
    sheet: str | None
    weight: int
    tables: list[int]  # their numbers in the document
    file: str = ""


@dataclass(frozen=True)
class Preview:
    """What the page needs to know at once. The rest waits in the folder."""

    name: str
    stats: JobStats
    pages: list[PageInfo]  # without their lines and words
    sections: list[SectionInfo]
    origins: Origins
    sizes: Sizes = field(default_factory=dict)  # of the pages that have images
    sheet_count: int = 0
    page_count: int | None = None  # of the file, if only some pages or sheets were read
    warnings: list[WarningDetail] = field(default_factory=list)
    spots: list[Spot] = field(default_factory=list)
    form_pages: list[int] = field(default_factory=list)  # the page of each form field
    words_in_pictures: int = 0  # that OCR read on pages, or in files, that it did not read whole
    is_searchable: bool = False  # a searchable PDF can be made of it
    is_stored: bool = False  # it was read earlier, in a time that is not known
    files: dict[str, str] = field(default_factory=dict)  # the label of each part, by its path


def prepare_preview(submission: Submission, folder: Path) -> Preview:
    """Reads the submitted file, and writes its result to `folder`."""
    watch = Stopwatch()
    fuller = replace(submission, images=True, more={**submission.more, "words": "ocr"})
    return _write_preview(submission, read(fuller, watch), folder, watch)


def prepare_stored(submission: Submission, folder: Path) -> Preview:
    """Writes a result from the parse stored beside the submitted file; null if it was unread."""
    watch = Stopwatch()
    with watch.stage("read"):
        document = json.loads(submission.path.with_name(STORED_PARSE).read_bytes())
    preview = _write_preview(submission, document or new_document("unread"), folder, watch)
    return replace(preview, is_stored=True)


def _write_preview(
    submission: Submission, whole: Document, folder: Path, watch: Stopwatch
) -> Preview:
    with watch.stage("write"):
        for name in ("pages", "sections"):
            (folder / name).mkdir(parents=True)
        illustrated = save_images(whole, folder / "images", folder)
        document = _without_extras(whole, "image", "words")
        _write_downloads(document, illustrated, folder)
        shown, origins = with_running_pages(illustrated)
        sections = sections_of(shown, origins)
        warnings, spots = find_doubts(shown, origins, sections)
        _write(folder / "doubts.json", spots)
        _write_sections(sections, document, shown, origins, spots, folder)
    with watch.stage("draw"):
        sizes = _draw_first_pages(submission, shown, origins, folder)
    if is_searchable := any(p["number"] in sizes and p.get("words") for p in whole["pages"]):
        _write(folder / WITH_WORDS, document | {"pages": whole["pages"]})
    return Preview(
        name=submission.name,
        stats=JobStats.of(document, watch.seconds),
        pages=[_without(page, "lines", "words") for page in shown["pages"]],
        sections=list(map(_info, sections)),
        origins=origins,
        sizes=sizes,
        sheet_count=len(document["sheets"]),
        page_count=document.get("page_count"),
        warnings=warnings,
        spots=spots,
        form_pages=[one["page"] for one in shown["form"]],
        words_in_pictures=_words_in_pictures(shown),
        is_searchable=is_searchable,
        files={part["path"]: _label(part) for part in whole.get("parts", ())},
    )


def _without_extras(whole: Document, *keys: str) -> Document:
    """Returns a copy without what was read only for the page: these keys of pages and blocks."""
    document = whole.copy()
    document["blocks"] = [_without(block, *keys) for block in whole["blocks"]]
    document["pages"] = [_without(page, *keys) for page in whole["pages"]]
    if "parts" in whole:
        document["parts"] = [
            {**part, "pages": [_without(page, *keys) for page in part["pages"]]}
            for part in whole["parts"]
        ]
    return document


def _write_downloads(document: Document, illustrated: Document, folder: Path) -> None:
    markdown = to_markdown(document)
    forms = {"md": markdown, "json": to_json(document), "txt": to_text(document)}
    for suffix, text in forms.items():
        (folder / f"document.{suffix}").write_bytes(text.encode(errors="replace"))
    linked = to_markdown(illustrated) if (folder / "images").exists() else markdown
    write_bundle(folder / "document.zip", linked, folder / "images")


def _write_sections(
    sections: list[Section],
    document: Document,
    shown: Document,
    origins: Origins,
    spots: list[Spot],
    folder: Path,
) -> None:
    """Writes a file for each. What belongs to a page goes with the page's first section."""
    pages = {page["number"]: _without(page, "lines", "words") for page in shown["pages"]}
    markdown, text = excerpts(document, sections)
    spots_on, fields_on = _by_page(spots), _by_page(shown["form"])
    for number, section in enumerate(sections):
        page = pages.get(section.page or 0)
        blocks = [piece["block"] for piece in section.pieces]
        stored = {
            "head": None if number else _without(document, *_NOT_IN_THE_HEAD),
            "page": page,
            "offset": page["number"] - origins[page["number"]].page if page else 0,
            "spots": spots_on.pop(section.page or 0, []),
            "form": fields_on.pop(section.page or 0, []),
            "pieces": [p | {"block": _without(p["block"], "words")} for p in section.pieces],
            "outlines": section.outlines,
            "markdown": markdown.get(number, ""),
            "text": text.get(number, ""),
            "mathml": typeset(blocks),
            "pictures": picture_sizes(blocks, folder),
        }
        _write(folder / "sections" / f"{number}.json", stored)


def _draw_first_pages(
    submission: Submission, shown: Document, origins: Origins, folder: Path
) -> Sizes:
    """Draws them, notes what later requests need to know, and returns the sizes of all pages."""
    data = submission.path.read_bytes()
    sizes = _sizes(shown, origins, data, submission.name)
    facts = {
        "sha256": sha256(data).hexdigest(),
        "name": submission.name,
        "sizes": list(sizes.items()),
        "pages": [[number, *origin] for number, origin in origins.items()],
        "cells": [sum(map(len, block["rows"])) for block in shown["blocks"] if block.get("rows")],
    }
    _write(folder / "facts.json", facts)
    list(draw(data, submission.password, dict(islice(sizes.items(), FIRST_PAGES)), folder))
    return sizes


def _sizes(shown: Document, origins: Origins, data: bytes, name: str) -> Sizes:
    """Returns the sizes of the pages that can be drawn: those of PDFs and images."""
    if not origins or (outer := detect_format(data, name)) == "json":
        return {}
    formats = {"": outer} | {part["path"]: part["format"] for part in shown.get("parts", ())}
    return {
        page["number"]: (page["width"], page["height"])
        for page in shown["pages"]
        if formats[origins[page["number"]].path] in ("pdf", *IMAGE_FORMATS)
    }


def _words_in_pictures(document: Document) -> int:
    scanned = {page["number"] for page in document["pages"] if page["source"] in ("ocr", "vlm")}
    return sum(
        len(" ".join([block.get("text", ""), *map(" ".join, block.get("rows", ()))]).split())
        for block in document["blocks"]
        if block["source"] == "ocr" and block.get("page") not in scanned
    )


def _label(part: Part) -> str:
    """Returns a part's path, after its title if it is a message or a chapter."""
    title = part["metadata"].get("title", "") if part["format"] in ("eml", "msg", "html") else ""
    return part["path"] if title in part["path"] else f"{title[:_LONGEST_TITLE]} · {part['path']}"


def _info(section: Section) -> SectionInfo:
    tables = [piece["table"] for piece in section.pieces if "table" in piece]
    return SectionInfo(section.page, section.sheet, section.weight, tables, section.file)


def _by_page(entries: list[Any]) -> dict[int, list[Any]]:
    found = defaultdict(list)
    for entry in entries:
        if "page" in entry:
            found[entry["page"]].append(entry)
    return found


def _without(entries: Any, *keys: str) -> Any:
    return {key: value for key, value in entries.items() if key not in keys}


def _write(path: Path, value: object) -> None:
    path.write_bytes(json.dumps(value, ensure_ascii=False).encode(errors="replace"))
