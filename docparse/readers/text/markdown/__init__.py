"""Markdown files: their structure as blocks, and their source without what could run or fetch."""

import re

from docparse.diagnostics import warn
from docparse.document import Document, keep_source, new_document
from docparse.options import Options
from docparse.readers.text.decoding import decode
from docparse.readers.text.html import html_blocks
from docparse.readers.text.markdown.safety import is_safe, made_safe
from docparse.readers.text.markdown.tokens import Parsed

_FRONT_MATTER = re.compile(
    r"\A---[ \t]*\n([\w-]+:.*\n(?:.*\n)*?)(?:---|\.\.\.)[ \t]*$", re.MULTILINE
)
_TASK = re.compile(r"\[([ xX])\](?= )")


def read(data: bytes, file_format: str, options: Options) -> Document:
    """Reads Markdown into blocks, and keeps its source if that is safe to pass on."""
    document = new_document(file_format)
    original = decode(data, options.encoding, document)
    parsed = made_safe(Parsed(original))
    source, can_pass = parsed.source, is_safe(parsed)
    if _FRONT_MATTER.match(source):  # or its last line would make a heading of it
        parsed = Parsed(_FRONT_MATTER.sub(r"~~~~~~\n\1~~~~~~", source))
    _tick_tasks(parsed)
    document["blocks"] = html_blocks(parsed.html(), options)
    if not can_pass:
        warn(
            document,
            "simplified",
            "It has HTML, remote images or links that could run, so it was written anew.",
        )
        return document
    if source != original:
        warn(
            document,
            "simplified",
            "Remote pictures, and HTML or links that could run, were reduced to their text.",
        )
    keep_source(document, source)
    return document


def _tick_tasks(parsed: Parsed) -> None:
    tokens = parsed.tokens
    for item, inline in zip(tokens, tokens[2:], strict=False):
        if item.type == "list_item_open" and inline.children and _TASK.match(inline.content):
            text = inline.children[0]
            text.content = _TASK.sub(lambda box: "☐" if box[1] == " " else "☒", text.content, 1)
