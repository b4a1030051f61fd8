import json
import os
from concurrent.futures import Future
from contextlib import contextmanager, nullcontext
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from uuid import uuid4

import docx
import pytest

from docparse.batch.conversion import Conversion
from docparse.batch.locations import Location
from docparse.batch.report import FileEntry
from docparse.batch.run import Workers, as_finished, local_workers, run_folder
from docparse.errors import DocparseError
from docparse.writers.output import Output
from tests.batch.trees import Misbehaving, read_tree, report, write_tree
from tests.readers.office_files import png


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def finished(result):
    future = Future()
    future.set_result(result)
    return future


@contextmanager
def in_this_process(conversion, _files):
    """For the tests that are not about workers, which take a while to start."""
    Path("scratch").mkdir(exist_ok=True)
    job = SimpleNamespace(folder=Path("scratch"), start=lambda call, *given: finished(call(*given)))
    pool = SimpleNamespace(admit=lambda: nullcontext(job))
    yield Workers(lambda entry: finished(conversion.convert(entry, pool)), lambda: 1)


def run(source="in", target="out", start_workers=in_this_process, **settings):
    conversion = Conversion(Location.of(source), Location.of(target), **settings)
    entries = list(run_folder(conversion, start_workers))
    assert len({entry.file for entry in entries}) == len(entries)
    return {entry.file: entry.status for entry in entries}


def test_only_what_is_new_changed_failed_or_missing_is_done_again():
    write_tree("in", {"same.txt": "a", "changed.txt": "b", "gone.txt": "c", "empty.txt": ""})
    run()
    write_tree("in", {"changed.txt": "B", "empty.txt": "d", "deep/new.txt": "e"})
    os.utime("in/changed.txt", (0, 0))
    os.remove("out/gone.md")
    statuses = run()
    assert statuses.pop("same.txt") == "skipped"
    assert set(statuses.values()) == {"done"}
    assert read_tree("out") == {
        "same.md": "a", "changed.md": "B", "gone.md": "c", "empty.md": "d", "deep/new.md": "e",
    }  # fmt: skip


def test_other_options_redo_the_work_but_a_password_is_neither_compared_nor_kept():
    write_tree("in", {"a.txt": "a"})
    run(keywords={"password": "sesame"})
    assert run(keywords={"ocr": "auto", "jobs": 3}) == {"a.txt": "skipped"}
    assert run(output=Output(tables="html")) == {"a.txt": "done"}
    assert run() == {"a.txt": "done"}
    assert [line["options"] for line in report("out")] == [{}, {"tables": "html"}, {}]


def test_a_result_that_another_file_has_taken_over_is_made_again():
    write_tree(".", {"in/a.txt": "text", "a.md": "markdown"})
    run()
    for leaving, coming in (("a.txt", "a.md"), ("a.md", "a.txt")):
        os.rename(f"in/{leaving}", leaving)
        os.rename(coming, f"in/{coming}")
        assert run() == {coming: "done"}
    assert read_tree("out") == {"a.md": "text"}


def test_a_report_of_version_1_is_resumed_even_if_a_kill_cut_it_short():
    write_tree(".", {"in/a.txt": "a", "in/b.txt": "b", "out/a.md": "a"})
    os.utime("in/a.txt", (0, 86400))
    Path("out/docparse-report.jsonl").write_text(
        '{"version": 1, "file": "a.txt", "status": "done", "output": "a.md", "size": 1, '
        '"stamp": "1970-01-02T00:00:00+00:00", "options": {}, "later": 0}\n{"version": 1, "fi'
    )
    assert run() == {"a.txt": "skipped", "b.txt": "done"}
    assert run() == {"a.txt": "skipped", "b.txt": "skipped"}


def test_everything_in_the_folder_is_accounted_for():
    write_tree("in", {".git/HEAD": "x", "~$a.docx": "x", "a.txt": "a"})
    os.mkfifo("in/pipe")
    for name, target in {"loop": ".", "link.txt": "a.txt", "broken.txt": "nothing"}.items():
        os.symlink(target, f"in/{name}")
    ignored = dict.fromkeys([".git", "~$a.docx", "pipe", "loop"], "ignored")
    expected = ignored | {"a.txt": "done", "link.txt": "done", "broken.txt": "failed"}
    assert run(target="in/out") == expected
    assert {line["file"]: line["status"] for line in report("in/out")} == expected
    assert run(target="in/out").keys() == expected.keys()


def test_a_name_in_a_legacy_encoding_is_mirrored_and_resumed():
    name = os.fsdecode(b"caf\xe9\n[1].txt")
    write_tree("in", {name: "a"})
    assert [run(), run()] == [{name: "done"}, {name: "skipped"}]
    assert read_tree("out") == {name.replace("txt", "md"): "a"}


def test_no_result_lands_among_the_sources():
    write_tree("in", {"a.md": "mine", "in/a.txt": "other"})
    assert run(target=".") == {"a.md": "done", "in": "failed"}
    assert Path("in/a.md").read_text() == "mine"


def test_a_result_that_cannot_be_written_fails_alone_and_leaves_no_draft():
    write_tree(".", {"in/a.txt": "a", "in/b.txt": "b", "out/a.md/blocker": "x"})
    assert run() == {"a.txt": "failed", "b.txt": "done"}
    assert read_tree("out") == {"a.md/blocker": "x", "b.md": "b"}


def test_the_draft_that_a_kill_left_is_removed():
    write_tree(".", {"in/a.txt": "a", f"out/.docparse-{uuid4().hex}.tmp": "", "out/.mine.tmp": "b"})
    run()
    assert read_tree("out") == {"a.md": "a", ".mine.tmp": "b"}


def test_pictures_are_linked_from_where_each_result_is():
    Path("in/deep").mkdir(parents=True)
    document = docx.Document()
    document.add_picture(png())
    document.save("in/deep/a.docx")
    run(images=Location.of("out/images"))
    [picture] = Path("out/images").iterdir()
    assert picture.read_bytes() == png().read()
    assert f"(../images/{picture.name})" in Path("out/deep/a.md").read_text()


def test_both_folders_may_be_in_a_store():
    address = f"memory://{uuid4().hex}"
    store = Location.of(address)
    (store / "in/deep/a.csv").write(b"a,b\n1,2\n")
    assert run(f"{address}/in", f"{address}/out") == {"deep/a.csv": "done"}
    assert run(f"{address}/in", f"{address}/out") == {"deep/a.csv": "skipped"}
    assert store.system.cat_file(f"{store.path}/out/deep/a.md").startswith(b"| a | b |")
    line = store.system.cat_file(f"{store.path}/out/docparse-report.jsonl")
    assert json.loads(line)["output"] == "deep/a.md"


def test_a_crash_costs_one_file():
    write_tree("in", {"a.txt": "crash", "b.txt": "fine"})
    assert run(start_workers=partial(local_workers, jobs=1), output=Misbehaving()) == {
        "a.txt": "failed", "b.txt": "done",
    }  # fmt: skip
    assert read_tree("out") == {"b.md": "fine"}


def test_a_file_that_takes_too_long_is_given_up():
    write_tree("in", {"a.txt": "hang"})
    run(start_workers=partial(local_workers, timeout=0.2), output=Misbehaving())
    [line] = report("out")
    assert (line["exit_code"], line["reason"][:34]) == (6, "Reading took more than 0.2 seconds")


def test_only_a_few_files_are_in_flight():
    submitted = []
    workers = Workers(lambda entry: submitted.append(entry) or finished(entry), lambda: 3)
    entries = as_finished((FileEntry(str(number)) for number in range(100)), workers)
    assert max(len(submitted) - done for done, _ in enumerate(entries)) == 6
    assert len(submitted) == 100


def test_losing_the_workers_ends_the_run():
    lost = Future()
    lost.cancel()
    lost.set_running_or_notify_cancel()
    with pytest.raises(DocparseError, match="again to resume"):
        list(as_finished([FileEntry("a")], Workers(lambda _: lost, lambda: 1)))
