import os

import pytest

from benchmarks.local_server import running_app, running_site

os.environ["GRADIO_ANALYTICS_ENABLED"] = "False"  # gradio_client ignores its own switch


@pytest.fixture(scope="session")
def app(tmp_path_factory):
    """`python app.py`, shared because it takes seconds to start."""
    folder = tmp_path_factory.mktemp("app")
    with running_app(folder, MAX_FILE_SIZE_MB="1", GRADIO_MCP_SERVER="true") as app:
        yield app
    assert "Traceback" not in app.log.read_text()


@pytest.fixture
def site():
    with running_site() as site:
        yield site
