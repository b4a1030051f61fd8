import json
import random

import pytest
from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser

from docparse import extract, to_chunks, to_json, to_markdown, to_text
from tests.readers.office_files import tables, texts
from tests.writers.blocks import rendered


def read(tmp_path, name, content):
    (tmp_path / name).write_bytes(content.encode())
    return extract(tmp_path / name)


def test_plain_text_passes_through(tmp_path):
    text = "Dear all,\n  # not a heading\n\nThanks, and *bye*\n"
    document = read(tmp_path, "a.txt", text.replace("\n", "\r\n"))
    assert (document["format"], to_text(document)) == ("txt", text)
    assert [element.tag for element in rendered(to_markdown(document))] == ["p", "p"]


def test_markdown_passes_through_and_its_structure_is_known(tmp_path):
    source = "Title\n=====\n\n* item[^1] with $x_1$<br>\n\n| a | b |\n|---|---|\n| 1 | 2 |\n"
    document = read(tmp_path, "a.MD", source)
    assert to_markdown(document) == source
    assert tables(document)[0]["rows"] == [["a", "b"], ["1", "2"]]
    assert to_chunks(document)[0]["headings"] == ["Title"]


REST = "\n\n- [x] done\n\n```python\n![code](https://a.test/a.png)\n```\n\n> *Quoted*\n"


@pytest.mark.parametrize(
    ("unsafe", "left"),
    [
        ("![kept](https://a.test/a.png)", "kept"),
        ("[![kept](//a.test/a.svg)](https://a.test/)", "[kept](https://a.test/)"),
        ("![kept][1]\n\n[1]: https://a.test/a.png", "kept\n\n[1]: https://a.test/a.png"),
        ("> a ![*b*\n> c](https://a.test/a.png) d", "> a b c d"),
        ("| a |\n|-|\n| ![# b](https://a.test/a.png) |", "| a |\n|-|\n| \\# b |"),
        ("a[^1]\n\n[^1]: ![kept](https://a.test/a.png)", "a[^1]\n\n[^1]: kept"),
        ('<p align="center">\n<img src="https://a.test/a" alt="Logo">\n</p>',
         '<p align="center">\nLogo\n</p>'),
        ("[kept](javascript:x)", "kept"),
        ("<a href='java&#115;cript:x'>kept</a>", "<a>kept</a>"),
        ("<b onclick=x>kept</b>", "<b>kept</b>"),
        ("<script>kept()</script>", "&lt;script>kept()&lt;/script>"),
    ],
)  # fmt: skip
def test_what_could_run_or_fetch_costs_only_itself(tmp_path, unsafe, left):
    document = read(tmp_path, "a.md", unsafe + REST)
    assert to_markdown(document) == left + REST
    assert "reduced to their text" in document["warnings"][0]


def test_markdown_that_cannot_be_made_safe_in_place_is_written_anew(tmp_path):
    document = read(tmp_path, "a.md", "a[^1]\n\n[^1]: b\n\n    ![kept](https://a.test/a.png)")
    assert not rendered(to_markdown(document)).findall(".//img")
    assert "written anew" in document["warnings"][0]


def test_no_mix_of_markup_leaves_anything_that_runs_or_fetches(tmp_path):
    pieces = ["![", "[", "]", "a", "(//a.test/a)", "(javascript:x)", "<img src=//a.test/a>", "<",
              "img src=//a.test/a", ">", "\n", "\n\n", "> ", "`", "<!--", "-->", "<script>",
              "!"]  # fmt: skip
    rng = random.Random(0)
    for _ in range(300):
        source = "".join(rng.choices(pieces, k=8))
        page = LexborHTMLParser(MarkdownIt().render(to_markdown(read(tmp_path, "a.md", source))))
        assert not page.css('script, img[src^="//"], [href^="javascript"]'), source


def test_front_matter_is_no_heading_and_tasks_are_ticks(tmp_path):
    document = read(tmp_path, "a.md", "---\ntitle: Notes\n---\n\n- [x] done\n- [ ] to do\n")
    assert texts(document, "code") == ["title: Notes"]
    assert texts(document, "list_item") == ["☒ done", "☐ to do"]


def test_edits_to_a_markdown_files_blocks_are_written(tmp_path):
    source = "Title\n=====\n\nSecret\n"
    document = json.loads(to_json(read(tmp_path, "a.md", source)))
    assert to_markdown(document) == source
    document["blocks"][1]["text"] = "Redacted"
    assert to_markdown(document) == "# Title\n\nRedacted\n"


@pytest.mark.parametrize(
    "text", ["Total £12", "Price: 5 €", "Größe", "© 2024 Acme®", "Œuvre", "It’s “fine” – ok"]
)
def test_a_short_windows_file_is_not_taken_for_a_dos_or_mac_one(text):
    assert texts(extract(text.encode("cp1252"))) == [text]


def test_a_log_under_any_name_is_not_cut_at_the_commas_in_its_entries():
    log = "Mar 4 10:00:01 gate pump[1]: a=1,b=2,c=3\nMar 4 10:00:02 gate pump[1]: a=4,b=5,c=6\n"
    assert extract(log.encode())["format"] == "txt"
    assert extract(b"4 Mar 10:00:01 PM UTC,1,2\n4 Mar 10:00:02 PM UTC,4,5\n")["format"] == "csv"
