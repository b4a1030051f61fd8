"""Makes a page in any script look like a Latin one, which is all that the rest of layout knows."""

from docparse.language.scripts import RIGHT_TO_LEFT
from docparse.layout.scripts.directions import left_to_right
from docparse.layout.scripts.ruby import KANA, without_ruby
from docparse.page import Page


def normalised(page: Page) -> Page:
    """The page with every line reading from left to right, and without furigana."""
    text = "".join([word.text for word in page.words if not word.text.isascii()])
    if KANA.search(text):
        page = without_ruby(page)
    return left_to_right(page) if RIGHT_TO_LEFT.search(text) else page
