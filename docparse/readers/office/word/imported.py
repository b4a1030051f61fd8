"""Content that a generator left in another format for Word to import on opening (`altChunk`)."""

from contextvars import ContextVar
from dataclasses import replace

from docparse import readers
from docparse.diagnostics import add_warnings, warnings_of
from docparse.document import Block
from docparse.errors import DocparseError
from docparse.parts import prefix_footnotes
from docparse.readers.office.package import Part

_importing = ContextVar("importing", default=False)  # one level only: a file can contain itself


def imported_blocks(part: Part, relationship_id: str) -> list[Block]:
    """Returns the blocks of an `altChunk`: HTML, RTF or a document that Word shows in place."""
    package, source = part.package, part.related(relationship_id)
    if not source or _importing.get():
        package.warn(
            "unsupported",
            "Imported content is missing or nested; open the file in Word and save it.",
        )
        return []
    options = replace(package.options, pages=None, progress=None)
    token = _importing.set(True)
    try:
        document = readers.read(package.read(source.name), source.name, options)
    except DocparseError as error:
        package.warn("damaged", f"Imported content was not read. {error}")
        return []
    finally:
        _importing.reset(token)
    add_warnings(package.document, warnings_of(document))
    prefix_footnotes(document["blocks"], relationship_id)
    return document["blocks"]
