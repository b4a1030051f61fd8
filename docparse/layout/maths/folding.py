"""Folds everything that is not set along a line into single nodes, the narrowest first.

A construct is always wider than those within it, so its parts are whole by the time it is read.
"""

from collections.abc import Callable
from functools import partial
from math import ceil

from docparse.layout.geometry import BoxIndex, around, height, width
from docparse.layout.maths.bars import copies_of, fold_bar, fold_skewed_fraction, is_near_text
from docparse.layout.maths.fences import find_bare_arrays, find_fences, fold_fence
from docparse.layout.maths.forest import Forest
from docparse.layout.maths.nodes import Kind, Node
from docparse.layout.maths.stacks import (
    fold_accent,
    fold_brace,
    fold_limits,
    may_have_limits,
    widest_in_limits,
)
from docparse.page import Box, Page

_THICKEST_BAR = 0.17  # font sizes: a thicker rule is no part of a formula
_WIDEST_BAR = 45.0  # font sizes: nor is a wider one
_LIMITS_WIDTH = 1.9  # font sizes that limits are taken to be wide, at least
_WIDE_ACCENT = 0.6  # font sizes: a wider accent waits for what lies under it
_SECOND_TRY = 0.5  # points that are added to a bar's width, to try it again later


def folded(nodes: list[Node], page: Page, size: float) -> list[Node]:
    """Returns the nodes, with one for each fraction, root, accent, limit and matrix."""
    forest = Forest(nodes, size, page)
    rules = page.rules + forest.roots.bars
    bars = [r for r in rules if _THICKEST_BAR * size > height(r) < width(r) / 2]
    taken: set[Box] = set()
    index = BoxIndex(bars)
    for brace in (node for node in nodes if node.sign in ("⏟", "⏞")):
        brace.rules = tuple(index.within(brace))
        taken.update(brace.rules)
    tried: dict[Box, int] = {}  # how many were taken then

    def bar(rule: Box) -> None:
        if rule in taken or tried.get(rule) == len(taken):
            return
        tried[rule] = len(taken)
        if fold_bar(forest, rule, index, taken):
            taken.update(copies_of(rule, index))

    def once(fold: Callable[[Forest, Node], None], node: Node) -> None:
        if not node.whole:
            fold(forest, node)

    # Each step has its width and then its place, so that of two piled accents the lower is first.
    steps: list[tuple[float, float, Callable[[], None]]] = []
    for rule in bars:
        if width(rule) < _WIDEST_BAR * size and is_near_text(forest, rule):
            # Twice, as it may wait for another just as wide.
            steps += [
                (width(rule) + late, -rule.top, partial(bar, rule)) for late in (0, _SECOND_TRY)
            ]
    fences = find_fences(nodes)
    pairs = [around([opening, closing]) for opening, closing in fences if opening and closing]
    constructs = BoxIndex(bars + pairs)
    for node in nodes:
        if node.kind is Kind.ACCENT:
            breadth = width(node) if width(node) > _WIDE_ACCENT * node.size else 0
            steps.append((breadth, -node.bottom, partial(once, fold_accent, node)))
        elif node.sign == "⁄":
            steps.append((2 * size, node.left, partial(once, fold_skewed_fraction, node)))
        elif may_have_limits(node):
            if node.kind is Kind.RELATION:
                breadth = width(node)
            else:
                breadth = widest_in_limits(forest, node, constructs) + 1
            breadth = max(_LIMITS_WIDTH * size, breadth)
            steps.append((breadth, node.left, partial(once, fold_limits, node)))
        elif node.sign in ("⏟", "⏞"):
            steps.append((ceil(width(node)) + 1, node.left, partial(once, fold_brace, node)))
    for fence in fences:
        opening, closing = fence
        breadth = closing.right - opening.left if opening and closing else _WIDEST_BAR * size
        steps.append(
            (
                breadth - 1,
                height(opening or closing or nodes[0]),
                partial(fold_fence, forest, fence),
            )
        )
    for *_, step in sorted(steps, key=lambda step: step[:2]):
        step()
    for fence in find_bare_arrays(forest):
        fold_fence(forest, fence)
    return forest.nodes()
