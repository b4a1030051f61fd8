"""Makes small Office files, and edits their XML where the libraries have no way to."""

import io
import zipfile

import docx
import openpyxl
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from PIL import Image

RELATIONSHIPS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
NAMESPACES = " ".join(
    f'xmlns:{prefix}="{uri}"'
    for prefix, uri in {
        "w": "http://schemas.openxmlformats.org/wordprocessingml/2006/main",
        "p": "http://schemas.openxmlformats.org/presentationml/2006/main",
        "a": "http://schemas.openxmlformats.org/drawingml/2006/main",
        "c": "http://schemas.openxmlformats.org/drawingml/2006/chart",
        "dgm": "http://schemas.openxmlformats.org/drawingml/2006/diagram",
        "m": "http://schemas.openxmlformats.org/officeDocument/2006/math",
        "mc": "http://schemas.openxmlformats.org/markup-compatibility/2006",
        "v": "urn:schemas-microsoft-com:vml",
        "o": "urn:schemas-microsoft-com:office:office",
        "r": RELATIONSHIPS,
    }.items()
)


def saved(file):
    output = io.BytesIO()
    file.save(output)
    return output.getvalue()


def edited(data, change):
    """A copy in which each part is `change(name, content)`; None leaves the part out."""
    output = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(output, "w") as new:
        for name in old.namelist():
            if (content := change(name, old.read(name))) is not None:
                new.writestr(name, content)
    return output.getvalue()


def replaced(data, part, old, new):
    def change(name, content):
        if name != part:
            return content
        assert old.encode() in content
        return content.replace(old.encode(), new.encode())

    return edited(data, change)


def png():
    output = io.BytesIO()
    Image.new("RGB", (8, 8), "teal").save(output, "PNG")
    output.seek(0)
    return output


def elements(xml):
    return list(parse_xml(f"<w:root {NAMESPACES}>{xml}</w:root>"))


def add_part(owner, kind, content, suffix="xml"):
    """Relates a new part to `owner`, and gives the relationship's id."""
    part = Part(PackURI(f"/word/{kind}9.{suffix}"), "application/xml", content.encode(), None)
    return owner.relate_to(part, f"{RELATIONSHIPS}/{kind}")


def word_file(body, document=None, styles="", numbering="", **parts):
    document = document or docx.Document()
    document.element.body[-1:-1] = elements(body)
    document.styles.element.extend(elements(styles))
    if numbering:
        document.part.numbering_part.element[:] = elements(numbering)
    for kind, xml in parts.items():
        add_part(document.part, kind, f"<w:{kind} {NAMESPACES}>{xml}</w:{kind}>")
    return saved(document)


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(content, properties=""):
    content = content if content.startswith("<") else run(content)
    return f"<w:p><w:pPr>{properties}</w:pPr>{content}</w:p>"


def workbook(rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return book


def smart_art():
    """A diagram's data part: Plan, with Draft under it, then Ship."""
    point = '<dgm:pt modelId="{0}"><dgm:t><a:p><a:r><a:t>{0}</a:t></a:r></a:p></dgm:t></dgm:pt>'
    link = '<dgm:cxn srcId="{}" destId="{}" srcOrd="{}"/>'
    points = "".join(map(point.format, ["Ship", "Draft", "Plan"]))
    links = link.format(0, "Ship", 1) + link.format(0, "Plan", 0) + link.format("Plan", "Draft", 0)
    return (
        f'<dgm:dataModel {NAMESPACES}><dgm:ptLst><dgm:pt modelId="0" type="doc"/>{points}'
        f"</dgm:ptLst><dgm:cxnLst>{links}</dgm:cxnLst></dgm:dataModel>"
    )


def texts(document, kind=None):
    blocks = (block for block in document["blocks"] if kind in (None, block["type"]))
    return [block["text"] for block in blocks if "text" in block]


def tables(document):
    return [block for block in document["blocks"] if block["type"] == "table"]
