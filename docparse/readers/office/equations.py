"""Office's equations (OMML) as LaTeX. An element without a rule still gives its content."""

import re
from collections.abc import Callable

from docparse.readers.office.xml import Element, M, W, attribute, local_name


def _commands(listing: str) -> dict[str, str]:
    return {entry[0]: f"\\{entry[1:]} " for entry in listing.split()}


_SYMBOLS = _commands("""
    αalpha βbeta γgamma δdelta ϵepsilon εvarepsilon ζzeta ηeta θtheta ϑvartheta ιiota κkappa
    λlambda μmu νnu ξxi πpi ρrho σsigma τtau υupsilon ϕphi φvarphi χchi ψpsi ωomega ΓGamma ΔDelta
    ∆Delta ΘTheta ΛLambda ΞXi ΠPi ΣSigma ΦPhi ΨPsi ΩOmega ±pm ∓mp ×times ÷div ⋅cdot ∙cdot ·cdot
    ∘circ ≤leq ≥geq ≠neq ≈approx ≡equiv ≅cong ∼sim ∝propto ≪ll ≫gg ∞infty ∂partial ∇nabla ∈in
    ∉notin ⊂subset ⊆subseteq ⊃supset ⊇supseteq ∪cup ∩cap ∅emptyset ∀forall ∃exists ¬neg ∧wedge
    ∨vee →to ←leftarrow ↔leftrightarrow ⇒Rightarrow ⇐Leftarrow ⇔Leftrightarrow …ldots ⋯cdots
    ⋮vdots ⋱ddots ∑sum ∏prod ∐coprod ∫int ∬iint ∭iiint ∮oint ⋃bigcup ⋂bigcap ⋁bigvee ⋀bigwedge
    ⊕oplus ⊗otimes ⊥perp ∠angle ℏhbar ℓell ⟨langle ⟩rangle 〈langle 〉rangle ⌊lfloor ⌋rfloor
    ⌈lceil ⌉rceil ‖Vert \\backslash ~sim
""")
_ESCAPES = {char: "\\" + char for char in "{}#$%&_"}
_TO_LATEX = str.maketrans(_SYMBOLS | _ESCAPES | {"−": "-", "^": r"\hat{}", "\u2061": ""})
_TO_TEXT = str.maketrans(_ESCAPES | {"\\": r"\textbackslash{}", "^": r"\^{}", "~": r"\~{}"})
_ACCENTS = {
    "\u0300": "grave", "\u0301": "acute", "\u0302": "hat", "\u0303": "tilde", "\u0304": "bar",
    "\u0305": "bar", "\u0306": "breve", "\u0307": "dot", "\u0308": "ddot", "\u030c": "check",
    "\u20d7": "vec",
}  # fmt: skip
_ALPHABETS = {"double-struck": "mathbb", "script": "mathcal", "fraktur": "mathfrak"}
_FUNCTION = re.compile(
    r"(?:arc)?(?:sin|cos|tan)|(?:sin|cos|tan)h|cot|sec|csc|log|ln|exp|lim|max|min|det"
)


def to_latex(equation: Element) -> str:
    """Converts an Office Math element to LaTeX on one line."""
    return " ".join(_content(equation).split())


def _content(element: Element | None) -> str:
    parts = []
    for child in () if element is None else element:
        name = local_name(child)
        if child.tag not in (W + "del", W + "moveFrom") and not name.endswith("Pr"):
            parts.append(_RULES.get(name, _content)(child))
    return "".join(parts)


def _argument(element: Element, name: str) -> str:
    return _content(element.find(M + name))


def _setting(element: Element, name: str, default: str = "") -> str:
    value = attribute(element, f"{element.tag}Pr/{M}{name}", M + "val")
    return default if value is None else value


def _run(run: Element) -> str:
    text = "".join(part.text or "" for part in run.iter("{*}t"))
    if run.find(f"{M}rPr/{M}nor") is not None:
        return rf"\text{{{text.translate(_TO_TEXT)}}}"
    if _FUNCTION.fullmatch(text):
        return f"\\{text} "
    latex = text.translate(_TO_LATEX)
    if local_name(run.getparent().getparent()) == "eqArr":  # there, & marks the alignment
        latex = latex.replace(r"\&", "&")
    alphabet = _ALPHABETS.get(_setting(run, "scr"))
    return f"\\{alphabet}{{{latex}}}" if alphabet else latex


def _scripts(element: Element) -> str:
    pairs = (("_", _argument(element, "sub")), ("^", _argument(element, "sup")))
    return "".join(f"{sign}{{{script}}}" for sign, script in pairs if script)


def _scripted(element: Element) -> str:
    base = _argument(element, "e")
    return (base if re.fullmatch(r"\w|\\\w+ ", base) else f"{{{base}}}") + _scripts(element)


def _fraction(element: Element) -> str:
    top, bottom = _argument(element, "num"), _argument(element, "den")
    match _setting(element, "type"):
        case "lin" | "skw":
            return f"{{{top}}}/{{{bottom}}}"
        case "noBar":
            return rf"\genfrac{{}}{{}}{{0pt}}{{}}{{{top}}}{{{bottom}}}"
    return rf"\frac{{{top}}}{{{bottom}}}"


def _root(element: Element) -> str:
    degree = _argument(element, "deg")
    return r"\sqrt" + (f"[{degree}]" if degree else "") + f"{{{_argument(element, 'e')}}}"


def _big_operator(element: Element) -> str:
    sign = _setting(element, "chr", "∫").translate(_TO_LATEX).rstrip()
    return f"{sign}{_scripts(element)} {_argument(element, 'e')}"


def _brackets(element: Element) -> str:
    left, right, between = (
        _setting(element, name, default).translate(_TO_LATEX)
        for name, default in (("begChr", "("), ("endChr", ")"), ("sepChr", "|"))
    )
    inside = between.join(map(_content, element.findall(M + "e")))
    return rf"\left{left or '.'}{inside}\right{right or '.'}"


def _function(element: Element) -> str:
    name = _argument(element, "fName")
    name = rf"\operatorname{{{name}}}" if name.isalpha() else name
    return f"{name}{{{_argument(element, 'e')}}}"


def _limit(element: Element) -> str:
    base, limit = _argument(element, "e"), _argument(element, "lim")
    sign, command = ("_", "underset") if element.tag == M + "limLow" else ("^", "overset")
    if re.match(r"\\(lim|max|min|underbrace|overbrace)", base):
        return f"{base.rstrip()}{sign}{{{limit}}}"
    return f"\\{command}{{{limit}}}{{{base}}}"


def _grouped(element: Element) -> str:
    sign, base = _setting(element, "chr", "⏟"), _argument(element, "e")
    if sign in ("⏟", "⏞"):
        return _wrapped(element, "underbrace" if sign == "⏟" else "overbrace")
    command = "overset" if _setting(element, "pos") == "top" else "underset"
    return f"\\{command}{{{sign.translate(_TO_LATEX)}}}{{{base}}}"


def _wrapped(element: Element, command: str) -> str:
    return f"\\{command}{{{_argument(element, 'e')}}}"


def _matrix(element: Element) -> str:
    rows = (" & ".join(map(_content, row.findall(M + "e"))) for row in element.findall(M + "mr"))
    return r"\begin{matrix}" + r" \\ ".join(rows) + r"\end{matrix}"


def _lines(element: Element) -> str:
    lines = map(_content, element.findall(M + "e"))
    return r"\begin{aligned}" + r" \\ ".join(lines) + r"\end{aligned}"


_RULES: dict[str, Callable[[Element], str]] = {
    "r": _run,
    "f": _fraction,
    "sSub": _scripted,
    "sSup": _scripted,
    "sSubSup": _scripted,
    "sPre": lambda element: f"{{}}{_scripts(element)}{_argument(element, 'e')}",
    "rad": _root,
    "nary": _big_operator,
    "d": _brackets,
    "func": _function,
    "limLow": _limit,
    "limUpp": _limit,
    "groupChr": _grouped,
    "acc": lambda element: _wrapped(element, _ACCENTS.get(_setting(element, "chr"), "hat")),
    "bar": lambda e: _wrapped(e, "overline" if _setting(e, "pos") == "top" else "underline"),
    "borderBox": lambda element: _wrapped(element, "boxed"),
    "m": _matrix,
    "eqArr": _lines,
}
