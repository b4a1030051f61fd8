"""Gathers the fields and frames that follow each other closely, with the text among them."""

from collections.abc import Iterator
from math import inf

from docparse.layout.forms.items import Item
from docparse.layout.forms.measures import LINE_GAP, is_in_margin
from docparse.layout.forms.unruled_tables import without_tables
from docparse.layout.geometry import (
    BoxIndex,
    around,
    centre_y,
    grown,
    height,
    overlap_across,
    overlap_down,
    width,
)
from docparse.layout.survey import Survey
from docparse.page import Box, Page, Word

_FIELD_GAP = 4  # font sizes between the fields of one run
_TITLE_GAP = 2  # font sizes between a run and its title
_PASSAGE = 5  # lines: so long a text beside a run is another column, and no question
_ACROSS = 0.6  # of a run's width: so wide a table ends it


def runs_of_fields(items: list[Item], survey: Survey) -> Iterator[list[Item]]:
    """Yields the items of each run of fields. `items` are all that are on the page."""
    tables = [around([item]) for item in items if item.is_table and not _is_field(item)]
    untabled, _ = without_tables(items)
    boxes: list[Box] = []
    for item in sorted(filter(_is_field, untabled), key=lambda item: item.top):
        if boxes and _follows(item, boxes[-1], tables, survey.size):
            boxes[-1] = around([boxes[-1], item])
        else:
            boxes.append(around([item]))
    prose = {line.words[0] for line, count in survey.prose.items() if count >= _PASSAGE}
    nearby, taken = BoxIndex(items), set[Item]()
    for box in boxes:
        near = nearby.touching(-inf, box.top - _FIELD_GAP * survey.size, inf, box.bottom)
        more = [item for item in near if _belongs(item, box, prose, survey.page)]
        more += [i for i in near if _heads(i, box) and not any(_lines_above(i, nearby))]
        run: list[Item] = []
        # A paragraph that reaches into the run comes whole.
        while more := [item for item in dict.fromkeys(more) if item not in taken]:
            run += more
            taken.update(more)
            whole = around(run)
            more = [item for last in more for item in _lines_around(last, nearby)]
            more += [item for item in nearby.touching(*whole) if _meets(item, whole)]
        if run:
            yield run


def _belongs(item: Item, run: Box, prose: set[Word], page: Page) -> bool:
    is_question = _is_beside(item, run) and not item.boxes
    is_question &= item.left < run.left or not is_in_margin(item, page)
    return _meets(item, run) or (is_question and prose.isdisjoint(item.pieces[0].words))


def _is_field(item: Item) -> bool:
    is_filled = any(answer.piece.lines and answer.piece.widget for answer in item.answers)
    if item.is_table:
        has_fields = any(piece.kind == "blank" and piece.widget for piece in item.pieces)
        return has_fields or any(cell.is_wrapped_choice for cell in item.boxes[0].items)
    return item.is_labelled or is_filled or bool(item.boxes)


def _follows(item: Item, run: Box, tables: list[Box], size: float) -> bool:
    whole = around([run, item])
    return item.top - run.bottom < _FIELD_GAP * size and not any(
        run.bottom < centre_y(table) < item.top
        and overlap_across(table, whole) > _ACROSS * width(whole)
        for table in tables
    )


def _meets(item: Item, run: Box) -> bool:
    return overlap_across(item, run) > 0 and _is_beside(item, run)


def _is_beside(item: Item, run: Box) -> bool:
    return overlap_down(item, run) > min(height(item), item.pieces[0].size) / 2


def _heads(item: Item, run: Box) -> bool:
    first = item.pieces[0]
    is_near = -first.size < run.top - item.bottom < _TITLE_GAP * first.size
    return is_near and not item.boxes and len(first.lines) == 1 and overlap_across(item, run) > 0


def _lines_above(item: Item, nearby: BoxIndex[Item]) -> Iterator[Item]:
    return (other for other in _lines_around(item, nearby) if centre_y(other) < item.top)


def _lines_around(item: Item, nearby: BoxIndex[Item]) -> Iterator[Item]:
    """Finds the text just above or under an item that is of one paragraph with it."""
    size = item.pieces[0].size
    for other in () if item.boxes else nearby.touching(*grown(item, -1, LINE_GAP * size)):
        is_rest = other.pieces[0].text[:1].islower()  # of a sentence that a field's row began
        is_alike = not item.answers and other.pieces[0].size == size
        if (is_rest or is_alike) and not (other.answers or other.boxes):
            yield other
