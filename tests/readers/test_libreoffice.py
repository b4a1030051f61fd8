"""The LibreOffice that stays running."""

import base64
import os
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest

import docparse.writers
from docparse import extract
from docparse.errors import DamagedFileError, LimitError
from docparse.readers import libreoffice
from docparse.readers.libreoffice import instance
from docparse.support import limits, programs
from tests.readers.office_files import texts
from tests.readers.test_converted import ODF, open_document
from tests.waiting import eventually

pytestmark = pytest.mark.libreoffice


@pytest.fixture(scope="module", autouse=True)
def home(tmp_path_factory):
    libreoffice.stop()
    programs.home = tmp_path_factory.mktemp("home")
    yield programs.home
    libreoffice.stop()
    programs.home = None


def read(word="Hello"):
    return texts(extract(rb"{\rtf1 %s}" % word.encode()))


def offices(folder):
    return [
        process
        for process in psutil.process_iter(["name", "environ", "status"])
        if process.info["name"] == "soffice.bin"
        and process.info["status"] != psutil.STATUS_ZOMBIE
        and (process.info["environ"] or {}).get("TMPDIR", "").startswith(str(folder))
    ]


def socket_of(process):
    return Path(next(one.laddr for one in process.net_connections("unix") if one.laddr))


def flat_text(head="", body="<text:p>Hello</text:p>"):
    names = " ".join(f'xmlns:{n}="{ODF}:{n}:1.0"' for n in ("office", "text", "style", "script"))
    return (
        f'<?xml version="1.0"?><office:document {names} xmlns:svg="{ODF}:svg-compatible:1.0" '
        'office:version="1.2" office:mimetype="application/vnd.oasis.opendocument.text">'
        f"{head}<office:body><office:text>{body}</office:text></office:body></office:document>"
    ).encode()


def test_one_private_process_reads_file_after_file_and_keeps_none(home):
    assert read("Periwinkle") == ["Periwinkle"]
    [office] = offices(home)
    assert read("Second") == ["Second"]
    assert offices(home) == [office]
    assert not office.net_connections("inet")
    assert not socket_of(office).stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO)
    assert not any(b"Periwinkle" in path.read_bytes() for path in home.rglob("*") if path.is_file())


def test_it_is_replaced_when_a_document_leaves_its_font_behind(home):
    read()
    font = (Path(docparse.writers.__file__).parent / "searchable/blank.ttf").read_bytes()
    face = (
        '<office:font-face-decls><style:font-face style:name="Own" svg:font-family="Own">'
        f"<svg:font-face-src><svg:font-face-uri><office:binary-data>{base64.b64encode(font).decode()}"
        "</office:binary-data></svg:font-face-uri></svg:font-face-src></style:font-face>"
        "</office:font-face-decls>"
    )
    assert texts(extract(flat_text(face))) == ["Hello"]
    assert not offices(home)
    assert not os.listdir(home)


def test_it_is_not_kept_past_its_age_its_memory_or_its_number_of_files(home, monkeypatch):
    read()
    [idle] = libreoffice._idle[os.getpid()]
    for limit in ("MAX_AGE_SECONDS", "MAX_RESIDENT_BYTES"):
        with monkeypatch.context() as patch:
            assert idle.takes_files() and idle.is_clean()
            patch.setattr(instance, limit, 0)
            assert not (idle.takes_files() and idle.is_clean())
    monkeypatch.setattr(instance, "MAX_FILES", 2)
    assert read() == ["Hello"]
    assert not offices(home)


def test_a_file_that_it_cannot_open_is_called_damaged_and_ends_it(home):
    with pytest.raises(DamagedFileError, match="could not open"):
        extract(open_document("<cut"))
    assert not offices(home)


def test_its_death_between_files_costs_no_file_and_calls_may_overlap(home):
    read()
    [office] = offices(home)
    socket = socket_of(office)
    office.kill()
    with ThreadPoolExecutor(2) as threads:
        assert list(threads.map(read, ["One", "Two"])) == [["One"], ["Two"]]
    libreoffice.stop()
    socket.unlink(missing_ok=True)


def test_a_conversion_past_its_time_is_stopped_and_leaves_nothing(home, monkeypatch):
    read()
    [office] = offices(home)
    socket = socket_of(office)
    office.suspend()
    monkeypatch.setattr(limits, "MAX_CONVERSION_SECONDS", 0.2)
    with pytest.raises(LimitError, match="LibreOffice took more"):
        read()
    assert (offices(home), os.listdir(home), socket.exists()) == ([], [], False)


def test_it_ends_and_leaves_nothing_when_its_owner_is_killed(tmp_path):
    program = (
        "from docparse.readers.libreoffice import convert\n"
        r"convert(rb'{\rtf1 a}', 'rtf', 'txt'); print(flush=True); input()"
    )
    pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
    environment = {**os.environ, "TMPDIR": str(tmp_path)}
    with subprocess.Popen([sys.executable, "-c", program], env=environment, **pipes) as owner:
        owner.stdout.readline()
        socket = socket_of(*offices(tmp_path))
        owner.kill()
    eventually(lambda: not (offices(tmp_path) or os.listdir(tmp_path) or socket.exists()))
