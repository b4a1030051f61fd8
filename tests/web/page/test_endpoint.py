import asyncio
import base64
import json
import os

import httpx
import pytest
from gradio_client import Client, handle_file
from gradio_client.exceptions import AppError
from mcp import ClientSession
from mcp.client.streamable_http import streamable_http_client

from benchmarks.load_cases import pdf
from docparse import extract, to_markdown, to_text
from docparse.support.assets import asset
from tests.waiting import eventually


@pytest.fixture(scope="module")
def client(app):
    client = Client(app.url, verbose=False, analytics_enabled=False)
    yield client
    client.close()


@pytest.fixture(autouse=True)
def no_call_leaves_a_file(app):
    yield
    eventually(lambda: not app.leftovers())


def test_the_first_three_values_are_markdown_json_and_text(client):
    path = asset("examples") / "report.pdf"
    markdown, as_json, text, warnings = client.predict(handle_file(path), api_name="/extract")
    document = extract(path)
    assert "A year on two wheels" in markdown
    assert (markdown, text) == (to_markdown(document), to_text(document))
    assert (json.loads(as_json), warnings) == (document, document["warnings"])


def test_extract_is_the_only_public_endpoint(app, client):
    api = client.view_api(all_endpoints=True, return_format="dict")
    assert (list(api["named_endpoints"]), api["unnamed_endpoints"]) == (["/extract"], {})
    for path in ("gradio_api/process_recording", "gradio_api/deep_link"):
        assert httpx.post(f"{app.url}/{path}", timeout=120).status_code == 404


def test_options_apply_and_a_failure_is_one_line(client, tmp_path):
    (tmp_path / "a.pdf").write_bytes(pdf("One apple.", "Two pears.", password="sesame"))
    file = handle_file(tmp_path / "a.pdf")
    with pytest.raises(AppError, match=r"^The PDF is encrypted; give its password\.$"):
        client.predict(file, api_name="/extract")
    with pytest.raises(AppError, match="not a page range"):
        client.predict(file, pages="x", api_name="/extract")
    assert client.predict(file, "never", "2", "sesame", api_name="/extract")[2] == "Two pears.\n"


def test_a_path_on_the_server_is_neither_read_nor_deleted(client, tmp_path):
    (tmp_path / "own.csv").write_text("a,b\n1,2\n")
    with pytest.raises(AppError, match="upload it again"):
        client.predict({"path": str(tmp_path / "own.csv")}, api_name="/extract")
    assert (tmp_path / "own.csv").exists()


def test_equal_uploads_do_not_share_a_file(app, client):
    def upload():
        files = {"files": ("same.csv", b"a,b\n1,2\n")}
        return httpx.post(f"{app.url}/gradio_api/upload", files=files, timeout=120).json()[0]

    for path in (upload(), upload()):
        assert client.predict({"path": path}, api_name="/extract")[2] == "a\tb\n1\t2\n"
        assert not os.path.exists(path)


def test_a_file_given_as_a_url_has_the_same_size_limit(client, site):
    site.answers["/big.csv"] = (200, {}, bytes(1024**2 + 1))
    with pytest.raises(AppError, match="larger than 1 MB"):
        client.predict(handle_file(f"{site.url}/big.csv"), api_name="/extract")


def test_an_mcp_client_finds_one_tool_and_can_give_it_a_url_or_a_file_inline(app, site):
    site.answers["/a.pdf"] = (200, {}, data := pdf("Read through MCP."))
    files = f"{site.url}/a.pdf", f"data:application/pdf;base64,{base64.b64encode(data).decode()}"

    async def call():
        async with (
            streamable_http_client(f"{app.url}/gradio_api/mcp/") as (read, write, _),
            ClientSession(read, write) as session,
        ):
            await session.initialize()
            (tool,) = (await session.list_tools()).tools
            return [await session.call_tool(tool.name, {"file": file}) for file in files]

    assert all("Read through MCP." in answer.content[0].text for answer in asyncio.run(call()))
