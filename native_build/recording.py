"""A pytest plugin that keeps the PDFs which the tests of pages generate, for comparison.py."""

from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path

import pytest

from docparse import readers
from docparse.document import Document
from docparse.options import Options

FOLDER = Path(__file__).resolve().parent.parent / "build/generated"
_TESTS = "tests/layout/", "tests/readers/pdf/"
_LARGEST = 100_000  # bytes; larger ones are scans and maps, which are slow and add no rule


@pytest.fixture(autouse=True)
def keep_generated_pdfs(request: pytest.FixtureRequest) -> Iterator[None]:
    read = readers.read

    def keep_and_read(data: bytes, name: str, options: Options) -> Document:
        if data.startswith(b"%PDF") and len(data) < _LARGEST:
            FOLDER.mkdir(parents=True, exist_ok=True)
            digest = sha256(data).hexdigest()[:8]
            (FOLDER / f"{request.function.__name__}-{digest}.pdf").write_bytes(data)
        return read(data, name, options)

    with pytest.MonkeyPatch.context() as patch:
        if request.node.nodeid.startswith(_TESTS):
            patch.setattr(readers, "read", keep_and_read)
        yield
