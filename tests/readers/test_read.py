"""Any file in: its format is told from its content, and what is wrong with it from one line."""

import io
import random
import zipfile

import docx
import pptx
import pytest
from msoffcrypto.format.ooxml import OOXMLFile
from PIL import Image

from docparse import extract
from docparse.errors import (
    DamagedFileError,
    DocparseError,
    LimitError,
    PasswordError,
    UnsupportedFormatError,
)
from docparse.readers.detect import detect_format
from docparse.support import limits
from tests.readers.office_files import (
    edited,
    paragraph,
    replaced,
    saved,
    texts,
    word_file,
    workbook,
)

BODY = "word/document.xml"


@pytest.fixture(scope="module")
def files():
    deck = pptx.Presentation()
    deck.slides.add_slide(deck.slide_layouts[1]).shapes.title.text = "Hello"
    book = workbook([["Hello"], [], ["a", "b"], [1, 2]])
    return {"docx": word_file(paragraph("Hello")), "xlsx": saved(book), "pptx": saved(deck)}


def test_the_content_decides_the_format_not_the_name(files):
    for file_format, data in files.items():
        assert detect_format(data, "wrong.PDF") == file_format
    for file_format in ("png", "jpeg", "tiff", "bmp", "webp", "gif"):
        Image.new("RGB", (4, 4)).save(image := io.BytesIO(), file_format)
        assert detect_format(image.getvalue(), "wrong.docx") == file_format


@pytest.mark.parametrize(
    ("data", "name", "file_format"),
    [
        (b"junk\n%PDF-1.4\n1 0 obj endobj", "", "pdf"),
        (b"{\\rtf1 x}", "a.doc", "rtf"),
        (b"a;b\n1;2\n", "", "csv"),
        ("a\tb\n1\t2\n".encode("utf-16"), "a.xls", "tsv"),
        (b"BMW,Audi\n1,2\n", "A.CSV", "csv"),
        (b'{\n"a": 1,\n"b": 2,\n"c": 3,\n"d": 4,\n"e": 5,\n"f": 6,\n"g": 7}', "", "txt"),
        (b"Hello, you.\nBye, now.\n", "", "txt"),
        (b"Sales rose to 1,200 units.\nCosts fell to 2,400 pounds, at last.\n", "a.txt", "txt"),
        (b"12:00:00,001 INFO up\n12:00:01,002 WARN down\n", "", "txt"),
        (b"1;INFO;up\n2;WARN;down\n", "app.LOG.1", "txt"),
        (b"Full name,Units sold\nAda Lee,200\nBo Kim,300\n", "a.txt", "csv"),
        (b"<p>,paragraph\n<b>,bold\n", "a.csv", "csv"),
        (b"<html>,root\n<table>,grid\n", "a.csv", "csv"),
        (b"<div> starts a block.\n", "a.txt", "txt"),
        (b"<html>\n<body><table><tr><td>1", "a.csv", "html"),
        (b"Plain words, then <b>bold</b>", "a.HTM", "html"),
        (b"GIF89a,1989\nPNG,1996\n", "a.csv", "csv"),
        (b"A PDF has %PDF-1.7 and endobj.", "a.md", "md"),
        (b"Files start with %PDF-1.7.", "a.txt", "txt"),
    ],
)
def test_formats_without_a_container_are_told_apart(data, name, file_format):
    assert detect_format(data, name) == file_format


def test_bad_input_gets_one_line_that_names_the_cause(files):
    with zipfile.ZipFile(archive := io.BytesIO(), "w") as plain:
        plain.writestr("mimetype", "x")
    cases = [
        (b"", DamagedFileError, "empty"),
        (files["docx"][:5000], DamagedFileError, "cut short"),
        (replaced(files["docx"], BODY, "</w:body>", ""), DamagedFileError, "damaged"),
        (archive.getvalue(), UnsupportedFormatError, "export it as PDF"),
        (bytes(range(256)), UnsupportedFormatError, "not a kind of file"),
    ]
    for data, error, cause in cases:
        with pytest.raises(error, match=f"^[^\n]*{cause}[^\n]*$"):
            extract(data)


def test_a_file_without_text_or_without_pages_says_so(files):
    assert extract(saved(docx.Document()))["warnings"] == ["file: No text was found in it."]
    assert "no fixed pages" in extract(files["docx"], pages="2")["warnings"][0]


def test_damage_to_any_part_gives_a_result_or_a_docparse_error(files):
    rng = random.Random(0)
    outcomes = set()
    for data in [*files.values()] * 15:

        def damaged(name, content):
            if rng.random() > 0.15:
                return content
            cut = rng.randrange(len(content))
            return rng.choice([None, content[:cut], content.replace(b'="1', b'="x'), b"<a/>"])

        try:
            outcomes.add(extract(edited(data, damaged))["format"])
        except DocparseError as error:
            assert "\n" not in str(error)
            outcomes.add("refused")
    assert outcomes == {*files, "refused"}


def test_an_error_in_the_callers_progress_callback_passes_through(files):
    def cancel(done, total):
        raise KeyError("stop")

    with pytest.raises(KeyError, match="stop"):
        extract(files["pptx"], progress=cancel)


@pytest.mark.parametrize("file_format", ["docx", "xlsx"])
def test_a_password_opens_an_encrypted_file(files, file_format):
    OOXMLFile(io.BytesIO(files[file_format])).encrypt("sésame", locked := io.BytesIO())
    document = extract(locked.getvalue(), password="sésame")
    assert (document["format"], "Hello" in texts(document)) == (file_format, True)
    for password, cause in [(None, "encrypted"), ("other", "wrong")]:
        with pytest.raises(PasswordError, match=cause):
            extract(locked.getvalue(), password=password)


@pytest.mark.parametrize(
    ("limit", "file_format", "cause"),
    [
        ("MAX_UNPACKED_BYTES", "docx", "unpacks to more"),
        ("MAX_PART_BYTES", "docx", "A part"),
        ("MAX_CELLS", "xlsx", "table cells"),
        ("MAX_PAGES", "pptx", "slides"),
    ],
)
def test_a_file_past_a_limit_is_refused(files, monkeypatch, limit, file_format, cause):
    monkeypatch.setattr(limits, limit, 0)
    with pytest.raises(LimitError, match=cause):
        extract(files[file_format])


def test_deep_nesting_is_refused(files):
    deep = replaced(files["docx"], BODY, "<w:body>", f"<w:body>{'<w:sdt>' * 300}{'</w:sdt>' * 300}")
    for data in (deep, b"<html>" + b"<div>" * 20_000 + b"x"):
        with pytest.raises(LimitError, match="nested"):
            extract(data)


@pytest.mark.parametrize(
    ("file_format", "part", "root"),
    [("docx", BODY, "<w:document"), ("xlsx", "xl/worksheets/sheet1.xml", "<worksheet")],
)
def test_an_external_entity_is_never_loaded(files, tmp_path, file_format, part, root):
    (secret := tmp_path / "secret.txt").write_text("secret")
    declaration = f'<!DOCTYPE x [<!ENTITY e SYSTEM "{secret.as_uri()}">]>'
    with pytest.raises(DamagedFileError, match="DTD"):
        extract(replaced(files[file_format], part, root, declaration + root))
