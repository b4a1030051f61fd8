"""What an ActiveX form control shows: its tick and caption, or its value (MS-OFORMS 2.2.5)."""

import io
import struct

from docparse.readers.office.package import Part
from docparse.readers.office.xml import Element

# The first part of a class id.
_TICKED = ("8BD21D40", "8BD21D50", "8BD21D60")  # check box, option button, toggle button
_LIST_BOX = "8BD21D20"
_FILLED = ("8BD21D10", "8BD21D30", _LIST_BOX)  # text box, combo box
# Bytes that each property takes in the data block, by its bit in the mask.
_SIZES = [4, 4, 4, 4, 1, 1, 1, 1, 0, 2, 4, 2, 2, 2, 2, 2, 1, 1, 1, 0, 1, 1, 4, 4, 4, 4, 4, 2, 2, 2]
_SIZES += [0, 0, 4]
# Bits of the mask that says which properties a control stores.
_SIZE_BIT = 8
_PASSWORD_BIT = 9
_TEXT_BITS = {22: "Value", 23: "Caption"}
_HEADER_BYTES = 12  # before the properties: version, size and mask
_CLASS_ID_BYTES = 16  # before that header
_ONE_BYTE_EACH = 1 << 31  # in a string's length


def control_text(owner: Part, relationship_id: str) -> str | None:
    """Returns what a box or a field shows; None for another control, such as a button."""
    if not (part := owner.related(relationship_id)):
        return None
    root = part.parse()
    kind = _own(root, "classid").strip("{").upper()[:8]
    if kind not in _TICKED + _FILLED:
        return None
    values = {_own(entry, "name"): _own(entry, "value") for entry in root}
    if binary := part.first("activeXControlBinary"):
        try:
            values = _properties(_contents(owner.package.read(binary.name)))
        except (OSError, struct.error):
            owner.package.warn("damaged", "A form control is damaged, so its value is missing.")
            return None
    if kind == _LIST_BOX and not values.get("Value"):
        owner.package.warn("unsupported", "A list box stores no choice, so none is given.")
    if kind in _FILLED:
        return "" if values.get("PasswordChar") else values.get("Value", "").replace("\r", "")
    return f"{'☒' if values.get('Value') == '1' else '☐'} {values.get('Caption', '')}".strip()


def _own(element: Element, name: str) -> str:
    return next((v for key, v in element.attrib.items() if key.rpartition("}")[2] == name), "")


def _contents(data: bytes) -> bytes:
    import olefile

    if not data.startswith(olefile.MAGIC):
        return data[_CLASS_ID_BYTES:]
    with olefile.OleFileIO(io.BytesIO(data)) as storage:
        return bytes(storage.openstream("contents").read())


def _properties(data: bytes) -> dict[str, str]:
    """Returns the strings among a control's stored properties.

    The strings' lengths stand among the other properties, and their characters after them.
    """
    [mask] = struct.unpack_from("<Q", data, 4)
    position, lengths, values = _HEADER_BYTES, {}, {}
    for bit, size in enumerate(_SIZES):
        if size and mask >> bit & 1:
            position += -position % size
            if bit in _TEXT_BITS:
                [lengths[_TEXT_BITS[bit]]] = struct.unpack_from("<I", data, position)
            elif bit == _PASSWORD_BIT and any(data[position : position + size]):
                values["PasswordChar"] = "*"
            position += size
    position += -position % 4 + 8 * (mask >> _SIZE_BIT & 1)
    for name, length in lengths.items():
        encoding = "latin-1" if length & _ONE_BYTE_EACH else "utf-16-le"
        length &= ~_ONE_BYTE_EACH
        values[name] = data[position : position + length].decode(encoding, "replace")
        position += length + -length % 4
    return values
