import os
import time

import pytest

from docparse.web import storage as storing
from docparse.web.storage import ExpiredError, Storage
from tests.waiting import eventually


def result(storage, token, size=1, age=0):
    folder = storage.jobs / "result"
    folder.mkdir()
    (folder / "page-1.jpg").write_bytes(bytes(size))
    storage.publish(folder, token)
    os.utime(storage.results / token, (time.time() - age,) * 2)


def test_results_and_unused_uploads_expire_by_themselves(tmp_path):
    with Storage(0.2, tmp_path) as storage:
        (storage.uploads / "a.pdf").write_bytes(b"never submitted")
        (storage.results / "old").mkdir()
        eventually(lambda: not any(storage.root.glob("*/*")))
    assert not any(tmp_path.iterdir())


def test_a_sweep_keeps_the_newest_results_that_fit(tmp_path, monkeypatch):
    monkeypatch.setattr(storing, "MAX_KEPT_BYTES", 250_000)
    storage = Storage(3600, tmp_path)
    for age, token in enumerate(["new", "middle", "old"]):
        result(storage, token, size=100_000, age=age * 100)
    storage.sweep()
    assert sorted(os.listdir(storage.results)) == ["middle", "new"]


def test_a_result_in_use_stays_and_one_that_is_not_expires(tmp_path):
    with Storage(3600, tmp_path) as storage:
        for token in ("used", "unused"):
            result(storage, token, age=4000)
        storage.result("used")
        storage.sweep()
        assert storage.result("used").exists()
        with pytest.raises(ExpiredError):
            storage.result("unused")
