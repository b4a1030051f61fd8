"""Takes out of a Markdown source what could run or fetch, and nothing else."""

import html
import re
from collections.abc import Iterator, Sequence

from markdown_it.token import Token

from docparse.readers.text.markdown.tokens import Parsed

_ROUNDS = 3  # what is left of a link may join its neighbours to make another
_SAFE_LINK = re.compile(r"(?:https?|mailto|ftp|tel):|[^:/?#]*(?:[/?#]|$)", re.IGNORECASE)
_LOCAL_IMAGE = re.compile(r"data:image/(?:png|jpeg|gif|webp);|(?![/\\]{2}|/?%5C)[^:\x00-\x1f]*$")
_ATTRIBUTE = re.compile(r"""\s+([a-z-]+)(?:\s*=\s*("[^"<>]*"|'[^'<>]*'|[^\s"'<>=`]+))?""", re.I)
_MARKUP = re.compile(
    rf"<!--[^<>]*-->|<(?P<end>/?)(?P<name>[a-z][a-z0-9]*)(?P<rest>(?:{_ATTRIBUTE.pattern})*+)\s*/?>|<",
    re.IGNORECASE,
)
_TAGS = set(
    """a b i u s em strong del ins strike mark sup sub small big font code kbd samp var pre br hr p
    div span center blockquote details summary h1 h2 h3 h4 h5 h6 ul ol li dl dt dd table caption
    thead tbody tfoot tr th td img picture source figure figcaption""".split()
)
_PLAIN_ATTRIBUTES = set(
    "colspan rowspan align valign width height alt title open hidden start color size".split()
)
_PLAIN_STYLE = re.compile(
    r"(?:\s*(?:color|display|visibility|text-align|text-decoration|font-weight|font-style)"
    r"\s*:[\w\s#-]++;?)*+\s*"
)


def made_safe(parsed: Parsed) -> Parsed:
    """Returns the source with remote pictures, scripts and unsafe links reduced to text."""
    for _ in range(_ROUNDS):
        if not (changes := list(_changes(parsed.tokens))):
            break
        parsed = Parsed(_changed(parsed.source, changes))
    return parsed


def is_safe(parsed: Parsed) -> bool:
    """Whether nothing in it can run or fetch, also in a renderer that knows footnotes."""
    indented = "".join(token.content for token in parsed.tokens if token.type == "code_block")
    return not any(_changes(parsed.tokens)) and not (
        parsed.footnotes and re.search(r"<\S|\]\S", indented)
    )


Change = tuple[Sequence[int], str, str]  # the first line and the one after the last; old; new


def _changes(tokens: list[Token]) -> Iterator[Change]:
    for block in tokens:
        lines = block.map or (0, 0)
        if block.type == "html_block":
            yield from _tag_changes(lines, block.content)
        for token in block.children or ():
            written = token.meta.get("written", "")
            if token.type == "html_inline":
                yield from _tag_changes(lines, token.content)
            elif token.type == "image" and not _LOCAL_IMAGE.match(str(token.attrs["src"])):
                yield lines, written, _as_text("".join(map(_shown, token.children or ())))
            elif token.type == "link_open" and not _SAFE_LINK.match(str(token.attrs["href"])):
                label = re.match(r"(?s)\[(.*?)\](?:[(\[]|$)|<(.*)>", written)
                yield lines, written, _as_text(label[1] or label[2] or "") if label else ""


def _shown(token: Token) -> str:
    return " " if token.type.endswith("break") else token.content


def _tag_changes(lines: Sequence[int], text: str) -> Iterator[Change]:
    if (safe := _MARKUP.sub(_safe_markup, text)) != text:
        yield lines, text.strip(), safe.strip()


def _safe_markup(markup: re.Match[str]) -> str:
    """Returns a formatting tag with its safe attributes alone, and any other tag as text."""
    if markup[0].startswith("<!--") and not markup[0].startswith(("<!-->", "<!--->")):
        return markup[0]
    if (name := (markup["name"] or "").lower()) not in _TAGS:
        return "&lt;" + markup[0][1:]
    found = [
        (m[0], m[1].lower(), html.unescape((m[2] or "").strip("\"'")))
        for m in _ATTRIBUTE.finditer(markup["rest"])
    ]
    kept = [written for written, key, value in found if _is_harmless(name, key, value.strip())]
    if name == "img" and any(key == "src" and w not in kept for w, key, _ in found):
        return html.escape(next((value for _, key, value in found if key == "alt"), ""))
    return markup[0] if len(kept) == len(found) else f"<{markup['end']}{name}{''.join(kept)}>"


def _is_harmless(tag: str, attribute: str, value: str) -> bool:
    match tag, attribute:
        case "a", "href":
            return bool(_SAFE_LINK.match(value))
        case "a", "name" | "id":
            return True
        case "img", "src":
            return bool(_LOCAL_IMAGE.match(value))
        case _, "style":
            return bool(_PLAIN_STYLE.fullmatch(value))
    return attribute in _PLAIN_ATTRIBUTES


def _as_text(text: str) -> str:
    return re.sub(
        r"[\\`*_~\[\]<>&#|$!]|^[-+=]|(?<=\d)[.)](?= )", r"\\\g<0>", " ".join(text.split())
    )


def _changed(source: str, changes: list[Change]) -> str:
    """Applies the changes.

    Within a block, a line may have lost the marks of the quotes and lists around it.
    """
    lines = source.split("\n")
    by_place: dict[tuple[int, ...], dict[str, str]] = {}
    for place, old, new in changes:
        by_place.setdefault(tuple(place), {})[old] = new
    for (first, end), replacements in sorted(by_place.items(), reverse=True):
        text = "\n".join(lines[first:end])
        for old, new in replacements.items():
            if old in text:
                text = text.replace(old, new)
            else:
                pattern = r"\n[ \t>]*".join(re.escape(line.lstrip()) for line in old.split("\n"))
                text = re.sub(pattern, new.replace("\n", " ").replace("\\", r"\\"), text)
        lines[first:end] = [text]
    return "\n".join(lines)
