"""The login, and what ZeroGPU asks of a Space."""

import asyncio
import os
import subprocess
import sys
from pathlib import Path

import httpx
import playwright
import pytest
from mcp import ClientSession
from mcp.client.streamable_http import streamable_http_client

from benchmarks.local_server import TOKEN
from tests.web.conftest import LOGIN, SPACE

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

    assert "pears" in asyncio.run(call()).content[0].text


def test_on_zero_gpu_it_reports_its_start_and_several_callers_can_wait(guarded, reports):
    async def join_at_once():
        async with httpx.AsyncClient(base_url=guarded.url, auth=LOGIN, timeout=120) as client:
            await client.get("/config")
            call = {"data": [None, "auto", "", ""]}
            calls = (client.post("/gradio_api/call/extract", json=call) for _ in range(8))
            return [answer.status_code for answer in await asyncio.gather(*calls)]

    assert asyncio.run(join_at_once()) == [200] * 8
    assert reports[1] == ["/startup-report"]
