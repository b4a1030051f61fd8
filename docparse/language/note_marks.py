"""The marks that call a table's notes, such as (1), (a) and †."""

NOTE_SIGNS = r"[*†‡§]{1,3}"
BRACKETED_MARK = r"\((?:[0-9]{1,2}|[a-z])\)"
MOST_NOTES = 40  # blocks under a table that may be its notes


def bare_mark(mark: str) -> str:
    """The form in which a call and its note are compared: "a" for "(a)" and for "a."."""
    return mark.strip("(). ")
