"""Numbers the pages of all the files within a file in one run, as the viewer shows them."""

from typing import NamedTuple

from docparse.document import Block, Document, PageInfo


class Origin(NamedTuple):
    """Which file a page is from."""

    path: str  # of the part; empty for the outer file
    page: int  # its number there


Origins = dict[int, Origin]  # by running number


def with_running_pages(document: Document) -> tuple[Document, Origins]:
    """Returns a copy whose `pages`, `blocks` and `form` cover all parts, and each page's origin."""
    pages: list[PageInfo] = list(document["pages"])
    origins = {page["number"]: Origin("", page["number"]) for page in pages}
    offsets, form = {}, list(document.get("form", ()))
    for part in document.get("parts", ()):
        offset = offsets[part["path"]] = pages[-1]["number"] if pages else 0
        form += ({**field, "page": field["page"] + offset} for field in part.get("form", ()))
        for page in part["pages"]:
            pages.append({**page, "number": page["number"] + offset})
            origins[page["number"] + offset] = Origin(part["path"], page["number"])
    blocks = [shifted(block, offsets.get(block.get("part", ""), 0)) for block in document["blocks"]]
    return {**document, "pages": pages, "blocks": blocks, "form": form}, origins


def shifted(block: Block, by: int) -> Block:
    """Returns the block with its page numbers raised by `by`."""
    if not by or "page" not in block:
        return block
    moved: Block = {**block, "page": block["page"] + by}
    if "continued" in block:
        moved["continued"] = [{**one, "page": one["page"] + by} for one in block["continued"]]
    if "row_boxes" in block:
        moved["row_boxes"] = [{**one, "page": one["page"] + by} for one in block["row_boxes"]]
    return moved
