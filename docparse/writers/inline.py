"""Text with its spans, as Markdown or as the HTML inside a table."""

import html
import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal, NamedTuple

from docparse.document import Span
from docparse.writers.content import with_latex
from docparse.writers.escaping import escape, has_dollar_pair, inert_latex, safe_url

MathForm = Literal["latex", "text"]

_TAGS = {
    "bold": "b", "italic": "i", "underline": "u", "strike": "s", "highlight": "mark",
    "insert": "ins", "sup": "sup", "sub": "sub", "code": "code",
}  # fmt: skip
_MARKS = {"bold": "**", "italic": "*", "strike": "~~"}
# Outermost first, for styles that cover the same text. The last three can hold no other.
_ORDER = ["link", "sup", "sub", "highlight", "insert", "underline", "strike", "bold", "italic"]
_ORDER += ["code", "math", "footnote"]
_LEAVES = frozenset(_ORDER[-3:])


class Style(NamedTuple):
    name: str
    target: str = ""  # a link's address, or a footnote's label


@dataclass(slots=True)
class Node:
    style: Style | None
    children: list["Node | str"] = field(default_factory=list)


class Inline:
    """Writes the styled text of one document, and notes which footnotes it has called."""

    def __init__(self, footnotes: Collection[str] = (), math: MathForm = "latex") -> None:
        self.footnotes, self.math = footnotes, math
        self._escapes_dollars = False
        self.called: set[str] = set()

    def markdown(self, text: str, spans: Sequence[Span] = ()) -> str:
        """Returns the text as Markdown, escaped so that only its spans have an effect."""
        text, spans = self._with_formulas(text, spans)
        if not spans or not (stretches := _stretches(text, spans, self.footnotes)):
            return escape(text)
        self._escapes_dollars = "$" in text and (
            has_dollar_pair(text) or any(style.name == "math" for *_, style in stretches)
        )
        return self._children(_tree(text, stretches), in_marks=False, in_link=False)

    def html(self, text: str, spans: Sequence[Span] = ()) -> str:
        text, spans = self._with_formulas(text, spans)
        content = _html(_tree(text, _stretches(text, spans, ())) if spans else text)
        return "<br>".join(content.splitlines())

    def _with_formulas(self, text: str, spans: Sequence[Span]) -> tuple[str, Sequence[Span]]:
        if not spans or not any("latex" in span for span in spans):
            return text, spans
        if self.math == "text":
            return text, [span for span in spans if "latex" not in span]
        return with_latex(text, spans)

    def _children(self, node: Node, in_marks: bool, in_link: bool) -> str:
        parts: list[str] = []
        for child, following in pairwise([*node.children, ""]):
            before = parts[-1][-1] if parts else ""
            if isinstance(child, str):
                part = escape(child, amid_markup=True, dollars=self._escapes_dollars)
                if in_link:
                    part = re.sub(r"(\\.)|([\[\]])", lambda m: m[1] or f"\\{m[2]}", part)
                if before == "]" and part[0] == "(":
                    part = "\\" + part
            else:
                after = following[:1] if isinstance(following, str) else "*"
                part = self._styled(child, before, after, in_marks, in_link)
                if before == "!" and part[0] == "[":  # that would make it an image
                    parts[-1] = parts[-1][:-1] + "\\!"
            parts.append(part)
        return "".join(parts)

    def _styled(self, node: Node, before: str, after: str, in_marks: bool, in_link: bool) -> str:
        assert node.style
        name, target = node.style
        if name == "footnote":
            self.called.add(target)
            return f"[^{footnote_label(target)}]"
        if name == "math":
            return f"${inert_latex(_plain(node))}$"
        if name == "code" and before != "`" and not re.search(r"[`|\n]|\]:", _plain(node)):
            return f"`{_plain(node)}`"
        inner = self._children(node, in_marks or name in _MARKS, in_link or name == "link")
        if name == "link":
            return f"[{inner}]({target})"
        edges = (before, inner[0]), (after, inner[-1])
        if name in _MARKS and all(_takes_marks(*edge, in_marks) for edge in edges):
            return f"{_MARKS[name]}{inner}{_MARKS[name]}"
        return f"<{_TAGS[name]}>{inner}</{_TAGS[name]}>"


def footnote_label(footnote_id: str) -> str:
    """Returns the id in characters that are safe in Markdown's labels and HTML's anchors."""
    return re.sub(r"[^A-Za-z0-9.-]", lambda match: f"u{ord(match[0]):x}", footnote_id)


def _takes_marks(outside: str, inside: str, nested: bool) -> bool:
    """Whether CommonMark's flanking rules are sure to honour a mark between these characters."""
    if not outside or outside in " \t\n":
        return True
    if nested or outside in "*~":
        return False
    return inside.isalnum() or (unicodedata.category(outside)[0] == "P" and inside not in "*~")


Stretch = tuple[int, int, Style]


def _stretches(text: str, spans: Sequence[Span], footnotes: Collection[str]) -> list[Stretch]:
    """The spans, with those of one style that touch or have only spaces between them joined."""
    stretches: list[Stretch] = []
    last: dict[Style, int] = {}
    for span in sorted(spans, key=lambda span: span["start"]):
        start, end, style = span["start"], min(span["end"], len(text)), Style(span["style"])
        if span.get("footnote") in footnotes:
            style = Style("footnote", span["footnote"])
        elif style.name == "link":
            style = Style("link", safe_url(span.get("url", "")) or "")
        if not text[start:end].strip() or style == Style("link"):
            continue
        if style in last and style.name != "footnote":
            first, reach, _ = stretches[last[style]]
            if start <= reach or (style.name in _MARKS and text[reach:start].isspace()):
                stretches[last[style]] = first, max(reach, end), style
                continue
        last[style] = len(stretches)
        stretches.append((start, end, style))
    return stretches


def _tree(text: str, stretches: list[Stretch]) -> Node:
    """Nests styles that may overlap: of those that open together, the longest goes outside."""
    if flat := _flat_tree(text, stretches):
        return flat
    starting = defaultdict(list)
    for start, end, style in stretches:
        starting[start].append((style, end))
    cuts = sorted({0, len(text), *starting, *(end for _, end, _ in stretches)})
    path = [Node(None)]
    ends: dict[Style, int] = {}
    for start, end in pairwise(cuts):
        ends = {style: reach for style, reach in [*ends.items(), *starting[start]] if reach > start}
        wanted = _compatible(ends)
        depth = 1
        while depth < len(path) and (held := path[depth].style) and held in wanted:
            if held.name in _LEAVES and len(wanted) > 1:
                break
            wanted.remove(held)
            depth += 1
        del path[depth:]
        for style in wanted:
            path.append(Node(style))
            path[-2].children.append(path[-1])
        path[-1].children.append(text[start:end])
    _move_spaces_out(path[0])
    return path[0]


def _flat_tree(text: str, stretches: list[Stretch]) -> Node | None:
    """The tree in the usual case, where styles lie apart and start and end on ink; else None."""
    children: list[Node | str] = []
    done = 0
    for start, end, style in stretches:
        if (children and start <= done) or text[start].isspace() or text[end - 1].isspace():
            return None
        children += text[done:start], Node(style, [text[start:end]])
        done = end
    return Node(None, list(filter(None, [*children, text[done:]])))


def _compatible(ends: dict[Style, int]) -> list[Style]:
    """The styles that can be written together, outermost first."""
    named = {style.name: style for style in ends}
    if "footnote" in named:
        named = {name: named[name] for name in named if name in _MARKS or name == "footnote"}
    for stronger, weaker in (("link", "underline"), ("math", "code")):
        if stronger in named:
            named.pop(weaker, None)
    return sorted(named.values(), key=lambda s: (s.name in _LEAVES, -ends[s], _ORDER.index(s.name)))


def _move_spaces_out(node: Node) -> None:
    """Makes each style start and end on a visible character: a mark beside a space is none."""
    flat: list[Node | str] = []
    for child in node.children:
        if isinstance(child, str):
            flat.append(child)
            continue
        _move_spaces_out(child)
        inner, lead, trail = child.children, "", ""
        if inner and isinstance(first := inner[0], str):
            lead, inner[0] = first[: len(first) - len(first.lstrip())], first.lstrip()
        if inner and isinstance(last := inner[-1], str):
            trail, inner[-1] = last[len(last.rstrip()) :], last.rstrip()
        child.children = [part for part in inner if part]
        flat += [lead, child, trail] if child.children else [lead, trail]
    node.children = []
    for part in filter(None, flat):
        if isinstance(part, str) and node.children and isinstance(node.children[-1], str):
            node.children[-1] += part
        else:
            node.children.append(part)


def _plain(node: Node) -> str:
    return "".join(part if isinstance(part, str) else _plain(part) for part in node.children)


def _html(node: Node | str) -> str:
    if isinstance(node, str):
        return html.escape(node, quote=False)
    inner = "".join(map(_html, node.children))
    match node.style:
        case None:
            return inner
        case Style("link", url):
            return f'<a href="{url}">{inner}</a>'
        case Style("math"):
            return f"${inner}$"
    return f"<{_TAGS[node.style.name]}>{inner}</{_TAGS[node.style.name]}>"
