import inspect
import json
import os
import resource
import subprocess
import sys
from pathlib import Path

import docx
import openpyxl
import pytest

from docparse import extract, to_markdown
from docparse.cli import main
from docparse.cli.extract import extract as command
from tests.ocr.printing import LETTER, printed
from tests.readers.office_files import png

TABLE = "| a | b |\n| --- | --- |\n| é | -2 |\n"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("a.csv").write_bytes("a;b\né;-2\n".encode())

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["docparse", "extract", *arguments])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, *capsys.readouterr()

    return run


def test_markdown_goes_to_standard_output(run):
    assert run("a.csv") == (0, TABLE, "")


def test_standard_input_is_read_and_output_is_utf8_whatever_the_console():
    result = subprocess.run(
        [sys.executable, "-m", "docparse", "extract", "-"],
        input="a;b\né;-2\n".encode(),
        env={**os.environ, "PYTHONIOENCODING": "ascii"},
        capture_output=True,
        check=True,
    )
    assert result.stdout.decode() == TABLE


def test_each_format_of_blocks_is_written(run):
    assert json.loads(run("a.csv", "--format", "JSON")[1])["source"] == "a.csv"
    assert run("a.csv", "-f", "text")[1] == "a\tb\né\t-2\n"
    assert "<td>é</td>" in run("a.csv", "-f", "html")[1]
    assert run("a.csv", "-f", "csv")[1] == "a,b\r\né,-2\r\n"
    assert json.loads(run("a.csv", "-f", "chunks")[1])["text"] == TABLE.strip()
    assert run("a.csv", "-o", "new/b.XLSX")[0] == 0
    assert list(openpyxl.load_workbook("new/b.XLSX").active.values) == [("a", "b"), ("é", -2)]


def test_a_searchable_pdf_is_made_of_a_file_and_of_a_folder(run):
    Path("scans").mkdir()
    printed(LETTER[:2]).save("scans/a.png")
    assert run("scans/a.png", "-o", "a.pdf")[0] == run("scans", "-f", "pdf", "-o", "out")[0] == 0
    for name in ("a.pdf", "out/a.pdf"):
        assert LETTER[0] in run(name, "--ocr", "never")[1]
    [page] = json.loads(run("a.pdf", "-f", "json", "--words", "--no-lines")[1])["pages"]
    assert (page["words"][0]["text"], "lines" in page) == ("The", False)


def test_a_foreign_suffix_is_taken_if_a_format_is_named_or_it_is_a_folders(run):
    assert run("a.csv", "-o", "a.docx", "-f", "md")[0] == run("a.csv", "-o", "b.xml/")[0] == 0
    assert Path("a.docx").read_text() == Path("b.xml/a.md").read_text() == TABLE


@pytest.mark.parametrize("arguments", [["-o", "old.md"], ["-o", "old.xlsx"], []])
def test_a_full_disk_is_one_line_and_costs_no_earlier_result(run, arguments):
    Path("long.csv").write_text("a,b\n" + "words,12\n" * 3000)
    for name in ("old.md", "old.xlsx"):
        Path(name).write_text("earlier")
    with open("printed", "wb") as file:
        result = subprocess.run(
            [sys.executable, "-m", "docparse", "extract", "long.csv", *arguments],
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4000, 4000)),
            env={**os.environ, "PYTHONDONTWRITEBYTECODE": "1"},
            stdout=file,
            stderr=subprocess.PIPE,
            text=True,
        )
    assert (result.returncode, result.stderr.count("\n")) == (8, 1), result.stderr
    assert Path("old.md").read_text() == Path("old.xlsx").read_text() == "earlier"
    assert sorted(os.listdir()) == ["a.csv", "long.csv", "old.md", "old.xlsx", "printed"]


def test_a_bad_file_is_named_and_the_others_go_on(run):
    Path("a.txt").write_text("Hello")
    Path("empty.pdf").touch()
    code, _, errors = run("empty.pdf", "a.csv", "a.txt", "-o", "out")
    assert (code, errors.count("\n")) == (4, 1)
    assert errors.startswith("error: empty.pdf: The file is empty")
    assert sorted(os.listdir("out")) == ["a.csv.md", "a.txt.md"]


@pytest.mark.parametrize(
    ("arguments", "code", "cause"),
    [
        (["missing.pdf"], 8, "No such file"),
        (["a.csv", "--pages", "x"], 2, "not a page range"),
        (["a.csv", "-f", "csv", "-o", "."], 2, "would replace an input"),
        (["a.csv", "b.csv", "-o", "all.md"], 2, "give -o a folder"),
        (["a.csv", "-o", "a.DOCX"], 2, "cannot write .docx"),
        (["a.csv", "-o", "a.csv/x.md"], 8, "Cannot write"),
    ],
)
def test_a_failure_is_one_line_and_an_exit_code(run, arguments, code, cause):
    found, output, errors = run(*arguments)
    assert (found, output, errors.count("\n")) == (code, "", 1)
    assert cause in errors


@pytest.mark.parametrize(
    "stage", ["docparse.readers.detect_format", "docparse.cli.extract_files.save"]
)
def test_a_bug_is_not_blamed_on_the_file_and_its_traceback_can_be_had(run, monkeypatch, stage):
    monkeypatch.setattr(stage, lambda *_: {}["oops"])
    code, _, errors = run("a.csv", "-o", "a.md")
    assert (code, errors.count("\n")) == (1, 1)
    assert "bug" in errors and "damaged" not in errors
    monkeypatch.setenv("DOCPARSE_TRACEBACK", "1")
    assert "in <lambda>" in run("a.csv", "-o", "a.md")[2]


def test_warnings_go_to_standard_error_and_fail_only_a_strict_run(run):
    code, output, errors = run("a.csv", "--pages", "1")
    assert (code, output, errors[:15]) == (0, TABLE, "warning: file: ")
    assert run("a.csv", "--pages", "1", "--strict")[0] == 9


def test_pictures_are_saved_and_linked_from_where_the_output_is(run):
    document = docx.Document()
    document.add_picture(png())._inline.docPr.set("descr", "A [teal] square")
    document.save("a.docx")
    run("a.docx", "-o", "out/a.md", "--images", "my pictures")
    [picture] = Path("my pictures").iterdir()
    assert picture.read_bytes() == png().read()
    link = f"../my%20pictures/{picture.name}"
    assert Path("out/a.md").read_text() == f"![A \\[teal\\] square]({link})\n"


def test_every_keyword_of_the_library_has_a_flag():
    keywords = {
        name for one in (extract, to_markdown) for name in inspect.signature(one).parameters
    }
    flags = set(inspect.signature(command).parameters)
    assert keywords - flags == {"source", "document", "progress"}


def test_standard_input_is_not_replaced_by_its_result(run, monkeypatch):
    with open("a.csv") as file:
        monkeypatch.setattr(sys, "stdin", file)
        assert run("-", "-o", "a.csv", "-f", "md")[0] == 2
    assert Path("a.csv").read_text() == "a;b\né;-2\n"
