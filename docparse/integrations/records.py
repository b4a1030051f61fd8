"""A file as texts with flat metadata, which is all that most vector stores accept."""

import inspect
import json
import logging
import uuid
from collections.abc import Iterator
from typing import Any, NamedTuple

from docparse.errors import OptionError
from docparse.extract import FileSource, extract, to_chunks, to_markdown

_log = logging.getLogger("docparse")
_FOR_CHUNKS = inspect.signature(to_chunks).parameters.keys() - {"document"}
_FOR_EXTRACT = inspect.signature(extract).parameters.keys() - {"source"}


class Record(NamedTuple):
    """A chunk or a whole file, as a loader hands it on."""

    id: str
    text: str
    metadata: dict[str, str | int]


def checked_options(options: dict[str, Any]) -> dict[str, Any]:
    """Returns the options. Raises for one that neither `extract` nor `to_chunks` takes."""
    if unknown := sorted(options.keys() - _FOR_CHUNKS - _FOR_EXTRACT):
        raise OptionError(f"There is no option {unknown[0]}; use those of extract and to_chunks.")
    return options


def records_of(
    file: FileSource, source: str, chunks: bool, options: dict[str, Any]
) -> Iterator[Record]:
    """Reads a file, and yields a record for each chunk or one for all of it.

    `source` is part of each id, so that files of one name in two folders share none.
    """
    document = extract(file, **{key: options[key] for key in options.keys() & _FOR_EXTRACT})
    document["source"] = source
    for warning in document["warnings"]:
        _log.warning("%s: %s", source, warning)
    shared: dict[str, str | int] = {"source": source}
    if title := document["metadata"].get("title"):
        shared["title"] = title
    if document["pages"]:
        shared["total_pages"] = len(document["pages"])
    if not chunks:
        forms = {key: options[key] for key in options.keys() & {"chart_data", "math"}}
        whole = str(uuid.uuid5(uuid.NAMESPACE_URL, source))
        yield Record(whole, to_markdown(document, **forms), shared)
        return
    for chunk in to_chunks(document, **{key: options[key] for key in options.keys() & _FOR_CHUNKS}):
        metadata = shared.copy()
        metadata["index"], metadata["headings"] = chunk["index"], " > ".join(chunk["headings"])
        if pages := chunk["pages"]:
            metadata["page_number"] = pages[0]
            metadata["page_label"] = chunk.get("page_labels", [""])[0] or str(pages[0])
            metadata["places"] = json.dumps(chunk["places"], separators=(",", ":"))
        metadata |= {key: chunk[key] for key in ("sheet", "part") if key in chunk}
        if clause := chunk.get("clause"):
            metadata["clause"] = " > ".join(clause)
        yield Record(chunk["id"], chunk["text"], metadata)
