"""LaTeX as MathML, which browsers typeset with no script or font from anywhere."""

import re
from collections.abc import Iterator

import nh3
from math_core import LatexError, LatexToMathML

from docparse.document import Block, Span

LONGEST_LATEX = 8000

_TAGS = set(
    "math mi mn mo ms mtext mspace mrow mfrac msqrt mroot mstyle mpadded mphantom menclose msub "
    "msup msubsup munder mover munderover mmultiscripts mprescripts mtable mtr mtd".split()
)
_ATTRIBUTES = set(
    "display displaystyle scriptlevel mathvariant stretchy symmetric largeop movablelimits form "
    "lspace rspace minsize maxsize accent accentunder linethickness width height depth notation "
    "columnspan rowspan style".split()
)
_STYLES = {"text-align", "padding-left", "padding-right", "border-left", "border-right"}
_NUMBER = re.compile(r"\\tag\*?\{([^{}]*)\}")  # the converter wants it in an environment

_converter = LatexToMathML(allow_unreliable_rendering=True, fancy_error=False)


def latex_of(block: Block) -> str | None:
    """Of a displayed formula."""
    if block["type"] != "formula":
        return None
    return block.get("latex") or (block.get("text") if block["source"] == "structure" else None)


def latex_in(text: str, span: Span) -> str:
    return span.get("latex") or text[span["start"] : span["end"]]


def key_of(latex: str, is_displayed: bool) -> str:
    return f"$${latex}" if is_displayed else latex


def typeset(blocks: list[Block]) -> dict[str, str]:
    """By `key_of`. A formula that is left out is shown as its characters."""
    found = {}
    for latex, is_displayed in set(_formulas(blocks)):
        if len(latex) <= LONGEST_LATEX and (mathml := _mathml(latex, is_displayed)):
            found[key_of(latex, is_displayed)] = mathml
    return found


def _formulas(blocks: list[Block]) -> Iterator[tuple[str, bool]]:
    for block in blocks:
        if latex := latex_of(block):
            yield latex, True
        texts = [(block.get("text", ""), block.get("spans", []))]
        for cell in block.get("cells", ()):
            texts.append((block["rows"][cell["row"]][cell["column"]], cell.get("spans", [])))
            yield from _formulas(cell.get("blocks", []))
        for text, spans in texts:
            yield from ((latex_in(text, s), False) for s in spans if s["style"] == "math")


def _mathml(latex: str, is_displayed: bool) -> str | None:
    try:
        mathml = _converter.convert_with_local_state(
            _NUMBER.sub(r"\\qquad\\text{(\1)}", latex), displaystyle=is_displayed
        )
    except (LatexError, UnicodeError):
        return None
    return nh3.clean(mathml, _TAGS, attributes={"*": _ATTRIBUTES}, filter_style_properties=_STYLES)
