"""Markdown files: their structure as blocks, and their source passed on unless it is unsafe."""

import html
import re
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token

from docparse.document import Document, new_document
from docparse.options import Options
from docparse.readers.text.decoding import decode
from docparse.readers.text.html import html_blocks

_HARMLESS_TAG = re.compile(
    r"<!--[^<>]*-->|</?(?:b|i|u|s|em|strong|del|mark|sup|sub|code|kbd|br|p|details|summary"
    r'|table|thead|tbody|tr|t[hd])(?: (?:colspan|rowspan|align)="\w+")* ?/?>',
    re.IGNORECASE,
)
_SAFE_LINK = re.compile(r"(?:https?|mailto|ftp|tel):|[^:/?#]*(?:[/?#]|$)", re.IGNORECASE)
_LOCAL_IMAGE = re.compile(r"data:image/(?:png|jpeg|gif|webp);|(?!//|/?%5C)[^:]*$")


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return True  # they are judged below; refused here, they would pass on unseen as text


def read(data: bytes, file_format: str, options: Options) -> Document:
    document = new_document(file_format)
    source = decode(data, options.encoding, document)
    # Past its nesting limit the parser drops text; this way Python's own limit refuses the file.
    parser = _Parser("commonmark", {"maxNesting": 10_000}).enable(["table", "strikethrough"])
    env: dict[str, Any] = {}
    # CommonMark has no footnotes: it takes a short one for a link, and an indented part for code.
    escaped, footnotes = re.subn(r"(?m)^[ >*+-]*\[\^[^\s\[\]]+\](?=:)", r"\g<0>\\", source)
    tokens = parser.parse(escaped, env)
    every_token = [one for token in tokens for one in (token, *(token.children or ()))]
    verdicts = [_made_safe(token) for token in every_token]
    indented = "".join(token.content for token in tokens if token.type == "code_block")
    if all(verdicts) and not (footnotes and re.search(r"<\S|\]\S", indented)):
        document["markdown"] = source
    else:
        document["warnings"].append(
            "file: It has HTML, remote images or links that could run, so it was written anew."
        )
    document["blocks"] = html_blocks(parser.renderer.render(tokens, parser.options, env), options)
    return document


def _made_safe(token: Token) -> bool:
    """Whether the token was safe as it stood. Raw HTML that is not becomes text."""
    if token.type.startswith("html_") and "<" in _HARMLESS_TAG.sub("", token.content):
        token.content = html.escape(token.content)
        return False
    if token.type == "image":
        return bool(_LOCAL_IMAGE.match(str(token.attrs["src"])))
    return token.type != "link_open" or bool(_SAFE_LINK.match(str(token.attrs["href"])))
