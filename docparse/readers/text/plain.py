"""Plain text: a paragraph between empty lines, with its line breaks and indents as they are."""

import re

from docparse.document import Document, new_document
from docparse.options import Options
from docparse.readers.rich_text import plain
from docparse.readers.text.decoding import decode


def read(data: bytes, file_format: str, options: Options) -> Document:
    document = new_document(file_format)
    text = decode(data, options.encoding, document)
    paragraphs = re.findall(r"(?m)(?:^[^\S\n]*+\S.*\n?)+", text)
    document["blocks"] = [plain(paragraph.rstrip()) for paragraph in paragraphs]
    return document
