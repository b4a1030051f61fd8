"""A region to its grid of cells."""

from bisect import bisect
from itertools import dropwhile, pairwise

from docparse.language.labels import is_page_number
from docparse.layout.geometry import BoxIndex, around, centre_x, runs_of
from docparse.layout.grid import Grid
from docparse.layout.measures import PAGE_MARGIN
from docparse.layout.survey import Survey
from docparse.layout.survey.segments import Segment
from docparse.layout.tables.amounts import is_amount
from docparse.layout.tables.cells import Cells
from docparse.layout.tables.columns import (
    boundaries_before_suffixes,
    find_boundaries,
    needless_boundaries,
    pieces_of,
)
from docparse.layout.tables.fit import is_drawn_by_column, share_of_strays
from docparse.layout.tables.header import count_header_lines
from docparse.layout.tables.headings import header_rows
from docparse.layout.tables.lines import TextLine
from docparse.layout.tables.measures import FEWEST_ROWS
from docparse.layout.tables.placement import misplaced_values
from docparse.layout.tables.record_rows import by_records, header_in_records
from docparse.layout.tables.region import Region
from docparse.layout.tables.rows import Line, Row, bands_of, find_rows, level_of
from docparse.layout.tables.rules import TableRules
from docparse.layout.tables.sparse_columns import headed_boundaries, part_shared_headings
from docparse.layout.tables.tight_columns import cut_at_column_starts, part_tight_columns
from docparse.layout.tables.word_checks import count_misfits, misplaced_words
from docparse.page import Box

_INDENT = 0.3  # font sizes from one level of labels to the next, at least
_CLEAR = 4  # font sizes between a section's label and the first figures
_DEEPEST_INDENT = 8  # levels; labels with more margins are centred
_OVERHANG = 6  # font sizes above a table, where a header that was missed would stand


def grid_of(region: Region, text_lines: list[TextLine], survey: Survey) -> Grid | None:
    """Builds the grid from its columns, rows and merged cells; None if it has but one column."""
    box, rows = region.box, [line.cells for line in text_lines if line.cells]
    if not rows:
        return None
    rules = TableRules(region, text_lines, survey)
    lines, boundaries = _find_columns(rows, rules)
    if not boundaries and region.evidence != "grid":
        return None
    columns = _extents(lines, boundaries, box)
    centres = [(left + right) / 2 for left, right in columns]
    across, between = rules.heights(centres)
    count = header_in_records(count_header_lines(lines, across), lines, region.records)
    count = rules.whole_band(count, list(map(len, bands_of(lines, between))))
    head = by_records(header_rows(lines[:count], rules, between, columns), region)
    found = by_records(find_rows(bands_of(lines[count:], between), rules), region)
    cells = Cells(head + found, len(columns), len(head))
    cells.merge_across(boundaries, BoxIndex(rules.upright))
    cells.merge_down(centres, rules)
    texts, formatted = cells.contents(survey.vocabulary)
    grid = Grid(texts, len(head), cells.merges(), formatted, boundaries, columns)
    grid.is_drawn = rules.draw_cells
    spans = (around(piece.segment for line in row for piece in line) for row in head + found)
    grid.row_boxes = [Box(box.left, span.top, box.right, span.bottom) for span in spans]
    grid.indents = [0] * len(head) + _indents(found)
    levels = [(level_of(row[0]), level_of(row[-1])) for row in head + found]
    grid.ruled_rows = {
        index
        for index, ((_, above), (below, _)) in enumerate(pairwise(levels), 1)
        if index >= len(head) and bisect(between, above) < bisect(between, below)
    }
    top = grid.row_boxes[0].top
    over = survey.text.touching(columns[-1][0], top - _OVERHANG * survey.size, box.right, top - 1)
    grid.is_overhung = any(s not in survey.prose and not _is_folio(s, survey) for s in over)
    contents = cells.segments()
    places = {cell: around(segments) for cell, segments in contents.items()}
    grid.flaws = misplaced_values(grid, places) + misplaced_words(grid, contents)
    if not (grid.is_drawn and len(grid.ruled_rows) >= FEWEST_ROWS):
        grid.is_drawn_by_column = is_drawn_by_column(contents)
    grid.misfits = count_misfits(grid, contents)
    if not grid.is_drawn:
        grid.strays = share_of_strays(grid, contents)
    return grid


def _find_columns(rows: list[list[Segment]], rules: TableRules) -> tuple[list[Line], list[float]]:
    """Each line's pieces with their columns, and the boundaries between those."""
    rows = part_shared_headings(rows if rules.draw_cells else part_tight_columns(rows))
    boundaries = find_boundaries(rows, rules.upright, rules.draw_cells)
    boundaries = sorted(boundaries + headed_boundaries(rows, boundaries))
    lines = [pieces_of(row, boundaries) for row in rows]
    ruled = {rule.left for rule in rules.upright}
    suffixes = set(boundaries_before_suffixes(lines, boundaries)) - ruled
    if needless := suffixes.union(needless_boundaries(lines, boundaries, ruled)):
        boundaries = [x for x in boundaries if x not in needless]
        lines = [pieces_of(row, boundaries) for row in rows]
    cut_at_column_starts(lines)
    if not rules.are_edges:
        _move_centred_labels(lines)
    return lines, boundaries


def _is_folio(segment: Segment, survey: Survey) -> bool:
    return segment.top < PAGE_MARGIN * survey.page.height and is_page_number(segment.text)


def _move_centred_labels(lines: list[Line]) -> None:
    """Under the header, a lone line that ends well before the figures opens a section."""
    rows = list(dropwhile(lambda line: len(line) == 1, lines))
    values = min(
        (p.segment.left for line in rows if len(line) > 1 for p in line if p.first), default=0
    )
    for (piece,) in (line for line in rows if len(line) == 1):
        if piece.segment.right < values - _CLEAR * piece.segment.size:
            piece.first = piece.last = 0


def _indents(rows: list[Row]) -> list[int]:
    """Each row's level, by where its label starts. Centred labels and numbers have none."""
    labels = {
        index: label
        for index, row in enumerate(rows)
        if (label := next((line[0].segment for line in row if line[0].first == 0), None))
    }
    if not labels or 2 * sum(is_amount(label.text) for label in labels.values()) > len(labels):
        return [0] * len(rows)
    step = _INDENT * labels[min(labels)].size
    margins = runs_of(labels, lambda index: labels[index].left, step)
    centres = runs_of(labels.values(), centre_x, step)
    if len(margins) > _DEEPEST_INDENT or len(centres) < len(margins):
        return [0] * len(rows)
    levels = {index: level for level, margin in enumerate(margins) for index in margin}
    return [levels.get(index, 0) for index in range(len(rows))]


def _extents(lines: list[Line], boundaries: list[float], box: Box) -> list[tuple[float, float]]:
    """The left and right of each column's text."""
    found: dict[int, tuple[float, float]] = {}
    for piece in (piece for line in lines for piece in line if piece.first == piece.last):
        left, right = found.get(piece.first, (piece.segment.left, piece.segment.right))
        found[piece.first] = min(left, piece.segment.left), max(right, piece.segment.right)
    edges = [box.left, *boundaries, box.right]
    return [found.get(index, (edges[index], edges[index + 1])) for index in range(len(edges) - 1)]
