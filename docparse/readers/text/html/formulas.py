"""A page may hold a formula as MathML, as TeX and as a drawing. Only one is read."""

from itertools import islice

from selectolax.lexbor import LexborHTMLParser, LexborNode


def keep_one_copy(tree: LexborHTMLParser) -> None:
    formulas = tree.css("math")
    for formula in formulas:
        _drop_drawn_copy(formula)
    if scripts := tree.css('script[type^="math/tex"]'):  # MathJax 2 keeps its source there
        for copy in scripts if formulas else tree.css('[class^="MathJax"]'):
            copy.decompose(recursive=False)


def _drop_drawn_copy(formula: LexborNode) -> None:
    """KaTeX, MathJax and Wikipedia hide a formula's MathML beside a drawing of it."""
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
