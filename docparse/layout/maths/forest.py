"""A page's nodes while they are being folded into larger ones."""

from docparse.layout.geometry import BoxIndex
from docparse.layout.maths.editors import DrawnRoots, is_from_an_editor
from docparse.layout.maths.nodes import Node
from docparse.page import Page


class Forest:
    """The largest node that each glyph is a part of so far, found by its place."""

    def __init__(self, nodes: list[Node], size: float, page: Page) -> None:
        self.size = size  # of the page's body text
        self.roots = DrawnRoots(page, size)
        self.rules = BoxIndex(page.rules)
        self.is_in_order = not is_from_an_editor(page)
        self._first = nodes
        self._index = BoxIndex(nodes)

    def nodes(self) -> list[Node]:
        return _outermost_of(self._first)

    def touching(self, left: float, top: float, right: float, bottom: float) -> list[Node]:
        found = self._index.touching(left, top, right, bottom)
        return found and _outermost_of(found)

    def replace(self, parts: list[Node], whole: Node) -> Node:
        """Makes `whole` stand for its parts from now on, and returns it."""
        for part in parts:
            part.whole = whole
        return whole


def _outermost_of(nodes: list[Node]) -> list[Node]:
    return list(dict.fromkeys([outermost(node) if node.whole else node for node in nodes]))


def outermost(node: Node) -> Node:
    """Returns the largest node that this one has become a part of."""
    while node.whole:
        node = node.whole
    return node
