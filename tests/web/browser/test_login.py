import pytest
from playwright.sync_api import expect

from tests.web.browser.visitor import Visitor
from tests.web.conftest import LOGIN

pytestmark = pytest.mark.chromium


def test_log_in_and_out(browser, guarded):
    member = Visitor.arriving(browser, guarded.url)
    expect(member.page.get_by_role("button")).to_have_css("background-color", "rgb(79, 70, 229)")
    member.field("Name").fill(LOGIN[0])
    member.field("Password").fill("wrong")
    member.press("Log in")
    expect(member.page.get_by_role("alert")).to_have_text("The name or the password is wrong.")
    member.field("Password").fill(LOGIN[1])
    member.press("Log in")
    member.page.get_by_role("link", name="Log out").click()
    expect(member.find("#login")).to_be_visible()
    assert member.page.request.get(f"{guarded.url}/page/js/main.js").status == 401
    member.check_conduct()
    member.page.context.close()
