"""Older Office formats and OpenDocument: LibreOffice makes them modern, and those are read."""

import re

from docparse.document import Document
from docparse.errors import PasswordError
from docparse.options import Options
from docparse.readers import libreoffice
from docparse.readers.containers.held import collecting, hold
from docparse.readers.containers.ole_objects import open_document_objects
from docparse.readers.office.archive import open_archive, read_listing
from docparse.readers.office.hidden_sections import with_hidden_text_marked

_TARGETS = {
    **dict.fromkeys(("doc", "rtf", "odt", "fodt", "word-xml"), "docx"),
    **dict.fromkeys(("xls", "xlsb", "ods", "fods", "excel-xml"), "xlsx"),
    **dict.fromkeys(("ppt", "odp", "fodp"), "pptx"),
}


def read(data: bytes, file_format: str, options: Options) -> Document:
    """Converts the file and reads the result. Objects in an OpenDocument file become parts."""
    if file_format not in ("odt", "ods", "odp"):
        return _converted(data, file_format, options)
    _refuse_if_encrypted(data)
    with open_archive(data) as archive:
        for file in open_document_objects(archive):
            hold(file)
    with collecting():  # those that survive the conversion are held already
        return _converted(data, file_format, options)


def _converted(data: bytes, file_format: str, options: Options) -> Document:
    if file_format in ("odt", "fodt"):
        data = with_hidden_text_marked(data, file_format)
    if re.match(rb"\s*<[^?\0]", data):  # LibreOffice takes XML without a declaration for text
        data = b'<?xml version="1.0" encoding="UTF-8"?>' + data
    target = _TARGETS[file_format]
    modern = libreoffice.convert(data, file_format.rpartition("-")[2], target)
    if target == "docx":
        from docparse.readers.office.word import read as read_modern
    elif target == "xlsx":
        from docparse.readers.office.excel import read as read_modern
    else:
        from docparse.readers.office.powerpoint import read as read_modern
    return read_modern(modern, file_format, options)


def _refuse_if_encrypted(data: bytes) -> None:
    with open_archive(data) as archive:
        manifest = "META-INF/manifest.xml"
        if manifest in archive.namelist() and b"encryption-data" in read_listing(archive, manifest):
            raise PasswordError(
                "Encrypted OpenDocument files cannot be opened; save a copy without the password."
            )
