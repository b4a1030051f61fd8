"""Markdown parsed so that each picture, link and tag remembers how it was written."""

import re
from collections.abc import Callable
from typing import Any

from markdown_it import MarkdownIt, rules_inline
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

Rule = Callable[[StateInline, bool], bool]

# CommonMark has no footnotes: it takes a short one for a link, and an indented part for code.
_FOOTNOTE = re.compile(r"(?m)^[ >*+-]*\[\^[^\s\[\]]+\](?=:)")


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return True  # they are judged later; refused here, they would pass on unseen as text


class Parsed:
    def __init__(self, source: str) -> None:
        self.source = source
        # Past its nesting limit the parser drops text; this way Python's limit refuses the file.
        self._parser = _Parser("commonmark", {"maxNesting": 10_000})
        self._parser.enable(["table", "strikethrough"])
        for name in ("image", "link", "autolink", "html_inline"):
            self._parser.inline.ruler.at(name, _remembering(getattr(rules_inline, name)))
        escaped, self.footnotes = _FOOTNOTE.subn(r"\g<0>\\", source)
        self._env: dict[str, Any] = {}
        self.tokens: list[Token] = self._parser.parse(escaped, self._env)

    def html(self) -> str:
        return str(self._parser.renderer.render(self.tokens, self._parser.options, self._env))


def _remembering(rule: Rule) -> Rule:
    def remember(state: StateInline, silent: bool) -> bool:
        start, count = state.pos, len(state.tokens) + bool(state.pending)
        if not rule(state, silent):
            return False
        if not silent:
            state.tokens[count].meta["written"] = state.src[start : state.pos]
        return True

    return remember
