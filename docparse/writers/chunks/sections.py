"""Blocks in the groups that belong in one chunk, and those under their headings."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from docparse.document import Block
from docparse.language.units import is_unit_line
from docparse.values.notes import Notes
from docparse.values.titles import leads_in
from docparse.writers.chunks.ruler import Ruler, without
from docparse.writers.clauses import item_paths

_ANNOUNCED = ("table", "figure", "list_item", "formula", "code")
_MOST_LEADING_LINES = 5  # above a block, that may stay with it


@dataclass
class Group:
    """A block, with what says nothing without it: headings and a unit before, a caption after."""

    main: Block
    headings: list[str]
    lead: list[Block] = field(default_factory=list)
    tail: list[Block] = field(default_factory=list)
    notes: dict[int, list[Block]] = field(default_factory=dict)  # by the row that calls them
    size: int = 0
    clause: list[str] = field(default_factory=list)  # the numbers of the items that hold it

    @property
    def blocks(self) -> list[Block]:
        notes = {id(note): note for row in sorted(self.notes) for note in self.notes[row]}
        return [*self.lead, self.main, *notes.values(), *self.tail]


def sections_of(blocks: list[Block], path: list[Block], ruler: Ruler) -> list[list[Group]]:
    """Groups each heading with what follows it. One with nothing under it joins the next.

    `path` holds the headings that are open before the blocks, and is kept up to date.
    """
    # A picture's data would fit in no chunk.
    blocks = [without(b, "image") if "data" in b.get("image", {}) else b for b in blocks]
    blocks = [b for b in blocks if "rows" in b or b.get("text") or ruler.size([b])]
    sections: list[list[Group]] = [[]]
    for group in _groups(blocks, path):
        if sections[-1] and any(block["type"] == "heading" for block in (*group.lead, group.main)):
            sections.append([])
        group.size = ruler.size(group.blocks)
        sections[-1].append(group)
    return sections


def _groups(blocks: list[Block], path: list[Block]) -> list[Group]:
    groups: list[Group] = []
    waiting: list[Block] = []
    items = dict(zip(map(id, blocks), item_paths(blocks), strict=True))
    for block, notes in _with_notes(blocks):
        if block["type"] == "heading":
            if groups and not any(other["type"] == "heading" for other in waiting):
                groups[-1].tail += waiting  # they end the section before
                waiting = []
            level = block.get("level", 1)
            path[:] = [*(heading for heading in path if heading.get("level", 1) < level), block]
        if groups and not waiting and _is_caption_of(groups[-1].main, block):
            groups[-1].tail.append(block)
        elif _is_bare(block):
            waiting.append(block)
        else:
            group = Group(block, [heading.get("text", "") for heading in path], waiting, [], notes)
            markers = (item.get("marker", "") for item in items[id(block)])
            group.clause = [
                marker for marker in markers if marker != "o" and any(map(str.isalnum, marker))
            ]
            if block["type"] in _ANNOUNCED:
                _take_leading_lines(group, groups)
            groups.append(group)
            waiting = []
    if waiting and groups:
        groups[-1].tail += waiting
    elif waiting:
        groups.append(Group(waiting.pop(), [heading.get("text", "") for heading in path], waiting))
    return groups


def _take_leading_lines(group: Group, before: list[Group]) -> None:
    for _ in range(_MOST_LEADING_LINES):
        is_headed = any(block["type"] == "heading" for block in group.lead)
        if is_headed or not before or before[-1].tail or not leads_in(before[-1].main):
            return
        group.lead[:0] = before.pop().blocks


def _with_notes(blocks: list[Block]) -> Iterator[tuple[Block, dict[int, list[Block]]]]:
    """Yields each block, with the notes that each of its rows calls if it is a table.

    A note that a table calls goes with the table, and stays in place if other text calls it.
    """
    notes = Notes(blocks)
    calls = {at: notes.called_by(at) for at, block in enumerate(blocks) if block["type"] == "table"}
    in_text = {span.get("footnote") for block in blocks for span in block.get("spans", ())} - {None}
    carried = {at for rows in calls.values() for called in rows.values() for at in called}
    for index, block in enumerate(blocks):
        if index not in carried or block.get("id") in in_text:
            rows = calls.get(index, {})
            yield block, {row: [blocks[at] for at in called] for row, called in rows.items()}


def _is_bare(block: Block) -> bool:
    if block["type"] == "paragraph":
        return is_unit_line(block.get("text", ""))
    return block["type"] in ("heading", "caption")


def _is_caption_of(before: Block, block: Block) -> bool:
    if block["type"] != "caption":
        return False
    if before["type"] == "table":
        title = before.get("title")
        return not leads_in(block) or bool(title and title in " ".join(block["text"].split()))
    return before["type"] == "figure" and not block.get("text", "").lower().startswith("tab")
