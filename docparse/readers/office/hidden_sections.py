"""LibreOffice converts OpenDocument's hidden sections and paragraphs to ordinary text.

It keeps hidden characters, so their text is made into those first.
"""

import io
import re
import zipfile

from lxml import etree

from docparse.readers.office.archive import open_archive
from docparse.readers.office.xml import Element, parse

_BASE = "{urn:oasis:names:tc:opendocument:xmlns:"
_OFFICE, _STYLE, _TEXT = (f"{_BASE}{name}:1.0}}" for name in ("office", "style", "text"))
_MAY_HIDE = re.compile(rb""":(?:display=["']none|is-hidden=["']true)""")
_CONTENT = "content.xml"
_HIDING_STYLE = "docparse-hidden"


def with_hidden_text_marked(data: bytes, file_format: str) -> bytes:
    """Returns the file with its hidden sections as hidden text, which survives conversion."""
    if file_format == "fodt":
        return _marked(data) or data
    with open_archive(data) as archive:
        if _CONTENT not in archive.namelist() or not (content := _marked(archive.read(_CONTENT))):
            return data
        with zipfile.ZipFile(file := io.BytesIO(), "w") as copy:
            for member in archive.infolist():
                is_content = member.filename == _CONTENT
                copy.writestr(member, content if is_content else archive.read(member))
    return file.getvalue()


def _marked(content: bytes) -> bytes | None:
    if not _MAY_HIDE.search(content):
        return None
    root = parse(content)
    paragraphs = [one for one in root.iter(_TEXT + "p", _TEXT + "h") if _is_hidden(one)]
    if not paragraphs:
        return None
    if (styles := root.find(_OFFICE + "automatic-styles")) is None:
        root.insert(len(root) - 1, styles := etree.Element(_OFFICE + "automatic-styles"))
    names = {_STYLE + "name": _HIDING_STYLE, _STYLE + "family": "text"}
    style = etree.SubElement(styles, _STYLE + "style", names)
    etree.SubElement(style, _STYLE + "text-properties", {_TEXT + "display": "none"})
    for paragraph in paragraphs:
        span = etree.Element(_TEXT + "span", {_TEXT + "style-name": _HIDING_STYLE})
        span.text, paragraph.text = paragraph.text, None
        span.extend(list(paragraph))
        paragraph.append(span)
    return bytes(etree.tostring(root, xml_declaration=True, encoding="UTF-8"))


def _is_hidden(paragraph: Element) -> bool:
    """Returns whether the paragraph is hidden. The file stores how any condition came out."""
    owners = [
        *paragraph.iterancestors(_TEXT + "section"),
        *paragraph.iter(_TEXT + "hidden-paragraph"),
    ]
    return any(
        owner.get(_TEXT + "display") == "none" or owner.get(_TEXT + "is-hidden") == "true"
        for owner in owners
    )
