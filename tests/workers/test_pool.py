import os
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from docparse import extract
from docparse.errors import PasswordError
from docparse.support.scratch import scratch_folder
from docparse.vision.settings import VisionSettings
from docparse.workers import (
    BusyError,
    CrashError,
    JobCancelledError,
    Limits,
    MemoryLimitError,
    TimeLimitError,
    WorkerPool,
)
from tests.waiting import eventually
from tests.workers import stand_ins

ROOMY = Limits(seconds=600, memory_mb=400)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("jobs")


@pytest.fixture(scope="module")
def pool(folder):
    with WorkerPool(2, queue_size=1, limits=ROOMY, folder=folder) as pool:
        yield pool


@pytest.fixture(autouse=True)
def no_job_leaves_a_file(folder):
    yield
    eventually(lambda: not any(folder.iterdir()))


def run(pool, function, *arguments):
    with pool.admit() as job:
        return job.start(function, *arguments).result()


def is_gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_jobs_run_in_another_process_that_stays_warm(pool):
    assert run(pool, os.getpid) == run(pool, os.getpid) != os.getpid()


def test_a_readers_error_arrives_as_it_is_and_costs_no_worker(pool):
    before = run(pool, os.getpid)
    with pytest.raises(PasswordError, match="locked"):
        run(pool, stand_ins.refuse)
    assert run(pool, os.getpid) == before


def test_an_unexpected_exception_is_located_but_not_quoted(pool):
    with pytest.raises(CrashError, match="KeyError") as caught:
        run(pool, stand_ins.stumble)
    assert caught.value.where.startswith("stand_ins.py:")
    assert "words from" not in str(caught.value) + caught.value.where


@pytest.mark.parametrize(
    ("misbehave", "error"), [(stand_ins.crash, CrashError), (stand_ins.gorge, MemoryLimitError)]
)
def test_a_bad_job_takes_its_programs_with_it_and_no_other_job(pool, tmp_path, misbehave, error):
    with pool.admit() as neighbour:
        answer = neighbour.start(stand_ins.wait_for_file, tmp_path / "go")
        eventually(lambda: neighbour.progress == (1, 2))
        with pytest.raises(error):
            run(pool, stand_ins.start_program_then, misbehave, tmp_path / "pid")

        assert is_gone(int((tmp_path / "pid").read_text()))
        assert run(pool, abs, -1) == 1
        (tmp_path / "go").touch()
        assert answer.result() == "finished"


def test_a_hang_ends_at_the_time_limit(folder):
    with WorkerPool(1, queue_size=0, limits=Limits(1, 400), folder=folder) as pool:
        with pytest.raises(TimeLimitError, match="more than 1 seconds"):
            run(pool, stand_ins.hang)
        assert run(pool, abs, -1) == 1


def test_cancelling_ends_the_process_and_its_programs(pool, tmp_path):
    with pool.admit() as job:
        answer = job.start(stand_ins.start_program_then, stand_ins.hang, tmp_path / "pid")
        eventually(lambda: job.progress == (3, 7))
        program = int((tmp_path / "pid").read_text())
        worker = psutil.Process(program).ppid()
        job.cancel()
        with pytest.raises(JobCancelledError):
            answer.result()
    assert is_gone(worker)
    assert is_gone(program)


@pytest.mark.libreoffice
def test_libreoffice_outlives_a_job_but_not_a_crashed_worker(pool):
    worker = psutil.Process(run(pool, os.getpid))
    run(pool, extract, rb"{\rtf1 One}")
    programs = worker.children(recursive=True)
    run(pool, extract, rb"{\rtf1 Two}")
    assert worker.children(recursive=True) == programs
    home = Path(programs[0].environ()["TMPDIR"])
    with pool.admit() as job:
        answer = job.start(stand_ins.hang)
        eventually(lambda: job.progress == (3, 7))
        for program in programs:
            program.suspend()  # so that it cannot end by itself
        worker.kill()
        assert isinstance(answer.exception(), CrashError)
    assert not home.exists()
    assert all(is_gone(program.pid) for program in programs)


def test_a_killed_run_leaves_no_worker_and_the_next_one_removes_its_folder(tmp_path):
    program = (
        "import os; from docparse.workers import *\n"
        "with WorkerPool(1, queue_size=0, limits=Limits(60, 400)) as pool, pool.admit() as job:\n"
        "    print(job.start(os.getpid).result(), flush=True); input()"
    )
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    environment = {**os.environ, "TMPDIR": str(tmp_path)}
    with subprocess.Popen([sys.executable, "-c", program], env=environment, **pipes) as killed:
        worker = int(killed.stdout.readline())
        with scratch_folder(tmp_path):
            assert len(list(tmp_path.glob("docparse-*"))) == 3  # those in use are left alone
        killed.kill()
    eventually(lambda: is_gone(worker))
    with scratch_folder(tmp_path) as own:
        assert list(tmp_path.glob("docparse-*")) == [own]


def test_a_worker_killed_while_idle_costs_no_job(pool):
    killed = run(pool, os.getpid)
    os.kill(killed, signal.SIGKILL)
    eventually(lambda: is_gone(killed))
    assert run(pool, os.getpid) != killed


def test_a_worker_that_has_grown_is_replaced_before_the_next_job(pool):
    assert run(pool, stand_ins.keep_memory, 220) != run(pool, os.getpid)


def test_a_full_queue_refuses_until_a_place_is_free(pool):
    with pool.admit(), pool.admit():
        with pool.admit(), pytest.raises(BusyError):
            pool.admit()
        assert run(pool, abs, -1) == 1


def test_closing_the_pool_ends_a_running_job(folder):
    with WorkerPool(1, queue_size=0, limits=ROOMY, folder=folder) as pool:
        worker = run(pool, os.getpid)
        job = pool.admit()
        answer = job.start(stand_ins.hang)
        eventually(lambda: job.progress == (3, 7))
    with job:
        assert isinstance(answer.exception(), JobCancelledError)
    assert is_gone(worker)


@pytest.mark.parametrize("vision", [False, True])
def test_a_worker_gets_no_secret_that_it_does_not_need(monkeypatch, vision):
    for name in ("API_TOKEN", "DOCPARSE_LOGIN", "DOCPARSE_LLM_KEY", "HF_TOKEN", "ANY_OTHER_NAME"):
        monkeypatch.setenv(name, "sesame")
    settings = [field.alias or name.upper() for name, field in VisionSettings.model_fields.items()]
    for name in settings:
        monkeypatch.setenv(name, "for the model")
    with WorkerPool(1, queue_size=0, limits=ROOMY, vision=vision) as pool:
        now, at_start = run(pool, stand_ins.environment)
    assert "sesame" not in at_start.values()
    assert ("for the model" in at_start.values()) is vision
    assert {name in now for name in settings} == {vision}
    assert now["PATH"] == os.environ["PATH"]
