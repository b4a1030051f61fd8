"""Documents embedded in Word, Excel and PowerPoint files ([MS-OLEDS])."""

import io
import posixpath
import re
import struct
import zipfile
from collections.abc import Iterator
from html import escape

import olefile
from lxml import etree

from docparse.readers.containers.held import HeldFile, hold, in_memory
from docparse.readers.office.archive import read_listing
from docparse.readers.office.package import Part
from docparse.readers.office.xml import parse

_WHOLE_FILES = {"WordDocument": ".doc", "Workbook": ".xls", "PowerPoint Document": ".ppt"}
_WRAPPED_FILES = ("Package", "package_stream", "EmbeddedOdf", "CONTENTS")
_SIGNATURES = {b"%PDF": ".pdf", b"PK\x03\x04": ""}
_MANIFEST = "META-INF/manifest.xml"
_MANIFEST_SPACE = "urn:oasis:names:tc:opendocument:xmlns:manifest:1.0"
_OPEN_DOCUMENTS = {
    f"application/vnd.oasis.opendocument.{kind}": suffix
    for kind, suffix in (("text", ".odt"), ("spreadsheet", ".ods"), ("presentation", ".odp"))
}
_PACKAGED = "\x01Ole10Native"
# Its size, a mark, its label and where it came from, a mark, and the length of a temporary path.
_PACKAGED_HEAD = re.compile(rb"(?s).{4}\x02\0([^\0]*)\0([^\0]*)\0\0\0\x03\0(.{4})")


def hold_object(owner: Part, relationship_id: str, program: str | None = None) -> None:
    """Holds the document in an object. An equation, a drawing or a link gives a warning."""
    package, part = owner.package, owner.related(relationship_id)
    if part and part.name in package.embedded:
        return
    if part and (
        file := _unwrapped(posixpath.basename(package.spelling(part.name)), package.read(part.name))
    ):
        package.embedded.add(part.name)
        hold(file)
    else:
        kind = f" ({program[:40]})" if program else ""
        package.warn(
            "unsupported", f"An embedded object{kind} was not read; save it as a file of its own."
        )


def open_document_objects(archive: zipfile.ZipFile) -> Iterator[HeldFile]:
    """The documents in an OpenDocument file, most of which LibreOffice's conversion drops."""
    if _MANIFEST not in archive.namelist():
        return
    manifest = re.sub(rb"<!DOCTYPE[^>]*>", b"", read_listing(archive, _MANIFEST))
    try:
        entries = list(parse(manifest))
    except etree.XMLSyntaxError:
        return  # LibreOffice tells whether the file can still be opened
    for entry in entries:
        stated = {key.rpartition("}")[2]: value for key, value in entry.items()}
        path, kind = stated.get("full-path", ""), stated.get("media-type", "")
        if kind in _OPEN_DOCUMENTS and path.count("/") == 1 and path != "/":
            members = [one for one in archive.infolist() if one.filename.startswith(path)]
            name = path.rstrip("/") + _OPEN_DOCUMENTS[kind]
            yield in_memory(name, _repacked(archive, members, path, kind))
        elif path.startswith("Object") and "/" not in path and path in archive.namelist():
            yield from filter(None, [_unwrapped(path, archive.read(path))])


def _repacked(
    archive: zipfile.ZipFile, members: list[zipfile.ZipInfo], folder: str, kind: str
) -> bytes:
    """An object's folder as a file of its own."""
    names = {
        member.filename.removeprefix(folder): member for member in members if not member.is_dir()
    }
    listed = (("/", kind), *((name, "") for name in names))
    entries = (f"<m:file-entry m:full-path='{escape(n)}' m:media-type='{k}'/>" for n, k in listed)
    with zipfile.ZipFile(file := io.BytesIO(), "w") as copy:
        copy.writestr("mimetype", kind)
        copy.writestr(
            _MANIFEST,
            f"<m:manifest xmlns:m='{_MANIFEST_SPACE}'>{''.join(entries)}</m:manifest>",
        )
        for name, member in names.items():
            copy.writestr(name, archive.read(member), zipfile.ZIP_DEFLATED)
    return file.getvalue()


def _unwrapped(name: str, data: bytes) -> HeldFile | None:
    if data.startswith(b"PK") and not name.endswith(".vsdx"):
        return in_memory(name, data)
    stem = name.removesuffix(".bin")
    try:
        container = olefile.OleFileIO(io.BytesIO(data))
        if container.exists(_PACKAGED):
            return _packaged(container.openstream(_PACKAGED).read())
        for stream in filter(container.exists, _WRAPPED_FILES):
            content = container.openstream(stream).read()
            if content[:4] in _SIGNATURES:
                return in_memory(stem + _SIGNATURES[content[:4]], content)
        suffix = next((_WHOLE_FILES[one] for one in _WHOLE_FILES if container.exists(one)), None)
    except (OSError, ValueError, struct.error):
        return None
    return in_memory(posixpath.splitext(name)[0] + suffix, data) if suffix else None


def _packaged(data: bytes) -> HeldFile | None:
    """A file that was dragged into the document, with its own name."""
    if not (head := _PACKAGED_HEAD.match(data)):
        return None
    start = head.end() + int.from_bytes(head[3], "little") + 4
    end = start + int.from_bytes(data[start - 4 : start], "little")
    name = (head[1] or head[2]).decode("cp1252", "replace")
    if length := int.from_bytes(data[end : end + 4], "little"):  # the path again, in Unicode
        name = data[end + 4 : end + 4 + 2 * length].decode("utf-16-le", "replace") or name
    return in_memory(name.rpartition("\\")[2], data[start:end])
