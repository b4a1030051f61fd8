"""The LibreOffice that stays running."""

import base64
import io
import os
import stat
import subprocess
import sys
import zipfile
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


def with_macro():
    """A workbook whose one cell calls a macro."""
    kind, basic = "application/vnd.oasis.opendocument.spreadsheet", "http://openoffice.org/2000"
    names = " ".join(f'xmlns:{n}="{ODF}:{n}:1.0"' for n in ("office", "table"))
    parts = {
        "content.xml": f'<office:document-content {names} xmlns:of="{ODF}:of:1.2" '
        '><office:body><office:spreadsheet><table:table table:name="S">'
        '<table:table-row><table:table-cell table:formula="of:=OWN()"/></table:table-row>'
        "</table:table></office:spreadsheet></office:body></office:document-content>",
        "Basic/script-lc.xml": f'<l:libraries xmlns:l="{basic}/library">'
        '<l:library l:name="Standard" l:link="false"/></l:libraries>',
        "Basic/Standard/script-lb.xml": f'<l:library xmlns:l="{basic}/library" l:name="Standard">'
        '<l:element l:name="M"/></l:library>',
        "Basic/Standard/M.xml": f'<s:module xmlns:s="{basic}/script" s:name="M" '
        's:language="StarBasic">Function Own\nOwn = "ran"\nEnd Function</s:module>',
    }
    entry = '<manifest:file-entry manifest:full-path="{}" manifest:media-type="{}"/>'.format
    entries = entry("/", kind) + "".join(entry(name, "text/xml") for name in parts)
    parts["META-INF/manifest.xml"] = (
        f'<manifest:manifest xmlns:manifest="{ODF}:manifest:1.0">{entries}</manifest:manifest>'
    )
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, content in {"mimetype": kind, **parts}.items():
            archive.writestr(name, content)
    return file.getvalue()


def test_a_macro_does_not_run_in_a_later_file():
    read()
    assert texts(extract(with_macro())) == ["S", "#VALUE!"]


def test_it_is_not_kept_past_its_age_its_memory_or_its_number_of_files(home, monkeypatch):
    read()
    [idle] = libreoffice._idle[os.getpid()]
    for limit in ("MAX_AGE_SECONDS", "MAX_RESIDENT_BYTES"):
        with monkeypatch.context() as patch:
            assert idle.takes_files() and idle.is_clean()
            patch.setattr(instance, limit, 0)
            assert not (idle.takes_files() and idle.is_clean())
    monkeypatch.setattr(instance, "MAX_FILES", idle._converted + 1)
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
