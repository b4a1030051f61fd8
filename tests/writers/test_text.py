from docparse import to_text
from tests.writers.blocks import block, document, span


def test_text_has_no_markup_and_keeps_labels_and_columns():
    text = to_text(
        document(
            block("heading", "Plan", level=1, spans=[span(0, 4, "italic")]),
            block("list_item", "first", marker="a)", level=1),
            block("list_item", "inner", marker="▪", level=2),
            block("table", rows=[["", "two\nlines"], ["x|y", "1"]]),
            block("figure"),
            block("figure", "axis labels"),
            block("note", "Smile.", title="Speaker notes"),
            block("footer", "Page 1", page=1, source="ocr"),
        )
    )
    assert text == (
        "Plan\n\na) first\n  - inner\n\n\ttwo lines\nx|y\t1\n\n"
        "axis labels\n\nSpeaker notes: Smile.\n"
    )
