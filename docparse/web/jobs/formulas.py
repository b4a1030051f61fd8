"""The formulas of blocks as MathML, which browsers typeset with no script."""

from collections.abc import Iterator

from docparse.document import Block, Span
from docparse.writers.mathml import converted


def latex_of(block: Block) -> str | None:
    """Returns the LaTeX of a displayed formula; None for any other block."""
    if block["type"] != "formula":
        return None
    return block.get("latex") or (block.get("text") if block["source"] == "structure" else None)


def latex_in(text: str, span: Span) -> str:
    """Returns the LaTeX of a formula within a text."""
    return span.get("latex") or text[span["start"] : span["end"]]


def key_of(latex: str, is_displayed: bool) -> str:
    """Returns the key of a formula in the result of `typeset`."""
    return f"$${latex}" if is_displayed else latex


def typeset(blocks: list[Block]) -> dict[str, str]:
    """Returns the MathML of the blocks' formulas, by `key_of`. One that cannot be converted is left
    out, and is then shown as its characters."""
    found = {}
    for latex, is_displayed in set(_formulas(blocks)):
        if mathml := converted(latex, is_displayed):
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
