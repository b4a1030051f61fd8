import asyncio
import gzip
import socket

import pytest

from docparse.errors import LimitError
from docparse.web import fetch as fetching
from docparse.web.fetch import FetchError, is_allowed
from docparse.web.settings import ServerSettings
from docparse.workers import TimeLimitError

DEFAULT = ServerSettings()
LOOPBACK = ServerSettings(DOCPARSE_ALLOWED_NETWORK="127.0.0.1/32", max_file_size_mb=0.01)


def fetch(url, settings=LOOPBACK):
    return asyncio.run(fetching.fetch(url, settings))


@pytest.mark.parametrize(
    "address",
    [
        *("127.0.0.1", "0.0.0.0", "10.1.2.3", "172.16.0.1", "192.168.1.1", "100.100.100.200"),
        *("169.254.169.254", "224.0.0.1", "::1", "::", "fe80::1", "fd00:ec2::254"),
        *("::ffff:10.0.0.1", "64:ff9b::a00:1", "2002:a00:1::"),
    ],
)
def test_addresses_that_are_not_public_are_refused(address):
    assert not is_allowed(address, DEFAULT)


def test_public_addresses_and_the_owners_network_are_allowed():
    intranet = ServerSettings(DOCPARSE_ALLOWED_NETWORK="10.0.0.0/8")
    assert is_allowed("93.184.215.14", DEFAULT)
    assert is_allowed("2606:4700::1", intranet)
    assert is_allowed("10.1.2.3", intranet)
    assert not is_allowed("192.168.1.1", intranet)


def test_loopback_is_refused_before_any_request(site):
    with pytest.raises(FetchError, match="private address"):
        fetch(site.url, DEFAULT)
    assert site.seen == []


def test_redirects_are_followed_and_the_last_one_names_the_file(site):
    site.answers["/go"] = (302, {"Location": "/files/a%20b.csv?v=1"}, b"")
    site.answers["/files/a%20b.csv?v=1"] = (200, {}, b"a,b")
    assert fetch(f"{site.url}/go") == ("a b.csv", b"a,b")


def test_each_redirect_is_checked(site, monkeypatch):
    monkeypatch.setattr(fetching, "is_allowed", lambda *_: not site.seen)
    site.answers["/go"] = (302, {"Location": "/inner"}, b"")
    with pytest.raises(FetchError, match="private address"):
        fetch(f"{site.url}/go")
    assert [path for _, path in site.seen] == ["/go"]


def test_it_connects_to_the_address_that_it_checked(site, monkeypatch):
    resolve, asked = socket.getaddrinfo, []

    def resolve_to_the_site(host, *arguments, **options):
        asked.append(host)
        return resolve("127.0.0.1", *arguments, **options)

    monkeypatch.setattr(socket, "getaddrinfo", resolve_to_the_site)
    site.answers["/a"] = (200, {}, b"content")
    url = site.url.replace("127.0.0.1", "files.test")

    assert fetch(f"{url}/a") == ("a", b"content")
    assert asked == [b"files.test"]
    assert site.seen == [(url.removeprefix("http://"), "/a")]


@pytest.mark.parametrize(
    ("headers", "body"),
    [
        ({}, bytes(11_000)),
        ({"Content-Length": "11000"}, b""),
        ({"Content-Encoding": "gzip"}, gzip.compress(bytes(1_000_000))),
    ],
    ids=["unannounced", "announced", "compressed"],
)
def test_a_download_past_the_limit_is_refused(site, headers, body):
    site.answers["/big"] = (200, headers, body)
    with pytest.raises(LimitError, match=r"larger than 0\.01 MB"):
        fetch(f"{site.url}/big")


def test_other_schemes_loops_and_missing_files_get_one_line(site, tmp_path):
    site.answers["/loop"] = (302, {"Location": "/loop"}, b"")
    site.answers["/local"] = (302, {"Location": tmp_path.as_uri()}, b"")
    for url in (tmp_path.as_uri(), "", "http://", f"{site.url}/loop", f"{site.url}/local"):
        with pytest.raises(FetchError, match="http or https"):
            fetch(url)
    with pytest.raises(FetchError, match="status 404"):
        fetch(f"{site.url}/missing")


def test_a_server_that_never_answers_is_given_up(monkeypatch):
    monkeypatch.setattr(fetching, "DOWNLOAD_SECONDS", 0.2)
    with socket.create_server(("127.0.0.1", 0)) as silent, pytest.raises(TimeLimitError):
        fetch(f"http://127.0.0.1:{silent.getsockname()[1]}/")
