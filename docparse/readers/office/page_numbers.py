"""Tells a header that only numbers pages, and so says nothing in a document without them."""

import re

_WORDS = (
    "page pages pg p of seite von sur de di página pagina van strona strana z sida side av af "
    "sivu oldal sayfa halaman страница стр из σελίδα από 第 页 頁 共 ページ 페이지"
)
_FILLER = re.compile(rf"[\W\d_]+|\b(?:{_WORDS.replace(' ', '|')})\b", re.IGNORECASE)


def only_numbers_pages(text: str) -> bool:
    """Whether a text that is known to hold a page number says nothing else."""
    return not _FILLER.sub("", text)
