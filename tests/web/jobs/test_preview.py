from docparse.web.jobs import tables
from docparse.web.jobs.preview import PREVIEW_CHARS, excerpt, prepare_preview
from docparse.web.jobs.reading import Order


def test_a_large_table_is_cut_in_every_preview_and_in_no_download(tmp_path, monkeypatch):
    monkeypatch.setattr(tables, "MAX_WORKBOOK_CELLS", 1000)
    (tmp_path / "upload").write_text("".join(f"row number {n},{n}\n" for n in range(5000)))
    folder = tmp_path / "result"
    preview = prepare_preview(Order(tmp_path / "upload", "a.csv"), folder, "results/token")

    assert preview.html_is_cut
    assert preview.html.rstrip().endswith("</table>")
    for shown in (preview.markdown, preview.json, preview.text):
        assert len(shown.text) <= PREVIEW_CHARS < shown.whole_length
    (table,) = preview.tables.shown
    assert (len(table.rows), table.size, table.is_cut) == (tables.SHOWN_ROWS, (5000, 2), True)
    assert not preview.tables.has_workbook
    for name in ("document.md", "document.json", "document.txt", "tables.csv", "table-1.csv"):
        assert "row number 4999" in (folder / name).read_text()


def test_an_excerpt_ends_with_a_line_where_it_can():
    assert excerpt("one\ntwo\nthree", 10).text == "one\ntwo\n"
    assert excerpt("a\n" + "b" * 20, 10).text == "a\nbbbbbbbb"
