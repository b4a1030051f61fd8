"""Links a book's notes to their calls, within a chapter or across chapters."""

import posixpath
import re
from urllib.parse import unquote

from selectolax.lexbor import LexborNode

from docparse.readers.text.html.page import Note, Page

_MARKER = re.compile(r"[\[(]?(\d{1,4}|[a-z]|[ivx]{1,5}|[*†‡§¶]{1,3})[\])]?\.?")
_CALL = re.compile("noteref")
_NOTE = re.compile(r"\b(?:foot|end|rear)?note\b")
_HOLDERS = ("p", "li", "aside", "div", "dd", "blockquote")
_LONGEST_NOTE = 10_000  # characters; a link to more than that is one to a section


def target_of(page: str, address: str) -> tuple[str, str]:
    """The path within the book and the id that an address on a page names."""
    path, _, anchor = address.partition("#")
    joined = posixpath.join(posixpath.dirname(page), unquote(path))
    return posixpath.normpath(joined).lstrip("/") if path else page, unquote(anchor)


def link_notes(pages: dict[str, Page]) -> None:
    """Marks the book's notes and their calls. Other links within it lose their address."""
    anchors = {
        (path, node.attrs.sget("id") or node.attrs.sget("name")): node
        for path, page in pages.items()
        for node in page.root.css("[id], a[name]")
    }
    count, noted = 0, dict[int, Note]()
    for path, page in pages.items():
        for link in page.root.css("a[href]"):
            if ":" in (address := link.attrs.sget("href")).partition("#")[0]:
                continue
            del link.attrs["href"]
            target = target_of(path, address)
            if target not in anchors or not (
                holder := _note_for(link, anchors[target], pages[target[0]])
            ):
                continue
            if holder.mem_id not in noted:
                count += 1
                marker = _MARKER.fullmatch(text := link.text().strip())
                noted[holder.mem_id] = Note(str(count), marker[1] if marker else text or str(count))
            page.calls[link.mem_id] = pages[target[0]].notes[holder.mem_id] = noted[holder.mem_id]


def _note_for(link: LexborNode, anchor: LexborNode, page: Page) -> LexborNode | None:
    """The element with the note that a link calls, if it does call one."""
    holder: LexborNode | None = anchor
    while holder and holder.tag not in _HOLDERS and not _NOTE.search(_role(holder)):
        holder = holder.parent
    if not holder or holder.tag in ("section", "body") or anchor.mem_id in page.calls:
        return None  # the last is a note's link back to its call
    if (outer := holder.parent) and _NOTE.search(_role(outer)) and outer.tag in _HOLDERS:
        holder = outer
    marker = _MARKER.fullmatch(link.text().strip())
    text = holder.text().strip() if marker or _CALL.search(_role(link)) else ""
    if not text or len(text) > _LONGEST_NOTE or "backlink" in _role(link):
        return None
    if _CALL.search(_role(link)) or _NOTE.search(_role(holder)):
        return holder if len(link.text()) < 12 else None
    # In older books, only its looks tell: a note starts with its call's mark, and says more.
    opening = _MARKER.match(text)
    is_alike = marker and opening and opening[1] == marker[1] and text[opening.end() :].strip()
    is_raised = (link.parent and link.parent.tag == "sup") or link.css_first("sup")
    return holder if is_alike and (is_raised or link.text().strip()[0] in "[(*†") else None


def _role(node: LexborNode) -> str:
    if not node.is_element_node:
        return ""
    return " ".join(node.attrs.sget(name) for name in ("epub:type", "role", "class"))
