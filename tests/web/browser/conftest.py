import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.waiting import eventually
from tests.web.browser.visitor import PATIENCE_MS, WINDOW, Visitor

QUIET = ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"]
QUIET += ["--disable-background-networking", "--disable-component-update"]


@pytest.fixture(scope="package")
def browser():
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        program = shutil.which("chromium") or shutil.which("chromium-browser")
        browser = playwright.chromium.launch(executable_path=program, args=QUIET)
        yield browser
        browser.close()


@pytest.fixture(scope="package")
def regular(app, browser):
    """One visit for all tests, since Gradio's own script takes seconds to load."""
    visitor = Visitor.arriving(browser, app.url)
    visitor.wait_for_controls()
    return visitor


@pytest.fixture
def visitor(app, regular):
    regular.page.locator("#controls").evaluate("form => form.reset()")
    regular.requests.clear()
    yield regular
    regular.page.unroute_all(behavior="ignoreErrors")
    regular.page.context.set_offline(False)
    regular.page.set_viewport_size(WINDOW)
    regular.check_conduct()
    eventually(lambda: not app.leftovers())
