"""Files that hold files."""

import io
import json
import random
import struct
import zipfile
from email.message import EmailMessage

import docx
import jsonschema
import pikepdf
import pytest
from compressed_rtf import compress
from docx.opc.packuri import PackURI
from docx.opc.part import Part

from benchmarks.compound_files import compound_file
from benchmarks.load_cases import pdf
from docparse import extract, to_chunks, to_json, to_markdown, to_text
from docparse.errors import LimitError, PasswordError, UnsupportedFormatError
from docparse.parts import split
from docparse.support import limits
from docparse.support.assets import asset
from tests.readers.office_files import (
    RELATIONSHIPS,
    png,
    saved,
    texts,
    word_file,
    workbook,
)

MINUTES = pdf("The harbour committee met.", "It agreed on the slipway.")


def archive(files):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as packed:
        for name, data in files.items():
            packed.writestr(name, data)
    return file.getvalue()


def message(text="Hello", html=None, subject="Réunion", **files):
    mail = EmailMessage()
    mail["From"], mail["To"], mail["Subject"] = "Zoë <z@a.example>", "b@a.example", subject
    mail["Date"] = "Tue, 13 Jan 2026 09:30:00 +0100"
    mail.set_content(text)
    if html:
        mail.add_alternative(html, subtype="html")
    for name, data in files.items():
        mail.add_attachment(data, "application", "octet-stream", filename=name.replace("_", "."))
    return mail


def paths(document):
    return [part["path"] for part in document.get("parts", ())]


def test_a_message_gives_its_headers_its_html_once_and_its_pictures_in_place():
    mail = message("Plain", '<p>Before</p><img src="cid:logo" width=99><p>After</p>')
    mail.get_payload()[1].add_related(png().read(), "image", "png", cid="<logo>")
    document = extract(mail.as_bytes(), images=True)
    head = "From: Zoë <z@a.example>\nTo: b@a.example\nDate: 2026-01-13T09:30:00+01:00"
    assert [b.get("text") for b in document["blocks"]] == ["Réunion", head, "Before", None, "After"]
    assert document["blocks"][3]["image"]["media_type"] == "image/png"
    assert (document["metadata"]["subject"], paths(document)) == ("Réunion", [])


@pytest.mark.parametrize(
    "body",
    [
        {"text": "Yes\n\n> Coming?\n"},
        {"html": "<p>Yes</p><blockquote type=cite>Coming?</blockquote>"},
        {"text": "Yes\n-----Original Message-----\nVon: Bo\nGesendet: 9:30\nAn: Zoë\n\nComing?"},
    ],
)
def test_a_quoted_reply_is_marked(body):
    markdown = to_markdown(extract(message(**body).as_bytes()))
    assert "\nYes\n" in markdown and markdown.endswith("> Coming?\n")


def test_flowed_lines_are_joined_and_raw_headers_follow_the_bodys_character_set():
    raw = "From: a@example\nSubject: Привет\nContent-Type: text/plain;charset=koi8-r;format=flowed"
    document = extract(f"{raw}\n\nодин \nдва\n".encode("koi8-r"))
    assert texts(document) == ["Привет", "From: a@example", "один два"]


def test_a_memo_is_no_message(tmp_path):
    (tmp_path / "memo.txt").write_text("From: Ann\nTo: Bo\nSubject: Keys\n\nThey are here.\n")
    assert extract(tmp_path / "memo.txt")["format"] == "txt"


def test_parts_at_any_depth_can_be_traced_and_taken_out_again():
    mail = message(files_zip=archive({"a/minutes.pdf": MINUTES, "__MACOSX/._a": b"x"}))
    mail.add_attachment(message("Inner", subject="Old"))
    document = extract(mail.as_bytes())
    path = "files.zip/a/minutes.pdf"
    assert paths(document) == ["files.zip", path, "Old.eml"]
    last = next(b for b in document["blocks"] if "slipway" in b["text"])
    assert (last["part"], last["page"], document["pages"]) == (path, 2, [])
    chunk = next(one for one in to_chunks(document) if "slipway" in one["text"])
    assert (chunk["part"], chunk["headings"]) == (path, ["files.zip", "a/minutes.pdf"])
    assert split(document)[path] == {**extract(MINUTES), "source": path}
    schema = json.loads((asset("examples").parent / "docs/document.schema.json").read_text())
    jsonschema.validate(document, schema)
    assert extract(to_json(document).encode()) == document


def test_a_bad_part_is_a_warning_and_the_rest_is_read():
    with pikepdf.open(io.BytesIO(MINUTES)) as locked:
        locked.save(file := io.BytesIO(), encryption=pikepdf.Encryption(user="a", owner="b"))
    files = {"a.pdf": file.getvalue(), "b.bin": bytes(range(256)), "c.pdf": MINUTES[:99], "d": "Hi"}
    document = extract(archive(files))
    assert [w.partition(": It was not read.")[0] for w in document["warnings"]] == [
        "part a.pdf",
        "part b.bin",
        "part c.pdf",
    ]
    assert texts(document) == ["d", "Hi"]
    assert paths(extract(archive(files), password="a")) == ["a.pdf", "d"]
    with pytest.raises(PasswordError, match=r"^a\.pdf: "):
        extract(archive({"a.pdf": files["a.pdf"]}))


def test_without_attachments_they_are_named():
    document = extract(message(a_pdf=MINUTES).as_bytes(), attachments=False)
    assert "harbour" not in to_text(document) and "a.pdf" in document["warnings"][0]


def test_any_names_give_distinct_paths_of_one_line():
    rng = random.Random(0)
    for _ in range(30):
        names = ["".join(rng.choices("a./\n\\: ", k=rng.randint(1, 4))) + "a" for _ in range(6)]
        inner = archive(dict.fromkeys(names, "Text"))
        document = extract(archive({**dict.fromkeys(names, "Text"), "a": inner}))
        assert len(set(paths(document))) == len(paths(document)) == 2 * len(set(names)) + 1
        assert not any("\n" in path for path in paths(document))


def test_a_name_in_a_dos_code_page_is_decoded():
    name = "Договор поставки.txt"
    data = archive({"x" * len(name): "Text"}).replace(b"x" * len(name), name.encode("cp866"))
    assert paths(extract(data)) == [name]


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n", b"\r"])
def test_a_mailbox_is_cut_only_where_a_message_starts(line_end):
    line = b"From z@a.example Tue Jan 13 09:30:00 2026\n"
    first = message("A\n\nFrom here on\nnote: b\n>From there").as_bytes()
    document = extract(
        (line + first + b"\n" + line + message("Second").as_bytes()).replace(b"\n", line_end)
    )
    assert paths(document) == ["message 1.eml", "message 2.eml"]
    assert "From here on\nnote: b\nFrom there" in texts(document)


@pytest.mark.parametrize(
    ("limit", "value", "cause"),
    [
        ("MAX_PART_DEPTH", 2, "deep"),
        ("MAX_PARTS", 9, "9 files"),
        ("MAX_UNPACKED_BYTES", 5000, "MB"),
    ],
)
def test_limits_count_all_levels_before_any_part_is_read(monkeypatch, limit, value, cause):
    leaves = archive({f"{n}.txt": "a" * 900 for n in range(4)})
    data = archive({"first.txt": "Hi", "a.zip": leaves, "b.eml": message(c_zip=leaves).as_bytes()})
    assert len(paths(extract(data))) == 12
    monkeypatch.setattr(limits, limit, value)
    monkeypatch.setattr("docparse.readers.text.plain.read", None)
    with pytest.raises(LimitError, match=cause):
        extract(data)


def test_a_pdf_gives_its_attached_and_pinned_files_and_keeps_its_xml_apart():
    with pikepdf.open(io.BytesIO(pdf("Cover"))) as cover:
        for name, data in {"a.pdf": MINUTES, "i.xml": b"<a/>"}.items():
            cover.attachments[name] = pikepdf.AttachedFileSpec(cover, data, filename=name)
        cover.attachments["s.txt"] = pikepdf.AttachedFileSpec(
            cover, b"Draft", filename="s.txt", relationship=pikepdf.Name.Source
        )
        pinned = pikepdf.AttachedFileSpec(cover, b"Note", filename="n.txt").obj
        mark = {"/Subtype": pikepdf.Name.FileAttachment, "/FS": pinned, "/Rect": [0, 0, 9, 9]}
        cover.pages[0].Annots = [pikepdf.Dictionary(mark)]
        cover.save(file := io.BytesIO())
    document = extract(file.getvalue())
    assert (paths(document), len(document["pages"])) == (["a.pdf", "n.txt"], 1)
    assert [one["name"] for one in document["attachments"]] == ["i.xml"]
    assert "'s.txt' is attached as a copy" in document["warnings"][0]
    assert paths(extract(file.getvalue(), pages="1")) == []


def packaged(name, data):
    head = b"\2\0%b\0C:\\%b\0\0\0\3\0\1\0\0\0\0" % (name, name)
    return compound_file({"\1Ole10Native": b"0000" + head + struct.pack("<I", len(data)) + data})


@pytest.mark.parametrize(
    ("name", "content", "path", "text"),
    [
        ("Book1.xlsx", saved(workbook([["Fees"]])), "Book1.xlsx", "Fees"),
        ("o1.bin", compound_file({"CONTENTS": MINUTES}), "o1.pdf", "harbour"),
        ("o1.bin", packaged(b"note.txt", b"Keys"), "note.txt", "Keys"),
    ],
    ids=range(3),
)
def test_a_document_embedded_in_word_is_a_part(name, content, path, text):
    outer = docx.Document()
    part = Part(PackURI(f"/word/embeddings/{name}"), "application/octet-stream", content, None)
    key = outer.part.relate_to(part, f"{RELATIONSHIPS}/oleObject")
    body = f'<w:p><w:r><w:object><o:OLEObject r:id="{key}"/></w:object></w:r></w:p>'
    document = extract(word_file(body, outer))
    assert paths(document) == [path] and text in to_text(document)


def test_a_message_with_carriage_returns_alone_keeps_its_wrapped_lines():
    head = b"From: a@a.example\rTo: b@a.example\rMIME-Version: 1.0\r"
    data = head + b"Content-Transfer-Encoding: quoted-printable\r\rHigh ti=\rde\r"
    assert texts(extract(data))[-1] == "High tide"


def test_sound_is_not_taken_for_text():
    document = extract(archive({"a.txt": "Tide", "b.au": b".snd\0\0\0 " + b"\xfe}|\xfa" * 500}))
    assert paths(document) == ["a.txt"]
    assert "does not read" in document["warnings"][0]


def properties(head, numbers=None, **streams):
    """A storage of an Outlook message. A keyword is t, then a property's tag and type."""
    rows = (struct.pack("<HH4xQ", 3, tag, value) for tag, value in (numbers or {}).items())
    table = {"__properties_version1.0": bytes(head) + b"".join(rows)}
    return table | {f"__substg1.0_{key[1:]}": value for key, value in streams.items()}


def test_an_old_outlook_message_with_html_in_rtf_and_a_message_inside():
    rtf = (
        rb"{\rtf1\ansi\ansicpg1251\fromhtml1{\fonttbl{\f0 Arial;}}{\*\htmltag <p><b>}"
        rb"\htmlrtf not this\htmlrtf0 \'e4\'e0 \u8364?{\*\htmltag </b></p>}}"
    )
    inner = properties(24, {0x3FFD: 1253}, t0037001E="Γεια".encode("cp1253"), t1000001E=b"Inner")
    top = properties(32, {0x3FF1: 1049}, t0037001E="Счёт".encode("cp1251"), t10090102=compress(rtf))
    top["__recip_version1.0_#00000000"] = properties(
        8, {0x0C15: 2}, t3001001E=b"Bo", t3003001E=b"/O=FIRM", t39FE001E=b"b@a.example"
    )
    top["__attach_version1.0_#00000000"] = properties(8, t3701000D=inner)
    top["__attach_version1.0_#00000001"] = properties(8, t3707001E=b"m.pdf", t37010102=MINUTES)
    document = extract(compound_file(top))
    assert texts(document)[:3] == ["Счёт", "Cc: Bo <b@a.example>", "да €"]
    assert (document["format"], paths(document)) == ("msg", ["Γεια.eml", "m.pdf"])


def test_the_files_in_a_winmail_dat_are_the_messages_own():
    attributes = [(0x9002, b""), (0x8010, b"m.pdf\0"), (0x800F, MINUTES)]
    packed = b"".join(struct.pack("<BII", 2, a, len(v)) + v + b"00" for a, v in attributes)
    mail = message()
    mail.add_attachment(b"\x78\x9f\x3e\x22\0\0" + packed, "application", "ms-tnef")
    document = extract(mail.as_bytes())
    assert (paths(document), texts(document)[2]) == (["m.pdf"], "Hello")


def book(**more):
    items = "".join(
        f'<item id="{n}" href="text/{n}.xhtml" media-type="application/xhtml+xml"/>' for n in "nab"
    )
    return archive(
        {
            "mimetype": "application/epub+zip",
            "META-INF/container.xml": '<container><rootfile full-path="o/p.opf"/></container>',
            "o/p.opf": f"""<package xmlns:d="http://purl.org/dc/elements/1.1/">
                <d:title>Tides</d:title><d:creator>Ann</d:creator><d:creator>Bo</d:creator>{items}
                <item id="t" href="t.ncx" media-type="application/x-dtbncx+xml"/>
                <itemref idref="b"/><itemref idref="a"/><itemref idref="n"/></package>""",
            "o/t.ncx": "<ncx><navPoint><navLabel><text>Ebb</text></navLabel>"
            '<content src="text/a.xhtml"/></navPoint></ncx>',
            "o/text/a.xhtml": '<p>Low<sup><a id="c" href="n.xhtml#y">2</a></sup></p>',
            "o/text/b.xhtml": '<h1>Flood</h1><p><a href="a.xhtml">High</a>'
            '<a epub:type="noteref" href="#x">1</a></p><aside id="x" hidden>At noon.</aside>',
            "o/text/n.xhtml": '<p><a id="y" href="a.xhtml#c">2</a>. At dusk.</p>',
            **more,
        }
    )


def test_a_book_follows_its_spine_with_its_notes_linked():
    document = extract(book(), attachments=False)
    assert to_markdown(document).split("\n\n") == [
        "# Tides", "Ann; Bo", "## Flood", "High[^1]", "[^1]: At noon.",
        "## Ebb", "Low[^2]", "[^2]: At dusk.\n",
    ]  # fmt: skip
    assert document["blocks"][2]["part"] == "o/text/b.xhtml"


def test_a_book_with_drm_says_so_but_a_scrambled_font_is_no_drm():
    locked = '<encryption><CipherReference URI="{}"/></encryption>'
    assert extract(book(**{"META-INF/encryption.xml": locked.format("o/a.otf")}))["blocks"]
    with pytest.raises(UnsupportedFormatError, match="DRM"):
        extract(book(**{"META-INF/encryption.xml": locked.format("o/text/a.xhtml")}))


def test_an_xml_file_is_kept_as_it_is():
    [kept] = extract(b'<?xml version="1.0"?>\n<a>1,2</a>\n<a>3,4</a>\n')["attachments"]
    assert kept["media_type"] == "application/xml"
