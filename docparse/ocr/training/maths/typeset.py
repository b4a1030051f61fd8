"""Sets formulas as TeX does, box beside box, but with the habits of any printer."""

from dataclasses import dataclass, field, replace

import numpy as np

from docparse.ocr.crops import Floats
from docparse.ocr.maths.network import BRACKETS, NOTHING, OPERATORS, RELATIONS, Role
from docparse.ocr.training.maths.outlines import Outline, outline_of
from docparse.ocr.training.maths.style import Style

_AXIS = 0.25  # font sizes above the baseline: the height of a minus sign


@dataclass(slots=True)
class Mark:
    """A glyph. Its points and its box are relative to (x, y), which lies on its baseline."""

    symbol: str
    alphabet: str
    outline: Outline
    points: Floats
    box: list[float]
    size: float
    role: Role
    in_formula: bool
    x: float = 0
    y: float = 0


@dataclass(slots=True)
class Bar:
    """A horizontal line, which starts at (x, y)."""

    width: float
    divides: bool | None  # it is a fraction's, or else over or under something; None: a rule
    x: float = 0
    y: float = 0


@dataclass(slots=True)
class Piece:
    """Something typeset, in sizes of the body font, with its baseline at 0 and y downwards."""

    width: float = 0
    top: float = 0
    bottom: float = 0
    parts: list[Mark | Bar] = field(default_factory=list)

    def put(self, other: "Piece", x: float, y: float = 0) -> "Piece":
        """Takes the other piece in, with its origin at (x, y)."""
        for part in other.parts:
            part.x += x
            part.y += y
        self.parts += other.parts
        self.width = max(self.width, x + other.width)
        self.top, self.bottom = min(self.top, other.top + y), max(self.bottom, other.bottom + y)
        return self


def row(*pieces: Piece) -> Piece:
    """Sets pieces side by side."""
    whole = Piece()
    for piece in pieces:
        whole.put(piece, whole.width)
    return whole


@dataclass(frozen=True)
class Setter:
    """Makes pieces in one size and role."""

    style: Style
    size: float = 1.0
    role: Role = Role.BASE
    is_display: bool = False
    in_formula: bool = True
    nesting: int = 0

    @property
    def is_small(self) -> bool:
        return self.size < 1

    def inner(self) -> "Setter":
        """Returns the setter for what stands within brackets or under a root."""
        return replace(self, nesting=self.nesting + 1)

    def script(self, role: Role) -> "Setter":
        """Returns the setter for a script or a limit."""
        if self.role is not Role.BASE:
            role = Role.INNER_SUPERSCRIPT if role is Role.SUPERSCRIPT else Role.INNER_SUBSCRIPT
        size = self.style.inner_script_size if self.is_small else self.style.script_size
        return replace(self, size=size, role=role, is_display=False, nesting=self.nesting + 2)

    def term(self, is_small: bool) -> "Setter":
        """Returns the setter for a fraction's numerator and denominator."""
        size = self.style.small_term_size if is_small else 1.0
        size = self.style.inner_script_size if self.is_small else size
        is_display = not is_small and self.style.is_hand_set
        return replace(self, size=size, is_display=is_display, nesting=self.nesting + 1)

    def space(self, width: float) -> Piece:
        return Piece(width * self.size)

    def symbol(self, symbol: str, alphabet: str = "") -> Piece:
        """Sets one glyph; nothing if no font has it."""
        style = self.style
        depth = self.is_small + (self.size < style.script_size)
        if not (outline := style.outline(symbol, alphabet, depth)):
            return Piece()
        points = outline.points.copy()
        if symbol.isalnum():
            points += style.warp * np.sin(9 * points[:, ::-1] + style.warp_phase)
            points[:, 0] -= points[:, 1] * (style.slant if "ITALIC" in alphabet else 0)
        if style.slants_all and self.in_formula and not alphabet and not symbol.isalpha():
            points[:, 0] -= points[:, 1] * 0.27
        stretch = style.stretch * (1.08 if depth and style.is_hand_set else 1)
        if symbol in OPERATORS or symbol in RELATIONS:
            points[:, 1] = (points[:, 1] + _AXIS) * style.sign_size - _AXIS
            stretch = style.sign_size
        elif symbol in BRACKETS:
            stretch = style.bracket_width
            points[:, 0] += (1 - stretch) * 0.12
        elif symbol in "∴∵" and style.is_hand_set:
            stretch = style.rng.uniform(0.8, 1.7)
        points *= (stretch * self.size, self.size)
        advance = (outline.advance * stretch + style.letter_space) * self.size
        piece = self._piece(symbol, alphabet, outline, points, advance)
        if self.in_formula:  # the italic correction
            piece.width = max(piece.width, float(points[:, 0].max()) - style.rng.uniform(0, 0.06))
        return Piece().put(piece, 0, style.rng.gauss(0, style.jitter))

    def foreign(self, outline: Outline) -> Piece:
        """Sets a letter of another script."""
        return self._piece(NOTHING, "", outline, outline.points, outline.advance)

    def word(self, letters: str, alphabet: str = "") -> Piece:
        return row(*(self.symbol(c, alphabet if c.isalnum() else "") for c in letters))

    def infix(self, symbols: str) -> Piece:
        """Sets an operator or a relation, with the space around it."""
        style = self.style
        gap = style.operator_space if symbols in OPERATORS else style.relation_space
        gap *= style.rng.uniform(0.5, 1.3) if style.is_hand_set else 1
        gap *= 0.3 * style.is_hand_set if self.is_small else 1
        return row(self.space(gap), self.word(symbols), self.space(gap))

    def scripted(self, base: Piece, above: Piece | None, below: Piece | None) -> Piece:
        """Adds a superscript, a subscript or both to a base."""
        style, x = self.style, base.width + self.style.rng.uniform(-0.02, 0.04)
        rise = max(style.rise * self.size, -base.top - 0.38 * self.size)
        drop = max(style.drop * self.size, base.bottom - 0.1 * self.size)
        if above:
            rise = max(rise, above.bottom + 0.11 * self.size)
        if above and below:
            drop = max(drop, 0.25 * self.size, above.bottom - rise - below.top + 0.13 * self.size)
        if below:
            last = base.parts[-1] if base.parts else None
            leans = isinstance(last, Mark) and last.symbol in "∫∮fTVWYFP"
            tuck = style.rng.uniform(0, 0.45 if base.bottom > 0.3 else 0.16) * leans
            base.put(below, x - tuck * self.size, drop)
        if above:
            base.put(above, x, -rise)
        base.width += 0.04
        return base

    def stacked(self, base: Piece, above: Piece | None, below: Piece | None) -> Piece:
        """Sets a base with limits over and under it."""
        width = max(piece.width for piece in (base, above, below) if piece)
        gap = self.style.rng.uniform(0.08, 0.22)
        whole = Piece().put(base, (width - base.width) / 2)
        if above:
            whole.put(above, (width - above.width) / 2, base.top - gap - above.bottom)
        if below:
            whole.put(below, (width - below.width) / 2, base.bottom + gap - below.top)
        return whole

    def fraction(self, above: Piece, below: Piece, term_size: float, has_bar: bool = True) -> Piece:
        """Sets one piece over another, about the axis."""
        style, axis = self.style, -_AXIS * self.size
        spare = style.rng.uniform(-0.04, 0.3) * style.is_hand_set * term_size
        width, gap = max(above.width, below.width) + spare, style.bar_gap * term_size**2 + 0.03
        rise, drop = (0.43, 0.93) if term_size == 1 else (0.2 * term_size, 0.85 * term_size)
        if style.is_hand_set:
            rise, drop = gap + 0.1 * term_size**3, gap + style.rng.uniform(0.45, 0.7) * term_size
            if term_size < 0.8 and style.rng.random() < 0.6:  # one piece of type, with no room
                rise = gap = style.rng.uniform(0.02, 0.07)
                drop, width = 0, max(above.width, below.width) * style.rng.uniform(0.9, 1.2)
        whole = Piece(width, parts=[Bar(width, True, 0, axis)] if has_bar else [])
        whole.put(above, (width - above.width) / 2, axis - max(rise, above.bottom + gap))
        whole.put(below, (width - below.width) / 2, axis + max(drop, gap - below.top))
        margin = style.rng.uniform(0.02, 0.16) if style.is_hand_set else 0.12
        return row(Piece(margin), whole, Piece(margin))

    def overlined(self, inner: Piece, is_under: bool = False) -> Piece:
        """Adds a bar over a piece, or under it."""
        y = inner.bottom + 0.13 if is_under else inner.top - 0.13
        return inner.put(Piece(inner.width, parts=[Bar(inner.width, False)]), 0, y)

    def accented(self, base: Piece, accent: str) -> Piece:
        """Adds an accent over a piece."""
        piece, rng = self.symbol(accent), self.style.rng
        for mark in piece.parts:
            assert isinstance(mark, Mark)
            if accent in "ˆ˜" and rng.random() < 0.35:  # a wide one
                mark.points[:, 0] *= max(base.width / (mark.box[2] - mark.box[0]), 1)
                mark.box = _box(mark.points)
            mark.x = base.width * rng.uniform(0.5, 0.66) - (mark.box[0] + mark.box[2]) / 2
            mark.y = base.top - rng.uniform(0.05, 0.12) * self.size - mark.box[3]
            base.top = mark.y + mark.box[1]
            base.parts.append(mark)
        return base

    def grown(self, symbol: str, height: float, stretch: float = 1.0) -> Piece:
        """Sets a bracket or a large operator of this height, centred on the axis."""
        if not (sizes := self.style.maths.sizes(symbol)):
            return Piece()
        outline = min(sizes, key=lambda size: abs(np.ptp(size.points[:, 1]) * self.size - height))
        left, top, right, bottom = _box(outline.points)
        points = (outline.points - (left, (top + bottom) / 2)).astype(np.float32)
        points *= (stretch * self.size, height / (bottom - top))
        margin = self.style.rng.uniform(0.03, 0.13) * self.size
        points += (margin, -_AXIS * self.size)
        advance = (right - left) * stretch * self.size + 2 * margin
        return self._piece(symbol, "", outline, points, advance)

    def bracketed(self, pair: str, inner: Piece) -> Piece:
        """Sets a piece between two brackets, of which one may be a space."""
        rng, axis = self.style.rng, _AXIS * self.size
        height = 2 * max(-inner.top - axis, inner.bottom + axis) * rng.uniform(0.85, 1.08)
        if pair == "{}" and self.style.draws_braces:
            height = max(height, self.size * rng.uniform(0.85, 1.05))
            opening, closing = (self._drawn_brace(symbol, height) for symbol in pair)
        elif (height < 1.25 * self.size and rng.random() < 0.93) or rng.random() < 0.06:
            opening, closing = (self.symbol(symbol) for symbol in pair)
        else:
            height, stretch = max(height, 1.2 * self.size), self.style.bracket_width * 1.2
            opening, closing = (self.grown(symbol, height, stretch) for symbol in pair)
        return row(opening, inner, closing)

    def root(self, inner: Piece, degree: Piece | None, has_bar: bool) -> Piece:
        """Sets a root. Old print often leaves out its bar."""
        style, rng = self.style, self.style.rng
        top = min(inner.top, -0.55 * self.size) - rng.uniform(0.08, 0.22) * self.size
        bottom = max(inner.bottom + rng.uniform(-0.1, 0.15), rng.uniform(0.02, 0.26) * self.size)
        sign = (
            self._drawn_root(bottom - top) if style.draws_roots else self.grown("√", bottom - top)
        )
        whole = Piece()
        for mark in sign.parts:
            assert isinstance(mark, Mark)
            mark.points[:, 1] += top - mark.box[1]
            mark.box = _box(mark.points)
            whole = Piece(mark.box[2], top, bottom, [mark])
        x = whole.width - (0 if has_bar else rng.uniform(0, 0.2) * self.size)
        if has_bar:
            slip = [rng.uniform(0, 0.12) * style.is_hand_set for _ in range(2)]
            whole.parts.append(
                Bar(inner.width + 0.02, False, x - 0.02 + slip[0], top + slip[1] / 2)
            )
        if degree:
            whole.put(degree, x * 0.55 - degree.width, top + 0.38 * (bottom - top))
        return whole.put(inner, x)

    def table(self, cells: list[list[Piece]], is_centred: bool) -> Piece:
        """Sets the rows and columns of a matrix or of cases, centred on the axis."""
        widths = [max(cell.width for cell in column) for column in zip(*cells, strict=True)]
        whole, y, gap = Piece(), 0.0, self.style.rng.uniform(0.6, 1.1)
        for line in cells:
            y = max(y + 1.2, whole.bottom + 0.15 - min(cell.top for cell in line))
            for index, cell in enumerate(line):
                x = sum(widths[:index]) + gap * index + 0.1
                whole.put(cell, x + (widths[index] - cell.width) / 2 * is_centred, y)
        whole.top, whole.width = 0.35, whole.width + 0.1
        return Piece().put(whole, 0, -(whole.top + whole.bottom) / 2 - _AXIS)

    def _drawn_brace(self, symbol: str, height: float) -> Piece:
        """Draws a brace as metal type has it: a wave, whose heavy strokes slant."""
        rng = self.style.rng
        width, swing = rng.uniform(0.16, 0.3) * self.size * height**0.5, rng.uniform(0.05, 0.32)
        ys = np.linspace(-1, 1, 33)
        from_tip = np.abs(ys)
        xs = np.interp(
            from_tip, (0, 0.12, 0.3, 0.72, 0.86, 1), (0, 0.45, 0.5 + swing, 0.5 - swing, 0.55, 1)
        )
        half = np.interp(
            from_tip, (0, 0.25, 0.4, 0.62, 0.78, 1), (0.016, 0.014, 0.04, 0.04, 0.014, 0.018)
        )
        xs = (xs if symbol == "{" else 1 - xs) * width + 0.1
        ys = ys * height / 2 - _AXIS * self.size
        sides = np.column_stack([xs - half, ys]), np.column_stack([xs + half, ys])[::-1]
        outline = outline_of([np.concatenate(sides)], width + rng.uniform(0.12, 0.28))
        return self._piece(symbol, "", outline, outline.points, outline.advance)

    def _drawn_root(self, height: float) -> Piece:
        """Draws a root sign as metal type has it: a heavy stroke down and a hairline up."""
        rng = self.style.rng
        width = self.size * rng.uniform(0.65, 1.0) * (height / self.size) ** rng.uniform(0.4, 0.9)
        knee, foot = rng.uniform(0.25, 0.62), rng.uniform(0.33, 0.55)
        heavy, thin = rng.uniform(0.06, 0.16) / width, rng.uniform(0.03, 0.07) / width
        start, x = knee + rng.choice((0.1, rng.uniform(0.1, 0.36))), rng.uniform(0.4, 0.6) * foot
        corners = [
            (0, start), (x, knee), (foot + 0.02, 1 - 1.4 * heavy), (1 - thin, 0), (1, 0),
            (foot, 1), (x - heavy * 0.7, knee + heavy + 0.03), (thin, start + 0.02),
        ]  # fmt: skip
        outline = outline_of([np.array(corners) * (width, height)], width)
        return self._piece("√", "", outline, outline.points, width)

    def _piece(
        self, symbol: str, alphabet: str, outline: Outline, points: Floats, advance: float
    ) -> Piece:
        box = _box(points)
        mark = Mark(symbol, alphabet, outline, points, box, self.size, self.role, self.in_formula)
        return Piece(advance, min(box[1], 0), max(box[3], 0), [mark])


def _box(points: Floats) -> list[float]:
    return [*points.min(axis=0).tolist(), *points.max(axis=0).tolist()]
