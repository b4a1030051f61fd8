"""Takes out of a sheet what a person who opens it does not see."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from docparse.document import Block, Sheet
from docparse.readers.office.colours import is_rectangle
from docparse.readers.office.excel.cells import Area, Rows, SheetCell, address, area, column_name
from docparse.readers.office.excel.workbook import Workbook
from docparse.readers.office.excel.worksheet import USUAL_ROW_POINTS, USUAL_WIDTH, Worksheet
from docparse.readers.office.graphics import is_hidden
from docparse.readers.office.package import Part
from docparse.readers.office.xml import EMU_PER_POINT, Element, attribute, integer
from docparse.readers.rich_text import RichText, as_hidden, excerpt, note, plain
from docparse.readers.unseen import listed

_CHARACTER_POINTS = 5.25  # a column's width is counted in these
_MIN_COVERED = 0.75  # of a cell's width
_MOST_STEPS = 1000  # rows or columns that a shape is followed over

Place = tuple[int, int]  # row, column


def without_unseen_cells(
    content: Worksheet, part: Part, workbook: Workbook
) -> tuple[Worksheet, list[Block]]:
    """The sheet without text that is blanked, faint, tiny or covered, and that text as notes."""
    styled = [*content.recoloured, *_styled_areas(part)] if content.faint else []
    has_picture = part.first("image") is not None
    unseen = {
        place: stretches
        for place, stretches in content.faint.items()
        if not has_picture and not any(_holds(one, place) for one in styled)
    }
    for place, stretches in content.blanked.items():
        unseen[place] = sorted([*unseen.get(place, ()), *stretches], key=lambda one: one[0])
    unseen |= {place: [(0, None)] for place in _covered(content, part, workbook)}
    if not unseen:
        return content, []
    rows, formulas, notes = dict(content.rows), dict(content.formulas), list[Block]()
    for (row, column), stretches in sorted(unseen.items()):
        if not (cell := rows.get(row, {}).get(column)) or not cell.text:
            continue
        rows[row] = dict(rows[row]) if rows[row] is content.rows[row] else rows[row]
        shown, hidden = _parted(cell, stretches)
        if shown:
            rows[row][column] = shown
        else:
            del rows[row][column]
        formulas.pop(name := address(row, column), None)
        notes += ({**block, "range": name} for block in as_hidden([plain(hidden)]))
    return replace(content, rows=_filled(rows), formulas=formulas), notes


def without_hidden_lines(
    content: Worksheet, part: Part, sheet: Sheet
) -> tuple[Worksheet, list[Block]]:
    """The sheet without its hidden rows and columns, and notes that name those which stay.

    What a filter or a collapsed group hides stays, since the sheet shows a button for it.
    """
    filled = set().union(*content.rows.values()) if content.hidden_columns else set()
    spans = [s for s in content.hidden_columns if any(s[0] <= c <= s[1] for c in filled)]
    if content.hidden_rows:
        sheet["hidden_rows"] = _row_names(content.hidden_rows)
    if spans:
        sheet["hidden_columns"] = _column_names(spans)
    if not (content.hidden_rows or spans):
        return content, []
    rows, columns = list[tuple[int, int]](), list[tuple[int, int]]()
    if not part.package.options.hidden:
        filtered = [*content.filtered, *_filtered_tables(part)]
        rows = [
            span
            for span in content.hidden_rows
            if span[0] not in content.grouped_rows
            and not any(one.top <= span[0] <= one.bottom for one in filtered)
        ]
        columns = [span for span in spans if span not in content.grouped_columns]
    notes = []
    for kind, every, gone, name in (
        ("rows", content.hidden_rows, rows, _row_names),
        ("columns", spans, columns, _column_names),
    ):
        if gone:
            part.package.warn(
                "hidden_text",
                f"Hidden {kind} {listed(name(gone))} were left out; the hidden option gives them.",
            )
        if kept := sorted(set(every) - set(gone)):
            notes += note(f"Hidden {kind}, included above", [plain(listed(name(kept)))])
    return _without(content, _numbers(rows), _numbers(columns)), notes


def _without(content: Worksheet, rows: set[int], columns: set[int]) -> Worksheet:
    """Returns the sheet without those rows and columns.

    A merged cell shows its text wherever any of it is visible.
    """
    kept: Rows = {
        number: {column: cell for column, cell in row.items() if column not in columns}
        for number, row in content.rows.items()
        if number not in rows
    }
    for top, left, bottom, right in content.merged:
        shows = not rows.issuperset(range(top, bottom + 1))
        if (
            shows
            and not columns.issuperset(range(left, right + 1))
            and left in content.rows.get(top, ())
        ):
            kept[top] = dict(sorted({**kept.get(top, {}), left: content.rows[top][left]}.items()))
    gone = {
        address(number, column)
        for number, row in content.rows.items()
        for column in row.keys() - kept.get(number, {}).keys()
    }
    formulas = {place: text for place, text in content.formulas.items() if place not in gone}
    return replace(
        content, rows=_filled(dict(sorted(kept.items()))), formulas=formulas, left_out=gone
    )


def _parted(
    cell: SheetCell, stretches: list[tuple[int, int | None]]
) -> tuple[SheetCell | None, str]:
    shown, hidden, done = RichText(), [], 0
    for start, end in [*stretches, (len(cell.text), None)]:
        shown.add_block(
            excerpt({**plain(cell.text), "spans": cell.spans or []}, done, max(start, done))
        )
        shown.skip()
        hidden.append(cell.text[max(start, done) : end])
        done = len(cell.text) if end is None else max(end, done)
    block = shown.block()
    rest = block and cell._replace(
        text=block["text"], value=block["text"], spans=block.get("spans")
    )
    return rest or None, " ".join(hidden)


def _covered(content: Worksheet, part: Part, workbook: Workbook) -> Iterator[Place]:
    """The cells under an opaque rectangle."""

    def width(column: int) -> float:
        stated = (size for first, last, size in content.widths if first <= column <= last)
        return (next(stated, USUAL_WIDTH) or 1) * _CHARACTER_POINTS

    def height(row: int) -> float:
        return content.heights.get(row) or USUAL_ROW_POINTS

    for anchor in part.tree("drawing"):
        shape = anchor.find("{*}sp")
        if shape is None or anchor.find("{*}from") is None or is_hidden(shape):
            continue
        if not is_rectangle(shape) or not workbook.palette.theme.is_opaque(shape):
            continue
        left, right = _span(anchor, "col", "cx", width)
        top, bottom = _span(anchor, "row", "cy", height)
        for row in range(int(top), min(int(bottom), int(top) + _MOST_STEPS) + 1):
            middle = row + 1 - min(USUAL_ROW_POINTS / height(row), 1) / 2  # of its last line
            for column, cell in (
                content.rows.get(row, {}).items() if top <= middle <= bottom else ()
            ):
                length = len(cell.text) * _CHARACTER_POINTS / width(column)
                end = column + (1 if cell.is_number else length)
                start = end - min(length, 1) if cell.is_number else column
                if min(end, right) - max(start, left) >= _MIN_COVERED * (end - start) > 0:
                    yield row, column


def _span(
    anchor: Element, axis: str, extent: str, size: Callable[[int], float]
) -> tuple[float, float]:
    """A shape's two edges along an axis, in cells: 2.5 is the middle of the second."""

    def edge(corner: str, further: float = 0) -> float:
        number = integer(anchor.findtext(f"{{*}}{corner}/{{*}}{axis}")) + 1
        points = integer(anchor.findtext(f"{{*}}{corner}/{{*}}{axis}Off")) / EMU_PER_POINT + further
        for number in range(number, number + (_MOST_STEPS if further else 1)):  # noqa: B020
            if points <= size(number) or not further:
                break
            points -= size(number)
        return number + min(points / size(number), 1)

    if anchor.find("{*}to") is not None:
        return edge("from"), edge("to")
    return edge("from"), edge("from", integer(attribute(anchor, "{*}ext", extent)) / EMU_PER_POINT)


def _styled_areas(part: Part) -> Iterator[Area]:
    """Tables and pivot tables, whose styles give fills and inks that the cells do not state."""
    for kind, path in (("table", "."), ("pivotTable", "{*}location")):
        for one in part.all(kind):
            yield from filter(None, [area(attribute(one.parse(), path, "ref") or "")])


def _filtered_tables(part: Part) -> Iterator[Area]:
    for table in part.all("table"):
        found = (one for one in table.parse().iterfind("{*}autoFilter") if len(one))
        yield from filter(None, (area(one.get("ref", "")) for one in found))


def _holds(one: Area, place: Place) -> bool:
    return one.top <= place[0] <= one.bottom and one.left <= place[1] <= one.right


def _filled(rows: Rows) -> Rows:
    return {number: row for number, row in rows.items() if row}


def _numbers(spans: list[tuple[int, int]]) -> set[int]:
    return {number for first, last in spans for number in range(first, last + 1)}


def _row_names(spans: list[tuple[int, int]]) -> list[str]:
    return [f"{first}:{last}" for first, last in spans]


def _column_names(spans: list[tuple[int, int]]) -> list[str]:
    return [":".join(map(column_name, span)) for span in spans]
