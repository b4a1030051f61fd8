"""Nothing calls home or leaves a trace, through us or through a dependency."""

import os
import subprocess
import sys

import pytest

from docparse.support.assets import asset

# With no route out of the namespace, the kernel counts every attempt to leave it.
PROGRAM = """
import sys, time
from pathlib import Path
{job}
time.sleep(0.3)
names, counts = (line.split() for line in Path("/proc/net/snmp").read_text().splitlines()[:2])
print("attempts:", dict(zip(names, counts))["OutNoRoutes"])
"""
READ = """
import docparse
for path in Path(sys.argv[1]).iterdir():
    assert docparse.extract(path)["blocks"]
assert docparse.extract(Path(sys.argv[1], "scan.jpg"), ocr_engine="rapidocr")["blocks"]
"""
SERVE = """
import subprocess, httpx
server = subprocess.Popen([sys.executable, "-m", "docparse", "ui"])
try:
    transport = httpx.HTTPTransport(retries=8)
    with httpx.Client(transport=transport, base_url="http://127.0.0.1:7862", timeout=90) as client:
        client.get("/").raise_for_status()
        scan = {"file": Path(sys.argv[1], "scan.jpg").open("rb")}
        client.post("/parse", files=scan, headers={"Authorization": "Bearer t"}).raise_for_status()
finally:
    server.terminate()
    server.wait()
"""
ISOLATED = [
    "unshare",
    "--map-root-user",
    "--net",
    "sh",
    "-c",
    'ip link set lo up && exec "$@"',
    "-",
]


@pytest.mark.parametrize("job", [READ, SERVE], ids=["library", "app"])
def test_work_tries_no_connection_and_writes_nothing_in_the_home_folder(job, tmp_path):
    if sys.platform != "linux" or subprocess.run([*ISOLATED, "true"]).returncode:
        pytest.skip("needs a network namespace, and iproute2")
    # Without CI and the libraries' own switches, any of which would turn telemetry off.
    variables = {name: os.environ.get(name, "") for name in ("PATH", "PYTHONPATH")}
    command = [*ISOLATED, sys.executable, "-c", PROGRAM.format(job=job), asset("examples")]
    variables |= {"HOME": str(tmp_path), "API_TOKEN": "t"}
    printed = subprocess.check_output(command, env=variables, text=True, timeout=200)
    assert printed.splitlines()[-1] == "attempts: 0"
    assert list(tmp_path.rglob("*")) == []
