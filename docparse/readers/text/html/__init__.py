"""HTML, and web archives: what many systems export under the names .xls and .doc."""

import email
import email.policy
import re

from docparse.diagnostics import add_warnings
from docparse.document import Block, Document, new_document
from docparse.options import Options
from docparse.readers.text.decoding import decode
from docparse.readers.text.html.flow import Flow
from docparse.readers.text.html.page import Page, Resource

_DECLARATION = re.compile(
    rb"""(?is)<!--.*?(?:-->|\Z)|<meta\s[^<>]*?charset\s*=[\s"']*([\w:.-]+)"""
    rb"""|<\?xml\s[^<>]*?encoding\s*=[\s"']*([\w:.-]+)"""
)
_DECLARED_WITHIN = 65_536  # bytes that are searched for a character set's name


def read(data: bytes, file_format: str, options: Options) -> Document:
    document = new_document(file_format)
    sources, resources = _unpacked(data) if file_format == "mhtml" else ([(data, None)], {})
    for content, encoding in sources:
        text = decode(content, options.encoding, document, encoding or declared_encoding(content))
        add_page(document, Page(text, options, resources))
    return document


def add_page(document: Document, page: Page, finds_headings: bool = True) -> None:
    """Adds the page's blocks, warnings, title and language to the document."""
    for key, value in (("title", page.title), ("language", page.language)):
        if value:
            document["metadata"].setdefault(key, value)
    blocks = Flow(page).read([page.root])
    if finds_headings:
        page.looks.promote(blocks)
    document["blocks"] += blocks
    add_warnings(document, page.warnings)


def declared_encoding(page: bytes) -> str:
    """The label in its XML declaration or a `meta` element; empty if there is none."""
    found = (m[1] or m[2] for m in _DECLARATION.finditer(page, 0, _DECLARED_WITHIN))
    label = next(filter(None, found), b"").decode().lower()
    return "utf-8" if label.startswith(("utf-16", "unicode")) else label  # it was legible as ASCII


def html_blocks(text: str, options: Options) -> list[Block]:
    """Returns the blocks of HTML made from Markdown, where no heading or layout is guessed."""
    page = Page(text, options, {}, is_laid_out=False)
    return Flow(page).read([page.root])


def _unpacked(archive: bytes) -> tuple[list[tuple[bytes, str | None]], dict[str, Resource]]:
    """Its pages with their character sets, and its pictures and style sheets by address."""
    sources, resources = [], {}
    for part in email.message_from_bytes(archive, policy=email.policy.default).walk():
        if not isinstance(content := part.get_payload(decode=True), bytes):
            continue
        if part.get_content_type() == "text/html":
            sources.append((content, part.get_content_charset()))
        location = str(part.get("Content-Location", ""))
        addresses = [location, f"cid:{str(part.get('Content-ID', '')).strip('<>')}"]
        for address in filter(None, [*addresses, location.rpartition("/")[2]]):
            resources[address] = Resource(content, part.get_content_type())
    return sources, resources
