"""Finds the parts of a page that are a form: frames of labelled boxes, and open runs of fields."""

from functools import partial
from itertools import pairwise
from typing import Literal, NamedTuple

from docparse.layout.forms.blanks import with_comb_blanks, with_input_boxes, with_ruled_blanks
from docparse.layout.forms.combs import Comb
from docparse.layout.forms.frames import FrameCutter, Part
from docparse.layout.forms.items import Item, Section, are_level, frame_item
from docparse.layout.forms.measures import (
    FEWEST_FIELDS,
    LARGER,
    LONGEST_KEY,
    SAME_RULE,
    SHORTEST_LABEL,
)
from docparse.layout.forms.open_labels import with_open_blanks
from docparse.layout.forms.overprint import with_overprint
from docparse.layout.forms.pairing import pair
from docparse.layout.forms.phrases import with_phrases
from docparse.layout.forms.pieces import Piece
from docparse.layout.forms.runs import runs_of_fields
from docparse.layout.forms.screening import has_fields
from docparse.layout.forms.typed import with_typed_values, with_values_after_colons
from docparse.layout.geometry import (
    BoxIndex,
    Placed,
    area,
    around,
    centre_x,
    centre_y,
    encloses,
    height,
    holds_centre,
    overlap_across,
    runs_of,
    shared_area,
    width,
)
from docparse.layout.scripts.directions import is_backward_page
from docparse.layout.survey import Survey
from docparse.layout.survey.ruling import Ruling
from docparse.layout.survey.shading import WHITE
from docparse.page import Box, Shape

_SURE_SHARE = 0.25  # of a frame's filled boxes are fields beyond doubt
_FIELD_SHARE = 0.75  # or so many have a label, and a value or room for one
_CROSSING = 0.25  # of the labels in a frame: if more run out of it, it is none
_MOST_TABLED = 3  # times as many pieces in a flat frame's tables as in its fields
_PALE = 0xC0  # in every channel: the tint of a box to write in
_PANEL = 0.25  # of the page's height: an undivided frame so tall only surrounds its content


class _Frame(NamedTuple):
    """A network of rules with text in it."""

    box: Box
    parts: list[Part]
    cutter: FrameCutter
    kind: Literal["form", "table"] | None  # None if it is neither beyond doubt
    rungs: list[Box]  # the boxes to write in that it may be instead


def find_regions(survey: Survey, pieces: list[Piece], combs: list[Comb]) -> list[list[Item]]:
    """Returns the items of each part of the page that is a form."""
    size, is_flat = survey.size, sum(w.kind == "text" for w in survey.page.widgets) < FEWEST_FIELDS
    networks, inputs, lines = _drawn(survey, pieces)
    # An interactive form says itself where its values are, so a text on a line is none.
    lines = [
        r for r in lines if is_flat or not survey.text.touching(*r._replace(top=r.top - size / 2))
    ]
    rest = with_comb_blanks(pieces, combs, size)
    rest = with_ruled_blanks(with_overprint(rest, survey) if is_flat else rest, lines, survey)
    if is_flat:
        rest = with_open_blanks(with_typed_values(rest, survey), inputs, survey)
    frames, loose = _frames(networks, rest, survey, is_flat=is_flat)
    inputs += [box for frame in frames if not frame.kind for box in frame.rungs]
    inputs += _knocked_out(survey)
    inputs = [box for box in inputs if is_flat and not _is_painted(box, survey)]
    boxes = [part for frame in frames if frame.kind == "form" for part in frame.parts]
    signs = _count_signs(boxes, with_input_boxes(loose, _outside(inputs, frames), size))
    if not (signs >= FEWEST_FIELDS or has_fields(survey.page) or _has_choices(pieces)):
        return []
    # On a form, boxes that only look like fields are fields.
    frames = [
        f._replace(kind="form") if f.kind is None and _looks_like_fields(f) else f for f in frames
    ]
    loose = [p for p in loose if not any(f.kind and holds_centre(f.box, p) for f in frames)]
    loose = with_phrases(with_input_boxes(loose, _outside(inputs, frames), size))
    loose = with_values_after_colons(loose, size) if signs >= FEWEST_FIELDS else loose
    reader = _BoxReader(survey, inputs)
    items = reader.pair(loose, is_boxed=False) + reader.items([f for f in frames if f.kind])
    return list(runs_of_fields(items, survey))


def _frames(
    networks: list[tuple[Box, Ruling]], pieces: list[Piece], survey: Survey, *, is_flat: bool
) -> tuple[list[_Frame], list[Piece]]:
    """Cuts each network into parts. Returns them, and the pieces outside the forms and tables."""
    frames: list[_Frame] = []
    for box, ruling in networks:
        whole = Part(box, [piece for piece in pieces if holds_centre(box, piece)])
        parts = (cutter := FrameCutter(ruling, survey, is_flat=is_flat)).parts(whole)
        is_divided = _is_divided(box, ruling)
        frame = _Frame(box, parts, cutter, None, [] if is_divided else _rungs(box, ruling))
        if _is_form(parts, is_divided, survey.is_recognised):
            frame = frame._replace(kind="form")
        elif any(part.is_table for part in parts):
            frame = frame._replace(kind="table", parts=[whole._replace(is_table=True)])
        # Two frames must not both hold a piece, so one that is in doubt yields to a larger one.
        frames = [
            f if f.kind or shared_area(f.box, box) <= 0 else f._replace(parts=[]) for f in frames
        ]
        if frame.kind:
            pieces = [piece for piece in pieces if not holds_centre(box, piece)]
        frames.append(frame)
    return frames, pieces


def _outside(boxes: list[Box], frames: list[_Frame]) -> list[Box]:
    return [box for box in boxes if not any(f.kind and encloses(f.box, box) for f in frames)]


def _looks_like_fields(frame: _Frame) -> bool:
    """Whether most of a frame's boxes have a label, and a value or room for one."""
    boxes = [part for part in frame.parts if part.pieces]
    return 2 * sum(part.is_field for part in boxes) > len(boxes)


class _BoxReader:
    """Pairs the pieces in each box of a page's frames. `inputs` are the boxes to write in."""

    def __init__(self, survey: Survey, inputs: list[Box]) -> None:
        self._size, self._inputs = survey.size, inputs
        self.pair = partial(pair, is_mirrored=is_backward_page(survey.page.words))

    def items(self, frames: list[_Frame]) -> list[Item]:
        """Returns an item for each outermost frame. The frames come from the smallest."""
        framed: list[Item] = []
        for box, parts, cutter, *_ in frames:
            inner = [item for item in framed if holds_centre(box, item) and item.pieces]
            homes = {i: next((p for p in parts if holds_centre(p.box, i)), None) for i in inner}
            sections = [
                self._table(part, cutter)
                if part.is_table
                else self._box(part, [item for item in inner if homes[item] is part])
                for part in parts
            ]
            nested = {item for section in sections for item in section.items}
            framed = [*(item for item in framed if item not in nested), frame_item(box, sections)]
        return [item for item in framed if item.pieces]

    def _table(self, table: Part, cutter: FrameCutter) -> Section:
        items = self.pair(with_phrases(table.pieces), is_boxed=False)
        return Section(items, table.box, lambda: [self._box(c, []) for c in cutter.cells(table)])

    def _box(self, part: Part, frames: list[Item]) -> Section:
        own = [box for box in self._inputs if encloses(part.box, box)]
        pieces = with_phrases(with_input_boxes(part.pieces, own, self._size))
        items = self.pair(with_values_after_colons(pieces, self._size), is_boxed=True)
        return Section(items + frames)


def _knocked_out(survey: Survey) -> list[Box]:
    """Finds the white boxes on a tinted ground. They need no outline to be written in."""
    rectangles = [shape for shape in survey.page.shapes if shape.is_rectangle]
    tints = BoxIndex(shape for shape in rectangles if shape.fill not in (None, WHITE))
    white = (around([shape]) for shape in rectangles if shape.fill == WHITE)
    return [
        box
        for box in white
        if width(box) > 2 * height(box)
        and any(area(tint) > area(box) and holds_centre(tint, box) for tint in tints.touching(*box))
    ]


def _is_painted(box: Box, survey: Survey) -> bool:
    """Whether a box is a picture's frame, or too dark to write in, as a chart's bar is."""
    dark = [shade for shade in survey.shades if min((shade.fill or 0).to_bytes(3)) < _PALE]
    painted: list[Placed] = [*dark, *survey.page.pictures]
    return any(holds_centre(one, box) and encloses(box, one, SAME_RULE) for one in painted)


def _rungs(box: Box, ruling: Ruling) -> list[Box]:
    """Gives the rows of a stack of boxes."""
    levels = runs_of(ruling.level, centre_y, SAME_RULE)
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
    for ruling in (ruling for ruling in survey.networks if len(ruling.level) > 1):
        box = around(ruling.level + ruling.upright)
        uprights = BoxIndex(ruling.upright)
        # A line to write on has a free end, where a box's side ends at another.
        walls.update(
            rule
            for rule in ruling.level
            if rule.left < box.left + SAME_RULE
            or uprights.touching(
                rule.left - SAME_RULE,
                rule.top - SAME_RULE,
                rule.left + SAME_RULE,
                rule.top + SAME_RULE,
            )
        )
        labels = [piece for piece in nearby.within(box) if piece.is_label]
        if sum(not encloses(box, p, p.size) for p in labels) > _CROSSING * len(labels):
            continue
        if not labels or _has_labels_outside(_rungs(box, ruling), nearby):
            inputs += [row for row in _rungs(box, ruling) if not _has_columns(row, ruling)]
        elif _is_divided(box, ruling) or height(box) < _PANEL * survey.page.height:
            frames.append((box, ruling))
    shades = BoxIndex(survey.shades)
    lines = [r for r in survey.drawn.level if r not in walls and not _parts_shades(r, shades)]
    return sorted(frames, key=lambda frame: area(frame[0])), inputs, lines


def _parts_shades(rule: Box, shades: BoxIndex[Shape]) -> bool:
    """Whether it is the gap between two shaded rows."""
    x = centre_x(rule)
    beside = shades.touching(x, rule.top - SAME_RULE, x, rule.bottom + SAME_RULE)
    return len(beside) > 1 and not any(encloses(shade, rule) for shade in shades.touching(*rule))


def _has_labels_outside(rungs: list[Box], nearby: BoxIndex[Piece]) -> bool:
    """Whether most rows of a stack of boxes have a short label on their left, and none inside."""

    def is_labelled(rung: Box) -> bool:
        reach = height(rung)
        row = nearby.touching(rung.left - reach, rung.top, rung.left + reach, rung.bottom)
        labels = [p for p in row if p.is_label and rung.top < centre_y(p) < rung.bottom]
        return (
            len(labels) == 1 and labels[0].left < rung.left and len(labels[0].words) <= LONGEST_KEY
        )

    return len(rungs) >= FEWEST_FIELDS and 2 * sum(map(is_labelled, rungs)) > len(rungs)


def _is_divided(box: Box, ruling: Ruling) -> bool:
    return any(box.left + SAME_RULE < rule.left < box.right - SAME_RULE for rule in ruling.upright)


def _has_columns(row: Box, ruling: Ruling) -> bool:
    """Whether a table's rules cross a row. Those of a comb end with it."""
    return any(
        row.left + SAME_RULE < rule.left < row.right - SAME_RULE
        and rule.top < centre_y(row) < rule.bottom
        and height(rule) > height(row) + SAME_RULE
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
    if tabled and not is_marked and (is_outweighed or len(fields) < FEWEST_FIELDS):
        return False
    if sure > min(_SURE_SHARE * len(boxes), FEWEST_FIELDS) or (
        is_marked and 2 * len(fields) > len(boxes)
    ):
        return True
    likely = sum(is_recognised or not _is_two_lines(part) for part in fields)
    return is_divided and not tabled and likely > max(_FIELD_SHARE * len(boxes), FEWEST_FIELDS)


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
    """Whether a page has boxes to tick. Typed ones, alike and one under another, are bullets."""
    ticks = sorted((piece for piece in pieces if piece.kind == "tick"), key=centre_y)
    signs = {tick.text for tick in ticks}
    is_beyond_doubt = any(tick.widget for tick in ticks) or len(signs) > 1 or "☒" in signs
    return is_beyond_doubt or any(are_level(a, b) for a, b in pairwise(ticks))
