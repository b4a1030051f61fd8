import pytest

from docparse.fields.inbox import folder, table
from tests.fields.inbox.desk import Desk


@pytest.fixture
def desk(tmp_path):
    return Desk(tmp_path)


@pytest.fixture(autouse=True)
def quickly(request, monkeypatch):
    """Asking every process for its open files, and waiting for the disk, take most of the time."""
    monkeypatch.setattr("os.fsync", lambda _: None)
    if "open_for_writing" not in request.node.name:
        for module in (folder, table):
            monkeypatch.setattr(module, "open_for_writing", set)
