"""A new type of block needs no edit in any output until it is to look unlike a paragraph."""

import json
import re
from pathlib import Path
from typing import get_args

import pytest

from docparse.document import BlockType
from docparse.web.jobs.sections import sections_of
from docparse.web.results.views import section_html
from docparse.writers.output import WRITERS, Output
from tests.web.documents import BOX, document

DOCS = Path(__file__).parents[1] / "docs"
NEW = {"type": "epigraph", "text": "Slow and steady.", "page": 1, "bbox": BOX}
PROSE_FORMATS = [n for n, w in WRITERS.items() if not (w.holds_only_tables or w.needs_words)]


@pytest.mark.parametrize("name", PROSE_FORMATS)
def test_each_writer_takes_it_for_a_paragraph(name):
    written = Output(name).render(document(NEW, pages=1))
    paragraph = Output(name).render(document(NEW | {"type": "paragraph"}, pages=1))
    assert b"Slow and steady." in written
    assert (
        written.replace(b' class="epigraph"', b"").replace(b"epigraph", b"paragraph") == paragraph
    )


def test_the_page_shows_and_outlines_it():
    made = document(NEW, pages=1)
    (section,) = sections_of(made)
    stored = vars(section) | {"page": made["pages"][0], "spots": [], "form": []}
    stored |= {"mathml": {}, "pictures": {}}
    assert "<p>Slow and steady.</p>" in section_html(stored, "rendered", "url")
    assert 'data-label="1 · epigraph"' in section_html(stored, "boxes", "url")


def test_the_schema_and_the_manual_name_every_type():
    schema = json.loads((DOCS / "document.schema.json").read_bytes())
    assert schema["$defs"]["Block"]["properties"]["type"]["enum"] == list(get_args(BlockType))
    row = re.search(r"^\| `type` \|(.+)", (DOCS / "output.md").read_text("utf-8"), re.MULTILINE)
    assert set(re.findall(r"`(\w+)`", row[1])) >= set(get_args(BlockType))
