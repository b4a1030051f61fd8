"""Seeded random formulas, each spelled for TeX and for LibreOffice Math, and how to compare two."""

import random
import re
from collections.abc import Iterator
from typing import NamedTuple


class Spelled(NamedTuple):
    latex: str
    star: str  # LibreOffice's own language


def _pairs(listing: str) -> list[Spelled]:
    """Entries of LaTeX@Star, in which #1, #2 and so on stand for smaller formulas."""
    entries = (entry.strip().partition("@") for entry in re.split(r";|\n", listing.strip()))
    return [Spelled(latex, star if at else latex) for latex, at, star in entries]


_ATOMS = _pairs(r"""
    a;b;c;f;k;n;x;y;z;A;M;T;2;7;10;x;n;\alpha@%ialpha;\beta@%ibeta;\lambda@%ilambda;\pi@%ipi
    \theta@%itheta;\Omega@%OMEGA
""")
_TEX_ATOMS = _pairs(r"""
    \phi;\varphi;\epsilon;\varepsilon;\ell;\mathbb{R};\mathcal{F};\mathfrak{g};\mathbf{v};\partial
    \hat{x};\tilde{A};\bar{z};\dot{y};\vec{v};\infty;f';\nabla
""")
_OPERATORS = _pairs(r"+;+;-;-;\times@times;\cdot@cdot;\cup@union;\cap@intersection;\pm@+-")
_RELATIONS = _pairs(r"=;=;<;\leq@<=;\geq@>=;\neq@<>;\in@in;\subset@subset;\approx@approx")
_TEX_RELATIONS = _pairs(
    r"\mapsto;\to;\notin;\equiv;\Longrightarrow;\cong;\not\equiv;\hookrightarrow"
)
_SCRIPTS = _pairs(r"#0^{#1}@#0^{#1};#0_{#1}@#0_{#1};#0_{#1}^{#2}@#0_{#1}^{#2}")
_CONSTRUCTS = _pairs(r"""
    \frac{#1}{#2}@{{#1} over {#2}};\frac{#1}{#2}@{{#1} over {#2}};\sqrt{#1}@sqrt{#1}
    \sqrt[3]{#1}@nroot{3}{#1};(#1)@(#1);\left(#1\right)@left(#1 right)
    \left[#1\right]@left[#1 right]
    \sin #0@sin #0;\log(#1)@log(#1);\overline{#1}@overline{#1}
""")
_LARGE = _pairs(r"""
    \sum_{i=#0}^{n} #1@sum from{i=#0} to{n} {#1};\int_{0}^{#0} #1@int from{0} to{#0} {#1}
    \prod_{k\in A} #1@prod from{k in A} {#1};\lim_{n\to 0} #1@lim from{n toward 0} {#1}
    \begin{pmatrix} #0 & #1 \\ #2 & 7 \end{pmatrix}@left(matrix{#0 # #1 ## #2 # 7}right)
""")
_TEX_LARGE = _pairs(r"""
    \binom{#1}{#0};\underbrace{#1+#2}_{n};\left|#1\right|;\left\{#1\right\};\widehat{xyz}
    \begin{bmatrix} #0 \\ #1 \\ #2 \end{bmatrix};\max_{x\in A} #1;\left\Vert #1\right\Vert_{2}
""")
_CASES = Spelled(r"\begin{cases} #1 & \text{if } x>0 \\ #2 & \text{otherwise} \end{cases}", "")


def formulas(seed: int, count: int, for_tex: bool) -> list[Spelled]:
    """Those at even places are meant for a display, and the others for a line of text."""
    maker = _Maker(random.Random(seed), for_tex)
    return [maker.formula(is_display=place % 2 == 0) for place in range(count)]


class _Maker:
    def __init__(self, chance: random.Random, for_tex: bool) -> None:
        self.chance, self.for_tex = chance, for_tex

    def _pick(self, common: list[Spelled], tex_only: list[Spelled]) -> Spelled:
        return self.chance.choice(common + tex_only * self.for_tex)

    def formula(self, is_display: bool) -> Spelled:
        left = self._filled(self.chance.choice(_SCRIPTS), 0, Spelled("x", "x"))
        if is_display and self.for_tex and self.chance.random() < 0.1:
            right = self._filled(_CASES, 1)
        elif is_display and self.chance.random() < 0.6:
            right = self._filled(self._pick(_LARGE, _TEX_LARGE), 2)
        else:
            right = self._sum(2 + is_display)
        return _joined(left, self._pick(_RELATIONS, _TEX_RELATIONS), right)

    def _sum(self, depth: int) -> Spelled:
        if depth and self.chance.random() < 0.5:
            return _joined(self._term(depth), self.chance.choice(_OPERATORS), self._term(depth))
        return self._term(depth)

    def _term(self, depth: int) -> Spelled:
        luck = self.chance.random()
        if not depth or luck < 0.25:
            return self._pick(_ATOMS, _TEX_ATOMS)
        if luck < 0.6:
            script = self.chance.choice(_SCRIPTS)
            return self._filled(script, min(depth - 1, 1), self.chance.choice(_ATOMS))
        return self._filled(self.chance.choice(_CONSTRUCTS), depth - 1)

    def _filled(self, form: Spelled, depth: int, base: Spelled | None = None) -> Spelled:
        parts = [base or self._term(0), self._sum(depth), self._sum(depth)]
        latex, star = (
            re.sub(r"#(\d)", lambda place: parts[int(place[1])][side] + " ", form[side])  # noqa: B023
            for side in (0, 1)
        )
        return Spelled(latex, star)


def _joined(*parts: Spelled) -> Spelled:
    return Spelled(" ".join(p.latex for p in parts), " ".join(p.star for p in parts))


_LOOKS_ONLY = re.compile(r"\\(?:left|right|[bB]igg?|q?quad|limits)(?![a-z])|\\[,; ]")
_SAME = {r"\mid": "|", r"\bar": r"\overline", r"\mathrm": r"\text", r"\operatorname": r"\text"}
_SAME |= {r"\tfrac": r"\frac", r"\Vert": r"\|"}


def canonical(latex: str) -> str:
    """Without what a page cannot show: spare braces, and how spaces and sizes were asked for."""
    tokens = re.findall(r"\\[A-Za-z]+|\\.|\S", _LOOKS_ONLY.sub(" ", latex))
    return _group(_SAME.get(token, token) for token in tokens)


def _group(tokens: Iterator[str]) -> str:
    parts = []
    for token in tokens:
        if token == "}":
            break
        if token == "{":
            inner = _group(tokens)
            token = inner if " " not in inner else f"{{ {inner} }}"
        parts.append(token)
    return " ".join(parts)
