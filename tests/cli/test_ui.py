import subprocess
import sys
import zipfile
from pathlib import Path

import httpx
import psutil

from benchmarks.local_server import TOKEN, running_app


def test_from_a_wheel_it_serves_the_examples_reads_a_scan_and_stops_cleanly(tmp_path, monkeypatch):
    monkeypatch.setenv("DOCPARSE_COMPILE", "0")  # `make test-compiled` builds the other kind
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, check=True, cwd=Path(__file__).parents[2], capture_output=True)
    installed = tmp_path / "installed"
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(installed)
    scan = installed / "docparse" / "examples" / "scan.jpg"

    command = (sys.executable, "-m", "docparse", "ui", "--port", "{port}")
    with running_app(tmp_path, command, PYTHONPATH=str(installed), DOCPARSE_WORKERS="1") as app:
        with httpx.Client(base_url=app.url, headers={"X-API-Token": TOKEN}, timeout=300) as client:
            assert client.get("/page/examples/scan.jpg").content == scan.read_bytes()
            reply = client.post("/parse", files={"file": scan.read_bytes()}).json()
        (worker,) = app.workers()

    assert "workshop" in reply["markdown"]
    assert not psutil.pid_exists(worker.pid)
    assert not app.leftovers()
    assert not any(app.temporary.glob("docparse-*"))
