"""LaTeX as MathML, which browsers draw with no script."""

import re
from html import escape

LONGEST_LATEX = 8000  # characters of a formula that is converted

_TAGS = set(
    "math mi mn mo ms mtext mspace mrow mfrac msqrt mroot mstyle mpadded mphantom menclose msub "
    "msup msubsup munder mover munderover mmultiscripts mprescripts mtable mtr mtd".split()
)
_ATTRIBUTES = set(
    "display displaystyle scriptlevel mathvariant stretchy symmetric largeop movablelimits form "
    "lspace rspace minsize maxsize accent accentunder linethickness width height depth notation "
    "columnspan rowspan style".split()
)
_STYLES = {"text-align", "padding-left", "padding-right", "border-left", "border-right"}
_NUMBER = re.compile(r"\\tag\*?\{([^{}]*)\}")  # the converter wants it in an environment


def mathml(latex: str, is_display: bool) -> str:
    """Returns the formula as MathML, or its LaTeX as code if that cannot be converted."""
    code = f"<code>{escape(latex, quote=False)}</code>"
    return converted(latex, is_display) or (f"<p>{code}</p>" if is_display else code)


def converted(latex: str, is_display: bool) -> str | None:
    """Returns the formula as sanitised MathML; None if it is too long or not valid."""
    import nh3
    from math_core import LatexError, LatexToMathML

    if len(latex) > LONGEST_LATEX:
        return None
    converter = LatexToMathML(allow_unreliable_rendering=True, fancy_error=False)
    try:
        markup = converter.convert_with_local_state(
            _NUMBER.sub(r"\\qquad\\text{(\1)}", latex), displaystyle=is_display
        )
    except (LatexError, UnicodeError):
        return None
    return nh3.clean(markup, _TAGS, attributes={"*": _ATTRIBUTES}, filter_style_properties=_STYLES)
