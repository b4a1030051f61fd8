"""Against the real server."""

import base64
import http.client
import io
import json
import re
import zipfile
from contextlib import suppress

import httpx
import openpyxl
import psutil
import pypdfium2 as pdfium
import pytest
from PIL import Image

from benchmarks.load_cases import pdf
from benchmarks.local_server import TOKEN
from docparse import __version__
from docparse.support.assets import asset
from docparse.writers.output import WRITERS
from tests.ocr.printing import LETTER, encoded, printed
from tests.waiting import eventually

KEYS = {
    "success", "markdown", "json_content", "images_zip", "image_count", "error", "pages_processed",
    "device_used", "vlm_model", "gemini_page_count", "gemini_pages", "images_detected",
    "images_considered", "images_transcribed", "warnings",
}  # fmt: skip
THREE_PAGES = pdf("Apples are red.", "Lemons are yellow.", "Plums are blue.")
AUTHORISED = {"Authorization": f"Bearer {TOKEN}"}


@pytest.fixture(scope="module")
def client(app):
    fresh = httpx.Limits(max_keepalive_connections=0)  # the server closes idle ones at any time
    with httpx.Client(base_url=app.url, timeout=120, limits=fresh) as client:
        yield client


@pytest.fixture(autouse=True)
def no_request_leaves_a_file(app):
    yield
    eventually(lambda: not app.leftovers())


def parse(client, data, name="a.pdf", headers=AUTHORISED, **fields):
    return client.post("/parse", files={"file": (name, data)}, data=fields, headers=headers)


def example(name):
    return (asset("examples") / name).read_bytes()


def test_the_default_reply_has_markdown_and_every_key(client):
    reply = parse(client, THREE_PAGES).json()
    assert reply.keys() == KEYS
    assert reply["markdown"].split("\n\n")[1] == "Lemons are yellow."
    assert (reply["success"], reply["pages_processed"], reply["device_used"]) == (True, 3, "cpu")
    assert (reply["json_content"], reply["images_zip"], reply["error"]) == (None, None, None)
    assert reply["vlm_model"] == "docparse (text-layer)"


def test_json_may_be_asked_for_in_capitals_with_words_and_without_lines(client):
    fields = {"output_format": "JSON", "include_words": "true", "include_lines": "false"}
    page = parse(client, THREE_PAGES, **fields).json()["json_content"]["pages"][0]
    assert [word["text"] for word in page["words"]] == ["Apples", "are", "red."]
    assert "lines" not in page


def test_a_searchable_pdf_comes_in_the_reply_or_by_itself(client):
    scan = encoded(printed(LETTER[:2]))
    inside = base64.b64decode(parse(client, scan, output_format="pdf").json()["pdf"])
    assert LETTER[0] in pdfium.PdfDocument(inside)[0].get_textpage().get_text_range()
    headers = AUTHORISED | {"Accept": "application/pdf"}
    bare = parse(client, THREE_PAGES, headers=headers, output_format="pdf")
    assert (bare.headers["content-type"], bare.content) == ("application/pdf", THREE_PAGES)
    assert ">Lemons</span>" in parse(client, THREE_PAGES, output_format="hocr").json()["hocr"]
    assert parse(client, b"a,b\n1,2\n", "a.csv", output_format="pdf").status_code == 400


@pytest.mark.parametrize(
    ("fields", "numbers"),
    [
        ({"start_page": 1}, [2, 3]),
        ({"end_page": 0}, [1]),
        ({"start_page": 1, "end_page": 1}, [2]),
        ({"end_page": 99}, [1, 2, 3]),
        ({"end_page": ""}, [1, 2, 3]),
    ],
)
def test_pages_count_from_zero_and_include_the_end(client, fields, numbers):
    reply = parse(client, THREE_PAGES, output_format="json", **fields).json()
    assert [page["number"] for page in reply["json_content"]["pages"]] == numbers


@pytest.mark.parametrize("name", ["text", "chunks", "html", "csv", "xlsx"])
def test_any_other_format_adds_only_its_own_key(client, name):
    reply = parse(client, b"fruit,count\napples,3\n", "a.csv", output_format=name).json()
    assert reply.keys() & WRITERS.keys() == {name}
    content = reply[name]
    if name == "xlsx":
        content = openpyxl.load_workbook(io.BytesIO(base64.b64decode(content))).active["A2"].value
    assert "apples" in content


def test_a_workbook_comes_as_html_tables(client):
    markdown = parse(client, example("budget.xlsx"), "BUDGET.bin").json()["markdown"]
    assert "<td>Spare parts</td>" in markdown
    assert "| ---" not in markdown


def test_images_come_in_a_zip_at_the_scale_asked_for(client):
    widths = []
    for scale in ({}, {"images_scale": 1}):
        reply = parse(client, example("report.pdf"), include_images=True, **scale).json()
        bundle = zipfile.ZipFile(io.BytesIO(base64.b64decode(reply["images_zip"])))
        (link,) = re.findall(r"!\[.*\]\((.+)\)", reply["markdown"])
        assert reply["image_count"] == 1
        widths.append(Image.open(bundle.open(link)).width)
    assert widths[0] == pytest.approx(2 * widths[1], abs=4)


def test_a_url_is_read_with_the_same_fields(client, site):
    site.answers["/fruit"] = (200, {}, THREE_PAGES)
    fields = {"url": f"{site.url}/fruit", "start_page": 2, "transcribe_images": None}
    reply = client.post("/parse/url", json=fields, headers=AUTHORISED).json()
    assert reply["markdown"] == "Plums are blue.\n"


@pytest.mark.parametrize(
    ("data", "fields", "status", "cause"),
    [
        (b"\x7fELF" + bytes(range(256)), {}, 400, ""),
        (THREE_PAGES, {"start_page": 2, "end_page": 1}, 400, "before start_page"),
        (THREE_PAGES, {"start_page": 3}, 400, "no page"),
        (THREE_PAGES, {"start_page": -1}, 400, "start_page"),
        (THREE_PAGES, {"output_format": "rtf"}, 400, "output_format"),
        (bytes(1024**2 + 1), {}, 413, "larger than 1 MB"),
        (b"", {}, 422, "empty"),
        (pdf("Locked", password="sesame"), {}, 422, "password"),
    ],
    ids=lambda value: "file" if isinstance(value, bytes) else None,
)
def test_a_failure_has_its_status_and_the_same_shape(client, data, fields, status, cause):
    response = parse(client, data, "upload", **fields)
    reply = response.json()
    assert (response.status_code, reply.keys(), reply["success"]) == (status, KEYS, False)
    assert cause in reply["error"]
    assert len(reply["error"].splitlines()) == 1


@pytest.mark.parametrize(
    ("path", "media_type"),
    [("/parse/url", "application/json"), ("/parse", "multipart/form-data"), ("/parse", "text/csv")],
)
def test_a_malformed_body_is_a_400(client, path, media_type):
    response = client.post(path, content=b"{", headers={**AUTHORISED, "Content-Type": media_type})
    assert (response.status_code, response.json().keys()) == (400, KEYS)


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 401),
        ({"Authorization": f"Bearer {TOKEN}x"}, 401),
        ({"Authorization": f"Basic {TOKEN}"}, 401),
        ({"X-API-Token": "schlüssel".encode()}, 401),
        ({"Authorization": "Bearer the-hubs-own", "X-API-Token": TOKEN}, 200),
    ],
)
def test_either_header_can_carry_the_token(client, headers, status):
    assert parse(client, THREE_PAGES, headers=headers).status_code == status


@pytest.mark.parametrize(
    ("headers", "start", "status"),
    [
        ({"Content-Length": "1000"}, b"", 401),
        ({**AUTHORISED, "Content-Length": "2000000"}, b"", 413),
        (
            {**AUTHORISED, "Transfer-Encoding": "chunked"},
            b'fffffff\r\n--b\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\n'
            + bytes(1_200_000),
            413,
        ),
    ],
    ids=["no token", "announced size", "streamed size"],
)
def test_a_refusal_comes_before_the_body_has_ended(app, headers, start, status):
    connection = http.client.HTTPConnection(app.url.removeprefix("http://"), timeout=50)
    connection.putrequest("POST", "/parse")
    for header in {**headers, "Content-Type": "multipart/form-data; boundary=b"}.items():
        connection.putheader(*header)
    connection.endheaders(start)
    response = connection.getresponse()
    assert (response.status, json.load(response).keys()) == (status, KEYS)
    connection.close()


def test_a_caller_that_hangs_up_stops_its_job(app, client):
    request = client.build_request("POST", "/parse", files={"file": THREE_PAGES})
    workers = app.workers()
    for worker in workers:
        worker.suspend()  # so that the job cannot end first
    connection = http.client.HTTPConnection(app.url.removeprefix("http://"))
    connection.request("POST", "/parse", request.read(), {**request.headers, **AUTHORISED})
    eventually(lambda: any(path.endswith("upload") for path in app.leftovers()))
    connection.close()
    eventually(lambda: "/parse failed JobCancelledError" in app.log.read_text())
    for worker in workers:
        with suppress(psutil.NoSuchProcess):
            worker.resume()


def test_the_root_is_the_page_unless_json_is_asked_for(client):
    health = client.get("/health").json()
    assert (health["version"], health["vision_model"]) == (__version__, None)
    assert client.get("/", headers={"Accept": "application/json"}).json() == health
    assert "<gradio-app" in client.get("/").text


def test_the_docs_list_our_routes_only_and_need_no_other_host(client):
    schema = client.get("/openapi.json").json()
    assert schema["paths"].keys() == {"/parse", "/parse/url", "/health"}
    assert "multipart/form-data" in schema["paths"]["/parse"]["post"]["requestBody"]["content"]
    links = re.findall(r'(?:src|href)="([^"]+)"', client.get("/docs").text)
    assert links
    assert all(link.startswith("/docs/") and client.head(link).is_success for link in links)


def test_the_log_tells_of_a_request_and_keeps_its_secrets(app, client):
    locked = pdf("Confidential words.", password="sesame")
    response = parse(client, locked, "private-name.pdf", password="sesame", end_page=0)
    assert response.json()["markdown"] == "Confidential words.\n"

    request_id, log = response.headers["X-Request-ID"], app.log.read_text()
    received, done = (line for line in log.splitlines() if f"[{request_id}]" in line)
    assert len(request_id) == 8
    assert f"bytes={len(locked)} range='1-1'" in received
    assert re.search(r"type=pdf pages=1 queue=\S+ read=\S+ write=\S+ pages_per_s=", done)
    assert not re.search(f"Confidential|sesame|private-name|{TOKEN}", log)


def test_hidden_text_is_given_only_on_request(client):
    page = b"<p>Open <b hidden>late</b>"
    assert parse(client, page, "a.html").json()["markdown"] == "Open\n"
    assert "Hidden text" in parse(client, page, "a.html", hidden=True).json()["markdown"]
