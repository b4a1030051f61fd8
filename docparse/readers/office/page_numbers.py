"""Tells a header that only numbers pages, and so says nothing in a document without them."""

import re

_FILLER = re.compile(
    r"[\W\d_]+|\b(?:page|pages|pg|p|of|seite|von|sur|de|di|página|pagina|van|strona|z|стр|из)\b",
    re.IGNORECASE,
)


def only_numbers_pages(text: str) -> bool:
    """To be asked only of text that is known to hold a page number."""
    return not _FILLER.sub("", text)
