import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks.local_server import TOKEN

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "docs" / "rest.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"```(sh|python)\n(.+?)```", MANUAL, re.DOTALL)


@pytest.mark.parametrize("number", range(4))
def test_each_example_in_the_manual_reads_the_report(app, site, number):
    assert len(EXAMPLES) == 4
    language, code = EXAMPLES[number]
    site.answers["/report.pdf"] = (200, {}, (ROOT / "examples" / "report.pdf").read_bytes())
    names = {"DOCPARSE_URL": app.url, "API_TOKEN": TOKEN, "DOCUMENT_URL": f"{site.url}/report.pdf"}
    command = [sys.executable if language == "python" else "sh", "-c", code]
    output = subprocess.check_output(command, cwd=ROOT, env=os.environ | names, text=True)
    assert "A year on two wheels" in output
