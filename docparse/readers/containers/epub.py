"""EPUB books: the chapters in the order of the spine."""

import mimetypes
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote

from lxml import etree
from selectolax.lexbor import LexborHTMLParser

from docparse.diagnostics import warn
from docparse.document import Block, Document, new_document
from docparse.errors import DamagedFileError, DocparseError, LimitError, UnsupportedFormatError
from docparse.options import Options
from docparse.parts import NOT_READ, add_part
from docparse.readers.containers.book_notes import link_notes, target_of
from docparse.readers.containers.held import check_count
from docparse.readers.office.archive import open_archive
from docparse.readers.office.xml import Element
from docparse.readers.pictures import picture_blocks
from docparse.readers.rich_text import plain
from docparse.readers.text.decoding import decode
from docparse.readers.text.html import add_page, declared_encoding
from docparse.readers.text.html.page import Page, Resource
from docparse.support import limits
from docparse.support.exceptions import explaining

_DC = "{http://purl.org/dc/elements/1.1/}"
_METADATA = {
    "title": "title", "creator": "author", "language": "language", "publisher": "publisher",
    "date": "created", "identifier": "identifier",
}  # fmt: skip
_PAGES = ("application/xhtml+xml", "text/html", "image/svg+xml", "text/x-oeb1-document")
_TITLE_BLOCKS = 3  # at a chapter's start, among which its title may be


class _Entry(NamedTuple):
    """Of the table of contents."""

    title: str
    level: int


class _Book:
    def __init__(self, data: bytes) -> None:
        self._archive = open_archive(data)
        self._members = {one.filename.lower(): one for one in self._archive.infolist()}

    def read(self, path: str) -> bytes:
        """Returns a member's content; empty if it is missing."""
        member = self._members.get(path.lower())
        if member and member.file_size > limits.MAX_PART_BYTES:
            megabytes = limits.MAX_PART_BYTES // 1024**2
            raise LimitError(f"A part of the book unpacks to more than {megabytes} MB; split it.")
        return self._archive.read(member) if member else b""

    def tree(self, path: str) -> Element:
        parser = etree.XMLParser(recover=True, resolve_entities=False, no_network=True)
        root = etree.fromstring(data, parser) if (data := self.read(path).strip()) else None
        return etree.Element("missing") if root is None else root

    def package_path(self) -> str:
        stated = (
            one.get("full-path", "")
            for one in self.tree("META-INF/container.xml").iter("{*}rootfile")
        )
        return next(stated, "") or next(
            (name for name in self._members if name.endswith(".opf")), ""
        )


class _Files(NamedTuple):
    """The pictures and style sheets that one chapter can name."""

    book: _Book
    chapter: str

    def get(self, address: str, /) -> Resource | None:
        path = target_of(self.chapter, address)[0]
        data = self.book.read(path) if path != self.chapter else b""
        return Resource(data, mimetypes.guess_type(path)[0] or "") if data else None


def read(data: bytes, file_format: str, options: Options) -> Document:
    document, book = new_document(file_format), _Book(data)
    package = book.tree(home := book.package_path())
    items = {item.get("id"): item for item in package.iter("{*}item")}
    spine = dict(_spine(package, items, home))
    if not spine:
        raise DamagedFileError("The book lists no chapters; download it again.")
    check_count(len(spine))
    _refuse_drm(book, set(spine))
    for name, key in _METADATA.items():
        values = [" ".join("".join(one.itertext()).split()) for one in package.iter(_DC + name)]
        if text := "; ".join(filter(None, values if name == "creator" else values[:1])):
            document["metadata"][key] = text
    contents = _contents(book, items, home)
    chapters = {path: new_document("html") for path in spine}
    pages = _pages(book, spine, chapters, options)
    link_notes(pages)
    for done, (path, chapter) in enumerate(chapters.items()):
        options.report(done, len(chapters))
        if path in pages:
            add_page(chapter, pages.pop(path))
        if entry := contents.get(path):
            chapter["metadata"]["title"] = entry.title
            _head(chapter["blocks"], entry)
        add_part(document, path, chapter)
    _put_title_first(document)
    options.report(len(chapters), len(chapters))
    return document


def _spine(package: Element, items: dict[str, Element], home: str) -> Iterator[tuple[str, str]]:
    """Each chapter's path and media type."""
    for reference in package.iter("{*}itemref"):
        if (item := items.get(reference.get("idref"))) is not None:
            if item.get("media-type") not in (*_PAGES, "image/jpeg", "image/png"):
                item = items.get(item.get("fallback"), item)
            yield _located(item, home)


def _located(item: Element, home: str) -> tuple[str, str]:
    return target_of(home, item.get("href", ""))[0], item.get("media-type", "")


def _refuse_drm(book: _Book, chapters: set[str]) -> None:
    """Refuses a book with an encrypted chapter. Many free books scramble only their fonts."""
    references = book.tree("META-INF/encryption.xml").iter("{*}CipherReference")
    is_locked = any(unquote(one.get("URI", "")).lstrip("/") in chapters for one in references)
    if is_locked or book.read("META-INF/sinf.xml"):
        raise UnsupportedFormatError(
            "The book is locked by DRM, and only its seller's app can open it; "
            "get a copy without DRM."
        )


def _pages(
    book: _Book, spine: dict[str, str], chapters: dict[str, Document], options: Options
) -> dict[str, Page]:
    """Finds the chapters that are pages, and deals with those that are pictures or damaged."""
    pages = {}
    for path, kind in spine.items():
        chapter = chapters[path]
        try:
            with explaining():
                if not (data := book.read(path)):
                    raise DamagedFileError("It is missing from the book.")
                if kind.startswith("image/") and kind not in _PAGES:
                    chapter["blocks"] = picture_blocks(data, kind, "", options)
                    continue
                text = decode(data, options.encoding, chapter, declared_encoding(data) or "utf-8")
                pages[path] = Page(text, options, _Files(book, path), marks_quotes=True)
        except DocparseError as error:
            warn(chapter, "part_unread", f"{NOT_READ} {error}")
    return pages


def _contents(book: _Book, items: dict[str, Element], home: str) -> dict[str, _Entry]:
    """The first entry for each chapter, from EPUB 3's navigation page or EPUB 2's NCX."""
    entries: list[tuple[str, str, int]] = []
    for item in items.values():
        path = target_of(home, item.get("href", ""))[0]
        if "nav" in item.get("properties", "").split():
            navigation = LexborHTMLParser(book.read(path).decode(errors="replace"))
            lists = [one for one in navigation.css("nav") if "toc" in one.attrs.sget("epub:type")]
            for link in lists[0].css("a[href]") if lists else ():
                level, owner = 0, link.parent
                while owner and owner.tag != "nav":
                    level, owner = level + (owner.tag == "li"), owner.parent
                entries.append((target_of(path, link.attrs.sget("href"))[0], link.text(), level))
        elif item.get("media-type") == "application/x-dtbncx+xml":
            for point in book.tree(path).iter("{*}navPoint"):
                source = point.xpath("string(*[local-name()='content']/@src)")
                level = len(list(point.iterancestors("{*}navPoint"))) + 1
                entries.append(
                    (target_of(path, source)[0], point.findtext("*/{*}text") or "", level)
                )
    return {
        path: _Entry(" ".join(title.split()), max(level, 1))
        for path, title, level in reversed(entries)
        if title.strip()
    }


def _head(blocks: list[Block], entry: _Entry) -> None:
    """Gives a chapter that marks no heading the title that the contents give it."""
    texts = [block for block in blocks if block["type"] != "figure"][:_TITLE_BLOCKS]
    if not texts or any(block["type"] == "heading" for block in texts):
        return
    same = (b for b in texts if " ".join(b.get("text", "").split()).lower() == entry.title.lower())
    if (own := next(same, None)) and own["type"] == "paragraph":
        own["type"], own["level"] = "heading", entry.level
    else:
        blocks.insert(0, {**plain(entry.title, "heading"), "level": entry.level})


def _put_title_first(document: Document) -> None:
    title, author = (document["metadata"].get(key) for key in ("title", "author"))
    if not title:
        return
    headings = [block for block in document["blocks"] if block["type"] == "heading"]
    if any(block["level"] == 1 for block in headings):
        for block in headings:
            block["level"] += 1
    heading: Block = {**plain(title, "heading"), "level": 1}
    document["blocks"][:0] = [heading, plain(author)] if author else [heading]
