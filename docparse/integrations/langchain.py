"""A LangChain document loader."""

import os
from collections.abc import Iterable, Iterator
from typing import Any

try:
    from langchain_core.document_loaders import BaseLoader
    from langchain_core.documents import Document
except ModuleNotFoundError as error:
    raise ImportError("The loader needs LangChain; install docparse[langchain].") from error

from docparse.integrations.records import checked_options, records_of

Path = str | os.PathLike[str]


class DocparseLoader(BaseLoader):
    """A `Document` for each chunk, or for each file with `chunks=False`.

    Other keywords are those of `extract` and `to_chunks`.
    """

    def __init__(self, file_path: Path | Iterable[Path], *, chunks: bool = True, **options: Any):
        paths = [file_path] if isinstance(file_path, str | os.PathLike) else file_path
        self.file_paths = [os.fspath(path) for path in paths]
        self.chunks, self.options = chunks, checked_options(options)

    def lazy_load(self) -> Iterator[Document]:
        for path in self.file_paths:
            for record in records_of(path, path, self.chunks, self.options):
                if isinstance(number := record.metadata.get("page_number"), int):
                    record.metadata["page"] = number - 1  # as LangChain's PDF loaders count
                yield Document(record.text, id=record.id, metadata=record.metadata)
