"""Tables as HTML for the clipboard.

A spreadsheet reads pasted text in its user's language, so a German one takes 1.234 for 1234. It
prefers HTML, where a cell can state its number in a form that is the same in every language.
"""

import re
from collections.abc import Iterable
from html import escape

_NUMBER = re.compile(r"-?(0|[1-9]\d{0,14})(\.\d+)?")
_DATE = re.compile(r"\d{4}-\d\d-\d\d([T ][\d:.]+)?")
_AS_TEXT = r""" sdnum="1033;0;@" style='mso-number-format:"\@"'"""  # LibreOffice's; Excel's


def clipboard_html(rows: Iterable[list[str]]) -> str:
    """Returns one HTML table of rows whose numbers have a point and no grouping."""
    body = "".join(f"<tr>{''.join(map(_cell, row or ['']))}</tr>" for row in rows)
    return f'<meta charset="utf-8"><table>{body}</table>'


def _cell(text: str) -> str:
    if _NUMBER.fullmatch(text):
        return f'<td sdval="{text}" sdnum="1033;" x:num="{text}">{text}</td>'
    # Only text that begins with a digit is at risk: 007 would become 7, and 1-2 a date.
    attributes = _AS_TEXT if text[:1].isdigit() and not _DATE.fullmatch(text) else ""
    return f"<td{attributes}>{escape(text)}</td>"
