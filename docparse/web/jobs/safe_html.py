"""Markdown as HTML that runs no script, loads nothing remote and cannot restyle the page."""

import re

import nh3
from markdown_it import MarkdownIt
from mdit_py_plugins.footnote import footnote_plugin

TAGS = {
    "h1", "h2", "h3", "h4", "h5", "h6", "p", "br", "hr", "blockquote", "pre", "code", "ul", "ol",
    "li", "table", "thead", "tbody", "tr", "th", "td", "a", "img", "strong", "b", "em", "i", "u",
    "s", "del", "mark", "sup", "sub",
}  # fmt: skip
SPANS = {"rowspan", "colspan"}
ATTRIBUTES = {"a": {"href"}, "img": {"src", "alt"}, "ol": {"start"}, "th": SPANS, "td": SPANS}
_SAVED_PICTURE = re.compile(r"images/[0-9a-f]+\.(png|jpg|gif|webp|bmp)")
_OUTSIDE_LINK = re.compile(r"(https?://|mailto:)", re.IGNORECASE)

_markdown = MarkdownIt("commonmark").enable(["table", "strikethrough"]).use(footnote_plugin)


def safe_html(markdown: str, base_url: str) -> str:
    """Only pictures that were saved from the document are shown, from under `base_url`."""

    def checked(_tag: str, attribute: str, value: str) -> str | None:
        if attribute == "src":
            return f"{base_url}/{value}" if _SAVED_PICTURE.fullmatch(value) else None
        if attribute == "href":
            return value if _OUTSIDE_LINK.match(value) else None
        return value

    return nh3.clean(
        _markdown.render(markdown),
        tags=TAGS,
        attributes=ATTRIBUTES,
        attribute_filter=checked,
        set_tag_attribute_values={"a": {"target": "_blank"}, "img": {"loading": "lazy"}},
    )
