"""Notes at the foot of a page or under a table, and the marks that call them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, takewhile

from docparse.document import Cell, Span
from docparse.layout.draft import Draft, DraftedPage
from docparse.layout.geometry import overlap_across
from docparse.layout.grid import Grid
from docparse.layout.typography import (
    A_BIT_LARGER,
    SMALLER,
)

_OPENING = re.compile(r"(\d{1,3})\.?\s+(?=\D)|([*†‡§]{1,3})\s*(?=\w)")
_UNDER_A_TABLE = re.compile(r"(\((?:\d{1,2}|[a-z])\)|[*†‡§]{1,3}|(?:\d{1,2}|[a-z])[).]?(?= ))\s*\S")
_MARK = re.compile(r"\(\w{1,2}\)|\w{1,3}\)?|([*†‡§¶#])\1*")
_MARK_IN_LINE = re.compile(r"\((?:\d{1,2}|[a-z])\)|(?<!\*)[*†‡§]{1,3}$")
_OUT_OF_THE_WAY = "header", "footer", "figure"
_HIGHEST = 0.3  # share of the page's height, above which no footnote starts
_LONGEST_MARK = 4  # characters
_SHORTEST_NOTE = 4  # characters after the mark
_MOST_BETWEEN = 2  # drafts between a table and its first note: a source, a line of underscores
_MOST_NOTES = 40  # notes under one table
_MOST_TITLES = 2  # drafts above a table: its heading, and a line of conditions


def mark_footnotes(drafted: DraftedPage, body_size: float) -> None:
    """Marks small type at the foot of a column that starts with a number or a sign."""
    drafts = [draft for draft in drafted.drafts if not draft.is_furniture]
    called = {
        _bare(mark[0])
        for draft in drafts
        for span in _raised(draft.spans)
        if span["start"]
        for mark in _MARK.finditer(draft.text, span["start"], span["end"])
    }
    passages = [d for d in drafts if d.kind == "paragraph" and d.lines > 1]
    for draft in drafts:
        if not _is_text(draft) or draft.top < _HIGHEST * drafted.height:
            continue
        raised, plain = _raised_opening(draft), _OPENING.match(draft.text)
        marker = raised or (plain[1] or plain[2] if plain else "")
        if not marker or len(draft.text) < len(marker) + _SHORTEST_NOTE:
            continue
        is_small = draft.look.size < SMALLER * body_size
        signs = bool(raised) + (_bare(marker) in called) + (is_small and not draft.look.is_bold)
        if signs > 1 and not any(_is_text_below(other, draft) for other in passages):
            draft.kind, draft.marker = "footnote", marker


def link_footnotes(pages: Sequence[DraftedPage]) -> None:
    """Links each raised mark to its note. The drafts must be in reading order."""
    flow = [d for drafted in pages for d in drafted.drafts if d.kind not in _OUT_OF_THE_WAY]
    counts: Counter[int] = Counter()

    def link(text: str, spans: list[Span], notes: dict[str, Draft]) -> None:
        for span in list(_raised(spans)):
            marks = list(_MARK.finditer(text, span["start"], span["end"]))
            if marks and all(_bare(mark[0]) in notes for mark in marks) and "footnote" not in span:
                spans.remove(span)
                for mark, after in zip(marks, [*marks[1:], None], strict=True):
                    note = notes[_bare(mark[0])]
                    if not note.footnote_id:
                        counts[page := note.places[0]["page"]] += 1
                        note.footnote_id = f"{page}-{counts[page]}"
                    end = after.start() if after else span["end"]
                    spans.append(
                        Span(start=mark.start(), end=end, style="sup", footnote=note.footnote_id)
                    )
        spans.sort(key=lambda span: span["start"])

    def link_all(draft: Draft, notes: dict[str, Draft]) -> None:
        link(draft.text, draft.spans, notes)
        for cell in draft.grid.cells if draft.grid else ():
            assert draft.grid
            link(draft.grid.rows[cell["row"]][cell["column"]], cell["spans"], notes)

    for index, table in enumerate(flow):
        if table.grid and (notes := _notes_under(table.grid, flow, index)):
            _raise_marks(table.grid, notes)
            for draft in *_titles(flow, index), table:
                link_all(draft, notes)
    for drafted in pages:
        waiting = [draft for draft in drafted.drafts if draft.kind == "footnote"]
        notes = {_bare(note.marker): note for note in reversed(waiting)}
        for draft in drafted.drafts if notes else ():
            if draft.kind != "footnote":
                link_all(draft, notes)
            else:  # from here on, its mark calls the next note that has it
                waiting.remove(draft)
                notes |= {_bare(note.marker): note for note in reversed(waiting)}


def _titles(flow: list[Draft], index: int) -> list[Draft]:
    """Returns the short lines right above a table, which can call its notes too."""
    above = flow[max(index - _MOST_TITLES, 0) : index][::-1]
    return [*takewhile(lambda d: d.text and d.kind != "footnote" and d.lines <= 2, above)][::-1]


def _notes_under(grid: Grid, flow: list[Draft], index: int) -> dict[str, Draft]:
    """Marks the lines after a table as its notes, if it calls any. Returns them by mark."""
    found: dict[str, tuple[str, Draft]] = {}
    for count, draft in enumerate(flow[index + 1 : index + 1 + _MOST_NOTES]):
        opening = _UNDER_A_TABLE.match(draft.text)
        marker = _raised_opening(draft) or (opening[1] if opening else "")
        if marker and (_is_text(draft) or draft.kind == "footnote") and _bare(marker) not in found:
            found[_bare(marker)] = marker, draft
        elif found or count >= _MOST_BETWEEN or not _is_text(draft):
            break
    titled = (mark for d in _titles(flow, index) for mark in _raised_marks(d.text, d.spans))
    if not found or found.keys().isdisjoint(chain(_calls(grid), titled)):
        return {}
    for marker, draft in found.values():
        draft.kind, draft.marker = "footnote", marker
    return {mark: draft for mark, (_, draft) in found.items()}


def _raised_marks(text: str, spans: list[Span]) -> Iterator[str]:
    for span in _raised(spans):
        yield from (_bare(mark[0]) for mark in _MARK.finditer(text, span["start"], span["end"]))


def _calls(grid: Grid) -> Iterator[str]:
    for cell in grid.cells:
        yield from _raised_marks(grid.rows[cell["row"]][cell["column"]], cell["spans"])
    yield from (_bare(mark[0]) for *_, mark in _marks_in_line(grid))


def _marks_in_line(grid: Grid) -> Iterator[tuple[int, int, re.Match[str]]]:
    """Yields the marks that are not raised, with their cells. Beside no word, (1) is minus one."""
    for row, texts in enumerate(grid.rows):
        for column, text in enumerate(texts):
            for mark in _MARK_IN_LINE.finditer(text) if text[-1:] in ")*†‡§:" else ():
                before = text[: mark.start()]
                if any(map(str.isalpha, before)) or (row < grid.header_rows and before):
                    yield row, column, mark


def _raise_marks(grid: Grid, notes: dict[str, Draft]) -> None:
    cells = {(cell["row"], cell["column"]): cell for cell in grid.cells}
    for row, column, mark in _marks_in_line(grid):
        if _bare(mark[0]) in notes:
            spans = cells.setdefault((row, column), Cell(row=row, column=column, spans=[]))["spans"]
            if not any(s["start"] < mark.end() and mark.start() < s["end"] for s in _raised(spans)):
                spans.append(Span(start=mark.start(), end=mark.end(), style="sup"))
    grid.cells = [cells[key] for key in sorted(cells)]


def _raised(spans: list[Span]) -> Iterator[Span]:
    return (span for span in spans if span["style"] == "sup")


def _raised_opening(draft: Draft) -> str:
    end = next((span["end"] for span in _raised(draft.spans) if not span["start"]), 0)
    return draft.text[:end] if end <= _LONGEST_MARK else ""


def _bare(mark: str) -> str:
    return mark.strip("(). ")


def _is_text(draft: Draft) -> bool:
    is_plain = not (draft.is_entry or draft.fields or draft.group)
    return draft.kind in ("paragraph", "list_item") and is_plain


def _is_text_below(other: Draft, note: Draft) -> bool:
    is_larger = other.look.size > A_BIT_LARGER * note.look.size
    return is_larger and other.top > note.top and overlap_across(other, note) > 0
