import pytest

from docparse import to_markdown, to_text
from docparse.document import new_document
from docparse.errors import OptionError


def document_of(*blocks):
    return {**new_document("pdf"), "blocks": [{"source": "text-layer", **b} for b in blocks]}


SQUARE = {
    "type": "paragraph",
    "text": "Let x2 cost $5 now",
    "spans": [
        {"start": 0, "end": 3, "style": "bold"},
        {"start": 4, "end": 6, "style": "math", "latex": "x^{2}"},
        {"start": 5, "end": 6, "style": "sup"},
        {"start": 15, "end": 18, "style": "italic"},
    ],
}
DISPLAY = {"type": "formula", "text": "a/b", "latex": r"\frac{a}{b}"}


def test_formulas_are_written_as_latex():
    markdown = to_markdown(document_of(SQUARE, DISPLAY))
    assert markdown == "**Let** $x^{2}$ cost \\$5 *now*\n\n$$\\frac{a}{b}$$\n"


def test_formulas_can_keep_their_plain_characters():
    document = document_of(SQUARE, DISPLAY)
    assert to_markdown(document, math="text") == "**Let** x<sup>2</sup> cost $5 *now*\n\na/b\n"
    assert to_text(document) == "Let x2 cost $5 now\n\na/b\n"
    with pytest.raises(OptionError, match="latex, text"):
        to_markdown(document, math="mathml")


def test_a_cell_holds_a_formula():
    cell = {
        "row": 1,
        "column": 0,
        "spans": [{"start": 0, "end": 3, "style": "math", "latex": "|x|"}],
    }
    table = {"type": "table", "rows": [["a"], ["|x|"]], "header_rows": 1, "cells": [cell]}
    assert r"| $\|x\|$ |" in to_markdown(document_of(table))
    assert "<td>$|x|$</td>" in to_markdown(document_of(table), tables="html")


@pytest.mark.parametrize(
    ("text", "markdown"),
    [
        ("Type $name$ here", r"Type \$name\$ here"),
        ("From $5 to $10, or US$7 and US$8", "From $5 to $10, or US$7 and US$8"),
        ("5$ or 6$", "5$ or 6$"),
    ],
)
def test_a_dollar_sign_is_escaped_where_it_could_open_a_formula(text, markdown):
    assert to_markdown(document_of({"type": "paragraph", "text": text})) == markdown + "\n"
