import sys

from benchmarks.speed.__main__ import chosen_jobs, rows
from benchmarks.speed.cases import CASES
from benchmarks.speed.engines import ENGINES
from benchmarks.speed.inputs import write_missing
from docparse.writers.output import WRITERS


def test_every_writer_has_a_case_and_every_peer_an_engine():
    assert {case.output for case in CASES} == set(WRITERS)
    assert {peer for case in CASES for peer in case.peers} <= set(ENGINES)


def test_a_row_has_our_cost_beside_the_peers(tmp_path):
    [job] = chosen_jobs(["csv-csv"], tmp_path)
    job = job._replace(files=job.files[:1], sizes=job.sizes[:1])
    write_missing(job.files)
    [[case, size, ours, *_, peer, theirs, ratio, _]] = rows(job, ["python"], sys.executable, None)
    assert (case, size, peer) == ("csv-csv", "10 rows", "csv")
    assert ours.endswith(" MB") and theirs.endswith(" MB") and float(ratio) > 0
