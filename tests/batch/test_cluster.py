import os
import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import dask
import psutil
import pytest
from distributed import LocalCluster

from docparse.batch.cluster import cluster_workers
from docparse.batch.conversion import Conversion
from docparse.batch.locations import Location
from docparse.batch.run import run_folder
from docparse.errors import DocparseError
from tests.batch.trees import Misbehaving, read_tree, report, write_tree
from tests.waiting import eventually


def run(folder, address):
    conversion = Conversion(
        Location.of(f"{folder}/in"), Location.of(f"{folder}/out"), Misbehaving()
    )
    return list(run_folder(conversion, partial(cluster_workers, address=address)))


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_every_file_is_done_once_though_a_worker_is_killed(tmp_path):
    pids = tmp_path / "pids"
    files = {f"{number}.txt": f"Text {number}" for number in range(9)}
    write_tree(tmp_path / "in", files | {"3.txt": f"stall {pids}", "empty.txt": ""})
    with (
        dask.config.set({"distributed.comm.timeouts.connect": "120s"}),  # on a busy machine
        ThreadPoolExecutor(1) as thread,
        LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
            local_directory=tmp_path,
        ) as cluster,
    ):
        running = thread.submit(run, tmp_path, cluster.scheduler_address)
        told = eventually(lambda: (running.done() and running.result()) or _text(pids), 300)
        worker, reader = map(int, told.split())
        assert worker in [nanny.pid for nanny in cluster.workers.values()]
        os.kill(worker, signal.SIGKILL)
        running.result()
        eventually(lambda: has_ended(reader))
        again = run(tmp_path, cluster.scheduler_address)

    done = [line["file"] for line in report(tmp_path / "out") if line["status"] == "done"]
    assert sorted(done) == sorted(files)
    results = read_tree(tmp_path / "out")
    assert results.pop("3.md").startswith("stall")
    assert results == {f"{number}.md": f"Text {number}" for number in range(9) if number != 3}
    assert [(e.file, e.exit_code) for e in again if e.status != "skipped"] == [("empty.txt", 4)]


def _text(path):
    return path.exists() and path.read_text()


def test_a_scheduler_that_does_not_answer_is_named(tmp_path):
    write_tree(tmp_path / "in", {"a.txt": "a"})
    with socket.socket() as deaf, dask.config.set({"distributed.comm.timeouts.connect": "0.1s"}):
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(DocparseError, match="Cannot reach the scheduler at tcp://127"):
            run(tmp_path, f"tcp://127.0.0.1:{deaf.getsockname()[1]}")
