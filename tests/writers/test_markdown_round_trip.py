"""Whatever the text, rendering its Markdown gives that text back, styled as its spans say."""

import random

import pytest

from docparse import to_markdown
from tests.writers.blocks import block, document, rendered, span, words

PIECES = [
    *"\\`*_~[]()<>&$#|!-+=:.\"'", *"abx1é字", " ", " ", " ", "\n", "\t", "**", "__", "~~", "```",
    "1. ", "2) ", "# ", "- ", "---", "<script>", "</td>", "<!--", "&amp;", "&#35;", "[x]: y",
    "![a](http://x.test/a.png)", "[a](javascript:b)", "<http://x.test>", "<1@x.test>", "[^1]",
    "word", "snake_case",
]  # fmt: skip
TAGS = {
    "bold": {"strong", "b"}, "italic": {"em", "i"}, "strike": {"s"}, "sup": {"sup"},
    "highlight": {"mark"}, "code": {"code"}, "link": {"a"},
}  # fmt: skip
STRUCTURE = {
    "div",
    "p",
    "br",
    "h2",
    "ul",
    "ol",
    "li",
    "blockquote",
    "table",
    "thead",
    "tbody",
    "tr",
}
CASES = 400


def random_text(rng):
    text = "".join(rng.choices(PIECES, k=rng.randint(1, 9)))
    return text if text.strip() else "a"


def random_spans(rng, text):
    spans = []
    for _ in range(rng.choice([0, 0, 1, 2, 4])):
        start, end = sorted(rng.randint(0, len(text)) for _ in range(2))
        spans.append(span(start, end, rng.choice(list(TAGS)), url="http://x.test/a_(b)|c"))
    return spans


def styled_letters(element, styles=frozenset()):
    assert element.tag in STRUCTURE.union({"td", "th"}, *TAGS.values())
    styles |= {style for style, tags in TAGS.items() if element.tag in tags}
    yield from ((char, styles) for char in element.text or "" if not char.isspace())
    for child in element:
        yield from styled_letters(child, styles)
        yield from ((char, styles) for char in child.tail or "" if not char.isspace())


def expected_letters(text, spans):
    return [
        (char, {one["style"] for one in spans if one["start"] <= index < one["end"]})
        for index, char in enumerate(text)
        if not char.isspace()
    ]


@pytest.mark.parametrize(
    ("kind", "keys", "path"),
    [
        ("paragraph", {}, "p"),
        ("heading", {"level": 2}, "h2"),
        ("list_item", {"marker": "•"}, "ul/li"),
        ("list_item", {"marker": "7."}, "ol/li"),
        ("note", {}, "blockquote/p"),
    ],
)
def test_a_block_renders_as_itself(kind, keys, path):
    rng = random.Random(path)
    for _ in range(CASES):
        text = random_text(rng)
        spans = [
            one for one in random_spans(rng, text) if kind != "heading" or one["style"] != "bold"
        ]
        markdown = to_markdown(document(block(kind, text, spans=spans, **keys)))
        root = rendered(markdown)
        assert len(root) == len(root.findall(path)) == 1, (text, markdown)
        assert words(root.text_content()) == words(text), (text, markdown)
        assert list(styled_letters(root)) == expected_letters(text, spans), (text, markdown)


@pytest.mark.parametrize("form", ["pipe", "html"])
def test_a_cell_renders_as_itself_and_stays_in_its_column(form):
    rng = random.Random(form)
    for _ in range(CASES):
        rows = [[random_text(rng), random_text(rng)] for _ in range(2)]
        spans = random_spans(rng, rows[1][0])
        table = block("table", rows=rows, cells=[{"row": 1, "column": 0, "spans": spans}])
        markdown = to_markdown(document(table), tables=form)
        lines = list(rendered(markdown).iter("tr"))
        found = [[words(cell.text_content()) for cell in line] for line in lines]
        assert found == [list(map(words, row)) for row in rows], markdown
        assert list(styled_letters(lines[1][0])) == expected_letters(rows[1][0], spans), markdown


def test_a_list_renders_with_the_numbers_it_was_given():
    rng = random.Random(1)
    for _ in range(CASES):
        markers = rng.choices(["1.", "2.", "3.", "10.", "2)", "•", "a)"], k=6)
        items = [
            block("list_item", f"item{index}", marker=marker, level=rng.randint(1, 3))
            for index, marker in enumerate(markers)
        ]
        markdown = to_markdown(document(*items))
        shown = []
        for item in rendered(markdown).iter("li"):
            parent = item.getparent()
            number = int(parent.get("start", 1)) + parent.index(item)
            shown.append(str(number) if parent.tag == "ol" else "")
        assert shown == [marker.strip("•a).") for marker in markers], markdown


def test_code_keeps_every_character():
    rng = random.Random(2)
    for _ in range(CASES):
        text = random_text(rng)
        assert (
            rendered(to_markdown(document(block("code", text)))).findtext("pre/code") == text + "\n"
        )
