"""Puts the files within a file into its document, and takes them out again."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from docparse.diagnostics import add_warnings, set_warnings, warnings_of
from docparse.document import Block, Document, WarningDetail, new_document

NOT_READ = "It was not read."  # in a warning, after the part's path and before the cause
_OWN_KEYS = ("format", "metadata", "pages", "sheets", "attachments", "form")


def add_part(whole: Document, path: str, document: Document, heading: Block | None = None) -> None:
    """Adds a file's blocks under `heading`, with their own headings that many levels deeper."""
    parts = whole.setdefault("parts", [])
    parts.append({"path": path} | _own_keys(document))
    if heading:
        prefix_footnotes(document["blocks"], f"p{len(parts)}")
        for block in document["blocks"]:
            if block["type"] == "heading":
                block["level"] = block.get("level", 1) + heading["level"]
    # A book's chapters, or what a stored result held.
    parts += ({**inner, "path": f"{path}/{inner['path']}"} for inner in document.get("parts", ()))
    for block in filter(None, [heading, *document["blocks"]]):
        block["part"] = f"{path}/{block['part']}" if "part" in block else path
        whole["blocks"].append(block)
    add_warnings(whole, (in_part(path, detail) for detail in warnings_of(document)))


def in_part(path: str, detail: WarningDetail) -> WarningDetail:
    """Returns a part's own warning as the file that holds the part gives it."""
    return {**detail, "part": f"{path}/{detail['part']}" if "part" in detail else path}


def split(whole: Document) -> dict[str, Document]:
    """Each file as it would be read alone, by path. The outer one is first, with the path ""."""
    if "parts" not in whole:
        return {"": whole}
    blocks: dict[str, list[Block]] = defaultdict(list)
    for block in whole["blocks"]:
        blocks[block.get("part", "")].append(block)
    outer: Document = {**whole, "blocks": blocks[""]}
    set_warnings(outer, [])
    del outer["parts"]
    files = {"": outer}
    for part in whole["parts"]:
        path = part["path"]
        files[path] = new_document(part["format"])
        files[path] |= {"source": path, "blocks": list(_alone(blocks[path], path))}
        files[path] |= _own_keys(part)
    for detail in warnings_of(whole):
        own = detail.copy()
        owner = own.pop("part") if own.get("part") in files else ""
        add_warnings(files[owner], [own])
    return files


def prefix_footnotes(blocks: list[Block], prefix: str) -> None:
    """Keeps their footnotes' ids apart from those of the document that they join."""
    for block in blocks:
        if "id" in block:
            block["id"] = f"{prefix}-{block['id']}"
        for owner in (block, *block.get("cells", ())):
            for span in owner.get("spans", ()):
                if "footnote" in span:
                    span["footnote"] = f"{prefix}-{span['footnote']}"
        for cell in block.get("cells", ()):
            prefix_footnotes(cell.get("blocks", []), prefix)


def _own_keys(file: Mapping[str, object]) -> Any:
    """What a document and its entry in `parts` have in common."""
    return {key: file[key] for key in _OWN_KEYS if key in file}


def _alone(blocks: list[Block], path: str) -> Iterator[Block]:
    first = blocks[0] if blocks else None
    is_named = first and first["type"] == "heading" and path.endswith(first.get("text", ""))
    depth = blocks[0].get("level", 1) if is_named else 0
    for block in blocks[bool(depth) :]:
        own = block.copy()
        del own["part"]
        if own["type"] == "heading":
            own["level"] = max(own.get("level", 1) - depth, 1)
        yield own
