"""Random formulas, in the manner of school books and of research papers."""

from collections.abc import Callable
from random import Random
from string import ascii_lowercase, ascii_uppercase

from docparse.ocr.maths import network
from docparse.ocr.maths.network import Role
from docparse.ocr.training.maths.typeset import Piece, Setter, row

_SCHOOL_FUNCTIONS = "sin cos tan log sin cos cot sec csc cosec ln sinh cosh tanh arctan".split()
_NAMES = (
    "log exp det dim ker deg max min sup inf Tr tr Hom End Aut Spec rank diag Var Re Im div supp "
    "sign gcd arg Pr GL SL Ext id mod dist span Gal Ric vol Cov loc eff"
).split()
_WORDS = (
    "if,for all,and,and,or,for,where,otherwise,as,in,on,with,a.e.,such that,when,Let,let,If,And,"
    "Then,then,Hence,find,is,to,of,be,by,For,Since,we have,that,a,at,Find,is a,so,i.e."
).split(",")
_DEEPEST = 4  # levels of nesting, where a script counts as two
Maker = Callable[[Setter], Piece]


class Formulas:
    """Makes formulas at random. Of two shares side by side, the first is for school books."""

    def __init__(self, rng: Random, is_school: bool) -> None:
        self._rng, self._is_school = rng, is_school

    def statement(self, setter: Setter) -> Piece:
        """Makes expressions with relations between them."""
        pieces = [] if self._chance(0.12) else [self.expression(setter, self._rng.randint(1, 3))]
        if self._is_school and self._chance(0.1):
            pieces.insert(0, setter.infix(self._rng.choice("∴∴∴∵")))
        for _ in range(self._rng.choice((1, 1, 1, 2))):
            pieces += [self._relation(setter), self.expression(setter, self._rng.randint(1, 4))]
        return row(*pieces)

    def expression(self, setter: Setter, terms: int) -> Piece:
        """Makes products with operators between them."""
        pieces = [setter.symbol(self._rng.choice("−−−−+±"))] if self._chance(0.1) else []
        for index in range(terms):
            if index:
                pieces.append(setter.infix(self._operator()))
            is_gap = 0 < index < terms - 1 and self._chance(0.1)
            pieces.append(self._dots(setter, "⋅") if is_gap else self.product(setter))
        return row(*pieces)

    def product(self, setter: Setter) -> Piece:
        """Makes a number, or a few factors side by side."""
        gap = setter.style.factor_space * (not setter.is_small)
        if self._chance(0.2):
            return self._scripted(setter, self._number(setter), 0.07, 0.005)
        pieces = [self._number(setter), setter.space(gap)] if self._chance(0.22) else []
        for _ in range(self._rng.choice((1, 1, 1, 2) if setter.nesting else (1, 1, 2, 2, 3))):
            pieces += [self._factor(setter), setter.space(gap * self._rng.choice((0, 0, 0.6)))]
        return row(*pieces)

    def variable(self, setter: Setter) -> Piece:
        """Makes a letter, perhaps with an accent and scripts."""
        letter = setter.symbol(*self._letter(setter))
        if self._chance(0.015 if self._is_school else 0.08):
            letter = setter.accented(letter, self._rng.choice("ˆˆ˜˜¯¯" + network.ACCENTS))
        elif self._chance(0.015):
            letter = setter.overlined(letter, is_under=self._chance(0.2))
        return self._scripted(setter, letter, *((0.36, 0.13) if self._is_school else (0.2, 0.36)))

    def _chance(self, share: float) -> bool:
        return self._rng.random() < share

    def _letter(self, setter: Setter) -> tuple[str, str]:
        rng, style = self._rng, setter.style
        kinds: tuple[tuple[str, str, float, float], ...] = (
            ("xxxxxyyyzaaabbcnnmtuvrdef", "ITALIC", 45, 12),
            (ascii_lowercase, "ITALIC", 26, 32),
            ("ijknmt", "ITALIC", 10 * setter.is_small, 40 * setter.is_small),
            (ascii_uppercase, "" if style.has_upright_capitals else "ITALIC", 13, 18),
            (network.GREEK + "ππθθαβϕλω", "ITALIC", 11, 19),
            (network.GREEK_CAPITALS, "" if self._chance(0.9) else "ITALIC", 1.5, 4.5),
            (ascii_uppercase, "SCRIPT", 0, 4.5),
            (ascii_uppercase + "RRRRCCZZNNEPQ1k", "DOUBLE-STRUCK", 0, 3.5),
            (ascii_uppercase + ascii_lowercase + "gghpm", "FRAKTUR", 0.1, 1.5),
            (ascii_uppercase + ascii_lowercase + "01", "BOLD", 0.5, 2.5),
            (ascii_lowercase + ascii_uppercase + network.GREEK, "BOLD ITALIC", 0.5, 2),
            (ascii_uppercase + ascii_lowercase, "SANS-SERIF", 0, 0.5),
            (ascii_uppercase + "dei", "", 0.5, 1),
            ("∞∞∞∇∇∂∂∂ℓℓℓℏ∅∅∀∀∃¬⊥∠△□℘ℵ#&&∗∗", "", 1.5, 4.5),
        )
        shares = [school if self._is_school else paper for _, _, school, paper in kinds]
        [(letters, alphabet, *_)] = rng.choices(kinds, shares)
        is_upright = style.has_upright_letters and alphabet == "ITALIC"
        return rng.choice(letters), "" if is_upright else alphabet

    def _number(self, setter: Setter) -> Piece:
        rng = self._rng
        if self._chance(0.85 if setter.is_small else 0.66):
            return setter.symbol(rng.choice("00111122222333445567890"))
        number = str(rng.randrange(10, 10 ** rng.choice((2, 2, 2, 3, 4))))
        return setter.word(f"{rng.randrange(10)}.{number}" if self._chance(0.15) else number)

    def _operator(self) -> str:
        if not self._is_school and self._chance(0.3):  # each is rare, and must still be learned
            return self._rng.choice(network.RELATIONS + "∈∈⊆⊆⊂≅≈∼≲↦")
        if self._chance(0.9 if self._is_school else 0.55):
            return self._rng.choice("+−")
        return self._rng.choice("××±±÷⋅⋅/∓" if self._is_school else network.OPERATORS + "//⋅⋅×⊗∘")

    def _relation(self, setter: Setter) -> Piece:
        if self._chance(0.8 if self._is_school else 0.36):
            return setter.infix("=")
        if self._is_school:
            return setter.infix(self._rng.choice("<<>>≤≥≦≧≠≡→≈:"))
        if self._chance(0.03) and not setter.is_small:
            label = self.product(setter.script(Role.LIMIT))
            return setter.stacked(setter.infix(self._rng.choice("→⟶=")), label, None)
        common = [*"∈∈∈≤≤≥<>→→⊂:|∼", ":="]
        return setter.infix(self._rng.choice(common if self._chance(0.5) else network.RELATIONS))

    def _dots(self, setter: Setter, dot: str) -> Piece:
        gap = self._rng.uniform(0, 0.35) if setter.style.is_hand_set else 0.16
        dot = "." if self._chance(0.3) else dot
        return row(*(row(setter.symbol(dot), setter.space(gap)) for _ in range(3)))

    def _factor(self, setter: Setter) -> Piece:
        if self._chance(0.58 + 0.4 * setter.nesting / _DEEPEST) or setter.nesting >= _DEEPEST:
            return self.variable(setter)
        is_shallow, has_room = setter.nesting < 2, setter.is_display and not setter.nesting
        kinds: tuple[tuple[Maker, float, float], ...] = (
            (self._fraction, 12 + 20 * setter.is_display, 6 + 11 * setter.is_display),
            (self._simple_fraction, 8, 3),
            (self._group, 20, 24),
            (self._call, 8, 26),
            (self._function, 11, 8),
            (self._root, 15, 3),
            (self._large, 10 * is_shallow, 12 * is_shallow),
            (self._differential, 8, 3),
            (self._overlined, 0.7, 1),
            (self._matrix, 0.4 * has_room, 1.5 * has_room),
        )
        shares = [school if self._is_school else paper for _, school, paper in kinds]
        return self._rng.choices(kinds, shares)[0][0](setter)

    def _scripted(self, setter: Setter, base: Piece, raised: float, lowered: float) -> Piece:
        if setter.role in (Role.INNER_SUBSCRIPT, Role.INNER_SUPERSCRIPT) or not base.parts:
            return base
        damping = 1 if setter.role is Role.BASE else 0.15 if self._is_school else 0.75
        above = below = None
        if self._chance(raised * damping):
            above = self._exponent(setter.script(Role.SUPERSCRIPT))
        if self._chance(lowered * damping):
            below = self._index(setter.script(Role.SUBSCRIPT))
        return setter.scripted(base, above, below) if above or below else base

    def _exponent(self, setter: Setter) -> Piece:
        rng = self._rng
        if self._chance(0.5 if self._is_school else 0.2):
            return setter.symbol(rng.choice("2222223333344556789"))
        if self._chance(0.18 if self._is_school else 0.3):
            marks = "′′′′′′∘" if self._is_school else "′′′′′′′∗∗∗∗∗++−−†⊤⊥∘⋆∞∞±×∨♯∙"
            mark = rng.choice(marks)
            return setter.word(mark * (1 + (mark == "′" and self._chance(0.25))))
        sign = setter.symbol("−") if self._chance(0.25) else Piece()
        if self._chance(0.45 if self._is_school else 0.08):
            return row(sign, self._simple_fraction(setter))
        return row(sign, self._index(setter))

    def _index(self, setter: Setter) -> Piece:
        if self._chance(0.55 if self._is_school else 0.25):
            return self._number(setter)
        if self._chance(0.5):
            return self.variable(setter)
        if self._chance(0.3):
            return self._rng.choice((self._list, self._list, self._group, self._call))(setter)
        if not self._is_school and self._chance(0.15):
            name = setter.word(self._rng.choice(_NAMES))
            return self._rng.choice((name, setter.symbol(self._rng.choice("∗+−∞±"))))
        if not self._is_school and self._chance(0.12):
            return self._condition(setter)
        return self.expression(setter, self._rng.choice((1, 2, 2)))

    def _condition(self, setter: Setter) -> Piece:
        return row(self.variable(setter), self._relation(setter), self.product(setter))

    def _list(self, setter: Setter) -> Piece:
        pieces = [self.product(setter)]
        for _ in range(self._rng.choice((1, 1, 1, 2, 3))):
            pieces += [setter.symbol(self._rng.choice(",,,,,,,,,;"))]
            pieces += [setter.space(0.17 * (not setter.is_small))]
            pieces += [self._dots(setter, ".") if self._chance(0.1) else self.product(setter)]
        return row(*pieces)

    def _fraction(self, setter: Setter) -> Piece:
        inner = setter.term(is_small=not setter.is_display)
        terms = (self.expression(inner, self._rng.choice((1, 1, 1, 2, 2, 3))) for _ in range(2))
        if self._chance(0.04):
            return setter.bracketed(
                "()", setter.fraction(next(terms), next(terms), inner.size, False)
            )
        return setter.fraction(next(terms), next(terms), inner.size)

    def _simple_fraction(self, setter: Setter) -> Piece:
        inner = setter.term(is_small=not setter.is_display or self._chance(0.4))
        above = self._number(inner) if self._chance(0.85) else self.variable(inner)
        return setter.fraction(above, self._number(inner), inner.size)

    def _group(self, setter: Setter) -> Piece:
        pairs = ["()"] * 7 + ["[]", "{}"] * (1 + self._is_school)
        pairs += (
            ["||"] if self._is_school else "[] {} {} || || || ‖‖ ‖‖ ⟨⟩ ⟨⟩ ⌊⌋ ⌈⌉ [) (] |⟩".split()
        )
        pair, inner = self._rng.choice(pairs), setter.inner()
        if self._chance(0.08 if self._is_school else 0.3):
            content = self._list(inner)
        else:
            content = self.expression(inner, self._rng.choice((1, 2, 2, 2, 3)))
        group = setter.bracketed(pair, content)
        if self._chance(0.03):
            return row(group, setter.symbol("!"))
        return self._scripted(setter, group, 0.33, 0.6 if pair == "‖‖" else 0.06)

    def _call(self, setter: Setter) -> Piece:
        name = self.variable(setter) if self._chance(0.8) else setter.symbol("f", "ITALIC")
        arguments = self._list if self._chance(0.35) else self.product
        gap = setter.space(setter.style.factor_space / 2)
        return row(name, gap, setter.bracketed("()", arguments(setter.inner())))

    def _function(self, setter: Setter) -> Piece:
        is_usual = self._is_school or self._chance(0.2)
        name = setter.word(self._rng.choice(_SCHOOL_FUNCTIONS if is_usual else _NAMES))
        gap = self._rng.uniform(0.1, 0.35) if setter.style.is_hand_set else 0.17
        argument = self._group if self._chance(0.4) else self.product
        name = self._scripted(setter, name, 0.22, 0.06)
        return row(setter.space(gap), name, setter.space(gap), argument(setter.inner()))

    def _differential(self, setter: Setter) -> Piece:
        sign = self._rng.choice((("d", "ITALIC"),) * 4 + (("∂", ""), ("∂", ""), ("d", "")))

        def one(inner: Setter) -> Piece:
            return row(inner.symbol(*sign), inner.symbol(*self._letter(inner)))

        if self._chance(0.5):
            return row(setter.space(0.17), one(setter))
        inner = setter.term(is_small=not setter.is_display)
        return setter.fraction(one(inner), one(inner), inner.size)

    def _root(self, setter: Setter) -> Piece:
        inner = setter.inner()
        degree = None
        if self._chance(0.1):
            small = inner.script(Role.SUPERSCRIPT).script(Role.SUPERSCRIPT)
            degree = small.symbol(*self._rng.choice((("3", ""), ("4", ""), ("n", "ITALIC"))))
        if setter.style.is_hand_set and self._chance(0.2):
            maker = self._rng.choice((self._number, self.variable, self._group))
            return setter.root(maker(inner), degree, has_bar=False)
        return setter.root(self.expression(inner, self._rng.choice((1, 1, 2, 2, 3))), degree, True)

    def _overlined(self, setter: Setter) -> Piece:
        return setter.overlined(self.expression(setter.inner(), self._rng.choice((1, 2))))

    def _large(self, setter: Setter) -> Piece:
        rng, style = self._rng, setter.style
        symbol = rng.choice(
            "∫∫∫∫∫∫∑∑∏L" if self._is_school else "∫∫∫∫∑∑∑∑∑∑∏∏⋃⨁LLLL" + network.LARGE
        )
        is_integral = symbol in "∫∮"
        if symbol == "L":
            base = setter.word(rng.choice(("lim", "lim", "sup", "max", "min", "inf")))
        else:
            height = ((1.0, 1.4), (1.11, 2.22))[is_integral][setter.is_display] * setter.size
            height *= rng.uniform(0.8, 1.15) if style.is_hand_set else 1
            stretch = style.integral_width if is_integral else height / setter.size / 1.2
            base = setter.grown(symbol, height, stretch if style.is_hand_set else 1)
            base.width -= rng.uniform(0, 0.3) * (is_integral and style.is_hand_set)
        is_stacked = self._chance(0.08 if is_integral else 0.95 if setter.is_display else 0.15)
        low = setter.script(Role.LIMIT if is_stacked else Role.SUBSCRIPT)
        high = setter.script(Role.LIMIT if is_stacked else Role.SUPERSCRIPT)
        above = below = None
        if self._chance(0.5 if is_integral and self._is_school else 0.9):
            below = self._index(low) if is_integral else self._condition(low)
            above = self._index(high) if symbol != "L" and self._chance(0.6) else None
            base = (setter.stacked if is_stacked else setter.scripted)(base, above, below)
        return row(base, setter.space(rng.uniform(0, 0.17)), self.product(setter.inner()))

    def _matrix(self, setter: Setter) -> Piece:
        pair = self._rng.choice(("()", "()", "[]", "||", "{ ", "{ "))
        inner = Setter(setter.style, nesting=2)
        columns = 2 if pair == "{ " else self._rng.randint(1, 3)

        def cell() -> Piece:
            if self._chance(0.2):
                return inner.symbol(self._rng.choice("⋮⋱"))
            return self._number(inner) if self._chance(0.4) else self.expression(inner, 1)

        cells = [[cell() for _ in range(columns)] for _ in range(self._rng.choice((2, 2, 3, 4)))]
        return setter.bracketed(pair, setter.table(cells, is_centred=pair != "{ "))

    def connective(self, setter: Setter, alphabet: str = "") -> Piece:
        """Makes words that often stand beside a formula, such as "for all"."""
        words, space = self._rng.choice(_WORDS).split(), setter.style.word_space
        return row(*(row(setter.word(word, alphabet), setter.space(space)) for word in words))
