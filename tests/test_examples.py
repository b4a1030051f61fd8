import subprocess
import sys

from docparse import extract, to_markdown
from docparse.support.assets import asset


def test_the_examples_are_what_their_script_makes(tmp_path):
    command = [sys.executable, "-m", "scripts.make_examples", tmp_path]
    subprocess.run(command, check=True, cwd=asset("examples").parent)
    made = sorted(path.name for path in tmp_path.iterdir())
    assert made == sorted(path.name for path in asset("examples").iterdir())
    for name in made:
        if not name.endswith(".jpg"):  # a scan's pixels depend on the fonts that are installed
            shipped = to_markdown(extract(asset("examples") / name))
            assert len(shipped) > 300
            assert to_markdown(extract(tmp_path / name)) == shipped
