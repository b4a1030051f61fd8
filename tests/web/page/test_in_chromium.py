import io
import json
import shutil
import zipfile

import openpyxl
import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.load_cases import pdf
from docparse.assets import asset
from tests.waiting import eventually

pytestmark = pytest.mark.chromium
PATIENCE_MS = 120_000


@pytest.fixture(scope="module")
def browser_page(app):
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        program = shutil.which("chromium") or shutil.which("chromium-browser")
        browser = playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        page.set_default_timeout(PATIENCE_MS)
        yield page
        browser.close()


@pytest.fixture
def page(app, browser_page):
    requests = []

    def note(request):
        requests.append(request.url)

    browser_page.on("request", note)
    browser_page.goto(app.url)
    yield browser_page
    browser_page.remove_listener("request", note)
    assert [url for url in requests if not url.startswith((app.url, "data:", "blob:"))] == []
    eventually(lambda: not app.leftovers())


def upload(page, name, data):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
    page.locator("#upload input[type=file]").set_input_files(file)
    expect(page.locator("#upload .file-preview")).to_be_visible()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def open_tab(page, name):
    page.get_by_role("tab", name=name).click()


def download(page, name, within="#status"):
    with page.expect_download() as started:
        page.locator(within).get_by_role("link", name=name).first.click()
    return started.value.path().read_bytes()


def test_an_upload_fills_every_tab_and_is_deleted(app, page):
    upload(page, "annual.pdf", (asset("examples") / "report.pdf").read_bytes())
    assert app.leftovers()
    press(page, "Extract")

    expect(page.locator("#rendered h1")).to_have_text("A year on two wheels")
    assert not app.leftovers()
    expect(page.locator(".summary")).to_contain_text("2 pages · read from the text layer")
    for tab, shown in {
        "Source": "# A year on two wheels",
        "JSON": '"source": "annual.pdf"',
        "Text": "A year on two wheels",
        "Tables": "412,300",
    }.items():
        open_tab(page, tab)
        expect(page.locator(f"#{tab.lower()}")).to_contain_text(shown)

    assert b'Old Town,34,"412,300"' in download(page, "CSV", "#tables")
    workbook = openpyxl.load_workbook(io.BytesIO(download(page, "XLSX", "#tables")))
    assert "Old Town" in [sheet["A2"].value for sheet in workbook]
    bundle = zipfile.ZipFile(io.BytesIO(download(page, "ZIP")))
    _, picture = bundle.namelist()
    assert f"({picture})" in bundle.read("document.md").decode()

    press(page, "Next page")
    image = page.locator(".viewer img:visible")
    expect(image).to_have_attribute("alt", "Page 2, with a box around each block")
    expect(image).to_have_js_property("naturalHeight", 1400)

    for result in app.temporary.glob("*/results/*"):
        shutil.rmtree(result)
    page.locator("#status").get_by_role("link", name="Text").click()
    expect(page.get_by_role("alert")).to_contain_text("expired")
    press(page, "Extract")
    expect(image).to_have_attribute("alt", "Page 1, with a box around each block")
    expect(page.locator(".pager select")).to_have_value("1")


def test_after_a_failure_an_option_can_be_changed_without_a_new_upload(app, page):
    upload(page, "locked.pdf", pdf("One apple.", "Two pears.", password="sesame"))
    press(page, "Extract")
    expect(page.get_by_role("alert")).to_have_text("The PDF is encrypted; give its password.")
    assert not app.leftovers()

    page.get_by_label("Password").fill("sesame")
    press(page, "Extract")
    expect(page.locator("#rendered")).to_have_text("One apple. Two pears.")
    page.get_by_label("Pages").fill("2")
    press(page, "Extract")
    expect(page.locator("#rendered")).to_have_text("Two pears.")


def test_examples_run_with_one_click_and_a_dropped_file_replaces_them(page):
    press(page, "Word")
    expect(page.locator("#rendered")).to_contain_text("Your first ride")
    expect(page.locator(".viewer")).to_be_hidden()
    page.get_by_label("Never").check()
    press(page, "Scan")
    expect(page.get_by_label("Warnings")).to_contain_text("page 1")
    press(page, "Word")
    expect(page.locator("#rendered")).to_contain_text("Your first ride")

    dropped = page.evaluate_handle("new DataTransfer()")
    dropped.evaluate("drop => drop.items.add(new File(['fruit,1'], 'dropped.csv'))")
    page.dispatch_event("#rendered", "drop", {"dataTransfer": dropped})
    expect(page.locator("#upload .file-preview")).to_contain_text("dropped")
    press(page, "Extract")
    expect(page.locator("#rendered")).to_contain_text("fruit")


def test_markup_in_a_document_or_its_name_stays_text(page, site):
    cells = [
        f"<img src={site.url}/a.png onerror=window.ran=1>",
        f"![picture]({site.url}/b.png)",
        "<script>window.ran=1</script>",
        "${window.ran=1} {{#each value}} `",
    ]
    upload(page, "<b>bold & ${7*7}.csv", "\n".join(f"{cell},1" for cell in cells).encode())
    press(page, "Extract")
    expect(page.locator(".summary bdi")).to_have_text("<b>bold & ${7*7}.csv")
    expect(page.locator("#rendered tr > :first-child")).to_have_text(cells)
    open_tab(page, "Tables")
    expect(page.locator("#tables tr > :first-child")).to_have_text(cells)
    assert (page.evaluate("window.ran"), site.seen) == (None, [])


def test_a_long_document_is_cut_on_the_page_and_whole_in_the_download(app, page):
    words = ["alder", "birch", "cedar", "elm", "fir", "hazel", "larch", "maple"]
    lines = [" ".join(words[int(digit)] for digit in f"{n:03o}") for n in range(500)]
    upload(page, "long.pdf", pdf(*lines))
    press(page, "Extract")
    expect(page.locator("#viewer")).to_contain_text("The first 40 of 500 pages")
    open_tab(page, "JSON")
    expect(page.get_by_text("This preview is cut after")).to_be_visible()
    assert len(json.loads(download(page, "JSON"))["pages"]) == 500

    page.get_by_label("Always").check()  # minutes of work
    press(page, "Extract")
    expect(page.locator(".working")).to_contain_text("of 500")
    workers = app.workers()
    press(page, "Cancel")
    expect(page.locator("#status")).to_have_text("Cancelled.")
    assert not all(worker.is_running() for worker in workers)
