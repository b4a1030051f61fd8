"""Image in, words and rules out. Importing this loads onnxruntime."""

from docparse.ocr.reading import read_page

__all__ = ["read_page"]
