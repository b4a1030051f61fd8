"""Keeps a document's text from being read as Markdown, and leaves alone what could not be."""

import re
from urllib.parse import quote

# Text without one of these needs no escaping within a line.
SPECIAL = re.compile(r"[\\`*_~\[\]<&$]")

_ALWAYS = r"""
    \\(?=[!-/:-@\[-`{-~]|\s*$) | \$(?=\$) | (?<=\$)\$ | (?<=\])\( | \[(?=\^)
  | &(?=\#?\w{1,32};) | <(?=[A-Za-z/!?]|[^\s<>]{1,64}@)
"""
_INK = r"(?![ ]++(?!\n))"  # no space follows; a line break may become <br>, which is none
# On its own, a mark matters only where it could open a pair that a later one closes.
_ALONE = re.compile(
    _ALWAYS
    + rf"""| (?<!`)`++(?=[^`]*+`) | (?<!\*)\*++{_INK}(?=[^*]*+\*)
          | (?<!~)~++{_INK}(?=[^~]*+~) | (?<!\w)_++{_INK}(?=[^_]*+_)""",
    re.VERBOSE | re.MULTILINE,
)
# Beside our own markup it could pair with that, or with a mark in another stretch of text.
_AMID_MARKUP = re.compile(
    _ALWAYS + rf"| ` | [*~](?<![ ].) | [*~]{_INK} | (?<!\w)_++{_INK} | <(?![ ]) | [&$]\Z",
    re.VERBOSE | re.MULTILINE,
)
# Pandoc's rule, which GitHub's is close to: so "$5 or $10" holds no formula.
_DOLLAR_PAIR = re.compile(r"\$(?=[^\s$])[^$]*+(?<=\S)\$(?!\d)")
_ENTITIES = {"<": "&lt;", "&": "&amp;"}  # unlike a backslash, these hold in every dialect

_BLOCK_START = re.compile(
    r"""(?: \d{1,9}(?=[.)](?:\s|$))
          | (?= \#{1,6}(?:\s|$) | [-+*](?:\s|$) | > | =+$ | [|:\s]*+-[-|:\s]*$
              | [*_][*_\s]{2,}$ | ~~~ | ``` | \[[ xX]\](?!\() ) )""",
    re.VERBOSE,
)
_SCHEME = re.compile(r"([^/?#:]*):")
_SAFE_SCHEMES = frozenset({"http", "https", "mailto", "ftp", "tel"})


def escape(text: str, amid_markup: bool = False, dollars: bool = False) -> str:
    """Escapes what Markdown would act on within a line.

    `amid_markup`: our own marks stand beside it. `dollars`: it is part of a longer text, in which
    any `$` might pair with another.
    """
    if not SPECIAL.search(text):
        return text
    escaped = (_AMID_MARKUP if amid_markup else _ALONE).sub(_escaped, text)
    if dollars or has_dollar_pair(text):
        return re.sub(r"(\\.)|\$", lambda match: match[1] or "\\$", escaped)
    return escaped


def has_dollar_pair(text: str) -> bool:
    """Whether a renderer would take some of the text for a formula."""
    return "$" in text and bool(_DOLLAR_PAIR.search(text))


def _escaped(match: re.Match[str]) -> str:
    return _ENTITIES.get(match[0]) or "\\" + "\\".join(match[0])


def escape_line_starts(markdown: str) -> list[str]:
    """The lines of a paragraph, none of which can start a heading, list, quote, rule or table."""
    lines = []
    for line in filter(None, map(str.strip, markdown.splitlines())):
        if match := _BLOCK_START.match(line):
            line = f"{match[0]}\\{line[match.end() :]}"
        lines.append(line)
    if any(line[0] == "[" for line in lines):  # "[label]: word" would define a link, and vanish
        return [line.replace("]:", "]\\:") for line in lines]
    return lines


def safe_url(url: str) -> str | None:
    """The address, fit for Markdown and HTML alike; None if following it could run code."""
    url = url.strip()
    if not url or ((scheme := _SCHEME.match(url)) and scheme[1].lower() not in _SAFE_SCHEMES):
        return None
    return re.sub(r"&(?=#?\w+;)", "&amp;", quote(url, safe="%/:?#@!$&+,;=~", errors="replace"))


def inert_latex(latex: str) -> str:
    """Spaces mean nothing to LaTeX, but stop a renderer without maths from seeing tags or links."""
    return " ".join(latex.replace("<", "< ").replace("](", "] (").split())
