"""Symbols that are drawn as several glyphs: ≠, ⟶, dots, and brackets built from pieces."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from docparse.layout.geometry import (
    centre_x,
    centre_y,
    height,
    overlap_across,
    overlap_down,
    runs_of,
    width,
)
from docparse.layout.maths import symbols
from docparse.layout.maths.nodes import DELIMITERS, MATHS, STRUCTURE, UNREAD, Kind, Node, combined
from docparse.layout.measures import FLUSH, TOUCHING
from docparse.layout.typography import SCRIPT

# Two glyphs that overlap, left to right, and what they make.
_OVERLAID = {
    entry[:2]: entry[2]
    for entry in """
    −−− −→⟶ ←−⟵ ⟵−⟵ ←→⟷ ⟵→⟷ === =⇒⟹ ⇐=⟸ ⇐⇒⟺ ↦→↦ →↦↦ ↦−⟼ −↦⟼ ⟼−⟼ ⟼→⟼ ↪→↪ ↪−↪ ←↩↩ →→↠ |=⊨ ∼=≅ =∼≅
    ∈/∉ /∈∉ ▷◁⋈ ⊳⊲⋈ [[⟦ ]]⟧ .=≐ =.≐ ⇀↽⇌ ↽⇀⇌ ∤=⊭ ∫∫∬ ∬∫∭ ↩→↪ ←↪↩ /0∅ 0/∅
    """.split()
}
_ADJOINING = {":=": ":=", "=:": "=:", "∶=": ":=", "=∶": "=:"}
_PIECES = {"⎛⎜⎝": "(", "⎞⎟⎠": ")", "⎡⎢⎣": "[", "⎤⎥⎦": "]", "⎧⎨⎩⎪": "{", "⎫⎬⎭⎪": "}", "⎷⏐√": "√"}
_PIECES |= {"|⏐": "|", "‖": "‖"}
_ALL_PIECES = frozenset("".join(_PIECES))
_HALVES = {"⎢⎣": "⌊", "⎥⎦": "⌋", "⎡⎢": "⌈", "⎢⎡": "⌈", "⎤⎥": "⌉"}
_KINDS = {
    "√": Kind.SIGN,
    "∅": Kind.SIGN,
    "|": Kind.BAR,
    "‖": Kind.BAR,
    "∬": Kind.LARGE,
    "∭": Kind.LARGE,
}
_KINDS |= dict.fromkeys(symbols.OPENING, Kind.OPENING) | dict.fromkeys(
    symbols.CLOSING, Kind.CLOSING
)
_BRACE_PIECES = ("⏟⏟", "⏟⎵", "⏟⏞", "⏞⏞", "⏞⎴")
_BRACES = {"╰╮╭╯": "⏟", "╭╯╰╮": "⏞"}
_LEAST_OVERLAP = 0.06  # font sizes by which two glyphs overlap to make one
_NARROW_OVERLAP = 0.5  # or this share of the first one's width
_OVERLAY_RISE = 0.6  # font sizes between the baselines of such two, at most
_SLASH_REACH = 8  # nodes drawn between a sign and the slash that strikes it
_CLOSEST_DOTS = 0.08  # font sizes between the full stops of an ellipsis, at least
_FURTHEST_DOTS = 0.3  # and at most
_DOT_STEP = 0.6  # font sizes from one dot of an ellipsis to the next, across or down
_SLOPING_DOTS = 0.15  # font sizes down from dot to dot, from which on they are not level
_LOWEST_DOT = 0.1  # font sizes from the baseline up to the last dot of ⋱
_SAME_POINT = 0.5  # points by which a glyph may miss the place that TeX gives it
_BRACKET_REACH = 4  # nodes on each side of a bracket that tell its size
_SAME_AXIS = 0.09  # font sizes between the axes of a bracket and of the small type in it
_NEXT_SIZE = 0.62  # times a bracket's size: smaller type is a script's script
_SCRIPT_SIZE = 0.7  # times the size of its base, for a script
_TERM_INSET = 0.4  # font sizes from a bracket to the wider term of a fraction in it
_PIECE_COLUMN = 2.2  # points between the middles of the pieces of one bracket
_PIECE_GAP = 0.05  # font sizes between one piece and the next
_LOST_PIECES = 6.0  # font sizes that may be missing below the top of a bracket
_OPEN_STACKS = 4  # brackets of one column that a piece may still join
_LOWEST_STROKE = 0.4  # font sizes from its baseline up to an accent
_SHAFT_GAP = 1.0  # font sizes that may be missing from the shaft of an arrow
_SLASHES = ("/", symbols.NEGATION)
_TOPS = "⎛⎞⎡⎤⎧⎫"


def with_compounds(tokens: Iterable[Node], size: float) -> list[Node]:
    """Returns the nodes, with one for each symbol that is drawn as several glyphs."""
    nodes: list[Node] = []
    pieces: list[Node] = []
    tips: list[Node] = []
    strokes: list[Node] = []
    for node in tokens:
        if _is_stroke_of_an_accent(node):
            strokes.append(node)
        elif node.sign in _ALL_PIECES and nodes and _is_piled_on(nodes[-1], node):
            pieces += [nodes.pop(), node]
        elif node.sign in _ALL_PIECES and (
            _is_piece(node) or any(_is_piled_on(p, node) for p in pieces[-1:])
        ):
            pieces.append(node)
        elif node.sign in "╭╮╰╯─" and node.font.math:
            tips.append(node)
        elif (
            nodes
            and _may_combine(nodes[-1].sign, node.sign)
            and (whole := _overlaid(nodes[-1], node))
        ):
            nodes[-1] = whole
        elif node.sign == "=" and _are_a_colon(nodes[-2:], node):
            nodes[-2:] = [_symbol(":=", [*nodes[-2:], node], Kind.RELATION, ":=")]
        elif nodes and node.sign in _SLASHES and node.left < nodes[-1].left:
            _strike_earlier(nodes, node)
        elif node.sign in ".·⋅" and (
            whole := _dots([*nodes[-2:], node], node.size < SCRIPT * size)
        ):
            nodes[-2:] = [whole]
        else:
            nodes.append(node)
    _scale_brackets_of_scripts(nodes)
    return nodes + _tall_brackets(pieces) + _braces(tips) + _stretched_accents(strokes)


def _is_stroke_of_an_accent(node: Node) -> bool:
    """Tells whether it may be a piece of a long accent. Word gives an arrow's head no value."""
    return (
        node.sign in ("\u0305", "\u20d7", "\ufffd")
        and node.font.math
        and node.baseline - node.bottom > _LOWEST_STROKE * node.size
    )


def _stretched_accents(strokes: list[Node]) -> list[Node]:
    """Joins the strokes that Word repeats to make a long arrow or overline."""
    runs: list[list[Node]] = []
    for level in runs_of(strokes, lambda stroke: stroke.baseline, _SAME_POINT):
        for index, stroke in enumerate(level := sorted(level, key=lambda stroke: stroke.left)):
            last = level[index - 1]
            # PDFium leaves out some of an arrow's shaft, as text that is printed twice.
            is_shaft = last.sign == "\u20d7" and height(last) < TOUCHING * last.size
            if index and stroke.left - last.right < _SHAFT_GAP * is_shaft * last.size:
                runs[-1].append(stroke)
            else:
                runs.append([stroke])
    return [_accent(run) if len(run) > 1 else run[0] for run in runs]


def _accent(strokes: list[Node]) -> Node:
    node = _symbol(strokes[0].sign, strokes, strokes[0].kind)
    node.holds |= strokes[0].holds
    return node


def _are_a_colon(dots: list[Node], equals: Node) -> bool:
    """Tells whether two full stops stand over each other before the sign, as some draw ":="."""
    return [dot.sign for dot in dots] == [".", "."] and all(
        abs(equals.left - dot.right) < TOUCHING * equals.size for dot in dots
    )


def _strike_earlier(nodes: list[Node], slash: Node) -> None:
    """Adds a slash to the earlier sign that it strikes.

    PDFium can give it after all that follows in the font of that sign.
    """
    for index in range(max(len(nodes) - _SLASH_REACH, 0), len(nodes)):
        if abs(nodes[index].baseline - slash.baseline) < TOUCHING * slash.size and (
            whole := _overlaid(nodes[index], slash)
        ):
            nodes[index] = whole
            return
    nodes.append(slash)


def _scale_brackets_of_scripts(nodes: list[Node]) -> None:
    """Gives a bracket that grew around small type the size of that type."""
    for index, node in enumerate(nodes):
        if node.kind not in DELIMITERS:
            continue
        near = nodes[max(index - _BRACKET_REACH, 0) : index + _BRACKET_REACH + 1]
        axis, slack, level = centre_y(node), _SAME_AXIS * node.size, None
        for other in near:
            if other.kind in DELIMITERS or other.size < _NEXT_SIZE * node.size:
                continue
            if other.size < SCRIPT * node.size:
                level = other if abs(other.axis - axis) < slack else level
            elif abs(other.baseline - node.baseline) < TOUCHING * node.size:
                break
        else:
            if level:
                node.size = level.size
                node.float_at(level.axis)
            elif any(_is_script_fraction_in(node, other) for other in near):
                node.size *= _SCRIPT_SIZE
                node.float_at(axis)


def _is_script_fraction_in(bracket: Node, term: Node) -> bool:
    """Tells whether a node beside a bracket is as small as the terms of a fraction in a script."""
    gap = term.left - bracket.right if bracket.kind is Kind.OPENING else bracket.left - term.right
    return (
        bracket.kind is not Kind.BAR
        and term.size < _NEXT_SIZE * bracket.size
        and -TOUCHING < gap / bracket.size < _TERM_INSET
        and bracket.top < centre_y(term) < bracket.bottom
    )


def _symbol(sign: str, parts: list[Node], kind: Kind, latex: str = "") -> Node:
    base = max(parts, key=lambda part: part.baseline)
    node = combined(base, parts, sign, latex or symbols.latex_of(sign), kind)
    node.sign, node.holds = sign, (node.holds | STRUCTURE) & ~UNREAD
    return node


@lru_cache(maxsize=8192)
def _may_combine(first: str, second: str) -> bool:
    pair = first + second
    return symbols.NEGATION in (first, second) or any(
        pair in pairs for pairs in (_OVERLAID, _ADJOINING, _BRACE_PIECES)
    )


def _overlaid(a: Node, b: Node) -> Node | None:
    """Returns the symbol that two glyphs make together, if they do."""
    if symbols.NEGATION in (a.sign, b.sign):
        slash, other = (a, b) if a.sign == symbols.NEGATION else (b, a)
        if (
            not other.left < centre_x(slash) < other.right + FLUSH * a.size
            or other.kind is Kind.NAME
        ):
            return None
        sign = unicodedata.normalize(
            "NFC", other.sign.replace("‖", "∥").replace("|", "∣") + slash.sign
        )
        latex = symbols.joined([r"\not", other.latex]) if len(sign) > 1 or sign == "∉" else ""
        return _symbol(sign, [other, slash], Kind.RELATION, latex)
    if a.sign + b.sign in _BRACE_PIECES and a.baseline == b.baseline:
        return _symbol(a.sign, [a, b], Kind.SIGN)
    if (made := _ADJOINING.get(a.sign + b.sign)) and abs(b.left - a.right) < TOUCHING * a.size:
        node = _symbol(made, [a, b], Kind.RELATION, made)
        node.holds &= ~STRUCTURE
        return node
    if (
        (made := _OVERLAID.get(a.sign + b.sign))
        and overlap_across(a, b) > min(_LEAST_OVERLAP * a.size, _NARROW_OVERLAP * width(a))
        and abs(a.baseline - b.baseline) < _OVERLAY_RISE * a.size
        and abs(a.size - b.size) < TOUCHING * a.size
    ):
        return _symbol(made, [a, b], _KINDS.get(made, Kind.RELATION))
    return None


def _dots(three: list[Node], is_small: bool) -> Node | None:
    """Returns the ellipsis that three dots make, if they do."""
    if len(three) < 3 or len({dot.sign for dot in three}) > 1:
        return None
    a, b, c = three
    across, down = (b.left - a.left) / a.size, (b.baseline - a.baseline) / a.size
    is_even = (
        abs(a.left + c.left - 2 * b.left) + abs(a.baseline + c.baseline - 2 * b.baseline)
        < _SAME_POINT
    )
    if not is_even or abs(down) > _DOT_STEP or abs(across) > _DOT_STEP:
        return None
    if abs(down) > _SLOPING_DOTS:
        sign = "⋮" if abs(across) < TOUCHING else "⋱" if across * down > 0 else "⋰"
    elif a.sign != ".":
        sign = "⋯"
    elif is_small or _CLOSEST_DOTS < (b.left - a.right) / a.size < _FURTHEST_DOTS:
        sign = "…"
    else:
        return None
    node = _symbol(sign, three, Kind.SIGN)
    node.holds &= ~STRUCTURE
    if sign == "⋱":  # its lowest dot is a little above the baseline
        node.baseline += _LOWEST_DOT * node.size
    return node


def _is_piece(node: Node) -> bool:
    """Tells whether it is a piece of a tall bracket. A whole bar does not float."""
    return node.sign not in "|‖√" or (node.font.math and node.is_floating)


def _is_piled_on(last: Node, node: Node) -> bool:
    """Tells whether two like signs are pieces of one, as in Unicode fonts' tall bars."""
    return (
        node.sign == last.sign
        and node.font.math
        and abs(node.left - last.left) < TOUCHING * node.size
        and overlap_down(last, node) > -TOUCHING * node.size
        and node.baseline != last.baseline
    )


def _tall_brackets(pieces: list[Node]) -> list[Node]:
    """Returns the tall brackets that the pieces make."""
    built: list[Node] = []
    for column in runs_of(pieces, centre_x, _PIECE_COLUMN):
        stacks: list[list[Node]] = []
        for piece in sorted(column, key=lambda piece: piece.top):
            stack = next(
                (stack for stack in reversed(stacks[-_OPEN_STACKS:]) if _goes_on(stack, piece)),
                None,
            )
            if stack:
                stack.append(piece)
            else:
                stacks.append([piece])
        built += map(_bracket, stacks)
    return built


def _goes_on(stack: list[Node], piece: Node) -> bool:
    last = stack[-1]
    # PDFium leaves out some of the straight pieces, as text that is printed twice.
    gap = _LOST_PIECES if stack[0].sign in _TOPS and piece.sign not in _TOPS else _PIECE_GAP
    return (
        piece.top < last.bottom + gap * last.size
        and abs(piece.left - last.left) < TOUCHING * last.size
        and last.sign not in "⎝⎠⎣⎦⎩⎭⎷"
    )


def _bracket(stack: list[Node]) -> Node:
    signs = "".join(sorted({piece.sign for piece in stack}))
    whole = next((made for parts, made in _PIECES.items() if set(signs) <= set(parts)), "|")
    sign = _HALVES.get(signs, whole)
    node = _symbol(sign, stack, _KINDS[sign])
    node.holds = MATHS
    return node.float_at(centre_y(node)) if height(node) and sign != "√" else node


def _braces(tips: list[Node]) -> list[Node]:
    """Returns the level braces that the tips make, four to each, and the tips left over."""
    found = []
    for level in runs_of(tips, lambda tip: tip.baseline, _SAME_POINT):
        parts: list[Node] = []
        for tip in sorted(level, key=lambda tip: tip.left):
            parts.append(tip)
            if sign := _BRACES.get("".join(part.sign for part in parts).replace("─", "")):
                found.append(_symbol(sign, parts, Kind.SIGN))
                parts = []
        found += parts
    return found
