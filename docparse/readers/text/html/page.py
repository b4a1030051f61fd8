"""One web page: its tree as a browser builds it, its styles, and what came packed with it."""

import base64
import re
from collections import Counter, defaultdict
from typing import NamedTuple, Protocol
from urllib.parse import unquote_to_bytes

from selectolax.lexbor import LexborHTMLParser, LexborNode

from docparse.diagnostics import new_warning
from docparse.document import WarningCode
from docparse.errors import LimitError
from docparse.options import Options
from docparse.readers.grid import CellBudget
from docparse.readers.headings import Looks
from docparse.readers.text.html.appearance import USUAL_SIZE
from docparse.readers.text.html.css import Styles
from docparse.readers.text.html.element import Styler
from docparse.readers.text.html.formulas import keep_one_copy
from docparse.readers.text.html.frameworks import COMMON_CLASSES
from docparse.readers.text.html.listings import remove_line_numbers
from docparse.support import limits

_TAG = re.compile(r"<(/?)([a-zA-Z][^\s/<>]*+)([^<>]*+)>")
_XHTML = re.compile(r"<\?xml\s|xmlns\s*=\s*.http://www\.w3\.org/1999/xhtml")
_PREFIXED_MATHS = re.compile(r"<(/?)(?:m|mml|math):(?=m[a-z]+[\s/>]|none|semantics|annotation)")
_STARTS_IN_A_TABLE = re.compile(r"(?i)\s*<(?:t[rdh]|thead|tbody|caption|colgroup)[\s>]")
_VOID = set("area base br col embed hr img input link meta param source track wbr".split())
_ENDED_BY_THE_NEXT = set("p li dd dt td th tr option optgroup a rt rp".split())
_REOPENED = set("b big code em font i s small strike strong tt u".split())
_REOPENED_ALIKE = 3  # the parser forgets any more that have the same attributes
_BACKDROP = re.compile(r"z-index\s*:\s*-")  # such a layer may lie behind any text
_IMPORT = re.compile(r"@import[^;]{0,200}")
_DATA_ADDRESS = re.compile(r"\s*data:(image/[\w.+-]+)([^,]*),", re.IGNORECASE)


class Resource(NamedTuple):
    data: bytes
    media_type: str


class Resources(Protocol):
    def get(self, address: str, /) -> Resource | None: ...


class Note(NamedTuple):
    id: str
    marker: str


class Page:
    def __init__(
        self,
        text: str,
        options: Options,
        resources: Resources,
        is_laid_out: bool = True,
        marks_quotes: bool = False,
    ) -> None:
        if _XHTML.search(text, 0, 2000):  # in HTML, <script/> would take the rest of the page
            text = _TAG.sub(_with_end_tag, text)
        text = _PREFIXED_MATHS.sub(r"<\1", text)
        if _STARTS_IN_A_TABLE.match(text):  # outside one, its cells would run together
            text = "<table>" + text
        _refuse_deep_nesting(text)
        tree = LexborHTMLParser(text)
        assert tree.root
        self.root, self.options, self.is_laid_out = tree.root, options, is_laid_out
        self._resources, self.marks_quotes = resources, marks_quotes
        self.calls: dict[int, Note] = {}  # by element: the links that call a footnote
        self.notes: dict[int, Note] = {}  # and the elements that hold one
        title = tree.css_first("head > title")
        self.title = " ".join(title.text().split()) if title else ""
        self.language = tree.root.attrs.sget("lang") or tree.root.attrs.sget("xml:lang")
        keep_one_copy(tree)
        remove_line_numbers(tree)
        sheets = tree.css("style, link[rel=stylesheet]")
        texts = [(sheet.attrs.sget("media"), self._style_text(sheet)) for sheet in sheets]
        if tree.css_first("script[src*=tailwind]") or any(
            _lacks_rules(sheet, css) for sheet, (_, css) in zip(sheets, texts, strict=True)
        ):
            texts.insert(0, ("", COMMON_CLASSES))
        if any(map(_BACKDROP.search, [text, *(css for _, css in texts)])):
            texts.append(("", "html, body { background-color: unknown !important }"))
        styles = Styles(tree, texts)
        self.styled, self.warnings = Styler(styles).styled, styles.warnings
        self.cells = CellBudget(
            max(limits.MAX_HTML_CELLS, len(text) // limits.HTML_CHARACTERS_PER_CELL)
        )
        self.looks = Looks(USUAL_SIZE)

    def warn(self, code: WarningCode, message: str) -> None:
        """Adds a warning about the file, once."""
        if (warning := new_warning(code, message)) not in self.warnings:
            self.warnings.append(warning)

    def note_frame(self, address: str, is_inline: bool) -> None:
        is_elsewhere = address and address != "about:blank" and not self.resource(address).data
        if is_inline or is_elsewhere:
            message = "A frame in it was not read; save what it shows as a file of its own."
            self.warn("unsupported", message)

    def resource(self, address: str) -> Resource:
        """Returns what the file itself holds at that address. Nothing is fetched."""
        if not (match := _DATA_ADDRESS.match(address)):
            packed = self._resources.get(address) or self._resources.get(address.rpartition("/")[2])
            return packed or Resource(b"", "")
        data = unquote_to_bytes(address[match.end() :])
        try:
            is_base64 = "base64" in match[2].lower()
            return Resource(base64.b64decode(data + b"==") if is_base64 else data, match[1].lower())
        except ValueError:
            return Resource(b"", "")

    def _style_text(self, sheet: LexborNode) -> str:
        return sheet.text() or self.resource(sheet.attrs.sget("href")).data.decode(errors="replace")


def _lacks_rules(sheet: LexborNode, text: str) -> bool:
    """Whether it names a style sheet that is not in the file, other than one of web fonts."""
    missing = _IMPORT.findall(text) if text or sheet.tag != "link" else [sheet.attrs.sget("href")]
    return any("font" not in address.lower() for address in missing)


def _with_end_tag(tag: re.Match[str]) -> str:
    is_empty = tag[3].endswith("/") and tag[2].lower() not in _VOID
    return f"<{tag[2]}{tag[3][:-1]}></{tag[2]}>" if is_empty else tag[0]


def _refuse_deep_nesting(text: str) -> None:
    """Raises an error if the page is nested too deeply to parse in good time.

    The parser takes time by the square of the depth, and opens each unclosed `<font>` or `<b>`
    again in every later paragraph.
    """
    path: list[tuple[str, str]] = []
    opened: dict[str, int] = defaultdict(int)
    unclosed: Counter[tuple[str, str]] = Counter()
    reopened = 0
    most = max(limits.MAX_REOPENED_TAGS, len(text) // limits.HTML_CHARACTERS_PER_REOPENED_TAG)
    for match in _TAG.finditer(text):
        is_end, name, rest = match.groups()
        name = name.lower()
        if is_end and path and path[-1][0] == name and not unclosed:  # as most end tags do
            path.pop()
            opened[name] -= 1
            continue
        if opened[name] and (is_end or name in _ENDED_BY_THE_NEXT):
            closed = ""
            while closed != name:
                closed, _ = element = path.pop()
                opened[closed] -= 1
                if closed in _REOPENED and closed != name:
                    unclosed[element] = min(unclosed[element] + 1, _REOPENED_ALIKE)
        if unclosed and name in ("td", "th"):
            unclosed.clear()
        elif unclosed and not is_end and (name in _ENDED_BY_THE_NEXT or name == "div"):
            reopened += len(unclosed)
        if not (is_end or name in _VOID or rest.endswith("/")):
            path.append((name, rest))
            opened[name] += 1
        if len(path) > limits.MAX_HTML_DEPTH or reopened > most:
            raise LimitError("The file's HTML is nested too deeply; simplify it or export a PDF.")
