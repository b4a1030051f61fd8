"""The cascade: which of a page's CSS declarations hold for an element."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import Any

import tinycss2
from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

from docparse.diagnostics import new_warning
from docparse.document import WarningDetail

Style = dict[str, str]
Declarations = tuple[Style, Style]  # the usual ones, and those marked !important
Token = Any  # tinycss2 ships no types

UNKNOWN = "unknown"  # a value that cannot be worked out from the file
_PROPERTIES = set(
    """display visibility opacity position left top right clip clip-path width height max-height
    overflow float transition animation font-size font-weight font-style font-family
    text-decoration text-indent vertical-align white-space list-style transform margin-left
    content-visibility mso-list color background-color background-image background-clip box-shadow
    text-shadow -webkit-text-stroke -webkit-text-fill-color mix-blend-mode color-scheme margin
    margin-top bottom inset z-index zoom""".split()
)
_ALIASES = {
    "text-decoration-line": "text-decoration", "list-style-type": "list-style",
    "overflow-y": "overflow", "animation-name": "animation",
    "-webkit-background-clip": "background-clip",
    "-webkit-text-stroke-width": "-webkit-text-stroke",
}  # fmt: skip
_FONT = re.compile(r"(?P<face>.*?)(?<![\w.])(?P<size>[\d.]+(?:px|pt|r?em|%))\S*(?P<family>.*)")
_WINDOW_WIDTH = 1280  # pixels of the window that media queries are answered for
_MAX_OUTER_SELECTOR = 1000  # characters; each level of nesting can double them
_VARIABLE = re.compile(r"var\(\s*(--[\w-]+)\s*(?:,\s*([^()]*))?\)")
_MAX_COMPARISONS = 200_000_000  # of a selector with an element; they take a few seconds


class Styles:
    def __init__(self, tree: LexborHTMLParser, sheets: list[tuple[str, str]]) -> None:
        """Matches the sheets' rules to the tree. Each sheet is its media query and its text."""
        self.warnings: list[WarningDetail] = []
        self._matched: dict[int, list[int]] = {}  # an element's rules, weakest first
        texts = [text for media, text in sheets if _is_for_the_screen(media)]
        rules = [rule for text in texts for rule in _sheet(text)]
        elements = tree.css("*") if rules else []
        named = (e.attrs for e in tree.css("[class], [id]")) if rules else ()
        names = {n for own in named for a in ("class", "id") for n in own.sget(a).lower().split()}
        rules = [rule for rule in rules if names.issuperset(_names(rule[0]))]
        if len(rules) * len(elements) > _MAX_COMPARISONS:
            message = "Its style sheets are too large, so hidden text may show."
            self.warnings.append(new_warning("hidden_text_kept", message))
            rules = []
        self._local: set[str] = set()  # the variables that some element sets for its own content
        rules.sort(key=lambda rule: _specificity(rule[0]))
        self._declarations = [declarations for _, declarations in rules]
        for index, (selector, declarations) in enumerate(rules):
            variables = {name for one in declarations for name in one if name.startswith("--")}
            try:
                for element in tree.css(tinycss2.serialize(selector).strip()):
                    self._matched.setdefault(element.mem_id, []).append(index)
                    if element.tag not in ("html", "body"):
                        self._local |= variables
            except SelectolaxError:  # a browser too skips a selector that it does not know
                continue
        self._variables: Style = {}  # only those of the whole page
        for element in filter(None, (tree.root, tree.body)):
            for usual, important in self._of_rules(element):
                self._variables |= usual | important

    def signature(self, element: LexborNode) -> tuple[int, ...]:
        """Returns a key that is equal for elements to which the style sheets do the same."""
        return len(self._local), *self._matched.get(element.mem_id, ())

    def _of_rules(self, element: LexborNode) -> list[Declarations]:
        return [self._declarations[index] for index in self._matched.get(element.mem_id, ())]

    def of(self, element: LexborNode, inline: str | None) -> Style:
        """Returns the declarations that win for an element with this `style` attribute."""
        found = self._of_rules(element)
        found = [*found, _inline(inline)] if inline else found
        if inline and "--" in inline:
            self._local.update(*found[-1])
        style = {key: value for rank in (0, 1) for one in found for key, value in one[rank].items()}
        for key, value in style.items():
            if variable := _VARIABLE.fullmatch(value):
                name, default = variable[1], variable[2] or ""
                is_unsure = "color" in key and name in self._local
                inherited = UNKNOWN if is_unsure else self._variables.get(name, default)
                style[key] = style.get(name) or inherited
        return style


@lru_cache(maxsize=8)  # the chapters of a book share theirs
def _sheet(text: str) -> list[tuple[list[Token], Declarations]]:
    return list(_rules(tinycss2.parse_stylesheet(text)))


@lru_cache(maxsize=1024)
def _inline(text: str) -> Declarations:
    return _declarations(text)


def _declarations(content: str | list[Token]) -> Declarations:
    found: Declarations = {}, {}
    for item in tinycss2.parse_blocks_contents(content, skip_comments=True):
        if item.type != "declaration":
            continue
        name = _ALIASES.get(item.lower_name, item.lower_name)
        value = tinycss2.serialize(item.value).strip().lower()
        if name in _PROPERTIES or name.startswith("--"):
            found[item.important][name] = value
        elif name == "background":  # with more than a colour, it is taken for a picture
            is_plain = sum(token.type != "whitespace" for token in item.value) == 1
            found[item.important]["background-color"] = value if is_plain else UNKNOWN
            found[item.important]["background-image"] = "none"
        elif name == "font" and (font := _FONT.match(value[:200])):
            found[item.important].update(
                {
                    "font-weight": "bold" if re.search("bold|[6-9]00", font["face"]) else "normal",
                    "font-style": "italic" if "italic" in font["face"] else "normal",
                    "font-size": font["size"],
                    "font-family": font["family"],
                }
            )
    return found


def _rules(
    items: list[Token], outer: Sequence[Token] = ()
) -> Iterator[tuple[list[Token], Declarations]]:
    """One for each selector, in the sheet's order. `outer` is that of the rule they stand in."""
    for item in items:
        if item.type == "qualified-rule":
            selectors = [_nested(selector, outer) for selector in _selectors(item.prelude)]
            if any(declarations := _declarations(item.content)):
                yield from ((selector, declarations) for selector in selectors)
            if selectors and any(token.type == "{} block" for token in item.content):
                joined = ",".join(map(tinycss2.serialize, selectors))
                if len(joined) <= _MAX_OUTER_SELECTOR:
                    own = tinycss2.parse_component_value_list(f":is({joined})")
                    inner = tinycss2.parse_blocks_contents(item.content)
                    yield from _rules(inner, own if selectors[1:] else selectors[0])
        elif item.type == "at-rule" and item.content:
            kind, condition = item.lower_at_keyword, tinycss2.serialize(item.prelude).strip()
            is_supported = kind in ("layer", "supports") and not condition.startswith("not")
            if is_supported or (kind == "media" and _is_for_the_screen(condition)):
                if outer and any(declarations := _declarations(item.content)):
                    yield list(outer), declarations
                yield from _rules(tinycss2.parse_blocks_contents(item.content), outer)


def _selectors(prelude: list[Token]) -> list[list[Token]]:
    tokens = (token for token in prelude if token.type != "comment")
    return [list(run) for is_comma, run in groupby(tokens, lambda t: t == ",") if not is_comma]


def _nested(selector: list[Token], outer: Sequence[Token]) -> list[Token]:
    if outer and "&" not in selector:
        return [*outer, *tinycss2.parse_component_value_list(" "), *selector]
    return [one for token in selector for one in (outer if token == "&" else [token])]


def _is_for_the_screen(queries: str) -> bool:
    """Whether a media query holds on a desktop with no preferences set."""

    def holds(term: str) -> bool:
        if width := re.fullmatch(r"\((min|max)-(?:device-)?width: ?(\d+)[\d.]*(px|r?em)\)", term):
            pixels = float(width[2]) * (1 if width[3] == "px" else 16)
            return pixels <= _WINDOW_WIDTH if width[1] == "min" else pixels >= _WINDOW_WIDTH
        return term in ("", "all", "screen", "only screen", "not print")

    each = (" ".join(query.split()) for query in queries.lower().split(","))
    return any(all(map(holds, query.split(" and "))) for query in each)


def _names(selector: list[Token]) -> Iterator[str]:
    """The classes and ids that it cannot match without."""
    for before, token in zip([None, *selector], selector, strict=False):
        if token.type == "hash" or (before == "." and token.type == "ident"):
            yield token.value.lower()


def _specificity(selector: list[Token]) -> tuple[int, int, int]:
    pairs = list(zip([None, *selector], selector, strict=False))
    return (
        sum(token.type == "hash" for token in selector),
        sum(token in (".", ":") or token.type == "[] block" for token in selector)
        - sum(token.type == "function" and token.lower_name == "where" for token in selector),
        sum(token.type == "ident" and before not in (".", ":") for before, token in pairs),
    )
