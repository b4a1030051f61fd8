"""Word's styles: what a paragraph or a run inherits."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from docparse.document import BlockType, SpanStyle
from docparse.readers.office.word.grounds import COLOUR_TAGS, EFFECT_TAGS
from docparse.readers.office.xml import Element, W, attribute, child, integer, is_true, level_number
from docparse.readers.unseen import MAX_TINY_POINTS

_TOGGLES: dict[str, SpanStyle] = {
    W + "b": "bold", W + "i": "italic", W + "u": "underline", W + "strike": "strike",
    W + "dstrike": "strike", W + "highlight": "highlight",
}  # fmt: skip
_OFF = ("0", "false", "off", "none", "nil")
_BODY_TEXT = 9  # the outline level of what is no heading
# Built-in styles keep their English names in the file, whatever language Word shows them in.
_KINDS: dict[str, BlockType] = {
    "caption": "caption", "html preformatted": "code", "preformatted text": "code",
    "source code": "code", "code": "code",
}  # fmt: skip
_NEVER_HEADINGS = re.compile(r"subtitle|(?:toc|contents) \d|(?:intense )?quote")
# A heading's or caption's own look is not emphasis, but these change what it says.
_ALWAYS_INHERITED = {W + name for name in ("strike", "dstrike", "vanish", "sz")}
_ALWAYS_INHERITED |= {W + "color", *EFFECT_TAGS}
_UNSTATED_SIZE = 20  # half points
_LEGIBLE_SQUEEZE = 50  # percent of their width; narrower letters count as that much smaller
_CODE_RUNS = {"html code", "verbatim char", "source text", "inline code"}
_LINK_RUNS = {"hyperlink", "internet link"}


def value(element: Element | None, *path: str) -> str | None:
    """The `w:val` at a path of local names."""
    found = child(element, *[W + name for name in path])
    return None if found is None else found.get(W + "val")


def is_on(element: Element | None) -> bool:
    """Whether a switch such as `w:b` is there and not turned off."""
    return element is not None and element.get(W + "val") not in _OFF


class ParagraphStyle(NamedTuple):
    kind: BlockType
    level: int  # of a heading, or of a list style such as List Bullet 2; else 0
    list_id: str | None
    list_level: str | None
    ids: tuple[str, ...]  # its own, then those it is based on
    may_head: bool  # if it looks like a heading


class RunFormat(NamedTuple):
    styles: tuple[SpanStyle, ...]
    hidden: bool
    font: str | None
    size: int  # half points
    colours: dict[str, Element] | None = None  # its properties, if any of them is a colour
    is_illegible: bool = False  # it is hidden, but takes up room
    is_vanished: bool = False  # it is marked as hidden


class Styles:
    def __init__(self, root: Element) -> None:
        self._styles = {style.get(W + "styleId"): style for style in root.iterfind(W + "style")}
        self._chain = cache(self._find_chain)
        self._paragraph_style = cache(self._resolve_paragraph_style)
        self._run_properties = cache(self._find_run_properties)
        self._runs: dict[tuple[object, ...], RunFormat] = {}
        defaults = (s for s in self._styles.values() if is_true(s.get(W + "default")))
        normal = next(
            (s.get(W + "styleId") for s in defaults if s.get(W + "type") == "paragraph"), None
        )
        self._root, self._normal, self._inherited = root, normal, cache(self._find_inherited)
        self._default_size = integer(
            value(root, "docDefaults", "rPrDefault", "rPr", "sz"), _UNSTATED_SIZE
        )
        fonts = self._run_properties(normal).get(W + "rFonts")
        self.usual_font = (None if fonts is None else fonts.get(W + "ascii")) or attribute(
            root, f"{W}docDefaults/{W}rPrDefault/{W}rPr/{W}rFonts", W + "ascii"
        )
        self.usual_size = _size(self._run_properties(normal), self._default_size)

    def paragraph(self, properties: Element | None) -> ParagraphStyle:
        """Returns the style of a paragraph that has this `pPr`."""
        if properties is None:
            return self._paragraph_style(None)
        own = {one.tag: one for one in properties}
        style_id, outline = (
            own.get(W + name, {}).get(W + "val") for name in ("pStyle", "outlineLvl")
        )
        style = self._paragraph_style(style_id)
        if outline is not None:
            if integer(outline) < _BODY_TEXT:
                style = style._replace(kind="heading", level=level_number(outline))
            elif style.kind == "heading" and not style.ids[0].lower().startswith("title"):
                style = style._replace(kind="paragraph", level=0)
        if W + "numPr" not in own:
            return style
        return style._replace(
            list_id=value(properties, "numPr", "numId") or style.list_id,
            list_level=value(properties, "numPr", "ilvl") or style.list_level,
        )

    def run(self, properties: Element | None, paragraph: ParagraphStyle) -> RunFormat:
        """Returns the format of a run that has this `rPr`. Most repeat an earlier one's."""
        own = () if properties is None else list(properties)
        if any(map(len, own)):  # such as a fill, whose children the key would lack
            return self._resolve_run(own, paragraph)
        key = paragraph.ids[0], paragraph.kind, *[(one.tag, *one.items()) for one in own]
        if key not in self._runs:
            self._runs[key] = self._resolve_run(own, paragraph)
        return self._runs[key]

    def _resolve_run(self, properties: Sequence[Element], paragraph: ParagraphStyle) -> RunFormat:
        settings = dict(self._run_properties(paragraph.ids[0]))
        if paragraph.kind != "paragraph":
            settings = {tag: settings[tag] for tag in settings if tag in _ALWAYS_INHERITED}
        own = {one.tag: one for one in properties}
        style_id = own[W + "rStyle"].get(W + "val") if W + "rStyle" in own else None
        settings |= self._run_properties(style_id) | own
        styles = [_TOGGLES[tag] for tag in settings if tag in _TOGGLES and is_on(settings[tag])]
        if (position := settings.get(W + "vertAlign")) is not None:
            shifts: dict[str, list[SpanStyle]] = {"superscript": ["sup"], "subscript": ["sub"]}
            styles += shifts.get(position.get(W + "val"), [])
        names = {_name(style) for style in self._chain(style_id)}
        if names & _CODE_RUNS:
            styles.append("code")
        if names & _LINK_RUNS:
            styles = [style for style in styles if style != "underline"]
        fonts = settings.get(W + "rFonts")
        font = None if fonts is None else fonts.get(W + "ascii")
        size = _size(settings, self._default_size if paragraph.ids[0] else self.usual_size)
        squeeze = integer(settings[W + "w"].get(W + "val"), 100) if W + "w" in settings else 100
        is_vanished = is_on(settings.get(W + "vanish"))
        is_tiny = 0 < size / 2 * min(squeeze / _LEGIBLE_SQUEEZE, 1) <= MAX_TINY_POINTS
        return RunFormat(
            tuple(dict.fromkeys(styles)),
            is_tiny or is_vanished,
            font,
            size,
            None if COLOUR_TAGS.isdisjoint(settings) else settings,
            is_illegible=is_tiny and not is_vanished,
            is_vanished=is_vanished,
        )

    def paragraph_setting(
        self, paragraph: Element, style: ParagraphStyle, tag: str
    ) -> list[Element]:
        """The paragraph's own property of that name and those that it inherits, nearest first."""
        own, inherited = child(paragraph, W + "pPr", tag), self._inherited(style.ids[0], tag)
        return inherited if own is None else [own, *inherited]

    def _find_inherited(self, style_id: str, tag: str) -> list[Element]:
        chain = self._chain(style_id or self._normal)
        owners = [*chain, *self._root.iterfind(f"{W}docDefaults/{W}pPrDefault")]
        return [found for owner in owners for found in owner.iterfind(f"{W}pPr/{tag}")]

    def is_ruled(self, table: Element) -> bool:
        """Whether a table draws any line, by itself or through its style."""
        owners = [table, *self._chain(value(table, "tblPr", "tblStyle"))]
        borders = [found for owner in owners for found in owner.iterfind(f"{W}tblPr/{W}tblBorders")]
        of_cells = table.iterfind(f"{W}tr/{W}tc/{W}tcPr/{W}tcBorders")
        return any(
            is_on(side) for group in (borders[:1], of_cells) for one in group for side in one
        )

    def list_of(self, style_id: str) -> str | None:
        return self._paragraph_style(style_id).list_id

    def _find_chain(self, style_id: str | None) -> list[Element]:
        chain: dict[str | None, Element] = {}
        while style_id and style_id in self._styles and style_id not in chain:
            chain[style_id] = self._styles[style_id]
            style_id = value(chain[style_id], "basedOn")
        return list(chain.values())

    def _find_run_properties(self, style_id: str | None) -> dict[str, Element]:
        chain = reversed(self._chain(style_id))
        return {one.tag: one for style in chain for one in style.iterfind(f"{W}rPr/*")}

    def _resolve_paragraph_style(self, style_id: str | None) -> ParagraphStyle:
        chain = self._chain(style_id)

        def inherited(*path: str) -> str | None:
            return next(filter(None, (value(style, "pPr", *path) for style in chain)), None)

        names = [_name(style) for style in chain] or [(style_id or "").lower()]
        kind: BlockType = next((_KINDS[name] for name in names if name in _KINDS), "paragraph")
        level, outline = 0, inherited("outlineLvl")
        named = next(filter(None, (re.fullmatch(r"heading ?([1-9])", n) for n in names)), None)
        if names[0] in ("title", "heading"):  # LibreOffice renames a title to plain Heading
            kind, level = "heading", 1
        elif outline and integer(outline) < _BODY_TEXT:
            kind, level = "heading", level_number(outline)
        elif named and not outline:
            kind, level = "heading", int(named[1])
        elif depth := re.fullmatch(r"list (?:bullet|number) ([2-9])", names[0]):
            level = int(depth[1])
        ids = tuple(style.get(W + "styleId") for style in chain) or (style_id or "",)
        numbering = inherited("numPr", "numId"), inherited("numPr", "ilvl")
        return ParagraphStyle(kind, level, *numbering, ids, not _NEVER_HEADINGS.fullmatch(names[0]))


def _size(settings: dict[str, Element], default: int) -> int:
    return integer(settings[W + "sz"].get(W + "val"), default) if W + "sz" in settings else default


def _name(style: Element) -> str:
    return (value(style, "name") or "").lower()
