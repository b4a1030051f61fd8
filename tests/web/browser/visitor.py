"""What a person does on the page."""

import json
from contextlib import contextmanager

from playwright.sync_api import expect

PATIENCE_MS = 60_000
WINDOW = {"width": 1280, "height": 800}
RUNS = "**/results/*"


class Visitor:
    def __init__(self, page, url):
        self.url, self.page = url, page
        self.requests, self.errors = [], []
        self.page.set_default_timeout(PATIENCE_MS)
        self.page.on("request", lambda request: self.requests.append((request.method, request.url)))
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.find = self.page.locator

    @classmethod
    def arriving(cls, browser, url):
        context = browser.new_context(viewport=WINDOW)
        context.grant_permissions(["clipboard-read", "clipboard-write"])
        visitor = cls(context.new_page(), url)
        visitor.page.goto(url)
        return visitor

    def wait_for_controls(self):
        expect(self.find("#controls:not([inert])")).to_be_visible()

    def check_conduct(self):
        errors, self.errors = self.errors, []
        assert not errors, errors
        assert all(url.startswith((self.url, "data:", "blob:")) for _, url in self.requests)

    def choose(self, name, data):
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
        self.find("#file").set_input_files(file)

    def drop(self, **files):
        """The keyword is the file's name, with _ for its dot."""
        dropped = self.page.evaluate_handle("new DataTransfer()")
        for name, data in files.items():
            add = "(drop, [name, data]) => drop.items.add(new File([new Uint8Array(data)], name))"
            dropped.evaluate(add, [name.replace("_", "."), list(data)])
        self.page.dispatch_event(".masthead", "drop", {"dataTransfer": dropped})

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def wait_for_result(self, name):
        expect(self.find("#result:not(.old) .summary bdi")).to_have_text(name)

    def extract(self, name, data):
        self.choose(name, data)
        self.press("Extract")
        self.wait_for_result(name)

    def example(self, label, name):
        with self.page.expect_request(lambda request: request.method == "PUT"):
            self.press(label)
        self.wait_for_result(name)

    def field(self, label):
        return self.page.get_by_label(label, exact=True)

    def type(self, label, text):
        self.field(label).fill(text)
        self.field(label).press("Tab")

    def open_tab(self, name):
        self.page.get_by_role("tab", name=name).click()

    def download(self, name):
        named = self.page.get_by_role("link", name=name, exact=True)
        with self.page.expect_download() as started:
            named.or_(self.page.get_by_role("button", name=name, exact=True)).first.click()
        return started.value.path().read_bytes()

    def document(self):
        return json.loads(self.download("JSON"))

    def copy(self, name):
        """Presses a button, and returns what it has put on the clipboard."""
        self.page.evaluate("navigator.clipboard.writeText('')")
        self.press(name)
        self.until(lambda: self.page.evaluate("navigator.clipboard.readText()"))
        return self.page.evaluate("navigator.clipboard.readText()")

    def folder(self, app):
        """Returns where the server keeps the result on show."""
        (folder,) = app.temporary.glob(f"*/{self.find('.result').get_attribute('data-url')}")
        return folder

    def box_on_page(self, outline, width, height):
        """Returns an outline's `bbox` on a page of that size."""
        box, paper = outline.bounding_box(), outline.locator("..").bounding_box()
        x, y = box["x"] - paper["x"], box["y"] - paper["y"]
        across, down = width / paper["width"], height / paper["height"]
        return [x * across, y * down, (x + box["width"]) * across, (y + box["height"]) * down]

    @contextmanager
    def fast_clock(self):
        """A second of the page's `Date.now` passes in a hundredth."""
        self.page.evaluate("const now = window.trueNow = Date.now; Date.now = () => 100 * now(); 0")
        try:
            yield
        finally:
            self.page.evaluate("void (Date.now = window.trueNow)")

    def hold(self, method, pattern):
        """Keeps the next such request on its way. Returns the list that it will appear in."""
        held = []

        def keep(route):
            if route.request.method == method and not held:
                held.append(route)
            else:
                route.fallback()

        self.page.route(pattern, keep)
        return held

    def until(self, condition):
        for _ in range(PATIENCE_MS // 50):
            if condition():
                return
            self.page.wait_for_timeout(50)  # unlike a sleep, this lets Playwright's events in
        raise AssertionError("the condition never held")
