"""An mbox file: messages one after another, each under a line that starts with "From "."""

import io
import re
from functools import partial
from itertools import islice, pairwise

from docparse.document import Document, new_document
from docparse.options import Options
from docparse.readers.containers.held import HeldFile, hold
from docparse.readers.detect import with_line_feeds
from docparse.support import limits

# A header must follow, since many programs fail to escape such a line in a message's text.
_SEPARATOR = re.compile(
    rb"From (?<![^\n]From )(?:\S+ +[^\n]*\d:\d\d[^\n]*|-?\s*?)\r?\n(?=[!-9;-~]+:)"
)
_ESCAPED = re.compile(rb"(?m)^>(>*From )")


def read(data: bytes, file_format: str, options: Options) -> Document:
    data = with_line_feeds(data)
    first = 0, data.find(b"\n") + 1
    found = islice(_SEPARATOR.finditer(data, first[1]), limits.MAX_PARTS)
    lines = [first, *(line.span() for line in found), (len(data), 0)]
    for number, ((_, start), (end, _)) in enumerate(pairwise(lines), 1):
        hold(HeldFile(f"message {number}.eml", end - start, partial(_message, data, start, end)))
    return new_document(file_format)


def _message(data: bytes, start: int, end: int) -> io.BytesIO:
    message = data[start:end]
    return io.BytesIO(_ESCAPED.sub(rb"\1", message) if b">From " in message else message)
