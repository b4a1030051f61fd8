"""The login, and what ZeroGPU asks of a Space."""

import os
import re
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import httpx
import playwright
import pytest
from anyio.from_thread import start_blocking_portal
from mcp import ClientSession
from mcp.client.streamable_http import streamable_http_client
from playwright.sync_api import expect

from benchmarks.local_server import TOKEN, running_app
from tests.web.browser.visitor import Visitor

LOGIN = ("ada", "open:sésame☂")
SPACE = "ada/docparse"

RESULT = f"/results/{'a' * 32}"
CSV = {"file": ("a.csv", b"fruit,count\napples,3\n")}
# In place of @gradio/client, which is on npm. It connects as that does, and tells what it got.
JAVASCRIPT_CLIENT = """
export const handle_file = (blob) => blob.type;
export const Client = {
  async connect(url, { headers }) {
    const { status } = await fetch(`${url}/config`, { headers });
    return { predict: (_, { file }) => ({ data: [`${status} ${file}`] }) };
  },
};"""
# On a Space, Gradio starts a server for reloading code, on a fixed port of every interface.
NO_RELOAD_SERVER = """
import sys, types
sys.modules["spaces.reloading"] = types.SimpleNamespace(
    reload_server_ports=set(), start_reload_server=lambda **_: None
)"""


@pytest.fixture(scope="module")
def reports():
    """The platform's side of ZeroGPU: its address, and what it has been told."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            told.append(self.path)
            self.send_response(200)
            self.end_headers()

    told = []
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", told
        server.shutdown()


@pytest.fixture(scope="module")
def guarded(reports, tmp_path_factory):
    """The app as a ZeroGPU Space with a login: one server for both, as a start takes seconds."""
    folder = tmp_path_factory.mktemp("guarded")
    # On ZeroGPU, `spaces` takes a CUDA build of torch or none, but fails on a CPU build.
    (folder / "torch.py").write_text("raise ImportError")
    (folder / "sitecustomize.py").write_text(NO_RELOAD_SERVER)
    with running_app(
        folder,
        DOCPARSE_LOGIN=":".join(LOGIN),
        DOCPARSE_WORKERS="1",
        GRADIO_MCP_SERVER="true",
        SYSTEM="spaces",
        SPACE_ID=SPACE,
        SPACE_HOST="ada-docparse.hf.space,docparse.example",
        SPACES_ZERO_GPU="true",
        SPACES_ZERO_DEVICE_API_URL=reports[0],
        PYTHONPATH=os.pathsep.join([str(folder), os.environ.get("PYTHONPATH", "")]),
    ) as app:
        yield app
    # Gradio leaves an event loop unclosed, and Python may complain when it collects that.
    assert "Traceback" not in re.sub(
        r"BaseEventLoop\.__del__.*\nTraceback", "", app.log.read_text()
    )


@pytest.fixture
def stranger(guarded):
    with httpx.Client(base_url=guarded.url, timeout=120) as client:
        yield client


@pytest.fixture
def member(guarded):
    with httpx.Client(base_url=guarded.url, timeout=120) as client:
        client.post("/login", data={"username": LOGIN[0], "password": LOGIN[1]}).raise_for_status()
        yield client


def test_the_start_says_what_is_open(guarded, app):
    assert "its downloads, /extract, MCP and /docs need the login" in guarded.log.read_text()
    assert "are open to all who reach this server" in app.log.read_text()
    assert LOGIN[1] not in guarded.log.read_text()


@pytest.mark.chromium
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


def test_the_login_form_links_to_the_spaces_direct_address(stranger):
    form = stranger.get("/", headers={"Accept": "text/html"}).text
    assert 'href="https://ada-docparse.hf.space"' in form


def test_gradio_is_given_no_cause_to_load_its_header_from_other_hosts(stranger, member):
    assert member.get("/config").json()["space_id"] is None
    assert '"space_id":null' in stranger.get("/").text.replace(" ", "")


def test_the_login_guards_runs_downloads_and_the_api(stranger, member):
    assert member.put(RESULT, files=CSV).status_code == 202
    while member.get(RESULT).status_code == 202:
        pass
    assert "apples" in member.get(f"{RESULT}/document.md").text
    for method, path in [
        ("PUT", RESULT),
        ("DELETE", RESULT),
        ("GET", f"{RESULT}/document.md"),
        ("POST", "/page/fields"),
        ("GET", "/docs"),
        ("GET", "/config"),
        ("POST", "/gradio_api/upload"),
        ("POST", "/gradio_api/queue/join"),
        ("POST", "/gradio_api/mcp/"),
        ("GET", "/gradio_api/mcp/schema"),
        ("GET", "/gradio_api/file=a.csv"),
        ("POST", "/parse"),
    ]:
        for auth in (None, (LOGIN[0], "wrong")):
            assert stranger.request(method, path, json={}, auth=auth).status_code == 401, path
    assert stranger.get("/health").is_success
    assert stranger.post("/parse", files=CSV, headers={"X-API-Token": TOKEN}).json()["success"]


@pytest.mark.parametrize(("language", "program"), [("python", sys.executable), ("bash", "sh")])
def test_the_api_pages_snippets_log_in(member, guarded, tmp_path, language, program):
    endpoint = member.get("/gradio_api/info").json()["named_endpoints"]["/extract"]
    names = {"DOCPARSE_LOGIN": ":".join(LOGIN), "HF_HUB_DISABLE_TELEMETRY": "1"}
    command = [program, "-c", endpoint["code_snippets"][language].replace(SPACE, guarded.url)]
    output = subprocess.check_output(command, cwd=tmp_path, env=os.environ | names)
    assert b"# A year on two wheels" in output


def test_the_javascript_snippet_logs_in_with_a_password_beyond_ascii(member, guarded, tmp_path):
    (client := tmp_path / "node_modules/@gradio/client").mkdir(parents=True)
    (client / "package.json").write_text('{"type": "module", "main": "index.js"}')
    (client / "index.js").write_text(JAVASCRIPT_CLIENT)
    endpoint = member.get("/gradio_api/info").json()["named_endpoints"]["/extract"]
    snippet = endpoint["code_snippets"]["javascript"].replace(SPACE, guarded.url)
    node = Path(playwright.__file__).parent / "driver" / "node"
    command, names = (
        [node, "--input-type=module", "-e", snippet],
        {"DOCPARSE_LOGIN": ":".join(LOGIN)},
    )
    assert subprocess.check_output(command, cwd=tmp_path, env=names) == b"200 application/pdf\n"


def test_an_mcp_client_logs_in_with_a_header(guarded):
    async def call():
        url = f"{guarded.url}/gradio_api/mcp/"
        async with (
            httpx.AsyncClient(auth=LOGIN, timeout=120) as http,
            streamable_http_client(url, http_client=http) as (read, write, _),
            ClientSession(read, write) as session,
        ):
            await session.initialize()
            return await session.call_tool(
                "docparse_extract", {"file": "data:text/csv;base64,cGVhcnMsMg=="}
            )

    with start_blocking_portal() as portal:  # Playwright has this thread's event loop
        assert "pears" in portal.call(call).content[0].text


def test_on_zero_gpu_it_reports_its_start_and_several_callers_can_wait(member, reports):
    def call(_):
        return member.post("/gradio_api/call/extract", json={"data": [None, "auto", "", ""]})

    with ThreadPoolExecutor(8) as callers:
        assert [answer.status_code for answer in callers.map(call, range(8))] == [200] * 8
    assert reports[1] == ["/startup-report"]
