"""The real app and a file server on loopback, for the load script and the tests."""

import os
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import httpx
import psutil

APP = (sys.executable, str(Path(__file__).parent.parent / "app.py"))
TOKEN = "a-token-for-loopback"


@dataclass(frozen=True)
class App:
    url: str
    process: psutil.Process
    temporary: Path  # the app's TMPDIR
    log: Path

    def workers(self) -> list[psutil.Process]:
        return [
            child
            for child in self.process.children()
            if child.status() != psutil.STATUS_ZOMBIE and "popen_loky" in " ".join(child.cmdline())
        ]

    def leftovers(self) -> list[str]:
        """Files of any kind, and folders of uploads and jobs. The page's results may stay, and
        a running LibreOffice's own files."""
        return [
            path
            for folder, folders, files in os.walk(self.temporary)
            if not any((parent / "empty.xml").exists() for parent in Path(folder, "x").parents)
            for name in files + (folders if folder.endswith(("uploads", "jobs")) else [])
            if name not in (".lock", ".owned")  # of the server's own folder
            if "results" not in Path(path := os.path.join(folder, name)).parts[-4:]
        ]


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


@contextmanager
def running_app(folder: Path, command: tuple[str, ...] = APP, **settings: str) -> Iterator[App]:
    """`{port}` in the command stands for a free port. /parse/url may reach 127.0.0.1."""
    port, temporary, log = str(free_port()), folder / "tmp", folder / "server.log"
    temporary.mkdir()
    environment = {
        **os.environ,
        "TMPDIR": str(temporary),
        "GRADIO_TEMP_DIR": str(temporary),
        "GRADIO_SERVER_NAME": "127.0.0.1",
        "GRADIO_SERVER_PORT": port,
        "PYTHONUNBUFFERED": "1",
        "API_TOKEN": TOKEN,
        "DOCPARSE_ALLOWED_NETWORK": "127.0.0.1/32",
        "GEMINI_API_KEY": "",  # a developer's own must not send these files out
        "DOCPARSE_VLM_URL": "",
        **settings,
    }
    arguments = [part.replace("{port}", port) for part in command]
    with log.open("w") as output:
        server = subprocess.Popen(
            arguments, env=environment, cwd=folder, stdout=output, stderr=output
        )
    try:
        deadline = time.monotonic() + 300
        while "public link" not in log.read_text():  # the last thing that Gradio prints
            if server.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"The app did not start:\n{log.read_text()}")
            time.sleep(0.1)
        url = f"http://127.0.0.1:{port}"
        httpx.get(f"{url}/health", timeout=60).raise_for_status()
        yield App(url, psutil.Process(server.pid), temporary, log)
    finally:
        server.terminate()
        server.wait(120)


Answer = tuple[int, dict[str, str], bytes]  # status, headers, body


@dataclass(frozen=True)
class Site:
    url: str
    answers: dict[str, Answer]  # by path
    seen: list[tuple[str, str]]  # Host header and path


@contextmanager
def running_site() -> Iterator[Site]:
    """Answers carry no Content-Length unless they name one, so a client must count."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            site.seen.append((self.headers["Host"], self.path))
            status, headers, body = site.answers.get(self.path, (404, {}, b""))
            self.send_response(status)
            for header in headers.items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        site = Site(f"http://127.0.0.1:{server.server_port}", {}, [])
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield site
        finally:
            server.shutdown()
