"""An element with its styles worked out."""

from typing import NamedTuple

from selectolax.lexbor import LexborNode

from docparse.readers.text.html.appearance import (
    Appearance,
    Attributes,
    appearance_of,
    covers_parent,
    default_style,
    is_placed,
)
from docparse.readers.text.html.css import Style, Styles
from docparse.support.memo import MOST_REMEMBERED


class Element(NamedTuple):
    node: LexborNode
    tag: str
    attributes: Attributes
    style: Style
    appearance: Appearance

    def get(self, attribute: str) -> str:
        """Returns the attribute's value, or "" if it has none."""
        return (self.attributes.get(attribute) or "").strip()

    @property
    def display(self) -> str:
        return self.style.get("display", "inline")


class Styler:
    """Works out the styles of one page's elements. Most look like an earlier one."""

    def __init__(self, styles: Styles) -> None:
        self._styles = styles
        self._known: dict[tuple[object, ...], tuple[Style, Appearance, bool]] = {}

    def styled(self, node: LexborNode, outer: Appearance) -> Element:
        """Returns the element, whose parent looks like `outer`."""
        tag, attributes = node.tag or "", node.attributes
        key = tag, outer, self._styles.signature(node), *attributes.items()
        if not (known := self._known.get(key)):
            if len(self._known) > MOST_REMEMBERED:
                self._known.clear()
            style = default_style(tag, attributes) | self._styles.of(node, attributes.get("style"))
            # What covers a whole page waits for it to load.
            may_be_covered = is_placed(style) and tag != "body"
            known = style, appearance_of(tag, attributes, style, outer), may_be_covered
            self._known[key] = known
        style, appearance, may_be_covered = known
        if may_be_covered and self._is_covered(node):
            appearance = appearance._replace(is_covered=True)
        return Element(node, tag, attributes, style, appearance)

    def _is_covered(self, node: LexborNode) -> bool:
        children = (c for c in node.iter() if c.is_element_node and "hidden" not in c.attrs)
        return any(covers_parent(self._styles.of(c, c.attrs.get("style"))) for c in children)
