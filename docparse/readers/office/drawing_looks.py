"""What DrawingML text inherits, and from that whether it can be seen and where its words lie."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from docparse.readers.office.colours import Theme, first_fill
from docparse.readers.office.covers import (
    Box,
    Cover,
    Paragraph,
    Run,
    Stretches,
    covered,
    set_text,
)
from docparse.readers.office.xml import (
    EMU_PER_POINT,
    A,
    Element,
    attribute,
    integer,
    is_true,
    level_number,
)
from docparse.readers.unseen import MAX_TINY_POINTS, Colour, blends_in, over

UNSTATED_SIZE = 1800  # hundredths of a point
_INSETS = {"lIns": 91_440, "tIns": 45_720, "rIns": 91_440, "bIns": 45_720}  # EMU, if unstated
_SHARE_BEFORE = {"ctr": 0.5, "r": 1.0, "b": 1.0}  # of the spare room, by alignment or anchor
_LINE_HEIGHT = 1.2  # ems, at single spacing


@dataclass
class Setting:
    """How one text body is drawn."""

    theme: Theme
    grounds: Sequence[Colour | None]  # all that may lie behind its letters
    list_styles: Sequence[Element] = ()  # nearest first
    ink: Colour | None = None  # where neither a run nor a list style gives one
    covered: Stretches = field(default_factory=dict)
    _verdicts: dict[tuple[Element, ...], bool] = field(default_factory=dict)
    _by_level: dict[int, list[Element]] = field(default_factory=dict)

    def hides(self, run: Element, defaults: list[Element], size: float) -> bool:
        """Whether the run is tiny or blends in. It inherits `defaults`; `size` is in points."""
        if size <= MAX_TINY_POINTS:
            return True
        own = run[0] if run[0].tag == A + "rPr" else None
        if own is not None and len(own):
            return self._blends_in([own, *defaults])
        if (key := tuple(defaults)) not in self._verdicts:  # most runs state no colour
            self._verdicts[key] = self._blends_in(defaults)
        return self._verdicts[key]

    def _blends_in(self, sources: list[Element]) -> bool:
        fill, grounds = first_fill(sources), self.grounds
        ink = self.ink if fill is None else self.theme.fill(fill)
        for mark in sources[0].iterchildren(A + "highlight") if sources else ():
            grounds = [over(self.theme.of(mark), ground) for ground in grounds]
        is_faint = all(blends_in(ink, ground) for ground in grounds)
        return is_faint and not any(map(_shows_anyway, sources))

    def defaults(self, level: int, own: list[Element]) -> list[Element]:
        """The run properties that a paragraph's runs inherit, after its `own`."""
        if level not in self._by_level:
            tag = f"{A}lvl{level}pPr"
            levels = (one for style in self.list_styles for one in style.iterchildren(tag))
            self._by_level[level] = [d for one in levels for d in one.iterchildren(A + "defRPr")]
        return [*own, *self._by_level[level]]

    def cover(self, bodies: Sequence[Element], frame: Box, covers: Sequence[Cover]) -> None:
        """Notes which words lie under these. `bodies` are the text's, then those it inherits."""
        inherited = (one for body in reversed(bodies) for one in body.iterfind(A + "bodyPr"))
        body = {key: value for one in inherited for key, value in one.items()}
        if body.get("vert", "horz") != "horz" or integer(body.get("numCol"), 1) > 1:
            return
        left, top, right, bottom = (
            integer(body.get(k), v) / EMU_PER_POINT for k, v in _INSETS.items()
        )
        left, top, width = frame[0] + left, frame[1] + top, frame[2] - frame[0] - left - right
        paragraphs = [self._paragraph(one) for one in bodies[0].iterfind(A + "p")]
        if paragraphs:
            paragraphs[0] = paragraphs[0]._replace(before=0)
        room = width if body.get("wrap") != "none" else 1e6
        words, height = set_text(paragraphs, room)
        left -= (room - width) * (paragraphs[0].alignment if paragraphs else 0)
        top += (frame[3] - bottom - top - height) * _SHARE_BEFORE.get(body.get("anchor", ""), 0)
        moved = [
            Cover((box[0] - left, box[1] - top, box[2] - left, box[3] - top), is_bar)
            for box, is_bar in covers
        ]
        self.covered = covered(words, moved)

    def _paragraph(self, paragraph: Element) -> Paragraph:
        sources, scale = (
            list(self._paragraph_properties(paragraph)),
            _font_scale(paragraph.getparent()),
        )
        runs = []
        for child in paragraph.iterchildren(A + "r", A + "fld", A + "br"):
            text = "\n" if child.tag == A + "br" else child.findtext(A + "t") or ""
            runs.append(self._run(child, text, self._run_properties(child, paragraph), scale))
        end = [*paragraph.iterfind(A + "endParaRPr"), *self._run_properties(paragraph, paragraph)]
        runs.append(self._run(None, "", end, scale))

        def spacing(name: str, points_per_line: float) -> float:
            """Returns a spacing in points, or in lines if `points_per_line` is 1."""
            found = next((s for one in sources for s in one.iterfind(f"{A}{name}/*")), None)
            amount = 0 if found is None else integer(found.get("val"))
            is_share = found is not None and found.tag == A + "spcPct"
            return amount / 100_000 * points_per_line if is_share else amount / 100

        line = runs[0].size * _LINE_HEIGHT
        reduction = attribute(paragraph.getparent(), f"{A}bodyPr/{A}normAutofit", "lnSpcReduction")
        kept = 1 - integer(reduction) / 100_000
        return Paragraph(
            runs,
            indent=integer(_inherited(sources, "marL")) / EMU_PER_POINT,
            alignment=_SHARE_BEFORE.get(_inherited(sources, "algn") or "", 0),
            before=spacing("spcBef", line) * kept,
            after=spacing("spcAft", line) * kept,
            exact_line=(spacing("lnSpc", line) or line) * kept,
        )

    def _run(self, run: Element | None, text: str, sources: list[Element], scale: float) -> Run:
        named = (attribute(one, A + "latin", "typeface") for one in sources)
        font = self.theme.font(next(filter(None, named), "+mn-lt"))
        return Run(run, text, _size(sources) * scale, font, is_true(_inherited(sources, "b")))

    def _paragraph_properties(self, paragraph: Element) -> Iterator[Element]:
        yield from paragraph.iterfind(A + "pPr")
        level = level_number(attribute(paragraph, A + "pPr", "lvl"))
        for style in (*paragraph.getparent().iterfind(A + "lstStyle"), *self.list_styles):
            yield from style.iterchildren(f"{A}lvl{level}pPr")

    def _run_properties(self, run: Element, paragraph: Element) -> list[Element]:
        levels = self._paragraph_properties(paragraph)
        return [
            *run.iterchildren(A + "rPr"),
            *(one for level in levels for one in level.iterchildren(A + "defRPr")),
        ]


def style_ink(shape: Element, theme: Theme) -> Colour | None:
    """The colour of a shape's text where nothing nearer gives one."""
    reference = shape.find(f"{{*}}style/{A}fontRef")
    return theme.named("tx1") if reference is None or not len(reference) else theme.of(reference)


def _shows_anyway(properties: Element) -> bool:
    """Whether the run shows in any ink.

    A link has the theme's colour for links, and an outline or a shadow has its own.
    """
    fill = first_fill(properties.iterfind(A + "ln"))
    is_outlined = fill is not None and fill.tag != A + "noFill"
    paths = (A + "hlinkClick", f"{A}effectLst/*")
    return is_outlined or any(properties.find(path) is not None for path in paths)


def _inherited(sources: Sequence[Element], name: str) -> str | None:
    return next(filter(None, (one.get(name) for one in sources)), None)


def _size(sources: Sequence[Element]) -> float:
    return integer(_inherited(sources, "sz"), UNSTATED_SIZE) / 100


def _font_scale(body: Element) -> float:
    scale = attribute(body, f"{A}bodyPr/{A}normAutofit", "fontScale")
    return integer(scale, 100_000) / 100_000
