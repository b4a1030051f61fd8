import pytest
from playwright.sync_api import expect

from benchmarks.load_cases import pdf
from tests.readers.test_containers import archive, message

pytestmark = pytest.mark.chromium


def test_the_parts_are_listed_and_their_pages_shown(visitor):
    files = {"a_pdf": pdf("Alder", "Birch"), "b_zip": archive({"<i>c.pdf": pdf("Cedar", "Elm")})}
    visitor.extract("mail.eml", message("Yes\n\n> Coming?", **files).as_bytes())
    expect(visitor.find(".files button")).to_have_text(
        ["mail.eml", "a.pdf", "b.zip", "b.zip/<i>c.pdf"]
    )
    expect(visitor.find("[data-quoted]")).to_have_text("Coming?")
    visitor.press("b.zip/<i>c.pdf")
    expect(visitor.find("#go-to")).to_have_value("3")
    visitor.press("Next page")
    figure = visitor.find("#pages [data-page='4']")
    expect(figure.locator("figcaption")).to_contain_text("b.zip/<i>c.pdf, page 2")
    expect(figure.locator("img")).to_be_in_viewport()
    figure.locator(".box").click()
    expect(visitor.find("#sections .selected")).to_have_text("Elm")
    visitor.open_tab("JSON")
    expect(visitor.find("#sections .selected")).to_contain_text('"page": 2')
    visitor.press("mail.eml")
    expect(visitor.find("#sections pre", has_text='"source": "mail.eml"')).to_be_in_viewport()
