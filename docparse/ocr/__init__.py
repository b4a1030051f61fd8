"""Image in, words and rules out. Importing this loads torch."""

from docparse.ocr.reading import read_page

__all__ = ["read_page"]
