"""The page's routes, without a browser."""

import asyncio
import secrets

import httpx
import pytest

from benchmarks.load_cases import pdf
from docparse.web.jobs.reading import Submission
from docparse.web.log import RequestLog
from docparse.web.results import runs
from docparse.web.storage import Storage
from docparse.workers import JobCancelledError, Limits, WorkerPool
from tests.waiting import eventually
from tests.web.results.endless_job import never_ends


@pytest.fixture
def run(app):
    with httpx.Client(base_url=f"{app.url}/results", timeout=120) as client:
        client.token = secrets.token_hex(16)
        yield client
    eventually(lambda: not app.leftovers())


def finished(run, data, **form):
    started = run.put(run.token, files={"file": data}, data=form)
    while started.status_code == 202:
        started = run.get(run.token)
    return started


def test_a_repeated_start_is_one_run(run):
    finished(run, b"first,1\n", name="a.csv")
    assert finished(run, b"second,2\n", name="b.csv").is_success
    assert run.get(f"{run.token}/document.txt").text == "first\t1\n"


def test_the_options_that_warnings_name_apply(run):
    finished(run, "Peña|1\nb|2".encode("cp850"), name="a.txt", delimiter="|", encoding="cp850")
    assert run.get(f"{run.token}/document.txt").text == "Peña\t1\nb\t2\n"


@pytest.mark.parametrize(
    ("data", "form", "error", "control"),
    [
        (b"a", {"pages": "x"}, "not a page range", "pages"),
        (pdf("a"), {"pages": "4"}, "no page 4", "pages"),
        (bytes(1024**2 + 1), {}, "larger than 1 MB", None),
    ],
    ids=["range", "page", "size"],
)
def test_a_failure_is_one_line_and_names_its_control(run, data, form, error, control):
    answer = finished(run, data, **form).json()
    assert error in answer["error"] and answer["control"] == control


def test_pages_are_drawn_from_no_other_file(run):
    finished(run, pdf("Mine."))
    answer = run.post(f"{run.token}/pages/1", files={"file": pdf("Another.")})
    assert "has changed" in answer.json()["error"]


def test_a_run_that_nobody_asks_about_is_ended(tmp_path, monkeypatch):
    monkeypatch.setattr(runs, "ABANDONED_SECONDS", 0.5)

    async def left_alone(all_runs):
        job = all_runs.pool.admit()
        all_runs.start("token", job, never_ends, Submission(job.folder, ""), RequestLog("page"))
        await (run := all_runs.reading["token"]).task
        return run.error

    with (
        Storage(60, tmp_path) as storage,
        WorkerPool(1, queue_size=0, limits=Limits(300, 999)) as pool,
    ):
        assert isinstance(asyncio.run(left_alone(runs.Runs(storage, pool))), JobCancelledError)
