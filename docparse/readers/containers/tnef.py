"""TNEF ([MS-OXTNEF]): the winmail.dat in which Outlook packs a message's files and formatting."""

from docparse.diagnostics import warn
from docparse.document import Document
from docparse.readers.containers.mapi import (
    ANSI,
    BINARY,
    OBJECT,
    UNICODE,
    Properties,
    Tag,
    check_depth,
)

SIGNATURE = b"\x78\x9f\x3e\x22"
# Ids of attributes.
_NEW_ATTACHMENT = 0x9002
_CODE_PAGE = 0x9007
_PROPERTY_LISTS = (0x9003, 0x9005)
_OLD_FORMS = {
    0x8004: (Tag.SUBJECT, ANSI),
    0x800C: (Tag.TEXT, ANSI),
    0x800F: (Tag.DATA, BINARY),
    0x8010: (Tag.SHORT_FILE_NAME, ANSI),
}
_OF_AN_ATTACHMENT = 2  # an attribute's level
_MULTIPLE = 0x1000  # a type's flag for a list of values
_FIRST_NAMED = 0x8000  # the lowest tag of a named property
_SIZES = {0x05: 8, 0x06: 8, 0x07: 8, 0x14: 8, 0x40: 8, 0x48: 16}  # bytes by type; any other takes 4
_GUID = 16  # bytes in the id of a set of properties


class _Cursor:
    def __init__(self, data: bytes) -> None:
        self._data, self._at = data, 0

    def __len__(self) -> int:
        return max(len(self._data) - self._at, 0)

    def take(self, size: int, padded_to: int = 1) -> bytes:
        if size > len(self):
            raise EOFError
        start, self._at = self._at, self._at + size + -size % padded_to
        return self._data[start : start + size]

    def number(self, size: int = 4) -> int:
        return int.from_bytes(self.take(size), "little")


def properties(data: bytes, document: Document, depth: int = 0) -> Properties:
    """Returns the message in a winmail.dat, and warns on `document` if it is cut short."""
    check_depth(depth)
    cursor, message = _Cursor(data), Properties()
    try:
        cursor.take(len(SIGNATURE) + 2)
        while len(cursor) > len(b"\r\n"):  # which mail programs may add
            level, attribute = cursor.number(1), cursor.number() & 0xFFFF
            value, _checksum = cursor.take(cursor.number()), cursor.take(2)
            if attribute == _NEW_ATTACHMENT:
                message.attachments.append(Properties())
            is_attached = level == _OF_AN_ATTACHMENT and message.attachments
            item = message.attachments[-1] if is_attached else message
            if attribute in _OLD_FORMS:
                item.values[_OLD_FORMS[attribute]] = value
            elif attribute == _CODE_PAGE:
                message.numbers[Tag.CODE_PAGE] = int.from_bytes(value[:4], "little")
            elif attribute in _PROPERTY_LISTS:
                _read_list(_Cursor(value), item)
    except EOFError:
        warn(document, "damaged", "Its winmail.dat is cut short, so some files may be missing.")
    for item in message.attachments:
        if (inner := item.data(Tag.DATA, OBJECT)[_GUID:]).startswith(SIGNATURE):
            item.message = properties(inner, document, depth + 1)
        elif inner:
            item.values[Tag.DATA, BINARY] = inner
    return message


def _read_list(cursor: _Cursor, item: Properties) -> None:
    for _ in range(cursor.number()):
        kind, tag = cursor.number(2), cursor.number(2)
        if tag >= _FIRST_NAMED:
            cursor.take(_GUID)
            is_text, name = cursor.number(), cursor.number()
            cursor.take(name if is_text else 0, 4)
        is_sized = kind & ~_MULTIPLE in (UNICODE, ANSI, BINARY, OBJECT)
        for _ in range(cursor.number() if is_sized or kind & _MULTIPLE else 1):
            if is_sized:
                item.values[tag, kind] = cursor.take(cursor.number(), 4)
            else:
                item.numbers[tag] = cursor.number(_SIZES.get(kind & ~_MULTIPLE, 4))
