"""An Office file as parts and the relationships between them."""

import posixpath
from dataclasses import dataclass
from functools import cached_property
from typing import IO, NamedTuple
from urllib.parse import unquote

from lxml import etree

from docparse.diagnostics import add_warnings, new_warning, sentence
from docparse.document import Document, WarningCode
from docparse.errors import DamagedFileError, LimitError
from docparse.options import Options
from docparse.readers.grid import CellBudget
from docparse.readers.office.archive import open_archive
from docparse.readers.office.xml import Element, parse
from docparse.support import limits

_PROPERTIES = (
    "title", "author", "subject", "keywords", "comments", "category", "language",
    "last_modified_by", "created", "modified",
)  # fmt: skip


class Relationship(NamedTuple):
    kind: str  # the last word of its type, which Strict and Transitional files share
    target: str  # a part's name, or an address
    is_external: bool


class Package:
    """One file being read: its parts, the caller's options, and the document being filled.

    Parts are unpacked only when asked for, so one that is missing or odd costs only itself.
    """

    def __init__(self, data: bytes, document: Document, options: Options) -> None:
        self.archive = open_archive(data)
        self.document = document
        self.options = options
        self.cells = CellBudget()
        self.filled_cells = CellBudget()  # counted as they are read, before any table is made
        # What is being read, for warnings.
        self.slide: int | None = None
        self.sheet: str | None = None
        members = self.archive.infolist()
        self._members = {_key(member.filename): member for member in members}
        self._parts: dict[str, Part] = {}
        self.embedded: set[str] = set()  # the parts that were handed over as files
        self._warned: set[str] = set()

    def part(self, name: str) -> "Part | None":
        if (key := _key(name)) in self._members and key not in self._parts:
            self._parts[key] = Part(self, key)
        return self._parts.get(key)

    def main_part(self, usual_name: str) -> "Part":
        root = Part(self, "")
        if properties := root.first("core-properties"):
            self._read_properties(properties)
        if main := root.first("officeDocument") or self.part(usual_name):
            return main
        raise DamagedFileError("The file lacks its main part; save or download it again.")

    def open(self, name: str) -> IO[bytes]:
        return self.archive.open(self._members[name])

    def spelling(self, name: str) -> str:
        """A part's name in the letter case that the file gives it."""
        return self._members[name].filename

    def read(self, name: str) -> bytes:
        if self._members[name].file_size > limits.MAX_PART_BYTES:
            megabytes = limits.MAX_PART_BYTES // 1024**2
            raise LimitError(f"A part of the file unpacks to more than {megabytes} MB; split it.")
        return self.archive.read(self._members[name])

    def warn(self, code: WarningCode, message: str) -> None:
        """Adds a warning about the slide, sheet or document that is being read, once."""
        place = f"slide {self.slide}" if self.slide else "document" if self.sheet is None else ""
        warning = new_warning(code, message, page=self.slide, sheet=self.sheet, place=place)
        if (text := sentence(warning)) not in self._warned:
            self._warned.add(text)
            add_warnings(self.document, [warning])

    def _read_properties(self, part: "Part") -> None:
        from docx.opc.coreprops import CoreProperties  # slow to import, and mail needs none
        from docx.oxml.parser import parse_xml

        try:
            properties = CoreProperties(parse_xml(etree.tostring(part.parse())))
            values = {name: getattr(properties, name) for name in _PROPERTIES}
        except (etree.XMLSyntaxError, AttributeError, ValueError, OverflowError):
            self.warn("damaged", "Its properties are damaged and were left out.")
            return
        for name, value in values.items():
            if text := value.strip() if isinstance(value, str) else value and value.isoformat():
                self.document["metadata"][name] = text


@dataclass(eq=False)
class Part:
    package: Package
    name: str

    def parse(self) -> Element:
        return parse(self.package.read(self.name))

    @cached_property
    def relationships(self) -> dict[str, Relationship]:
        folder, name = posixpath.split(self.name)
        listing = self.package.part(f"{folder}/_rels/{name}.rels")
        relationships = {}
        for entry in listing.parse() if listing else ():
            target, is_external = entry.get("Target", ""), entry.get("TargetMode") == "External"
            if not is_external:
                target = posixpath.normpath(posixpath.join("/", folder, target.replace("\\", "/")))
            kind = entry.get("Type", "").rpartition("/")[2]
            relationships[entry.get("Id")] = Relationship(kind, target, is_external)
        return relationships

    def related(self, relationship_id: str | None) -> "Part | None":
        found = self.relationships.get(relationship_id or "")
        return self.package.part(found.target) if found and not found.is_external else None

    def all(self, kind: str) -> list["Part"]:
        """Returns the related parts of that kind."""
        ids = [key for key, found in self.relationships.items() if found.kind == kind]
        return [part for part in map(self.related, ids) if part]

    def first(self, kind: str) -> "Part | None":
        return next(iter(self.all(kind)), None)

    def tree(self, kind: str) -> Element:
        """The first related part of that kind, parsed; an empty element if there is none."""
        if part := self.first(kind):
            try:
                return part.parse()
            except etree.XMLSyntaxError:
                pass
        if any(found.kind == kind for found in self.relationships.values()):
            self.package.warn(
                "damaged", f"Its {kind} part is missing or damaged, and was left out."
            )
        return etree.Element("missing")

    def url(self, relationship_id: str | None) -> str:
        found = self.relationships.get(relationship_id or "")
        return found.target if found and found.is_external else ""


def _key(name: str) -> str:
    return unquote(name).replace("\\", "/").lstrip("/").lower()
