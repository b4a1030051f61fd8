"""Outlook's .msg files ([MS-OXMSG]), and its winmail.dat when that is saved alone."""

import io
import re
import struct
from dataclasses import replace

import olefile

from docparse.diagnostics import add_warnings, warnings_of
from docparse.document import Document, new_document
from docparse.options import Options
from docparse.readers.containers import tnef
from docparse.readers.containers.mail import read_message
from docparse.readers.containers.mapi import BINARY, INTEGER, Properties, Tag, as_mime, check_depth

_TOP_HEAD = 32  # bytes before the table of properties, in the outer message
_EMBEDDED_HEAD = 24  # the same, in a message within it
_OTHER_HEAD = 8  # the same, in a recipient or an attachment
_VALUE = re.compile(r"__substg1\.0_([0-9a-f]{4})([0-9a-f]{4})")
_OBJECT_STREAMS = ("contents", "package")  # of an object that another program made
_WANTED = frozenset(Tag)


def read(data: bytes, file_format: str, options: Options) -> Document:
    faults = new_document(file_format)
    if file_format == "tnef":
        properties = tnef.properties(data, faults)
    else:
        with olefile.OleFileIO(io.BytesIO(data)) as container:
            properties = _storage(container, container.root, [], _TOP_HEAD)
    message, warnings = as_mime(properties, options.encoding)
    document = read_message(message, file_format, replace(options, encoding=None))
    add_warnings(document, warnings_of(faults) + warnings)
    return document


def _storage(
    container: olefile.OleFileIO,
    folder: olefile.olefile.OleDirectoryEntry,
    path: list[str],
    head: int,
) -> Properties:
    check_depth(len(path) // 2)  # an attachment, then the message in it
    item = Properties()
    for entry in sorted(folder.kids, key=lambda kid: kid.name.lower()):
        name = entry.name.lower()
        own, value = [*path, name], _VALUE.fullmatch(name)
        if entry.entry_type == olefile.STGTY_STORAGE:
            if name.startswith(("__recip_", "__attach_")):
                listed = item.recipients if name.startswith("__recip_") else item.attachments
                listed.append(_storage(container, entry, own, _OTHER_HEAD))
            elif value and (inner := _storage(container, entry, own, _EMBEDDED_HEAD)).numbers:
                item.message = inner
            elif value:
                item.values |= inner.values
        elif name == "__properties_version1.0":
            table = container.openstream(own).read()[head:]
            rows = struct.iter_unpack("<HH4xQ", table[: len(table) // 16 * 16])
            item.numbers = {tag: n & 0xFFFFFFFF if kind == INTEGER else n for kind, tag, n in rows}
        elif name in _OBJECT_STREAMS:
            item.values[Tag.DATA, BINARY] = container.openstream(own).read()
        elif value and int(value[1], 16) in _WANTED:
            item.values[int(value[1], 16), int(value[2], 16)] = container.openstream(own).read()
    return item
