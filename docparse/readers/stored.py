"""A result that docparse wrote as JSON. It may have been edited since, so nothing is trusted."""

import json
import re
from collections.abc import Iterator
from functools import cache

from pydantic import TypeAdapter, ValidationError

from docparse.diagnostics import set_warnings, warnings_of
from docparse.document import SCHEMA_VERSION, Block, Document
from docparse.errors import DamagedFileError, OptionError, UnsupportedFormatError
from docparse.options import Options
from docparse.readers.text import markdown

_MEDIA_TYPE = re.compile(r"[\w.+-]+/[\w.+-]+")
_BASE64 = re.compile(r"[A-Za-z0-9+/=]*")
_DEEPEST_LEVEL = 1000  # of a stored heading, list item or indent; more means damage


def read(data: bytes, file_format: str, options: Options) -> Document:
    try:
        document: Document = json.loads(data)
    except ValueError as error:
        raise _damaged(str(error)) from error
    if (version := document.get("schema_version")) != SCHEMA_VERSION:
        raise UnsupportedFormatError(
            f"The stored result has schema version {str(version)[:20]}, and this docparse reads "
            f"{SCHEMA_VERSION}; upgrade docparse."
        )
    try:
        _model().validate_python(document, strict=True)
    except ValidationError as error:
        first = error.errors()[0]
        raise _damaged(f"{'.'.join(map(str, first['loc']))}: {first['msg']}") from error
    for index, block in enumerate(document["blocks"]):
        if fault := next(_faults(block), ""):
            raise _damaged(f"blocks.{index}: {fault}")
    if any(
        len(box) != 4 for w in document.get("warning_details", ()) for box in w.get("boxes", ())
    ):
        raise _damaged("warning_details: a box has not four sides")
    set_warnings(document, warnings_of(document))
    if "markdown" in document:
        again = markdown.read(
            document["markdown"].encode(errors="replace"), "md", Options(encoding="utf-8")
        )
        if again.get("markdown") != document["markdown"]:  # it is not safe to pass on
            del document["markdown"]
    if options.chooses_pages:
        _keep_chosen(document, options)
    return document


@cache
def _model() -> TypeAdapter[Document]:
    return TypeAdapter(Document)


def _damaged(detail: str) -> DamagedFileError:
    return DamagedFileError(
        f"The stored result is damaged ({detail[:160]}); extract the original file again."
    )


def _faults(block: Block) -> Iterator[str]:
    """Finds values that the types allow and that no writer expects."""
    rows = block.get("rows", [])
    height, width = len(rows), len(rows[0]) if rows else 0
    if (block["type"] == "table" or "rows" in block) and not width:
        yield "its table has no cells"
    if any(len(row) != width for row in rows):
        yield "its rows differ in length"
    if rows and "values" in block and list(map(len, block["values"])) != [width] * height:
        yield "its values are not shaped like its rows"
    levels = [block.get("level", 1), block.get("quote", 0), *block.get("indents", ())]
    if min(block.get("header_rows", 0), *levels) < 0 or max(levels) > _DEEPEST_LEVEL:
        yield "a level is out of range"
    merges = block.get("merges", [])
    areas = [*merges, *([cell["row"], cell["column"], 1, 1] for cell in block.get("cells", ()))]
    for area in areas:
        if len(area) != 4 or not (
            0 <= area[0] < area[0] + area[2] <= height and 0 <= area[1] < area[1] + area[3] <= width
        ):
            yield "a cell lies outside its table"
    if sum(merge[2] * merge[3] for merge in merges) > 2 * height * width:
        yield "its merged cells overlap"
    places = [*block.get("continued", ()), *block.get("row_boxes", ())]
    if any(len(box) != 4 for box in (block.get("bbox", [0] * 4), *(p["bbox"] for p in places))):
        yield "a box has not four sides"
    if picture := block.get("image"):
        is_remote = re.match(r"[/\\]{2}", picture.get("path", ""))
        is_plain = _MEDIA_TYPE.fullmatch(picture["media_type"]) and _BASE64.fullmatch(
            picture.get("data", "" if "path" in picture else "?")
        )
        if is_remote or not is_plain:
            yield "its picture is neither data nor a local file"
    for cell in block.get("cells", ()):
        for inner in cell.get("blocks", ()):
            yield from _faults(inner)


def _keep_chosen(document: Document, options: Options) -> None:
    """Pages keep the numbers that they have in the original."""
    if (document["pages"] or document["sheets"]) and "parts" in document:
        del document["parts"]
        document["blocks"] = [block for block in document["blocks"] if "part" not in block]
    if numbers := [page["number"] for page in document["pages"]]:
        document.setdefault("page_count", max(numbers))
        chosen = set(options.chosen_pages(max(numbers))).intersection(numbers)
        if not chosen:
            raise OptionError("The stored result has none of those pages; extract them first.")
        document["pages"] = [page for page in document["pages"] if page["number"] in chosen]
        document["blocks"] = [
            block
            for block in document["blocks"]
            if chosen & {block.get("page"), *(p["page"] for p in block.get("continued", ()))}
        ]
    elif sheets := document["sheets"]:
        document.setdefault("page_count", len(sheets))
        document["sheets"] = [sheets[n - 1] for n in options.chosen_pages(len(sheets), "sheet")]
        names = {sheet["name"] for sheet in document["sheets"]}
        document["blocks"] = [b for b in document["blocks"] if b.get("sheet") in names]
