import os
import re
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from benchmarks.local_server import running_app, running_site

os.environ["GRADIO_ANALYTICS_ENABLED"] = "False"  # gradio_client ignores its own switch
LOGIN = ("ada", "open:sésame☂")
SPACE = "ada/docparse"


@pytest.fixture(scope="session")
def app(tmp_path_factory):
    """`python app.py`, shared because it takes seconds to start."""
    folder = tmp_path_factory.mktemp("app")
    with running_app(folder, MAX_FILE_SIZE_MB="1", GRADIO_MCP_SERVER="true") as app:
        yield app
    assert "Traceback" not in app.log.read_text()


@pytest.fixture(scope="session")
def reports():
    """The platform's side of ZeroGPU: its address, and what it has been told."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            told.append(self.path)
            self.send_response(200)
            self.end_headers()

    told = []
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", told
        server.shutdown()


@pytest.fixture(scope="session")
def guarded(reports, tmp_path_factory):
    """The app as a ZeroGPU Space with a login: one server for both, as a start takes seconds."""
    folder = tmp_path_factory.mktemp("guarded")
    # On ZeroGPU, `spaces` takes a CUDA build of torch or none, but fails on a CPU build.
    (folder / "torch.py").write_text("raise ImportError")
    with running_app(
        folder,
        DOCPARSE_LOGIN=":".join(LOGIN),
        DOCPARSE_WORKERS="1",
        GRADIO_MCP_SERVER="true",
        SYSTEM="spaces",
        SPACE_ID=SPACE,
        SPACE_HOST="ada-docparse.hf.space,docparse.example",
        SPACES_ZERO_GPU="true",
        SPACES_ZERO_DEVICE_API_URL=reports[0],
        PYTHONPATH=os.pathsep.join([str(folder), os.environ.get("PYTHONPATH", "")]),
    ) as app:
        yield app
    # Gradio leaves an event loop unclosed, and Python may complain when it collects that.
    assert "Traceback" not in re.sub(
        r"BaseEventLoop\.__del__.*\nTraceback", "", app.log.read_text()
    )


@pytest.fixture
def site():
    with running_site() as site:
        yield site
