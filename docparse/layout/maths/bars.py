"""What a level rule makes of the nodes around it: a root, a fraction, an overline or underline."""

from math import inf

from docparse.layout.geometry import (
    BoxIndex,
    around,
    centre_x,
    centre_y,
    encloses,
    grown,
    height,
    overlap_across,
    overlap_down,
    width,
)
from docparse.layout.maths.forest import Forest
from docparse.layout.maths.measures import AXIS_SLACK, NEAR_IN_ORDER, OFF_CENTRE, WIDEST_SPACE
from docparse.layout.maths.nodes import (
    INFIX,
    MATHS,
    STRUCTURE,
    VARIABLE,
    Kind,
    Node,
    combined,
    drawn_apart,
)
from docparse.layout.maths.rows import find_rows, row_of
from docparse.layout.maths.writing import as_one_term
from docparse.layout.measures import FLUSH, TOUCHING
from docparse.layout.typography import SCRIPT
from docparse.page import Box

_FURTHEST_TERM = 0.85  # font sizes from a fraction's bar to its numerator or denominator
_TALLEST_TERM = 6.0  # font sizes of a numerator's or a denominator's height
_TERM_GAP = 0.3  # font sizes between the parts of one term, upwards
_FURTHEST_LINED = 0.36  # font sizes from an overline or underline to what it marks
_SPARE_WIDTH = 0.75  # font sizes by which a bar is wider than its terms, at most
_NEIGHBOUR_GAP = 1.1  # font sizes from a bar's end to the text that it stands in
_LONGEST_SKEWED = 12  # font sizes of a term beside a fraction slash
_ROOT_REACH = 0.3  # font sizes around the start of a bar, where a root's sign ends
_LARGEST_DEGREE = 0.65  # times the size of a root's sign, for its degree
_UNDER_DEGREE = 0.3  # share of the height of a root's sign that lies below its degree
_SAME_LEVEL = 0.5  # points between two drawings of one rule
_SAME_BASELINE = 0.1  # points between the baselines of one row
_ADJOINING = 0.6  # points between two glyphs of one word
_JOINT = 1.2  # points between the ends of two rules that make a corner


def is_near_text(forest: Forest, rule: Box) -> bool:
    """Tells whether a rule has text above or below it. Most lines of a plot have none."""
    return bool(forest.touching(*grown(rule, 0, _FURTHEST_TERM * forest.size)))


def copies_of(rule: Box, rules: BoxIndex[Box]) -> list[Box]:
    """Returns the rules that lie where this one does. Some programs fill a bar, then stroke it."""
    return [other for other in rules.touching(*rule) if encloses(rule, other, _SAME_LEVEL)]


def fold_bar(forest: Forest, rule: Box, rules: BoxIndex[Box], taken: set[Box]) -> bool:
    """Folds a level rule and what it marks into one node, and tells whether it did.

    `taken` has the rules that are part of a node already.
    """
    size, y = forest.size, centre_y(rule)
    reach = _TALLEST_TERM * size
    others = [
        centre_y(other)
        for other in rules.touching(centre_x(rule), y - reach, centre_x(rule), y + reach)
        if other not in taken and abs(centre_y(other) - y) > _SAME_LEVEL
    ]
    top = max([level for level in others if level < y], default=y - reach)
    bottom = min([level for level in others if level > y], default=y + reach)
    corner = forest.touching(
        rule.left - _ROOT_REACH * size, y - TOUCHING * size, rule.left + 1, y + _ROOT_REACH * size
    )
    for sign in corner:
        is_its_bar = abs(sign.top - y) < min(FLUSH * size, abs(sign.top - top))
        if sign.text == "√" and is_its_bar and centre_x(sign) < rule.left:
            return _fold_root(forest, sign, rule)
    if (hook := forest.roots.hook_of(rule)) and (near := forest.touching(*around([hook, rule]))):
        setting, place = (hook.bottom, near[0].size, near[0].font), near[0].first
        return _fold_root(forest, Node(Kind.SIGN, "√", "", *hook, *setting, [], place, place), rule)
    if frame := frame_of(rule, forest.rules):
        return _fold_frame(forest, rule, frame, taken)
    above, beneath = _without_other_script(_term(forest, rule, top)), _term(forest, rule, bottom)
    below = _without_other_script(beneath)
    for terms in ((above, _without_other_script(_no_larger(beneath, above))), (above, below)):
        if (
            all(terms)
            and _is_fraction(forest, rule, *terms)
            and not _runs_on(forest, terms[0] + terms[1])
        ):
            return _fold_fraction(forest, rule, *terms)
    if not (lined := [term for term in (below, above) if term and _is_lined(rule, term)]):
        return False
    term = min(lined, key=lambda term: _misfit(rule, around(term)))
    if term is above and len(term) > 1 and any(node.kind is Kind.NAME for node in term):
        return False  # an underlined phrase
    command = "overline" if term is below else "underline"
    return _fold_line(forest, rule, _drawn_together(term), command)


def _drawn_together(term: list[Node]) -> list[Node]:
    """Returns the term without small type that only reaches under its line."""
    size = max(node.size for node in term)
    return [
        node
        for node in term
        if node.size == size or any(n is not node and not drawn_apart(n, node) for n in term)
    ]


def _no_larger(term: list[Node], other: list[Node]) -> list[Node]:
    """Returns the term without the subscript under a fraction that is a superscript."""
    size = max((node.size for node in other if not node.is_floating), default=inf)
    return [n for n in term if n.is_floating or n.size * SCRIPT < size]


def _misfit(rule: Box, box: Box) -> float:
    """Measures how badly a rule fits a box, as its overline or underline."""
    return abs(rule.left - box.left) + abs(rule.right - box.right) - overlap_down(rule, box)


def _fold_line(forest: Forest, rule: Box, term: list[Node], command: str) -> bool:
    inner = row_of(term)
    mark = "\u0305" if command == "overline" and len(inner.text) == 1 else ""
    node = combined(inner, [inner], inner.text + mark, f"\\{command}{{{inner.latex}}}")
    node.kind = Kind.SIGN if len(term) > 1 or inner.kind is not Kind.LETTER else node.kind
    node.sign = ""
    if term[0].kind is Kind.NAME and not node.holds & MATHS:
        node.kind, node.sign = Kind.NAME, inner.text + " "
    return _add(forest, term, node, rule)


def _add(forest: Forest, parts: list[Node], node: Node, rule: Box) -> bool:
    """Puts a node in the place of its parts, and gives it the rule."""
    inset = height(rule) / 2  # a stroke's box is wider than the stroke
    node.left, node.right = min(node.left, rule.left + inset), max(node.right, rule.right - inset)
    node.top, node.bottom = min(node.top, rule.top), max(node.bottom, rule.bottom)
    node.rules += (rule,)
    forest.replace(parts, node)
    return True


def _term(forest: Forest, rule: Box, limit: float) -> list[Node]:
    """Returns the row that lies against the rule, within its width and towards `limit`."""
    y, size = centre_y(rule), forest.size
    top, bottom = sorted((y, limit))
    slack = FLUSH * size
    near = [
        (max(y - node.bottom if limit < y else node.top - y, 0), node)
        for node in forest.touching(rule.left + 1, top, rule.right - 1, bottom)
        if node.top > top - 1 and node.bottom < bottom + 1 and top < centre_y(node) < bottom
        if node.left > rule.left - slack and node.right < rule.right + slack
    ]
    near.sort(key=lambda pair: pair[0])
    if not near or near[0][0] > _FURTHEST_TERM * size:
        return []
    term, reach = [near[0][1]], near[0][0] + height(near[0][1])
    for distance, node in near[1:]:
        gap = distance - reach
        is_next = gap < _TERM_GAP * size and any(
            drawn_apart(node, n) < 2 or (gap < TOUCHING * size and _are_base_and_script(node, n))
            for n in term
        )
        # A superscript stands over a fraction that is a subscript.
        is_over = any(n.size < node.size and overlap_across(n, node) > width(n) / 2 for n in term)
        if (
            gap < -TOUCHING * size
            or (is_next and not is_over)
            or any(abs(node.baseline - n.baseline) < _SAME_BASELINE for n in term)
        ):
            term.append(node)
            reach = max(reach, distance + height(node))
    return term


def _are_base_and_script(a: Node, b: Node) -> bool:
    script, base = sorted((a, b), key=lambda node: node.size)
    return (
        base.kind is Kind.LETTER
        and script.size < SCRIPT * base.size
        and abs(script.left - base.right) < FLUSH * base.size
    )


def _without_other_script(term: list[Node]) -> list[Node]:
    """Returns the term without the subscript that lies beyond a superscript."""
    if len(term) < 2:
        return term
    main = max(term, key=lambda node: (not node.is_floating, node.size))
    level = [node for node in term if abs(node.baseline - main.baseline) < _SAME_BASELINE]
    return [
        node
        for node in term
        if node in level
        or not any(
            overlap_across(node, n) > min(width(node), width(n)) / 2
            and overlap_down(node, n) < height(node) / 2
            for n in level
        )
    ]


def _is_fraction(forest: Forest, rule: Box, above: list[Node], below: list[Node]) -> bool:
    boxes, size = (around(above), around(below)), max(node.size for node in above + below)
    between = min(drawn_apart(a, b) for a in above for b in below)
    return (
        all(abs(centre_x(box) - centre_x(rule)) < OFF_CENTRE * size for box in boxes)
        and width(rule) - max(map(width, boxes)) < _SPARE_WIDTH * size
        and (between < NEAR_IN_ORDER or _is_on_an_axis(forest, rule))
    )


def _is_on_an_axis(forest: Forest, rule: Box) -> bool:
    """Tells whether a sign stands level with the bar.

    Equation editors draw font by font, so nothing else shows that it divides.
    """
    y, reach = centre_y(rule), _NEIGHBOUR_GAP * forest.size
    return any(
        (node.kind in INFIX or node.is_floating)
        and abs(centre_y(node) - y) < AXIS_SLACK * forest.size
        for node in forest.touching(rule.left - reach, y - reach, rule.right + reach, y + reach)
    )


def _is_within_a_line(forest: Forest, rule: Box) -> bool:
    """Tells whether the text beside a bar is centred on it, and not level with what it divides."""
    y, reach = centre_y(rule), _NEIGHBOUR_GAP * forest.size
    beside = forest.touching(rule.left - reach, y, rule.right + reach, y + TOUCHING * forest.size)
    return any(abs(node.axis - y) < AXIS_SLACK * forest.size for node in beside)


def frame_of(rule: Box, rules: BoxIndex[Box]) -> Box | None:
    """Returns the box that a level rule makes with upright ones that end at both its ends."""
    sides = [
        [
            side
            for side in rules.touching(*grown(Box(x, rule.top, x, rule.bottom), _JOINT, _JOINT))
            if height(side) > 2 * width(side)
            and min(abs(side.top - rule.top), abs(side.bottom - rule.bottom)) < _JOINT
        ]
        for x in (rule.left, rule.right)
    ]
    return around([rule, *sides[0], *sides[1]]) if all(sides) else None


def _fold_frame(forest: Forest, top: Box, box: Box, taken: set[Box]) -> bool:
    """Folds what a frame encloses if it follows a sign. Any other may be a table's cell."""
    before = forest.touching(box.left - forest.size / 2, box.top, box.left, box.bottom)
    inside = [node for node in forest.touching(*box) if encloses(box, node)]
    if not inside or not any(node.kind in INFIX for node in before):
        return False
    inner = row_of(inside)
    node = combined(inner, [inner], inner.text, rf"\boxed{{{inner.latex}}}", Kind.SIGN)
    node.holds |= STRUCTURE
    node.rules += tuple(r for r in forest.rules.touching(*box) if encloses(box, r) and r != top)
    taken.update(node.rules)
    return _add(forest, inside, node, top)


def _runs_on(forest: Forest, terms: list[Node]) -> bool:
    """Tells whether a row goes on past the bar, which is then a subscript's overline."""
    return any(
        other not in terms
        and other.size == node.size
        and abs(other.baseline - node.baseline) < _SAME_BASELINE
        for node in terms
        if node.size < SCRIPT * forest.size
        for other in forest.touching(
            node.left - _ADJOINING, node.top, node.right + _ADJOINING, node.bottom
        )
    )


def _is_lined(rule: Box, term: list[Node]) -> bool:
    box, size = around(term), max(node.size for node in term)
    return (
        -overlap_down(rule, box) < _FURTHEST_LINED * size
        and width(rule) - width(box) < _SPARE_WIDTH * size
    )


def _fold_fraction(forest: Forest, rule: Box, above: list[Node], below: list[Node]) -> bool:
    top, bottom = row_of(above), row_of(below)
    divisor = as_one_term(bottom.text)
    if len(below) > 1 and divisor.isalnum() and not divisor.isdigit() and not bottom.has_scripts:
        divisor = f"({divisor})"  # 1/2a would leave a doubt
    text, latex = f"{as_one_term(top.text)}/{divisor}", rf"\frac{{{top.latex}}}{{{bottom.latex}}}"
    node = combined(max(top, bottom, key=lambda n: n.size), [top, bottom], text, latex, Kind.SIGN)
    # Two figures and a rule, in the body's own type, are a sum in a statement.
    is_small = node.size < SCRIPT * forest.size
    if node.holds & (MATHS | VARIABLE) or is_small or _is_within_a_line(forest, rule):
        node.holds |= STRUCTURE
    return _add(forest, above + below, node.float_at(centre_y(rule)), rule)


def fold_skewed_fraction(forest: Forest, slash: Node) -> None:
    """Folds a fraction slash with the raised row before it and the lowered row after it."""
    near = forest.touching(*grown(slash, _LONGEST_SKEWED * slash.size, 0))
    x, terms = centre_x(slash), []
    for side in (-1, 1):
        own = [
            node
            for node in near
            if side * (centre_x(node) - x) > 0
            and side * (node.baseline - slash.baseline) > TOUCHING * slash.size
        ]
        rows = find_rows(own, WIDEST_SPACE)
        terms += [r for r in rows if overlap_across(around(r), slash) > -TOUCHING * slash.size]
    if len(terms) == 2:
        top, bottom = map(row_of, terms)
        text = f"{as_one_term(top.text)}/{as_one_term(bottom.text)}"
        latex = rf"\frac{{{top.latex}}}{{{bottom.latex}}}"
        node = combined(slash, [top, slash, bottom], text, latex, Kind.SIGN)
        node.holds |= STRUCTURE
        forest.replace([*terms[0], slash, *terms[1]], node)


def _fold_root(forest: Forest, sign: Node, rule: Box) -> bool:
    inside = [
        node
        for node in forest.touching(rule.left, rule.bottom, rule.right, sign.bottom)
        if rule.left < centre_x(node) < rule.right and rule.top < centre_y(node) < sign.bottom
    ]
    if not inside:
        return False
    degree = [
        node
        for node in forest.touching(
            sign.left - _ROOT_REACH * sign.size, sign.top, centre_x(sign), centre_y(sign)
        )
        if node.size < _LARGEST_DEGREE * max(sign.size, forest.size)
        and node.right > sign.left + TOUCHING * sign.size
        and node.bottom < sign.bottom - _UNDER_DEGREE * height(sign)
        and drawn_apart(node, sign) < NEAR_IN_ORDER
    ]
    inner, index = row_of(inside), row_of(degree) if degree else None
    latex = (
        r"\sqrt" + (f"[{index.latex.replace(']', '{]}')}]" if index else "") + f"{{{inner.latex}}}"
    )
    root = {"3": "∛", "4": "∜"}.get(index.text, f"({index.text})√") if index else "√"
    text = root + (inner.text if len(inside) == 1 or inner.text.isdigit() else f"({inner.text})")
    node = combined(inner, [sign, inner, *degree], text, latex, Kind.SIGN)
    node.holds |= STRUCTURE
    return _add(forest, [sign, *inside, *degree], node, rule)
