"""A page may hold a formula as MathML, as TeX and as a drawing. Only one is read."""

from collections.abc import Iterator
from itertools import islice, takewhile

from selectolax.lexbor import LexborHTMLParser, LexborNode


def keep_one_copy(tree: LexborHTMLParser) -> None:
    """Removes from the tree every copy of a formula but its MathML or its source."""
    for formula in tree.css("math"):
        _drop_drawn_copy(formula)
    for script in tree.css('script[type^="math/tex"]'):  # MathJax 2 keeps its source there
        copies = list(takewhile(_is_from_mathjax, _before(script)))
        for copy in [script] if any(copy.css_first("math") for copy in copies) else copies:
            copy.decompose(recursive=False)


def _before(node: LexborNode) -> Iterator[LexborNode]:
    while previous := node.prev:
        if not (node := previous).is_empty_text_node:
            yield node


def _is_from_mathjax(node: LexborNode) -> bool:
    names = node.attrs.sget("class") if node.is_element_node else ""
    return "MathJax" in names or "MJXc-display" in names


def _drop_drawn_copy(formula: LexborNode) -> None:
    """Removes the drawing beside a formula.

    KaTeX, MathJax and Wikipedia hide a formula's MathML beside a drawing of it.
    """
    wrapper = formula.parent
    if not wrapper or wrapper.tag not in ("span", "mjx-assistive-mml"):
        return
    if sum(not node.is_empty_text_node for node in islice(wrapper.iter(include_text=True), 4)) > 1:
        return
    for step in ("next", "prev"):
        copy = getattr(wrapper, step)
        while copy and copy.is_empty_text_node:
            copy = getattr(copy, step)
        if copy and copy.is_element_node and copy.attrs.get("aria-hidden") == "true":
            if not copy.css_first("math"):
                copy.decompose(recursive=False)
                wrapper.unwrap()
            return
