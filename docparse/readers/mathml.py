"""MathML as LaTeX. An element without a rule still gives its content."""

import re
from collections.abc import Callable
from typing import Any

from lxml import html

from docparse.layout.maths import symbols
from docparse.layout.maths.symbols import joined

Element = Any  # lxml has no types

_DEEPEST = 100  # elements within elements; below that, only the characters are kept
_UNSEEN = frozenset({"annotation", "annotation-xml", "mphantom", "none", "mprescripts"})
_TAKES_LIMITS = re.compile(r"\\(?:lim|max|min|sup|inf|det|gcd|underbrace|overbrace)")
_ONE_SYMBOL = re.compile(r".|\\[A-Za-z]+(?:\{\w+\})?|\\.|[\d.]+")
_OVER = {"¯": "overline", "‾": "overline", "―": "overline", "_": "overline", "⏞": "overbrace"}
_OVER |= {"→": "overrightarrow", "←": "overleftarrow", "^": "widehat", "~": "widetilde"}
_UNDER = dict.fromkeys("_¯‾―\u0332", "underline") | {"⏟": "underbrace"}
_ENCLOSURES = {"box": "boxed", "radical": "sqrt", "top": "overline", "bottom": "underline"}
_ENCLOSURES |= {"updiagonalstrike": "cancel", "downdiagonalstrike": "bcancel"}


def to_latex(mathml: str) -> str:
    """A `<math>` element, as it stands in a web page."""
    return " ".join(_content(html.fragment_fromstring(mathml, create_parent="mrow")).split())


def _name(element: Element) -> str:
    return str(element.tag).rpartition(":")[2]


def _children(element: Element) -> list[Element]:
    return [child for child in element if isinstance(child.tag, str)]


def _latex(element: Element) -> str:
    if _name(element) in _UNSEEN:
        return ""
    if sum(1 for _ in element.iterancestors()) > _DEEPEST:
        return _characters(element.text_content())
    return _RULES.get(_name(element), _content)(element)


def _content(element: Element) -> str:
    parts = [_characters(element.text or "")]
    for child in element:
        parts += [
            _latex(child) if isinstance(child.tag, str) else "",
            _characters(child.tail or ""),
        ]
    return joined(parts)


def _arguments(element: Element, count: int) -> list[str]:
    """Returns exactly `count` arguments: missing ones are empty, and spare ones join the last."""
    parts = [*map(_latex, _children(element)), *[""] * count]
    return [*parts[: count - 1], joined(parts[count - 1 :])]


def _characters(text: str, variant: str = "") -> str:
    letters = "".join(text.split())
    return joined(symbols.latex_of(symbols.in_alphabet(c, variant.upper())) for c in letters)


def _token(element: Element) -> str:
    text, variant = element.text_content().strip(), element.get("mathvariant", "")
    is_upright = variant == "normal" or (len(text) > 1 and not variant)
    if is_upright and text.isascii() and text.isalpha():
        return symbols.as_name(text)
    latex = _characters(text, variant.replace("bold-", "bold "))
    return latex.replace(",", "{,}") if _name(element) == "mn" else latex


def _text(element: Element) -> str:
    text = element.text_content()
    return symbols.as_text(re.sub(r"\s+", " ", text)) if text else ""


def _row(element: Element) -> str:
    """Brackets at the ends of a row grow with what they hold."""
    children = _children(element)
    if len(children) < 2 or not any(_name(e) in ("mtable", "mfrac") for e in element.iter()):
        return _content(element)
    first, last = (_sign(children[0]), _sign(children[-1]))
    if first not in symbols.OPENING and first not in symbols.BARS:
        return _content(element)
    is_closed = last in symbols.CLOSING or last in symbols.BARS
    inside = joined(map(_latex, children[1 : -1 if is_closed else None]))
    return _fenced(first, inside, last if is_closed else "")


def _sign(element: Element) -> str:
    return str(element.text_content()).strip() if _name(element) == "mo" else ""


def _fenced(opening: str, inside: str, closing: str) -> str:
    def side(command: str, sign: str) -> str:
        if sign in symbols.OPENING or sign in symbols.CLOSING or sign in symbols.BARS:
            return command + symbols.latex_of(sign)
        return f"{command}.{_characters(sign)}"

    return joined([side(r"\left", opening), inside, side(r"\right", closing)])


def _list(element: Element) -> str:
    separators = "".join(element.get("separators", ",").split())
    parts = []
    for index, child in enumerate(_children(element)):
        between = separators[min(index, len(separators)) - 1] if index and separators else ""
        parts += [_characters(between), _latex(child)]
    return _fenced(element.get("open", "("), joined(parts), element.get("close", ")"))


def _fraction(element: Element) -> str:
    top, bottom = _arguments(element, 2)
    if re.fullmatch(r"0*\.?0+[a-z]*", element.get("linethickness", "")):
        return rf"\genfrac{{}}{{}}{{0pt}}{{}}{{{top}}}{{{bottom}}}"
    return rf"\frac{{{top}}}{{{bottom}}}"


def _root(element: Element) -> str:
    base, degree = _arguments(element, 2)
    return rf"\sqrt[{{{degree}}}]{{{base}}}" if "]" in degree else rf"\sqrt[{degree}]{{{base}}}"


def _scripted(base: str, below: str, above: str) -> str:
    whole = base if _ONE_SYMBOL.fullmatch(base) or _TAKES_LIMITS.match(base) else f"{{{base}}}"
    return whole + _scripts(below, above)


def _scripts(below: str, above: str) -> str:
    return (f"_{{{below}}}" if below else "") + (f"^{{{above}}}" if above else "")


def _subscript(element: Element) -> str:
    base, below = _arguments(element, 2)
    return _scripted(base, below, "")


def _superscript(element: Element) -> str:
    base, above = _arguments(element, 2)
    return _scripted(base, "", above)


def _many_scripts(element: Element) -> str:
    children = _children(element)
    split = next((i for i, e in enumerate(children) if _name(e) == "mprescripts"), len(children))

    def pairs(scripts: list[Element]) -> str:
        return _scripts(joined(map(_latex, scripts[::2])), joined(map(_latex, scripts[1::2])))

    before, base = pairs(children[split + 1 :]), joined(map(_latex, children[:1]))
    return (before and "{}" + before) + _scripted(base, "", "") + pairs(children[1:split])


def _stacked(element: Element) -> str:
    sides = {"munder": ["under"], "mover": ["over"]}.get(_name(element), ["under", "over"])
    base, *limits = _arguments(element, 1 + len(sides))
    signs = [child.text_content().strip() for child in _children(element)[1:]]
    is_operator = base in symbols.LARGE.values() or _TAKES_LIMITS.match(base)
    for side, limit, sign in zip(sides, limits, signs, strict=False):
        accent = symbols.ACCENTS.get(sign.replace("→", "\u20d7")) if side == "over" else None
        wide = (_OVER if side == "over" else _UNDER).get(sign)
        if is_operator:
            base += _scripts(limit, "") if side == "under" else _scripts("", limit)
        elif accent and (_ONE_SYMBOL.fullmatch(base) or not wide):
            base = f"{accent}{{{base}}}"
        else:
            base = f"\\{wide}{{{base}}}" if wide else f"\\{side}set{{{limit}}}{{{base}}}"
    return base


def _table(element: Element) -> str:
    rows = (" & ".join(map(_latex, _children(row))) or _latex(row) for row in _children(element))
    return r"\begin{matrix} " + r" \\ ".join(rows) + r" \end{matrix}"


def _enclosed(element: Element) -> str:
    latex = _content(element)
    for notation in element.get("notation", "").split():
        latex = f"\\{_ENCLOSURES[notation]}{{{latex}}}" if notation in _ENCLOSURES else latex
    return latex


def _annotated(element: Element) -> str:
    """Converts the first child, which a browser shows. TeX beside it may use the page's macros."""
    return joined(map(_latex, _children(element)[:1]))


_RULES: dict[str, Callable[[Element], str]] = {
    "mi": _token,
    "mn": _token,
    "mo": _token,
    "mtext": _text,
    "ms": _text,
    "mspace": lambda element: r"\;",
    "mrow": _row,
    "mfenced": _list,
    "mfrac": _fraction,
    "msqrt": lambda element: rf"\sqrt{{{_content(element)}}}",
    "mroot": _root,
    "msub": _subscript,
    "msup": _superscript,
    "msubsup": lambda element: _scripted(*_arguments(element, 3)),
    "mmultiscripts": _many_scripts,
    "munder": _stacked,
    "mover": _stacked,
    "munderover": _stacked,
    "mtable": _table,
    "menclose": _enclosed,
    "semantics": _annotated,
    "maction": _annotated,
}
