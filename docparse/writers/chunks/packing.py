"""Fills chunks with groups of blocks, and cuts those that are too large."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from docparse.document import Block
from docparse.writers.chunks.prose import cut_block, ending
from docparse.writers.chunks.ruler import Ruler, paragraph, without
from docparse.writers.chunks.sections import Group
from docparse.writers.chunks.tables import TableCutter, context_of
from docparse.writers.content import figure_text

_SCRAP = 20  # less than this part of the limit is too little to be found by


class _Piece(NamedTuple):
    """Blocks that are not parted."""

    blocks: list[Block]
    size: int
    group: Group
    follows_a_cut: bool = False


class Packed(NamedTuple):
    """What makes one chunk."""

    headings: list[str]
    clause: list[str]
    blocks: list[Block]


class Packer:
    def __init__(self, ruler: Ruler, limit: int, least: int | None, overlap: int) -> None:
        self._ruler, self._limit, self._least, self._overlap = ruler, limit, least, overlap
        self._small = min(max(least or 0, limit // _SCRAP), limit // 2 - ruler.gap)

    def pack(self, sections: list[list[Group]]) -> Iterator[Packed]:
        for section in self._joined(sections):
            before: list[Block] = []
            for pieces in self._filled(self._without_a_last_scrap(section)):
                blocks = _once([block for piece in pieces for block in piece.blocks])
                weights = Counter[tuple[str, ...]]()
                for piece in pieces:
                    weights[tuple(piece.group.headings)] += piece.size
                headings = list(weights.most_common(1)[0][0])
                yield Packed(headings, pieces[0].group.clause, self._overlapping(before, blocks))
                before = blocks

    def _joined(self, sections: list[list[Group]]) -> list[list[Group]]:
        """Joins each short section to the next, unless that opens a larger part or a sheet."""
        least = self._least
        if least is None:
            is_long = sum(group.size for section in sections for group in section) > self._limit
            least = self._limit // _SCRAP if is_long else 0
        joined: list[list[Group]] = []
        short: list[Group] = []
        size = 0
        for section, following in pairwise([*filter(None, sections), []]):
            short += section
            size += sum(group.size for group in section)
            if size < least:
                can_go_back = bool(joined) and _share_a_sheet(joined[-1], short)
                if following and _share_a_sheet(short, following):
                    is_last_of_part = len(following[0].headings) < len(short[0].headings)
                    if not (is_last_of_part and can_go_back):
                        continue
                if can_go_back:
                    joined[-1] += short
                    short, size = [], 0
                    continue
            joined.append(short)
            short, size = [], 0
        return joined

    def _without_a_last_scrap(self, section: list[Group]) -> list[Group]:
        while len(section) > 1 and section[-1].size < self._small:
            last, before = section.pop(), section.pop()
            size = before.size + self._ruler.gap + last.size
            section.append(replace(before, tail=before.tail + last.blocks, size=size))
        return section

    def _filled(self, section: list[Group]) -> Iterator[list[_Piece]]:
        pieces: list[_Piece] = []
        used = 0
        for group in section:
            cut = self._pieces(group)
            if pieces and used < self._small and used + cut[0].size > self._limit:
                scrap = [block for piece in pieces for block in piece.blocks]
                size = used + group.size
                cut = self._pieces(replace(group, lead=scrap + group.lead, size=size))
                pieces, used = [], 0
            for piece in cut:
                if pieces and (piece.follows_a_cut or used + piece.size > self._limit):
                    yield from self._within(pieces)
                    pieces, used = [], self._overlap
                pieces.append(piece)
                used += piece.size + self._ruler.gap
        yield from self._within(pieces)

    def _within(self, pieces: list[_Piece]) -> Iterator[list[_Piece]]:
        """Blocks can take more room together than apart, as when list items are indented."""
        while pieces:
            count = len(pieces)
            while count > 1 and not self._fit([b for p in pieces[:count] for b in p.blocks]):
                count -= 1
            yield pieces[:count]
            pieces = pieces[count:]

    def _fit(self, blocks: list[Block]) -> bool:
        return self._ruler.size(blocks) <= self._limit

    def _overlapping(self, before: list[Block], blocks: list[Block]) -> list[Block]:
        if not self._overlap or blocks[0]["type"] == "heading":
            return blocks
        room = min(self._overlap, self._limit - self._ruler.room(blocks))
        longer = [*ending(before, self._ruler, room), *blocks]
        return longer if self._fit(longer) else blocks

    def _pieces(self, group: Group) -> list[_Piece]:
        ruler, main = self._ruler, group.main
        context = context_of(main, group.lead + group.tail) if main["type"] == "table" else []
        whole = replace(group, lead=group.lead + context).blocks
        size = group.size + ruler.room(context)
        reserved = self._overlap if main["type"] != "table" and not group.lead else 0
        if size <= self._limit - reserved and (not context or self._fit(whole)):
            return [_Piece(whole, size, group)]
        before, lead = self._kept(group.lead, from_end=True, room=self._limit // 2)
        after, tail = self._kept(
            group.tail, from_end=False, room=self._limit // 2 - ruler.room(lead)
        )
        parts = self._parts(group, lead, self._limit - ruler.room(tail)) or [[]]
        parts[0][:0] = lead
        parts[-1] += tail
        pieces = []
        for index, blocks in enumerate([*before, *parts, *after], -len(before)):
            is_later_rows = 0 < index < len(parts) and any("rows" in block for block in blocks)
            for fitting in [blocks] if self._fit(blocks) else self._apart(blocks):
                pieces.append(_Piece(fitting, ruler.size(fitting), group, is_later_rows))
        return pieces or [_Piece(whole, size, group)]

    def _kept(
        self, blocks: list[Block], from_end: bool, room: int
    ) -> tuple[list[list[Block]], list[Block]]:
        """Splits blocks into parts that go alone, and the nearest ones, which fit in `room`."""
        count, nearest_first = 0, blocks[::-1] if from_end else blocks
        while (
            count < len(blocks) and (room := room - self._ruler.room([nearest_first[count]])) >= 0
        ):
            count += 1
        cut = len(blocks) - count if from_end else count
        loose, kept = (blocks[:cut], blocks[cut:])[:: 1 if from_end else -1]
        return self._apart(loose), kept

    def _apart(self, blocks: list[Block]) -> list[list[Block]]:
        return [part for b in blocks for part in self._parts(Group(b, []), [], self._limit)]

    def _parts(self, group: Group, lead: list[Block], room: int) -> list[list[Block]]:
        ruler, main = self._ruler, group.main
        first_room = room - ruler.room(lead)
        if main["type"] == "table":
            cutter = TableCutter(main, group.notes, ruler)
            return list(cutter.parts(context_of(main, lead), first_room, room))
        if "rows" in main and ruler.writer.chart_data:
            if ruler.size([main]) <= first_room:
                return [[main]]
            labels = paragraph(main, figure_text(main, chart_data=True))
            cutter = TableCutter(main, {}, ruler)
            parts = list(cutter.parts(context_of(main, lead), first_room, room))
            return [*parts, *([part] for part in cut_block(labels, ruler, room))]
        main = main if ruler.writer.chart_data else without(main, "rows")
        most = max(room - self._overlap, room // 2)
        return [[part] for part in cut_block(main, ruler, min(first_room, most))]


def _share_a_sheet(earlier: list[Group], later: list[Group]) -> bool:
    return earlier[-1].main.get("sheet") == later[0].main.get("sheet")


def _once(blocks: list[Block]) -> list[Block]:
    """Returns the blocks without repeats, since two tables in a chunk may call one note."""
    return list({id(block): block for block in blocks}.values())
