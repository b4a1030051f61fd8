"""What a person does on the page."""

from playwright.sync_api import expect

PATIENCE_MS = 60_000


class Visitor:
    def __init__(self, browser, url):
        context = browser.new_context(viewport={"width": 1280, "height": 800})
        context.grant_permissions(["clipboard-read", "clipboard-write"])
        self.url, self.page = url, context.new_page()
        self.requests, self.errors = [], []
        self.page.set_default_timeout(PATIENCE_MS)
        self.page.on("request", lambda request: self.requests.append((request.method, request.url)))
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.page.goto(url)
        self.find = self.page.locator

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
