"""Results outlast reloads, copies of their tab and a loss of the network."""

import shutil

import pytest
from playwright.sync_api import expect

from benchmarks.load_cases import pdf
from tests.web.browser.visitor import RUNS, Visitor

pytestmark = pytest.mark.chromium


def test_after_cancel_a_reload_shows_the_old_result_and_asks_for_a_file_it_needs(app, visitor):
    visitor.extract("fruit.csv", b"fruit,count\napples,3\n")
    folder = visitor.folder(app)
    visitor.choose("other.csv", b"a,1\n")
    held = visitor.hold("GET", RUNS)
    visitor.press("Extract")
    visitor.until(lambda: held)
    visitor.press("Cancel")
    visitor.page.reload()
    visitor.wait_for_result("fruit.csv")
    expect(visitor.find("#sections")).to_contain_text("apples")
    expect(visitor.find("#message")).to_be_hidden()

    shutil.rmtree(folder)  # as if it had expired
    visitor.page.get_by_role("link", name="Text").click()
    with visitor.page.expect_file_chooser():
        visitor.press("Extract again")
    expect(visitor.find("#message")).to_have_text("Choose fruit.csv again, or another file.")
    visitor.choose("fruit.csv", b"fruit,count\npears,4\n")
    expect(visitor.find("#sections")).to_contain_text("pears")

    folder = visitor.folder(app)
    visitor.press("Delete result")
    expect(visitor.find("#message")).to_contain_text("deleted")
    assert not folder.exists()


def test_a_run_that_the_server_has_forgotten_is_sent_again(app, visitor):
    visitor.choose("again.csv", b"fruit,count\nplums,5\n")
    held = visitor.hold("GET", RUNS)
    visitor.press("Extract")
    visitor.until(lambda: held)
    result = f"*/results/{held[0].request.url.rpartition('/')[2]}"
    visitor.until(lambda: any(app.temporary.glob(result)))
    shutil.rmtree(*app.temporary.glob(result))  # as a restart does
    held[0].continue_()
    visitor.wait_for_result("again.csv")


def test_converting_in_a_duplicated_tab_leaves_the_first_its_result(visitor):
    visitor.extract("first.csv", b"fruit,count\napples,3\n")
    with visitor.page.expect_popup() as opened:  # it gets a copy of the session's storage
        visitor.page.evaluate("void window.open(location.href)")
    with opened.value as page:
        twin = Visitor(page, visitor.url)
        twin.wait_for_result("first.csv")
        with page.expect_response(lambda response: response.request.method == "DELETE"):
            twin.extract("second.csv", b"fruit,count\npears,4\n")
        assert b"pears" in twin.download("Text")
    assert b"apples" in visitor.download("Text")


def test_a_tab_that_is_opened_offline_loads_when_the_network_is_back(visitor):
    visitor.extract("offline.pdf", pdf("One apple."))
    expect(visitor.find("#sections")).to_contain_text("One apple.")
    visitor.page.context.set_offline(True)
    with visitor.fast_clock():  # so that a request soon stops trying by itself
        visitor.open_tab("JSON")
        expect(visitor.find("#toast")).to_contain_text("The rest loads as soon as it can")
    visitor.page.context.set_offline(False)
    expect(visitor.find("#sections")).to_contain_text('"text": "One apple."')
    expect(visitor.find("#toast")).to_be_hidden()
