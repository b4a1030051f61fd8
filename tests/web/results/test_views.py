import json

import lxml.html
import pytest

from docparse import extract, to_markdown
from docparse.support.assets import asset
from docparse.web.jobs import sections
from docparse.web.jobs.finding import find
from docparse.web.jobs.formulas import typeset
from docparse.web.jobs.preview import prepare_preview
from docparse.web.jobs.reading import Submission
from docparse.web.results.block_html import BlockHtml
from docparse.web.results.views import readable_json, section_html


def views(path, folder, view):
    preview = prepare_preview(Submission(path, path.name), folder)
    stored = [
        (folder / "sections" / f"{n}.json").read_bytes() for n in range(len(preview.sections))
    ]
    return [lxml.html.fromstring(section_html(json.loads(part), view, "url")) for part in stored]


def test_a_large_table_comes_in_sections_that_hold_every_row(tmp_path):
    rows = [f"row number {n}" for n in range(2500)]
    (path := tmp_path / "a.csv").write_text("name,n\n" + "".join(f"{row},1\n" for row in rows))
    shown = views(path, tmp_path / "result", "tables")
    assert len(shown) > 1
    assert [cell.text for part in shown for cell in part.xpath("//tr/td[1]")] == rows
    ((part, *_),) = find(tmp_path / "result", "Row  number 2499")
    assert part == len(shown) - 1
    assert all(part.xpath("//th[1]/text()") == ["name"] for part in shown)


@pytest.mark.parametrize("name", ["handbook.docx", "slides.pptx"])
def test_the_source_tab_is_the_markdown_download(tmp_path, monkeypatch, name):
    monkeypatch.setattr(sections, "SECTION_CHARS", 1500)
    shown = views(asset("examples") / name, tmp_path, "source")
    whole = to_markdown(extract(asset("examples") / name))
    assert len(shown) > 1
    assert " ".join(part.text_content() for part in shown).split() == whole.split()


def test_readable_json_is_still_that_json():
    value = {"a": [[1, "<b>"], []], "b": {"c": None, "d": {}}, "e": [{"f": "]\n", "g": [1.5]}]}
    html = lxml.html.fromstring(f"<pre>{readable_json(value)}</pre>")
    assert json.loads(html.text_content()) == value
    assert '\n    [1, "<b>"],\n' in html.text_content()


def test_only_links_to_the_web_and_to_mail_are_kept():
    urls = ["javascript:run()", "/logout", "https://example.org"]
    spans = [{"start": n, "end": n + 1, "style": "link", "url": url} for n, url in enumerate(urls)]
    assert lxml.html.fromstring(BlockHtml({})("abc", spans)).xpath("//a/@href") == urls[2:]


def test_formulas_are_typeset_and_prices_are_not():
    text = "$5 for x2, $6 for y?"
    spans = [
        {"start": 7, "end": 9, "style": "math", "latex": r"x^2\text{<b>}"},
        {"start": 18, "end": 20, "style": "math", "latex": r"\nosuchcommand"},
    ]
    block = {"type": "paragraph", "source": "text-layer", "text": text, "spans": spans}
    html = lxml.html.fromstring(BlockHtml(typeset([block]))(text, spans))
    assert len(html.xpath("//math")) == len(html.xpath("//msup")) == 1
    assert html.text_content() == "$5 for x2<b>, $6 for y?"


def test_a_numbered_display_is_typeset():
    latex = r"\begin{aligned}a&=b\\c&=d\end{aligned}\tag{3}"
    block = {"type": "formula", "source": "structure", "text": latex}
    html = lxml.html.fromstring(BlockHtml(typeset([block])).formula(block))
    assert len(html.xpath("//mtr")) == 2 and html.text_content().endswith("(3)")


def test_a_doubtful_word_is_marked_across_the_cells_of_a_table():
    rich = BlockHtml({}, [["10", 1, 0]])
    assert "<mark" not in rich("10 apples")
    html = lxml.html.fromstring(rich("of 10", [{"start": 0, "end": 5, "style": "bold"}]))
    assert html.xpath("//mark/*/text()") == ["10"]  # and keeps its style
