"""Our half of the ParseBench adapter. The other half needs parse-bench, and so Python 3.12."""

import json

import pytest

from benchmarks.parsebench_cases import MERGED_HTML, write_cases
from docparse import extract
from docparse.bench.parsebench_pages import LayoutBox, bench_pages
from docparse.document import new_document


@pytest.fixture(scope="module")
def cases(tmp_path_factory):
    write_cases(folder := tmp_path_factory.mktemp("cases"))
    return folder


def one_page(path):
    [page] = bench_pages(extract(path))
    return page


def document_of(block, lines=()):
    document = new_document("pdf")
    page = {"width": 200, "height": 100, "source": "text-layer", "lines": list(lines)}
    document["pages"] = [{"number": 1, **page}, {"number": 2, **page}]
    document["blocks"] = [{"source": "text-layer", "page": 1, **block}]
    return document


def test_a_type_of_block_without_a_class_of_its_own_is_text():
    first, _ = bench_pages(document_of({"type": "note", "text": "Hm.", "bbox": [0, 0, 9, 9]}))
    assert [box.label for box in first.regions] == ["Text"]


def test_footnote_calls_are_superscripts_and_links_are_only_their_text(cases):
    markdown = one_page(cases / "docs/text/report.pdf").markdown
    for form in ("# Ferry report", "**valid for one day**", "~~winter", "bicycle.<sup>1</sup>"):
        assert form in markdown
    assert "as the fleet report explains" in markdown


def test_furniture_fills_its_own_fields(cases):
    page = one_page(cases / "docs/text/report.pdf")
    assert (page.header, page.footer) == ("Harbour office bulletin", "Page 7")
    assert page.printed_number == "7"


def test_tables_are_html_even_where_pipes_would_do(cases):
    assert one_page(cases / "docs/table/plain_table.pdf").markdown.startswith("<table>")
    assert one_page(cases / "docs/table/merged_table.pdf").markdown.replace("\n", "") == MERGED_HTML


def test_regions_have_the_class_place_text_and_order_of_what_was_drawn(cases):
    rows = (cases / "layout.jsonl").read_text().splitlines()
    drawn = [json.loads(json.loads(row)["rule"]) for row in rows]
    regions = one_page(cases / "docs/layout/layout.pdf").regions
    for region, rule in zip(regions, drawn, strict=True):
        x, y, width, height = rule["bbox"]
        assert (region.label, region.text) == (rule["canonical_class"], rule["content"]["text"])
        assert region.bbox == pytest.approx([x, y, x + width, y + height], abs=0.01)


def test_a_charts_title_is_its_tables_caption_and_its_region_holds_only_printed_text():
    chart = {"type": "figure", "title": "R&D", "rows": [["", "Cost"], ["May", "4"]]}
    label = {"text": "May", "bbox": [10, 40, 30, 50]}
    page = bench_pages(document_of({**chart, "bbox": [-5, 0, 100, 50]}, [label]))[0]
    assert page.markdown.startswith("<table>\n<caption>R&amp;D</caption>\n<tr><th></th><th>Cost")
    assert page.regions == [LayoutBox("Picture", [0, 0, 0.5, 0.5], "May")]


def test_each_part_of_a_block_is_a_region_with_its_own_text():
    first, second = [0, 80, 100, 100], [100, 0, 200, 20]
    paragraph = {"type": "paragraph", "text": "one two", "bbox": first}
    paragraph["continued"] = [{"page": 2, "bbox": second}]
    lines = [{"text": "one", "bbox": first}, {"text": "two", "bbox": second}]
    assert [page.regions for page in bench_pages(document_of(paragraph, lines))] == [
        [LayoutBox("Text", [0, 0.8, 0.5, 1], "one")],
        [LayoutBox("Text", [0.5, 0, 1, 0.2], "two")],
    ]


def test_a_file_without_pages_counts_as_one():
    [page] = bench_pages(extract(b"<html><body><h1>Fares</h1></body></html>"))
    assert (page.number, page.markdown, page.regions) == (1, "# Fares", [])
