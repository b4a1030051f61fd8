"""Finds the parts of a page that are a form: frames of labelled boxes, and open runs of fields."""

from itertools import pairwise

from docparse.layout.forms.blanks import with_input_boxes, with_ruled_blanks
from docparse.layout.forms.frames import Frame, Part
from docparse.layout.forms.items import Item, Section, are_level, frame_item
from docparse.layout.forms.pairing import pair
from docparse.layout.forms.phrases import with_phrases
from docparse.layout.forms.pieces import LARGER, SHORTEST_LABEL, Piece
from docparse.layout.forms.runs import runs_of_fields
from docparse.layout.forms.typed import with_typed_values, with_values_after_colons
from docparse.layout.geometry import (
    BoxIndex,
    Placed,
    area,
    around,
    centre_y,
    encloses,
    height,
    holds_centre,
    overlap_across,
    runs_of,
)
from docparse.layout.survey import Survey
from docparse.layout.survey.ruling import Ruling
from docparse.page import Box

FEWEST_SIGNS = 3  # blanks or labelled boxes, for a flat page to be a form
_SURE_SHARE = 0.25  # of a frame's filled boxes are fields beyond doubt
_FIELD_SHARE = 0.75  # or so many have a label, and a value or room for one
_CROSSING = 0.25  # of the labels in a frame: if more run out of it, it is none
_MOST_TABLED = 3  # times as many pieces in a flat frame's tables as in its fields
_PALE = 0xC0  # in every channel: the tint of a box to write in
_EDGE = 5  # points: a rule so near a frame's side is that side
_PANEL = 0.25  # of the page's height: an undivided frame so tall only surrounds its content


def find_regions(survey: Survey, pieces: list[Piece]) -> list[list[Item]]:
    """Gives the items of each part of the page that is a form."""
    size, is_flat = survey.size, sum(w.kind == "text" for w in survey.page.widgets) < FEWEST_SIGNS
    frames, inputs, lines = _drawn(survey, pieces)
    rest = with_ruled_blanks(pieces, lines, size)
    rest = with_typed_values(rest, survey.level) if is_flat else rest
    found: list[tuple[Box, list[Part], bool]] = []  # frames, and whether each is a form
    for box, ruling in frames:
        inside = [piece for piece in rest if holds_centre(box, piece)]
        parts = Frame(ruling, survey, is_flat=is_flat).parts(box, inside)
        is_form = _is_form(parts, _is_divided(box, ruling), survey.is_recognised)
        if is_form or any(part.is_table for part in parts):
            found.append((box, parts if is_form else [Part(box, inside, is_table=True)], is_form))
            rest = [piece for piece in rest if not holds_centre(box, piece)]
        elif not _is_divided(box, ruling):
            inputs += _rungs(box, ruling)
    # An interactive form says itself where its values are.
    inputs = [box for box in inputs if is_flat and not _is_painted(box, survey)]
    free = [box for box in inputs if not any(encloses(frame, box) for frame, *_ in found)]
    rest = with_input_boxes(rest, free, size)
    boxes = [part for _, parts, is_form in found if is_form for part in parts]
    has_blanks = _count_signs(boxes, rest) >= FEWEST_SIGNS
    if not (has_blanks or survey.page.widgets or _has_choices(pieces)):
        return []
    framed: list[Item] = []
    for box, parts, _ in found:
        inner = [item for item in framed if holds_centre(box, item)]
        homes = {i: next((p for p in parts if holds_centre(p.box, i)), None) for i in inner}
        sections = [_section(p, inputs, [i for i in inner if homes[i] is p], survey) for p in parts]
        nested = {item for section in sections for item in section.items}
        framed = [*(item for item in framed if item not in nested), frame_item(box, sections)]
    rest = with_phrases(rest)
    items = pair(with_values_after_colons(rest, size) if has_blanks else rest, is_boxed=False)
    return list(runs_of_fields(items + [item for item in framed if item.pieces], survey))


def _is_painted(box: Box, survey: Survey) -> bool:
    """Whether a box is a picture's frame, or too dark to write in, as a chart's bar is."""
    dark = [shade for shade in survey.shades if min((shade.fill or 0).to_bytes(3)) < _PALE]
    painted: list[Placed] = [*dark, *survey.page.pictures]
    return any(holds_centre(one, box) and encloses(box, one, _EDGE) for one in painted)


def _rungs(box: Box, ruling: Ruling) -> list[Box]:
    """Gives the rows of a stack of boxes."""
    levels = runs_of(ruling.level, centre_y, _EDGE)
    sides = [around(run) for run in levels]
    return [
        Box(b.left, a.top, b.right, b.top) for a, b in pairwise(sides) if overlap_across(a, b) > 0
    ] or [box]


def _drawn(
    survey: Survey, pieces: list[Piece]
) -> tuple[list[tuple[Box, Ruling]], list[Box], list[Box]]:
    """Sorts the page's rules into frames, from the smallest, boxes to write in, and loose lines."""
    frames, inputs, walls = [], [], set[Box]()
    nearby = BoxIndex(pieces)
    for ruling in survey.networks:
        box = around(ruling.level + ruling.upright)
        uprights = BoxIndex(ruling.upright)
        # A line to write on has a free end, where a box's side ends at another.
        walls.update(
            rule
            for rule in ruling.level
            if rule.left < box.left + _EDGE
            or uprights.touching(
                rule.left - _EDGE, rule.top - _EDGE, rule.left + _EDGE, rule.top + _EDGE
            )
        )
        labels = [piece for piece in nearby.within(box) if piece.is_label]
        has_labels = bool(labels)
        if sum(not encloses(box, p, p.size) for p in labels) > _CROSSING * len(labels):
            continue
        if not has_labels:
            inputs += [row for row in _rungs(box, ruling) if not _has_columns(row, ruling)]
        elif _is_divided(box, ruling) or height(box) < _PANEL * survey.page.height:
            frames.append((box, ruling))
    lines = [rule for rule in survey.drawn.level if rule not in walls]
    return sorted(frames, key=lambda frame: area(frame[0])), inputs, lines


def _is_divided(box: Box, ruling: Ruling) -> bool:
    return any(box.left + _EDGE < rule.left < box.right - _EDGE for rule in ruling.upright)


def _has_columns(row: Box, ruling: Ruling) -> bool:
    """Whether a table's rules cross a row. Those of a comb end with it."""
    return any(
        row.left + _EDGE < rule.left < row.right - _EDGE
        and rule.top < centre_y(row) < rule.bottom
        and height(rule) > height(row) + _EDGE
        for rule in ruling.upright
    )


def _is_form(parts: list[Part], is_divided: bool, is_recognised: bool) -> bool:
    """Whether some of a frame's boxes are fields beyond doubt, or nearly all look like fields."""
    boxes = [part for part in parts if part.pieces and not part.is_table]
    fields = [part for part in boxes if part.is_field]
    sure = sum(map(_is_sure, fields))
    tabled = sum(len(part.pieces) for part in parts if part.is_table)
    is_marked = any(
        p.widget or (p.filler and p.is_sure) or p.kind == "tick"
        for box in fields
        for p in box.pieces
    )
    # In a table, a header or a total can look like a field.
    is_outweighed = tabled > _MOST_TABLED * sum(len(part.pieces) for part in fields)
    if tabled and not is_marked and (is_outweighed or len(fields) < FEWEST_SIGNS):
        return False
    if sure > min(_SURE_SHARE * len(boxes), FEWEST_SIGNS) or (
        is_marked and 2 * len(fields) > len(boxes)
    ):
        return True
    likely = sum(is_recognised or not _is_two_lines(part) for part in fields)
    return is_divided and not tabled and likely > max(_FIELD_SHARE * len(boxes), FEWEST_SIGNS)


def _is_two_lines(box: Part) -> bool:
    """Whether a box's label and value could as well be two lines of a table's cell."""
    fonts = {piece.words[0].font for piece in box.pieces if piece.lines}
    has_value = any(piece.kind == "blank" and piece.lines for piece in box.pieces)
    return has_value and len(fonts) == 1 and not any(p.text.endswith(":") for p in box.pieces)


def _is_sure(box: Part) -> bool:
    label = next(piece for piece in box.pieces if piece.is_label)
    values = (piece for piece in box.pieces if piece.kind == "blank" and piece.lines)
    is_larger = any(value.lines[0].size > LARGER * label.size for value in values)
    return is_larger or _count_sure(box.pieces) > 0


def _count_sure(pieces: list[Piece]) -> int:
    return sum(piece.kind != "text" and piece.is_sure for piece in pieces)


def _count_signs(boxes: list[Part], loose: list[Piece]) -> int:
    """Counts the labelled boxes, and the blanks and ticks outside them that leave no doubt."""
    fields = (part for part in boxes if part.is_field and not part.is_table)
    count = sum(any(p.is_label and len(p.text) >= SHORTEST_LABEL for p in f.pieces) for f in fields)
    return count + _count_sure([piece for piece in loose if piece.kind == "blank"])


def _has_choices(pieces: list[Piece]) -> bool:
    """Empty boxes that are typed, one under another, are as often a list's bullets."""
    ticks = sorted((piece for piece in pieces if piece.kind == "tick"), key=centre_y)
    is_beyond_doubt = any(tick.widget or tick.text != "☐" for tick in ticks)
    return is_beyond_doubt or any(are_level(a, b) for a, b in pairwise(ticks))


def _section(part: Part, inputs: list[Box], frames: list[Item], survey: Survey) -> Section:
    """Pairs the pieces of one box. The `frames` lie in it."""
    if part.is_table:
        return Section(pair(with_phrases(part.pieces), is_boxed=False), part.box)
    own = [box for box in inputs if encloses(part.box, box)]
    pieces = with_phrases(with_input_boxes(part.pieces, own, survey.size))
    inner = [frame for frame in frames if frame.pieces]
    return Section(pair(with_values_after_colons(pieces, survey.size), is_boxed=True) + inner)
