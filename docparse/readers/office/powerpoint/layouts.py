"""What a slide's placeholders inherit from its layout and its master: places and bullets."""

from functools import cache

from lxml import etree

from docparse.readers.office.colours import Theme
from docparse.readers.office.package import Part
from docparse.readers.office.xml import A, Element, P, is_true

TITLES = ("title", "ctrTitle")
FURNITURE = ("ftr", "dt", "sldNum", "hdr")


def role(shape: Element) -> str:
    """The kind of placeholder that the shape is; empty for a free shape."""
    return _key(shape)[0]


def _key(shape: Element) -> tuple[str, str]:
    """Its kind of placeholder and its index, by which it inherits."""
    mark = next(shape[0].iter(P + "ph"), None) if len(shape) else None
    return ("", "") if mark is None else (mark.get("type", "body"), mark.get("idx", "0"))


def _family(kind: str) -> str:
    """Returns the master's placeholder for this kind: one serves all titles, one all content."""
    return "title" if kind in TITLES else kind if kind in FURNITURE else "body"


class Layout:
    def __init__(self, part: Part | None) -> None:
        parts = [part, part.first("slideMaster")] if part else []
        self.sources = [(one, one.parse()) for one in parts if one]  # the layout, then its master
        self._placeholders = [
            [shape for shape in root.iter(P + "sp") if role(shape)] for _, root in self.sources
        ]
        self._ancestors, self._list_styles = (
            cache(self._find_ancestors),
            cache(self._find_list_styles),
        )
        self.own_shapes = {  # those that a slide shows, unlike placeholders
            root: [
                one for one in root.iterfind(f"{P}cSld/{P}spTree/*") if len(one) and not role(one)
            ]
            for _, root in self.sources
        }
        master = self.sources[1:]
        self.theme = Theme(
            master[0][0].tree("theme") if master else etree.Element("missing"),
            master[0][1].find(P + "clrMap") if master else None,
        )

    def shown_under(self, slide: Element) -> list[tuple[Part, Element]]:
        """The layout and the master, as far as the slide shows their own shapes."""
        above = [slide, *(root for _, root in self.sources)]
        shows = [is_true(root.get("showMasterSp", "1")) for root in above]
        return self.sources[: [*shows, False].index(False)]

    def ancestors(self, shape: Element) -> list[Element]:
        return self._ancestors(*_key(shape))

    def list_styles(self, shape: Element, whole: bool = False) -> list[Element]:
        """Those that give it bullets, nearest first; or else the `whole` chain."""
        return self._list_styles(*_key(shape), whole)

    def _find_ancestors(self, kind: str, index: str) -> list[Element]:
        found = []
        for depth, candidates in enumerate(self._placeholders if kind else ()):
            matches = [one for one in candidates if _family(role(one)) == _family(kind)]
            if depth == 0:
                matches = [one for one in matches if _key(one)[1] == index] or matches
            found += matches[:1]
        return found

    def _find_list_styles(self, kind: str, index: str, whole: bool) -> list[Element]:
        path, family = f"{P}txBody/{A}lstStyle", _family(kind)
        styles = [style for one in self._ancestors(kind, index) for style in one.findall(path)]
        has_bullets = family == "body" and kind != "subTitle"
        if kind and family not in FURNITURE and (whole or has_bullets):
            path = f"{P}txStyles/{P}{family}Style"
            styles += (style for _, root in self.sources for style in root.findall(path))
        return [style for style in styles if len(style)]
