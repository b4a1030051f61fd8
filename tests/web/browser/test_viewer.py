import io
import json
import subprocess
import sys
import zipfile

import openpyxl
import pypdfium2
import pytest
from playwright.sync_api import expect

from benchmarks.load_cases import pdf
from docparse.support.assets import asset
from tests.waiting import eventually

pytestmark = pytest.mark.chromium
REPORT = (asset("examples") / "report.pdf").read_bytes()
TREES = ["alder", "birch", "cedar", "elm", "fir", "hazel", "larch", "maple"]


def long_pdf(count):
    lines = [" ".join(TREES[int(digit)] for digit in f"{n:02o}") for n in range(count)]
    return lines, pdf(*lines)


def test_an_upload_fills_every_tab_and_is_deleted(app, visitor):
    visitor.extract("annual.pdf", REPORT)
    assert not app.leftovers()
    expect(visitor.find("#sections h1")).to_have_text("A year on two wheels")
    expect(visitor.find(".summary")).to_contain_text("2 pages · read from the text layer")
    for tab, shown in {
        "Source": "# A year on two wheels",
        "JSON": '"source": "annual.pdf"',
        "Text": "Old Town\t34",
        "Tables": "412,300",
    }.items():
        visitor.open_tab(tab)
        expect(visitor.find("#sections")).to_contain_text(shown)
        assert visitor.find("#sections").evaluate("pane => pane.scrollWidth <= pane.clientWidth")

    one_table = visitor.download("Table 2 as CSV")
    assert b"Old Town,34,412300" in one_table and b"Q1" not in one_table
    assert (
        len(openpyxl.load_workbook(io.BytesIO(visitor.download("Table 2 as XLSX"))).sheetnames) == 1
    )
    assert len(openpyxl.load_workbook(io.BytesIO(visitor.download("XLSX"))).sheetnames) == 3
    assert "\nOld Town\t34\t412300\t" in visitor.copy("Copy table 2")
    expect(visitor.find("#toast")).to_contain_text("Copied")
    bundle = zipfile.ZipFile(io.BytesIO(visitor.download("ZIP with images")))
    _, picture = bundle.namelist()
    assert f"({picture})" in bundle.read("document.md").decode()


def test_every_example_is_offered(visitor):
    offered = visitor.find("[data-example]").evaluate_all("all => all.map(e => e.dataset.example)")
    assert sorted(offered) == sorted(path.name for path in asset("examples").iterdir())


def test_a_box_shows_its_text_and_text_shows_its_box(visitor):
    visitor.example("Report", "report.pdf")
    visitor.open_tab("Source")
    visitor.find('[data-page="1"] .box[data-label$=caption]').last.click()
    expect(visitor.find("#sections .selected")).to_contain_text("Trips by the district")
    expect(visitor.find("#sections .selected")).to_be_in_viewport()

    width = visitor.find(".paper").first.bounding_box()["width"]
    for _ in range(3):
        visitor.press("Zoom in")
    assert visitor.find(".paper").first.bounding_box()["width"] == pytest.approx(2 * width, abs=2)
    visitor.find("#sections h1").click()
    expect(visitor.find(".box.selected")).to_have_attribute("data-label", "2 · heading")
    expect(visitor.find(".box.selected")).to_be_in_viewport()
    visitor.page.keyboard.press("j")
    expect(visitor.find("#sections .selected")).to_contain_text("How the city rode")

    visitor.page.get_by_role("cell", name="Harbour").first.click()
    expect(visitor.find(".row-box")).to_be_in_viewport()
    row = visitor.find(".row-box").bounding_box()
    visitor.page.mouse.click(300, row["y"] + 2.5 * row["height"])
    expect(visitor.find("tr.chosen")).to_contain_text("North Hill")


def test_every_page_can_be_reached_and_only_what_is_near_is_loaded(app, visitor):
    lines, data = long_pdf(14)
    visitor.extract("long.pdf", data)
    expect(visitor.find("#pages img").first).to_have_js_property("naturalHeight", 2000)
    eventually(lambda: not app.leftovers())
    assert not any(url.endswith("pages/13") for _, url in visitor.requests)

    (visitor.folder(app) / "pages" / "13.jpg").unlink()  # as if there had been no time for it
    visitor.type("Go to page", "13")
    expect(visitor.page.get_by_alt_text("Page 13")).to_be_in_viewport()
    expect(visitor.find("#sections").get_by_text(lines[12])).to_be_in_viewport()
    assert [method for method, _ in visitor.requests].count("POST") == 1
    visitor.press("Next page")
    expect(visitor.page.get_by_alt_text("Page 14")).to_be_in_viewport()

    visitor.field("Find in the result").fill(lines[7].upper())
    visitor.page.keyboard.press("Enter")
    expect(visitor.find("#find output")).to_have_text("1 of 1")
    expect(visitor.find("#sections .selected")).to_have_text(lines[7])
    for width in (390, 1280):
        visitor.page.set_viewport_size({"width": width, "height": 800})
        visitor.find(".panes").scroll_into_view_if_needed()
        expect(visitor.page.get_by_alt_text("Page 8")).to_be_in_viewport()
        expect(visitor.find("#sections .selected")).to_be_in_viewport()
        assert visitor.page.evaluate("document.documentElement.scrollWidth") <= width

    for pane, distance, number in (("#sections", -20_000, "1"), ("#pages", 20_000, "14")):
        visitor.find(pane).hover()
        visitor.page.mouse.wheel(0, distance)
        expect(visitor.field("Go to page")).to_have_value(number)
        expect(visitor.find(f'#pages [data-page="{number}"]')).to_be_in_viewport()
        expect(visitor.find("#sections").get_by_text(lines[int(number) - 1])).to_be_in_viewport()


def test_a_warning_leads_to_its_table_and_formulas_are_typeset(visitor):
    visitor.example("Report", "report.pdf")
    document = visitor.document()
    table = [block for block in document["blocks"] if block["type"] == "table"][-1]
    table["doubts"] = ["its rows do not add up"]
    document["warnings"] = ["page 2: a table may be misread."]
    formula = {"type": "formula", "source": "text-layer", "text": "a/b", "latex": r"\frac{a}{b}"}
    document["blocks"].insert(0, formula | {"page": 1})
    visitor.extract("stored.json", json.dumps(document).encode())

    above, below = (visitor.find("mfrac mi").nth(place).bounding_box() for place in (0, 1))
    assert above["y"] < below["y"] and above["x"] < below["x"] + below["width"]
    visitor.press("Show")
    expect(visitor.find("#sections .selected.doubted")).to_contain_text("its rows do not add up")
    expect(visitor.find("#sections .selected")).to_be_in_viewport()


def test_markup_in_a_document_or_its_name_stays_text(visitor, site):
    cells = [
        f"<img src={site.url}/a.png onerror=window.ran=1>",
        f"![picture]({site.url}/b.png)",
        "<script>window.ran=1</script>",
        "${window.ran=1} {{#each value}} `",
    ]
    visitor.extract('<b>"bold & ${7*7}.csv', "\n".join(f"{cell},1" for cell in cells).encode())
    expect(visitor.find("#sections tr > :first-child")).to_have_text(cells)
    for tab in ("Source", "JSON", "Text", "Tables"):
        visitor.open_tab(tab)
        expect(visitor.find("#sections")).to_contain_text("window.ran=1")
    assert (visitor.page.evaluate("window.ran"), site.seen) == (None, [])


def test_the_snippet_behind_use_via_api_runs_as_it_is_shown(app, visitor, tmp_path):
    visitor.page.get_by_role("button", name="Use via API").click()
    visitor.find(".api-docs").get_by_text("Python", exact=True).click()
    snippet = visitor.find("pre:visible", has_text="client.predict(").first.inner_text()
    for output in ("Markdown", "JSON", "Text", "Warnings"):
        expect(visitor.find(".api-docs")).to_contain_text(f'"{output}"')
    visitor.page.set_viewport_size({"width": 390, "height": 800})
    wrap = visitor.find(".api-docs-wrap")
    visitor.until(lambda: wrap.evaluate("page => page.scrollWidth <= page.clientWidth"))
    visitor.find(".api-docs .banner-wrap > button").click()

    assert snippet.count("http") == snippet.count(app.url) == 2
    quiet = {"GRADIO_ANALYTICS_ENABLED": "False", "HF_HUB_DISABLE_TELEMETRY": "1"}
    command = [sys.executable, "-c", snippet]
    assert b"# A year on two wheels" in subprocess.check_output(command, cwd=tmp_path, env=quiet)


def test_a_scan_can_be_had_as_a_searchable_pdf_of_which_nothing_stays(app, visitor):
    with pypdfium2.PdfDocument(pdf("Seven yellow quinces.")) as original:
        image = original[0].render(2.5, crop=(0, 440, 300, 280)).to_pil()
    image.save(scan := io.BytesIO(), "PNG")
    visitor.extract("note.png", scan.getvalue())
    with pypdfium2.PdfDocument(visitor.download("Searchable PDF")) as searchable:
        assert "yellow quinces" in searchable[0].get_textpage().get_text_range()
    assert not any(visitor.folder(app).rglob("*.pdf"))
