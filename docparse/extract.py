"""The one entry: tell the format from the content, and call its reader."""

import os
from functools import partial
from pathlib import Path
from typing import BinaryIO

from docparse import readers
from docparse.document import Document
from docparse.errors import DamagedFileError, FileAccessError, LimitError, OptionError
from docparse.options import (
    Changes,
    OcrEngine,
    OcrMode,
    Options,
    PageChoice,
    Progress,
    WordChoice,
    page_ranges,
)
from docparse.readers.containers import read_with_parts
from docparse.support import limits
from docparse.values import describe_tables
from docparse.writers import to_chunks, to_json, to_markdown, to_text

__all__ = ["extract", "to_chunks", "to_json", "to_markdown", "to_text"]

FileSource = str | os.PathLike[str] | bytes | bytearray | BinaryIO


def extract(
    source: FileSource,
    *,
    ocr: OcrMode = "auto",
    ocr_images: bool | None = None,
    pages: PageChoice = None,
    password: str | None = None,
    progress: Progress | None = None,
    images: bool = False,
    image_scale: float = 2.0,
    join_tables: bool = True,
    ocr_engine: OcrEngine = "docparse",
    model: str | os.PathLike[str] | None = None,
    delimiter: str | None = None,
    encoding: str | None = None,
    vlm: bool = False,
    transcribe_images: bool | None = None,
    jobs: int | None = 1,
    words: WordChoice = False,
    hidden: bool = False,
    changes: Changes = "accept",
    attachments: bool = True,
) -> Document:
    """Reads a path, bytes or a binary file. Raises a `DocparseError` if that cannot be done.

    docs/python.md describes the options, and docs/output.md the result.
    """
    options = Options(
        ocr=ocr,
        ocr_images=ocr_images,
        pages=page_ranges(pages),
        password=password or None,
        progress=progress,
        images=images,
        image_scale=image_scale,
        join_tables=join_tables,
        ocr_engine=ocr_engine,
        model=Path(model) if model else None,
        delimiter=delimiter,
        encoding=encoding,
        jobs=jobs,
        words=words,
        hidden=hidden,
        changes=changes,
        attachments=attachments,
    )
    if transcribe_images and not vlm:
        raise OptionError("Describing figures sends them to a vision model; turn on vlm too.")
    name, data = load(source)
    read_one = partial(_read_with_vision, transcribe_images=transcribe_images) if vlm else _read
    document = read_with_parts(data, name, options, read_one)
    document["source"] = document["source"] or name  # a stored result names its own
    return document


def _read(data: bytes, name: str, options: Options) -> Document:
    describe_tables(document := readers.read(data, name, options))
    return document


def _read_with_vision(
    data: bytes, name: str, options: Options, transcribe_images: bool | None
) -> Document:
    from docparse.vision.passes import read_with_vision

    return read_with_vision(data, name, options, transcribe_images)[0]


def load(source: FileSource) -> tuple[str, bytes]:
    """The file's name, where it has one, and its content."""
    if isinstance(source, str | os.PathLike):
        try:
            with open(source, "rb") as file:
                _check_size(os.fstat(file.fileno()).st_size)
                return load(file)
        except OSError as error:
            raise FileAccessError(f"Cannot open {os.fspath(source)}: {error.strerror}.") from error
    if isinstance(source, bytes | bytearray):
        name, data = "", bytes(source)
    else:
        path = getattr(source, "name", "")
        name = Path(path).name if isinstance(path, str | os.PathLike) else ""
        data = source.read(limits.MAX_FILE_BYTES + 1)
    _check_size(len(data))
    if not data:
        raise DamagedFileError("The file is empty; check that it was saved or copied in full.")
    return name, data


def _check_size(size: int) -> None:
    if size > limits.MAX_FILE_BYTES:
        megabytes = limits.MAX_FILE_BYTES // 1024**2
        raise LimitError(f"The file is larger than {megabytes:,} MB; split it into smaller ones.")
