import random
import re

import pytest

from docparse import to_chunks
from docparse.errors import OptionError
from tests.writers.blocks import block, document, span


def test_chunks_are_cut_on_headings_and_know_their_path_and_pages():
    chunks = to_chunks(
        document(
            block("heading", "Guide", level=1, page=1),
            block("heading", "Setup", level=2, page=1),
            block(
                "paragraph", "Install it.", page=1, continued=[{"page": 2, "bbox": [0, 0, 1, 1]}]
            ),
            block("heading", "Use", level=2, page=3),
            block("paragraph", "Run it.", page=3),
        )
    )
    assert [(chunk["headings"], chunk["pages"], chunk["text"]) for chunk in chunks] == [
        (["Guide", "Setup"], [1, 2], "# Guide\n\n## Setup\n\nInstall it."),
        (["Guide", "Use"], [3], "## Use\n\nRun it."),
    ]


def test_a_long_table_is_cut_by_rows_under_its_header():
    rows = [["id", "name"], *([str(number), f"name {number}"] for number in range(50))]
    chunks = to_chunks(
        document(block("table", rows=rows, header_rows=1, sheet="Q1")), max_chars=200
    )
    assert len(chunks) > 3
    assert all(chunk["text"].startswith("| id | name |\n| --- | --- |\n") for chunk in chunks)
    lines = [line for chunk in chunks for line in chunk["text"].splitlines()[2:]]
    assert lines == [f"| {number} | {name} |" for number, name in rows[1:]]
    assert {chunk["sheet"] for chunk in chunks} == {"Q1"}


def test_a_heading_stays_with_the_start_of_a_long_table():
    rows = [["id", "name"], *([str(number), "name"] for number in range(50))]
    blocks = block("heading", "A rather long heading", level=1), block("table", rows=rows)
    first = to_chunks(document(*blocks), max_chars=200)[0]["text"]
    assert first.startswith("# A rather long heading\n\n| id | name |")


def test_a_long_paragraph_is_cut_between_sentences():
    chunks = to_chunks(
        document(block("paragraph", "One short sentence here. " * 20)), max_chars=120
    )
    assert all(chunk["text"].endswith("here.") for chunk in chunks)


def test_no_chunk_passes_the_limit_and_no_word_is_lost_or_repeated():
    rng = random.Random(0)
    for _ in range(60):
        numbers = iter(range(10**6))

        def text(most, numbers=numbers):
            return " ".join(
                f"w{next(numbers)}{rng.choice('.*|')}" for _ in range(rng.randint(1, most))
            )

        blocks = []
        for kind in rng.choices(
            ["heading", "paragraph", "list_item", "table", "code", "note"], k=8
        ):
            if kind == "table":
                rows = [["a", "b"], *([text(30), text(3)] for _ in range(rng.randint(1, 9)))]
                blocks.append(block(kind, rows=rows, header_rows=1))
            else:
                words = text(90)
                spans = [span(0, len(words), "italic")]
                blocks.append(block(kind, words, level=rng.randint(1, 3), spans=spans))
        limit = rng.choice([100, 250, 900])
        chunks = to_chunks(document(*blocks), max_chars=limit)
        assert all(0 < len(chunk["text"]) <= limit for chunk in chunks)
        found = re.findall(r"w(\d+)", " ".join(chunk["text"] for chunk in chunks))
        assert list(map(int, found)) == list(range(next(numbers)))


def test_too_small_a_size_is_refused():
    with pytest.raises(OptionError, match="at least 100"):
        to_chunks(document(), max_chars=5)
