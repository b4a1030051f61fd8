import http.server
import io
import threading
import zipfile
from datetime import date

import docx
import pptx
import pytest

from docparse import extract, to_markdown
from docparse.errors import MissingProgramError, PasswordError
from docparse.readers import libreoffice
from tests.readers.office_files import saved, tables, texts, workbook

RTF = rb"{\rtf1 Hello}"
ODF = "urn:oasis:names:tc:opendocument:xmlns"
FORM = """<office:forms><form:form><form:text form:id="b" form:value="Choir"/>
    <form:checkbox form:id="a" form:label="Keys" form:state="checked" form:current-state="checked"/>
    </form:form></office:forms>"""
CONTROL = """<draw:control draw:control="{}" text:anchor-type="as-char" svg:x="0cm" svg:y="0cm"
    svg:width="2cm" svg:height="0.4cm"/>"""
SHEET = f"<table:table>{FORM}<table:shapes>{CONTROL.format('a')}</table:shapes></table:table>"
PARAGRAPH = f"{FORM}<text:p>{CONTROL.format('a')}{CONTROL.format('b')}</text:p>"


@pytest.mark.libreoffice
def test_a_doc_keeps_its_structure():
    document = docx.Document()
    document.add_heading("Plan", 2)
    document.add_paragraph("first", "List Number")
    result = extract(libreoffice.convert(saved(document), "docx", "doc"))
    assert (result["format"], to_markdown(result)) == ("doc", "## Plan\n\n1. first\n")


@pytest.mark.libreoffice
def test_the_hidden_sections_and_paragraphs_of_an_odt_are_notes():
    spaces = " ".join(f'xmlns:{name}="{ODF}:{name}:1.0"' for name in ("office", "text", "style"))
    flat = f"""<?xml version="1.0"?><office:document {spaces} office:version="1.2"
        xmlns:ooow="http://openoffice.org/2004/writer"
        office:mimetype="application/vnd.oasis.opendocument.text"><office:body><office:text>
        <text:p>Open</text:p><text:section text:name="a" text:display="none">
        <text:p>Old <text:span>hours</text:span></text:p></text:section>
        <text:p><text:hidden-paragraph text:condition="ooow:1" text:is-hidden="true"/>Draft</text:p>
        <text:p>daily</text:p></office:text></office:body></office:document>"""
    document = extract(libreoffice.convert(flat.encode(), "fodt", "odt"), hidden=True)
    assert texts(document, "paragraph") == ["Open", "daily"]
    assert texts(document, "note") == ["Old hours", "Draft"]


@pytest.mark.libreoffice
def test_an_xls_keeps_its_formats_and_gives_regional_dates_as_iso():
    book = workbook([["Day", "Share"], [date(2024, 3, 9), 0.25]])
    book.active["A2"].number_format, book.active["B2"].number_format = "mm-dd-yy", "0%"
    result = extract(libreoffice.convert(saved(book), "xlsx", "xls"))
    assert tables(result)[0]["rows"] == [["Day", "Share"], ["2024-03-09", "25%"]]


@pytest.mark.libreoffice
def test_an_odp_keeps_its_slides():
    deck = pptx.Presentation()
    deck.slides.add_slide(deck.slide_layouts[5]).shapes.title.text = "Hello"
    result = extract(libreoffice.convert(saved(deck), "pptx", "odp"))
    assert (result["format"], texts(result, "heading"), len(result["pages"])) == (
        "odp",
        ["Hello"],
        1,
    )


@pytest.mark.libreoffice
def test_an_xml_export_named_xls_is_read(tmp_path):
    namespace = "urn:schemas-microsoft-com:office:spreadsheet"
    cells = "".join(f'<Cell><Data ss:Type="String">{text}</Data></Cell>' for text in ("a", "007"))
    (tmp_path / "a.xls").write_text(
        f'<?xml version="1.0"?><Workbook xmlns="{namespace}" xmlns:ss="{namespace}">'
        f'<Worksheet ss:Name="S"><Table><Row>{cells}</Row></Table></Worksheet></Workbook>'
    )
    assert tables(extract(tmp_path / "a.xls"))[0]["rows"] == [["a", "007"]]


@pytest.fixture
def server():
    class Handler(http.server.BaseHTTPRequestHandler):
        def log_request(self, *_):
            self.server.requests.append(self.requestline)

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests = []
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.mark.libreoffice
def test_linked_files_are_not_pulled_in(tmp_path, server):
    (secret := tmp_path / "secret.txt").write_text("secret")
    picture = f"http://127.0.0.1:{server.server_port}/a.png"
    prefixes = " ".join(f'xmlns:{name}="{ODF}:{name}:1.0"' for name in ("office", "text"))
    source = (
        f'<?xml version="1.0"?><office:document {prefixes} xmlns:draw="{ODF}:drawing:1.0" '
        'xmlns:xlink="http://www.w3.org/1999/xlink" office:version="1.2" '
        'office:mimetype="application/vnd.oasis.opendocument.text"><office:body><office:text>'
        f'<text:section text:name="s"><text:section-source xlink:href="{secret.as_uri()}" '
        'text:filter-name="Text"/><text:p>stored</text:p></text:section><text:p><draw:frame>'
        f'<draw:image xlink:href="{picture}"/></draw:frame></text:p>'
        "</office:text></office:body></office:document>"
    )
    extract(RTF)  # the ban holds for later files too
    document = extract(source.encode(), images=True)
    assert texts(document) == ["stored"]
    assert server.requests == []


def open_document(manifest):
    with zipfile.ZipFile(output := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.text")
        archive.writestr("META-INF/manifest.xml", manifest)
        archive.writestr("content.xml", "<cut")
    return output.getvalue()


def test_an_encrypted_open_document_file_is_named_as_such():
    with pytest.raises(PasswordError, match="OpenDocument"):
        extract(open_document("<manifest:encryption-data/>"))


def test_without_libreoffice_the_error_says_how_to_install_it(monkeypatch):
    monkeypatch.setattr(libreoffice, "_PROGRAMS", ("no-such-program",))
    with pytest.raises(MissingProgramError, match="apt install libreoffice"):
        extract(RTF)


@pytest.mark.libreoffice
@pytest.mark.parametrize(
    ("kind", "body"), [("spreadsheet", SHEET), ("text", PARAGRAPH)], ids=["ods", "odt"]
)
def test_an_open_document_form_keeps_its_ticks_and_values(kind, body):
    prefixes = ("office", "form", "table", "text")
    names = " ".join(f'xmlns:{prefix}="{ODF}:{prefix}:1.0"' for prefix in prefixes)
    source = (
        f'<office:document {names} xmlns:draw="{ODF}:drawing:1.0" '
        f'xmlns:svg="{ODF}:svg-compatible:1.0" office:version="1.2" '
        f'office:mimetype="application/vnd.oasis.opendocument.{kind}">'
        "<office:automatic-styles/>"  # without which Writer drops the form
        f"<office:body><office:{kind}>{body}</office:{kind}></office:body></office:document>"
    )
    markdown = to_markdown(extract(source.encode()))
    assert "☒ Keys" in markdown
    assert kind != "text" or "Choir" in markdown
