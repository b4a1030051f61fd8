import email.message

import pytest

from docparse import extract, to_chunks, to_markdown, to_text
from tests.readers.office_files import tables, texts
from tests.writers.blocks import rendered

EXPORT = """<html><head><title>Export</title><style>td {}</style></head><body><h2>Sales</h2>
<table><caption>By region</caption><tr><th rowspan=2>Region<th colspan=2>Units
<tr><th>Q1<th>Q2<tr><td>Zürich<td>007<td><a href="https://a.test/">2</a></table>
<ol type=a start=2><li>one<ul><li><b>in</b>ner</ul></ol><script>x()</script></body></html>After"""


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


@pytest.mark.parametrize(
    "source",
    ["<script>kept()</script>", "![kept](https://a.test/a.png)", "[kept](javascript:x)",
     "[kept][1]\n\n[1]: javascript&#58;x", "<b onclick=x>kept</b>", "![kept](//a.test/a.png)",
     "a[^1]\n\n[^1]: ![kept](https://a.test/a.png)"],
)  # fmt: skip
def test_markdown_that_could_run_or_fetch_is_written_anew(tmp_path, source):
    document = read(tmp_path, "a.md", source)
    root = rendered(to_markdown(document))
    assert {element.tag for element in root.iter()} == {"div", "p"}
    assert "kept" in root.text_content()
    assert "written anew" in document["warnings"][0]


def test_html_named_as_a_workbook_is_read(tmp_path):
    document = read(tmp_path, "export.xls", EXPORT)
    [table] = tables(document)
    assert table["rows"] == [["Region", "Units", ""], ["", "Q1", "Q2"], ["Zürich", "007", "2"]]
    assert (table["header_rows"], document["metadata"]) == (2, {"title": "Export"})
    assert texts(document) == ["Sales", "By region", "one", "inner", "After"]
    assert "- b. one\n  - **in**ner" in to_markdown(document)


def test_a_web_archive_named_as_a_word_file_is_read(tmp_path):
    message = email.message.EmailMessage()
    message.add_related(EXPORT, subtype="html", cte="quoted-printable")
    document = read(tmp_path, "page.doc", message.as_string())
    assert (document["format"], tables(document)[0]["rows"][2][0]) == ("mhtml", "Zürich")
