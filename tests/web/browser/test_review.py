import re
import subprocess
import sys
from textwrap import dedent

import httpx
import pytest
from filelock import FileLock
from playwright.sync_api import expect

from benchmarks.load_cases import pdf
from benchmarks.local_server import free_port
from docparse.fields.inbox.reviewer import Reviewer
from tests.fields.inbox.desk import Desk
from tests.fields.pages import PAGE_BREAK, ambiguous
from tests.web.browser.visitor import Visitor

pytestmark = pytest.mark.chromium


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    """An inbox that the watcher has been through, its table, and the review's address."""
    desk, port = Desk(tmp_path_factory.mktemp("desk")), str(free_port())
    inbox, table = desk.inbox, desk.csv
    desk.drop("a.pdf", ambiguous("A-1"))
    desk.drop("b.pdf", ambiguous("B-2", vendor="Oak & Sons Ltd"))
    desk.drop(
        "bb.pdf", PAGE_BREAK.join(dedent(ambiguous(n, vendor="Elm Ltd")) for n in ("E-1", "E-2"))
    )
    (inbox / "c.pdf").write_bytes(pdf("Locked.", password="sesame"))
    desk.run()
    command = [sys.executable, "-m", "docparse", "review", inbox, "--csv", table, "--port", port]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = f"http://127.0.0.1:{port}"
            assert url in server.stdout.readline()
            yield inbox, table, url
        finally:
            server.terminate()
    assert server.returncode == 0


def test_look_correct_accept_next(browser, desk):
    inbox, table, url = desk
    clerk = Visitor.arriving(browser, url)
    expect(clerk.field("Invoice date")).to_be_focused()
    expect(clerk.find(".mark.selected")).to_be_in_viewport()
    expect(clerk.page.get_by_alt_text("Page 1")).to_be_visible()
    expect(clerk.find(".summary p")).to_have_text(re.compile(r"text layer[^.]*$"))  # and no time
    clerk.field("Invoice date").fill("4 March 2025")
    with FileLock(inbox / ".docparse/books.lock"):
        clerk.page.keyboard.press("Control+Enter")
        expect(clerk.find("#message")).to_contain_text("Waiting for the ledger")
        expect(clerk.find("#skip")).to_be_disabled()
    clerk.press("Undo a.pdf")
    expect(clerk.find("#toast")).to_contain_text("a.pdf waits again")
    expect(clerk.field("Invoice date")).to_have_value("2025-03-04")
    assert "A-1" not in table.read_text()
    clerk.type("Vendor", "")
    clerk.press("Accept")
    expect(clerk.find("#force")).to_be_visible()
    clerk.type("Vendor", "Café Müller Ltd")
    header = table.read_bytes()
    table.write_text("name,age\n")
    clerk.press("Accept")
    expect(clerk.find("#toast")).to_contain_text("with --columns, or name a new file")
    table.write_bytes(header)
    clerk.press("Accept")

    expect(clerk.field("Invoice number")).to_have_value("B-2")
    assert "2025-03-04" in table.read_text() and (inbox / "done" / "a.pdf").exists()
    clerk.type("Total", "1000")
    clerk.find("#accept").dblclick()
    expect(clerk.find("#force")).to_be_visible()
    expect(clerk.find("[data-field=grand_total] .note")).to_contain_text("1000.00")
    assert "B-2" not in table.read_text()
    clerk.press("Accept anyway")

    expect(clerk.field("Invoice number")).to_have_value("E-1")
    for choice, count in (("Join with page 2", 2), ("Split before page 2", 3)):
        clerk.page.get_by_label("Split or join").select_option(label=choice)
        clerk.press("Apply")
        expect(clerk.find("#count")).to_have_text(f"{count} to review")
    for name in ("bb.pdf#1", "bb.pdf#2"):  # as another tab would
        Reviewer.open(inbox, table).withdraw(name)
    clerk.find("#waiting").select_option("review/c.pdf")
    expect(clerk.find("#fields")).to_contain_text("encrypted")
    assert "1000.00" in table.read_text()
    clerk.press("Set aside")
    expect(clerk.find("#message")).to_have_text("Nothing waits for review.")
    assert (inbox / "withdrawn" / "c.pdf").exists()
    clerk.check_conduct()
    clerk.page.close()


@pytest.mark.parametrize("header", [{"Origin": "http://example.org"}, {"Host": "example.org"}])
def test_another_site_in_the_same_browser_is_refused(desk, header):
    assert httpx.get(f"{desk[2]}/review", timeout=120).is_success
    assert httpx.get(f"{desk[2]}/review", headers=header, timeout=120).is_client_error
