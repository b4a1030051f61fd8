"""LaTeX as MathML, which browsers draw with no script."""

from html import escape

_TAGS = {
    "math", "mrow", "mi", "mn", "mo", "mtext", "mspace", "msub", "msup", "msubsup", "mfrac",
    "msqrt", "mroot", "mover", "munder", "munderover", "mtable", "mtr", "mtd", "mstyle",
    "mpadded", "mphantom", "menclose",
}  # fmt: skip
_ATTRIBUTES = {
    "display", "displaystyle", "scriptlevel", "mathvariant", "stretchy", "fence", "form", "accent",
    "linethickness", "columnalign", "width", "minsize", "maxsize", "movablelimits", "notation",
}  # fmt: skip


def mathml(latex: str, is_display: bool) -> str:
    """What cannot be converted is shown as its source."""
    import nh3
    from latex2mathml.converter import convert

    try:
        markup = convert(latex, display="block" if is_display else "inline")
    except Exception:  # its errors share no base
        code = f"<code>{escape(latex, quote=False)}</code>"
        return f"<p>{code}</p>" if is_display else code
    # The converter passes the content of \text and \href on as it is.
    return nh3.clean(markup, tags=_TAGS, attributes={"*": _ATTRIBUTES})
