"""One module or folder per format; the only place that knows file formats."""

from docparse.document import Document
from docparse.options import Options


def read(data: bytes, name: str, options: Options) -> Document:
    from docparse.readers import pdf

    return pdf.read(data, options)
