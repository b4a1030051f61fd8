"""Small documents, and the HTML that a reader of their Markdown would see."""

import lxml.html
from markdown_it import MarkdownIt

from docparse.document import new_document

RENDERER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
RENDERER.validateLink = lambda url: True  # so that a dangerous link would show


def block(kind, text=None, **keys):
    return {"type": kind, "source": "structure", **({} if text is None else {"text": text}), **keys}


def span(start, end, style, **keys):
    return {"start": start, "end": end, "style": style, **keys}


def document(*blocks):
    return {**new_document("docx"), "source": "a.docx", "blocks": list(blocks)}


def rendered(markdown):
    root = lxml.html.fromstring(f"<div>{RENDERER.render(markdown)}</div>")
    for line_break in root.iter("br"):
        line_break.tail = " " + (line_break.tail or "")
    return root


def words(text):
    return " ".join(text.split())
