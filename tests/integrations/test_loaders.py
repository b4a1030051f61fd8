import json
import shutil

import fsspec
import pytest
from langchain_core.embeddings import DeterministicFakeEmbedding
from langchain_core.vectorstores import InMemoryVectorStore
from llama_index.core import MockEmbedding, SimpleDirectoryReader, VectorStoreIndex
from llama_index.core.schema import MetadataMode

from docparse import extract, to_chunks, to_markdown
from docparse.errors import OptionError
from docparse.integrations.langchain import DocparseLoader
from docparse.integrations.llama_index import DocparseReader
from docparse.support.assets import asset

REPORT = asset("examples") / "report.pdf"


def test_langchain_gets_the_chunks_with_flat_metadata_and_loading_again_adds_none():
    loader = DocparseLoader(REPORT, pages="2", max_chars=500)
    documents, chunks = loader.load(), to_chunks(extract(REPORT, pages="2"), max_chars=500)
    assert [document.page_content for document in documents] == [chunk["text"] for chunk in chunks]
    first = documents[0].metadata
    assert (first["source"], first["page"], first["page_number"]) == (str(REPORT), 1, 2)
    assert json.loads(first["places"]) == chunks[0]["places"]
    assert {type(value) for value in first.values()} == {str, int}
    store = InMemoryVectorStore(DeterministicFakeEmbedding(size=8))
    store.add_documents(documents + loader.load())
    assert len(store.store) == len(chunks)
    assert store.similarity_search(chunks[1]["text"], k=1) == [documents[1]]


def test_files_are_read_lazily_and_whole_if_asked_and_a_wrong_option_is_named():
    documents = DocparseLoader([REPORT, "missing.pdf"], chunks=False).lazy_load()
    assert next(documents).page_content == to_markdown(extract(REPORT))
    with pytest.raises(OptionError, match="chunk_size"):
        DocparseLoader(REPORT, chunk_size=5)


def test_llama_index_reads_a_folder_and_embeds_no_boxes(tmp_path):
    for name in ("a", "b"):
        (tmp_path / name).mkdir()
        shutil.copy(REPORT, tmp_path / name)
    extractors = {".pdf": DocparseReader(pages="2")}
    documents = SimpleDirectoryReader(
        tmp_path, recursive=True, file_extractor=extractors
    ).load_data()
    assert len({document.id_ for document in documents}) == len(documents) > 2
    assert documents[0].metadata["file_name"] == "report.pdf"
    assert "bbox" not in documents[0].get_content(MetadataMode.EMBED)
    index = VectorStoreIndex(documents, embed_model=MockEmbedding(embed_dim=4))
    assert "bbox" in index.as_retriever().retrieve("targets")[0].metadata["places"]


def test_llama_index_can_give_its_own_file_system():
    memory = fsspec.filesystem("memory")
    memory.pipe("/loaders/notes.md", b"# Notes\n\nText.")
    (document,) = DocparseReader().load_data("/loaders/notes.md", fs=memory)
    assert document.metadata["headings"] == "Notes"
