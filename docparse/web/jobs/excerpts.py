"""Divides the Markdown and the text among the sections, so that the tabs show the downloads."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate, groupby, pairwise
from math import ceil
from typing import Any, NamedTuple

from docparse.document import Block, Document, new_document, unedited_source
from docparse.extract import to_markdown, to_text
from docparse.web.jobs.sections import Section
from docparse.writers.content import body

_PAGE_MARKER = re.compile(r"^<!-- page (\d+) -->\n", re.MULTILINE)
_PLACES = ("part", "continued", "row_boxes")  # keys that would bring markers of their own


class _Group(NamedTuple):
    """Blocks that are written together: those of one section, or one that is cut."""

    blocks: list[Block]
    shares: dict[int, int]  # by section: its rows, or its characters


def excerpts(document: Document, sections: list[Section]) -> tuple[dict[int, str], dict[int, str]]:
    """Returns the Markdown and the text of each section, by its number."""
    groups = _groups(document, sections)
    texts = [
        to_text(new_document("") | {"blocks": group.blocks}, furniture=True) for group in groups
    ]
    if (source := unedited_source(document)) is not None:
        weights = {number: section.weight + 1 for number, section in enumerate(sections)}
        return _divided(source.splitlines(keepends=True), weights), _by_section(groups, texts)
    return _by_section(groups, _markdown(document, groups)), _by_section(groups, texts)


def _groups(document: Document, sections: list[Section]) -> list[_Group]:
    shares: dict[int, dict[int, int]] = defaultdict(lambda: defaultdict(int))  # by block
    for number, section in enumerate(sections):
        for piece in section.pieces:
            first, last, _ = piece.get("rows", [0, len(piece["block"].get("text", "")), 0])
            shares[piece["index"]][number] += last - first + 1
    written = set(map(id, body(document)))
    kept = [(b, shares[index]) for index, b in enumerate(document["blocks"]) if id(b) in written]
    groups = []
    for _, members in groupby(kept, lambda one: (*one[1], id(one[0]) if len(one[1]) > 1 else 0)):
        blocks, own_shares = zip(*members, strict=True)
        groups.append(_Group(list(blocks), own_shares[0]))
    return groups


def _markdown(document: Document, groups: list[_Group]) -> list[str]:
    """Writes the groups as the pages of one document, so that footnotes find their calls."""
    blocks: Any = [
        {key: value for key, value in block.items() if key not in _PLACES} | {"page": number}
        for number, group in enumerate(groups, 1)
        for block in group.blocks
    ]
    whole = new_document(document["format"]) | {"blocks": blocks}
    _, *cut = _PAGE_MARKER.split(to_markdown(whole, furniture=True, page_markers=True))
    found = dict(zip(map(int, cut[::2]), cut[1::2], strict=True))
    return [found.get(number, "") for number in range(1, len(groups) + 1)]


def _by_section(groups: list[_Group], written: list[str]) -> dict[int, str]:
    found: dict[int, list[str]] = defaultdict(list)
    for group, text in zip(groups, written, strict=True):
        is_table = "rows" in group.blocks[0]
        units = text.rstrip("\n").splitlines(keepends=True) if is_table else text
        for number, share in _divided(units, group.shares).items():
            found[number].append(share.strip("\n"))
    return {number: "\n\n".join(filter(None, texts)) for number, texts in found.items()}


def _divided(units: Sequence[str], shares: dict[int, int]) -> dict[int, str]:
    """Deals out lines or characters in proportion. A table's extra lines go with its first rows."""
    total = sum(shares.values())
    cuts = [ceil(len(units) * done / total) for done in accumulate(shares.values(), initial=0)]
    return {n: "".join(units[a:b]) for n, (a, b) in zip(shares, pairwise(cuts), strict=True)}
