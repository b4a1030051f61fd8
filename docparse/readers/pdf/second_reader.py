"""pdfplumber reads what PDFium refuses. It is slower, and gives words and rules only."""

import io
import logging
from itertools import pairwise
from typing import Any

from docparse.page import DESCENT, Box, Font, Page, Word
from docparse.readers.pdf.measures import CJK_SPACE, FIRST_WIDE

# With no handler at all, Python prints its remarks on each fault among our own warnings.
logging.getLogger("pdfminer").addHandler(logging.NullHandler())
_LETTER_PAPER = 612, 792  # points across and down
_NARROWEST_SPACE = 0.15  # font sizes between two letters, from which they are two words


def find_pages(data: bytes, password: str | None) -> list[Any]:
    """Returns the pages that pdfplumber finds; none if it gives up too."""
    import pdfplumber

    try:
        return list(pdfplumber.open(io.BytesIO(data), password=password or "").pages)
    except Exception:  # pdfminer raises whatever it meets in a broken file
        return []


def read_page(source: Any, number: int) -> Page | None:
    """Returns the words, rules and pictures of one of those pages; None if that fails."""
    try:
        # A damaged page may have no size; PDFium then takes it for US Letter too.
        page = Page(
            number,
            float(source.width or _LETTER_PAPER[0]),
            float(source.height or _LETTER_PAPER[1]),
            "text-layer",
        )
        found = source.dedupe_chars().extract_words(
            x_tolerance_ratio=_NARROWEST_SPACE, use_text_flow=True, extra_attrs=["fontname", "size"]
        )
        page.words = [_word(word) for word in found if word["size"] > 0]
        for before, word in pairwise(page.words):
            is_unspaced = min(before.text[-1], word.text[0]) >= chr(FIRST_WIDE)
            word.glued = is_unspaced and 0 <= word.left - before.right < CJK_SPACE * word.size
        page.rules = [_box(edge) for edge in source.edges]
        page.pictures = [_box(image) for image in source.images]
    except Exception:
        return None
    finally:
        source.close()
    return page


def _word(found: dict[str, Any]) -> Word:
    name, size = str(found["fontname"]), float(found["size"])
    font = Font(name, bold="Bold" in name, italic="Italic" in name or "Oblique" in name)
    return Word(found["text"], *_box(found), found["bottom"] - DESCENT * size, size, font)


def _box(found: dict[str, Any]) -> Box:
    return Box(*(float(found[side]) for side in ("x0", "top", "x1", "bottom")))
