"""What the release c26b576 offered, and the files that it wrote, go on working."""

import json
import os
import shutil
import subprocess
import sys
from dataclasses import astuple
from importlib.util import find_spec
from pathlib import Path

import jsonschema
import pytest

import docparse
from docparse.fields.schema.prompt import load_prompt
from docparse.llm.server import Server
from docparse.writers.output import WRITERS, Output
from tests.released.interface import interface

HERE = Path(__file__).parent
RELEASED = json.loads((HERE / "interface.json").read_text())
SCHEMA = json.loads((HERE.parents[1] / "docs" / "document.schema.json").read_text())
# Pictures of text were skipped in silence. False still reads none.
CORRECTED_DEFAULTS = {("extract", "ocr_images"): "None"}


@pytest.fixture(scope="module")
def today():
    return interface()


@pytest.mark.parametrize("part", ["error_classes", "commands", "rest", "settings"])
def test_every_error_flag_route_and_setting_is_still_there(today, part):
    for name, facts in RELEASED[part].items():
        assert set(facts) - set(today[part][name]) == set(), name


def test_every_signature_is_kept_and_new_arguments_are_optional_keywords(today):
    for function, before in RELEASED["functions"].items():
        expected = [[n, kind, CORRECTED_DEFAULTS.get((function, n), d)] for n, kind, d in before]
        now = today["functions"][function]
        assert [argument for argument in now if argument in expected] == expected
        for _, kind, default in (argument for argument in now if argument not in expected):
            assert (kind, default != "required") == ("KEYWORD_ONLY", True)


def test_the_documented_modules_are_still_there():
    assert docparse.DocparseError is docparse.errors.DocparseError
    for module in ("bench.parsebench", "bench.extractbench", "__main__"):
        assert find_spec(f"docparse.{module}")


@pytest.mark.parametrize("path", sorted((HERE / "results").glob("*.json")), ids=lambda p: p.stem)
def test_a_stored_result_opens_whole_and_goes_to_each_writer_that_needs_no_words(path):
    stored = json.loads(path.read_text(encoding="utf-8"))
    jsonschema.validate(stored, SCHEMA)
    opened = docparse.extract(path)
    assert (opened["source"], opened["sheets"]) == (stored["source"], stored["sheets"])
    for key in ("pages", "blocks"):
        assert all(a.items() <= b.items() for a, b in zip(stored[key], opened[key], strict=True))
    for name, writer in WRITERS.items():
        assert writer.needs_words or Output(name).render(stored)
    text = docparse.to_text(stored, furniture=True)
    assert all(block["text"] in text for block in stored["blocks"] if block["type"] == "heading")


def test_a_folder_run_resumes_from_its_record(tmp_path):
    shutil.copytree(HERE / "folder", tmp_path, dirs_exist_ok=True)
    (tmp_path / "in" / "empty.pdf").unlink()
    for file in (tmp_path / "in").iterdir():
        os.utime(file, (0, 86400))  # git keeps no times
    folders = [tmp_path / "in", "-o", tmp_path / "out"]
    command = [sys.executable, "-m", "docparse", "extract", *folders, "--tables", "html"]
    assert subprocess.run(command, capture_output=True, text=True).stderr.startswith(
        "2 done before;"
    )


def test_the_language_models_settings_are_still_read(monkeypatch, tmp_path):
    (prompt := tmp_path / "prompt.txt").write_text("Version: mine\nFill in {schema}.")
    given = {"URL": "127.0.0.1:1", "MODEL": "m", "KEY": "k", "CONTEXT": 9, "TIMEOUT": 7}
    for name, value in (given | {"PROMPT": prompt}).items():
        monkeypatch.setenv(f"DOCPARSE_LLM_{name}", str(value))
    assert astuple(Server.from_environment()) == ("http://127.0.0.1:1", "m", "k", 9, 7)
    assert load_prompt().version == "mine"
