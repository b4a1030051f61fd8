"""A LlamaIndex reader, which also serves as a `file_extractor` of `SimpleDirectoryReader`."""

import io
import os
from collections.abc import Iterable, Iterator
from typing import Any

from fsspec import AbstractFileSystem

try:
    from llama_index.core.readers.base import BaseReader
    from llama_index.core.schema import Document
except ModuleNotFoundError as error:
    raise ImportError("The reader needs LlamaIndex; install docparse[llama-index].") from error

from docparse.integrations.records import checked_options, records_of

Path = str | os.PathLike[str]
# LlamaIndex puts metadata before the text that it embeds and prompts with, unless told not to.
_NOT_FOR_PROMPTS = ("places", "index", "total_pages", "page_number")
_NOT_FOR_EMBEDDING = (*_NOT_FOR_PROMPTS, "source", "page_label")


class DocparseReader(BaseReader):
    """A `Document` for each chunk, or for each file with `chunks=False`.

    Other keywords are those of `extract` and `to_chunks`.
    """

    def __init__(self, *, chunks: bool = True, **options: Any) -> None:
        self.chunks, self.options = chunks, checked_options(options)

    def lazy_load_data(
        self,
        file: Path | Iterable[Path],
        extra_info: dict[str, Any] | None = None,
        fs: AbstractFileSystem | None = None,
    ) -> Iterator[Document]:
        files: Iterable[Path] = [file] if isinstance(file, str | os.PathLike) else file
        for path in (os.fspath(one) for one in files):
            for record in records_of(_fetched(fs, path), path, self.chunks, self.options):
                yield Document(
                    id_=record.id,
                    text=record.text,
                    metadata={**record.metadata, **(extra_info or {})},
                    excluded_embed_metadata_keys=list(_NOT_FOR_EMBEDDING),
                    excluded_llm_metadata_keys=list(_NOT_FOR_PROMPTS),
                )


def _fetched(fs: AbstractFileSystem | None, path: str) -> str | io.BytesIO:
    if not fs:
        return path
    file = io.BytesIO(fs.cat_file(path))
    file.name = path  # its suffix tells CSV from Markdown
    return file
