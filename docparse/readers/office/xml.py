"""Office Open XML: its namespaces, and parsing that loads nothing from outside the part."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from lxml import etree

from docparse.errors import DamagedFileError, LimitError

Element = Any  # lxml ships no types

_BASE = "{http://schemas.openxmlformats.org/"
W = _BASE + "wordprocessingml/2006/main}"
P = _BASE + "presentationml/2006/main}"
A = _BASE + "drawingml/2006/main}"
C = _BASE + "drawingml/2006/chart}"
M = _BASE + "officeDocument/2006/math}"
R = _BASE + "officeDocument/2006/relationships}"
MC = _BASE + "markup-compatibility/2006}"
EMU_PER_POINT = 12_700  # DrawingML's unit of length

_STRICT_NAMESPACE = re.compile(rb"""(=\s*["'])http://purl\.oclc\.org/ooxml/(\w+)/(\w+["'])""")
_SAFE = {"resolve_entities": False, "no_network": True, "remove_comments": True, "remove_pis": True}


def parse(data: bytes, recover: bool = False) -> Element:
    """A part's tree, with the usual namespaces for Strict ones, and one of each alternative."""
    if b"purl.oclc.org" in data:
        data = _STRICT_NAMESPACE.sub(rb"\1http://schemas.openxmlformats.org/\2/2006/\3", data)
    with _limits_explained():
        root = etree.fromstring(data.lstrip(), etree.XMLParser(recover=recover, **_SAFE))
    if root is None:  # nothing could be recovered
        return etree.Element("missing")
    _refuse_doctype(root)
    if choices := list(root.iter(MC + "AlternateContent")):
        for alternatives in choices:
            _keep_one(alternatives)
        etree.strip_tags(root, MC + "AlternateContent", MC + "Choice", MC + "Fallback")
    return root


class StreamParser:
    """Parses a part piece by piece, for the elements with these local names."""

    def __init__(self, *names: str) -> None:
        self._parser = etree.XMLPullParser(tag=[f"{{*}}{name}" for name in names], **_SAFE)
        self._is_checked = False

    def feed(self, data: bytes, is_last: bool = False) -> Iterator[Element]:
        """The elements that end in this piece, each freed after its turn."""
        with _limits_explained():
            self._parser.feed(data)
            if is_last:
                self._parser.close()
        for _, element in self._parser.read_events():
            if not self._is_checked:
                _refuse_doctype(element)
                self._is_checked = True
            yield element
            element.clear()
            while element.getprevious() is not None:
                del element.getparent()[0]


def local_name(element: Element) -> str:
    """Returns the element's tag without its namespace."""
    return str(element.tag).rpartition("}")[2]


def child(element: Element | None, tag: str, *below: str) -> Element | None:
    """Returns the first element at this path of tags. Several times faster than lxml's `find`."""
    for found in () if element is None else element.iterchildren(tag):
        if not below or (found := child(found, *below)) is not None:
            return found
    return None


def attribute(element: Element | None, path: str, name: str) -> str | None:
    """An attribute of the element at `path`, if all three are there."""
    found = None if element is None else element.find(path)
    return None if found is None else found.get(name)


def relationship_id(element: Element, name: str = "id") -> str:
    """Returns the element's `r:id`, or another attribute of that namespace; else ""."""
    strict = "{http://purl.oclc.org/ooxml/officeDocument/relationships}"  # in streamed parts
    return str(element.get(R + name) or element.get(strict + name, ""))


def is_true(value: str | None) -> bool:
    """Whether an attribute's value is one of the spellings of true."""
    return value in ("1", "true", "on")


def integer(value: str | None, default: int = 0) -> int:
    """Returns the whole part of a stated number, or the default if it is none."""
    try:
        return int(float(value or ""))
    except (ValueError, OverflowError):
        return default


def level_number(value: str | None) -> int:
    """An outline or list level, stored from 0, as one of Office's nine from 1."""
    return min(max(integer(value), 0), 8) + 1


def _keep_one(alternatives: Element) -> None:
    """Keeps the newest alternative that holds text or a drawing, or else the fallback."""
    if not len(alternatives):
        return
    holders = (form for form in alternatives if list(form.iter("{*}t", A + "graphicData")))
    alternatives[:] = [next(holders, alternatives[-1])]


def _refuse_doctype(element: Element) -> None:
    if element.getroottree().docinfo.doctype:
        raise DamagedFileError("The file declares an XML DTD, which Office forbids; save it again.")


@contextmanager
def _limits_explained() -> Iterator[None]:
    try:
        yield
    except etree.XMLSyntaxError as error:
        if "XML_PARSE_HUGE" in str(error):
            raise LimitError(
                "The file's XML is nested more than 256 deep or has a text over 10 MB; simplify it."
            ) from error
        raise
