"""Streams the rows of a sheet and the strings of a workbook, as they are stored.

Nearly all are written in one plain form. A pattern reads those, several times faster than a tree
can be built and walked. Whatever it does not match in full goes to the XML parser.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import cache, lru_cache
from html import unescape
from itertools import compress
from typing import IO, Any, NamedTuple, TypeVar

from docparse.readers.office.excel.cells import column_number
from docparse.readers.office.xml import Element, StreamParser, local_name

T = TypeVar("T")

_CHUNK_BYTES = 1024**2  # unpacked at a time
_CHARACTERS = r"[^<&\0-\x08\x0b-\x1f]*+"
_TEXT = rf"{_CHARACTERS}(?:&(?:amp|lt|gt|quot|apos);{_CHARACTERS})*"
_ATTRIBUTES = r'(?: [\w:]++="[^"<&]*+")*'
_TEXT_TAG = '<@t(?: xml:space="preserve")?>'
# In these, @ stands for the part's namespace prefix.
_STRING = rf"<@si>{_TEXT_TAG}({_TEXT})</@t>"
_ROW_TAG = rf'<@row r="([0-9]++)"({_ATTRIBUTES})>'
_FORMULA = rf"<@f({_ATTRIBUTES})(?:/>|>({_TEXT})</@f>)"
_CELL = (
    r'<@c r="([A-Z]++)[0-9]++"([ a-zA-Z0-9="]*+)(?:/>|>'
    rf"(|<@f{_ATTRIBUTES}(?:/>|>{_TEXT}</@f>))"
    rf'(?:(?:<@v>|(?<="inlineStr">)<@is>{_TEXT_TAG})({_TEXT})</(?:@v|@t></@is)>|)</@c>)'
)
_ROW_START = '<row r="'
_NOT_PLAIN = re.compile(r"[<&\0-\x08\x0b-\x1f]")
_STRAY_NUMBER = re.compile(r'(?<! r)="[^"\0]*\0')  # the row's number, at the end of another value
_MOST_TEMPLATES = 2000  # kinds of row that are remembered for one sheet
_OTHER_ENCODING = re.compile(rb"""(?i)encoding\s*=\s*["'](?!utf-8)""")
_DECLARATION_BYTES = 100  # at most, of the line that names the encoding


CellType = tuple[str, str]  # its style's index and its kind: the attributes `s` and `t`


class Formula(NamedTuple):
    text: str  # without its "="
    shared_index: str | None  # a shared formula is written out in its first cell only


class StoredRow(NamedTuple):
    """A row's cells, as lists that run in step."""

    number: str | None
    attributes: Mapping[str, str]
    columns: list[int]
    types: list[CellType]
    values: list[str | Element | None]  # an element is an inline string
    formulas: dict[int, Formula]  # by index in the lists


def sheet_items(file: IO[bytes], *names: str) -> Iterator[StoredRow | Element]:
    """A sheet's rows, and its elements with these local names, in order."""
    for item in _records(file, "row", names, _RowReader().read):
        yield item if isinstance(item, StoredRow) or local_name(item) != "row" else _row(item)


def shared_strings(file: IO[bytes]) -> Iterator[str | Element]:
    """Each string's text, or its element where that may hold more than text."""
    return _records(file, "si", (), _plain_string)


def _records(
    file: IO[bytes],
    record: str,
    others: tuple[str, ...],
    read_plain: Callable[[str, str], T | None],
) -> Iterator[T | Element]:
    """Cuts the part at each end tag of a `record`. `read_plain` is offered a piece, with the
    prefix, only if the parser has just finished a record: so never within a comment."""
    parser, rest, is_between_records = StreamParser(record, *others), b"", False
    chunk = file.read(_CHUNK_BYTES)
    is_utf8 = not _OTHER_ENCODING.search(chunk[:_DECLARATION_BYTES])
    root = re.search(rb"<([A-Za-z0-9]+:)?(?:worksheet|sst)\b", chunk)
    prefix = root[1].decode() if root and root[1] else ""
    end_tag = f"</{prefix}{record}>".encode()
    while chunk:
        *pieces, rest = (rest + chunk).split(end_tag)
        for piece in pieces:
            if is_between_records:
                try:
                    plain = read_plain(piece.decode(), prefix)
                except UnicodeDecodeError:
                    plain = None
                if plain is not None:
                    yield plain
                    continue
            name = ""
            for element in parser.feed(piece + end_tag):
                name = local_name(element)
                yield element
            is_between_records = is_utf8 and name == record and not re.search(b"<[!?]", piece)
        if len(rest) > _CHUNK_BYTES:
            yield from parser.feed(rest)
            rest, is_between_records = b"", False
        chunk = file.read(_CHUNK_BYTES)
    yield from parser.feed(rest, is_last=True)


@cache
def _pattern(source: str, prefix: str) -> re.Pattern[str]:
    return re.compile(source.replace("@", prefix))


def _plain_string(xml: str, prefix: str) -> str | None:
    found = _pattern(_STRING, prefix).fullmatch(xml)
    return unescape(found[1]) if found else None


class _RowReader:
    """Reads plain rows. Most differ from an earlier one only in their number and their values,
    so what the rest of the markup says is worked out once."""

    def __init__(self) -> None:
        self._templates: dict[str, StoredRow] = {}

    def read(self, xml: str, prefix: str) -> StoredRow | None:
        if prefix or "<f" in xml or "<is" in xml or not xml.startswith(_ROW_START):
            return _plain_row(xml, prefix)
        number = xml[len(_ROW_START) : xml.find('"', len(_ROW_START))]
        parts = xml.replace("</v>", "<v>").split("<v>")
        values: list[Any] = parts[1::2]
        markup = "\1".join(parts[::2]).replace(number + '"', "\0")
        template = self._templates.get(markup)
        is_plain = number.isdigit() and not _NOT_PLAIN.search("".join(values))
        if template and is_plain and len(values) == len(template.columns):
            _, attributes, columns, types, _, formulas = template
            return StoredRow(number, attributes, columns, types, values, formulas)
        row = _plain_row(xml, prefix)
        # Row 5 with s="15" would otherwise pass for row 6 with s="16".
        if row and len(self._templates) < _MOST_TEMPLATES and not _STRAY_NUMBER.search(markup):
            is_filled = [value is not None for value in row.values]
            self._templates[markup] = row._replace(
                columns=list(compress(row.columns, is_filled)),
                types=list(compress(row.types, is_filled)),
            )
        return row


def _plain_row(xml: str, prefix: str) -> StoredRow | None:
    start, *parts = _pattern(_CELL, prefix).split(xml)  # four groups, then what lies between cells
    if any(parts[4::5]) or not (tag := _pattern(_ROW_TAG, prefix).fullmatch(start)):
        return None
    values, formulas = parts[3::5], {}
    if "&" in xml:
        values = [value and unescape(value) for value in values]
    if any(parts[2::5]):
        formulas = {at: _plain_formula(one, prefix) for at, one in enumerate(parts[2::5]) if one}
    columns = list(map(column_number, parts[::5]))
    types = list(map(_plain_type, parts[1::5]))
    return StoredRow(tag[1], _attributes(tag[2]), columns, types, values, formulas)


def _plain_formula(xml: str, prefix: str) -> Formula:
    [(attributes, text)] = _pattern(_FORMULA, prefix).findall(xml)
    return _formula(unescape(text), _attributes(attributes))


@lru_cache(maxsize=256)
def _attributes(xml: str) -> dict[str, str]:
    return dict(re.findall(r' ([\w:]+) *= *"([^"]*)"', xml))


@lru_cache(maxsize=4096)
def _plain_type(attributes: str) -> CellType:
    return _type(_attributes(attributes))


def _type(cell: Mapping[str, str]) -> CellType:
    return cell.get("s", "0"), cell.get("t", "n")


def _formula(text: str, attributes: Mapping[str, str]) -> Formula:
    return Formula(text, attributes.get("si", "") if attributes.get("t") == "shared" else None)


def _row(element: Element) -> StoredRow:
    row, column = StoredRow(element.get("r"), element.attrib, [], [], [], {}), 0
    for cell in element:
        reference = cell.get("r")
        column = column_number(reference.rstrip("0123456789")) if reference else column + 1
        stored = inline = None
        for child in cell:
            match child.tag[-2:]:
                case "}v":
                    stored = child.text or ""
                case "is":
                    inline = child
                case "}f":
                    row.formulas[len(row.columns)] = _formula(child.text or "", child.attrib)
        row.columns.append(column)
        row.types.append(_type(cell))
        row.values.append(stored if inline is None else inline)
    return row
