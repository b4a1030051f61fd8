import cv2
import numpy as np
import pytest
import torch

from docparse.assets import asset
from docparse.errors import DamagedFileError, FileAccessError, UnsupportedFormatError
from docparse.ocr import model, networks, speed
from docparse.ocr.weights import FORMAT_VERSION, load_weights
from tests.ocr.printing import LETTER, printed, read, text_of


def test_the_shipped_model_is_small_and_records_its_training():
    assert asset("ocr.pt").stat().st_size <= 6_000_000
    weights = load_weights(asset("ocr.pt"))
    assert set("äçłőřș“”–—•€£¥°©®§±×") <= set(weights["alphabet"])
    for runs in weights["training"].values():
        assert runs[0]["faces"] >= 150
        assert runs[0]["seconds"] > 30 * 60
    assert sum(run["seconds"] for run in weights["training"]["recogniser"]) > 3 * 3600


@pytest.mark.parametrize(
    "content", [b"", b"not a model", asset("ocr.pt").read_bytes()[:9000]], ids=len
)
def test_a_file_that_is_no_model_is_refused(tmp_path, content):
    (path := tmp_path / "mine.pt").write_bytes(content)
    with pytest.raises(DamagedFileError, match=r"mine\.pt is not an OCR model"):
        read(printed(), model=path)


def test_a_missing_model_is_named(tmp_path):
    with pytest.raises(FileAccessError, match=r"gone\.pt"):
        read(printed(), model=tmp_path / "gone.pt")


@pytest.mark.parametrize(
    ("change", "error"),
    [
        ({"format_version": FORMAT_VERSION + 1}, UnsupportedFormatError),
        ({"alphabet": "abc "}, DamagedFileError),
        ({"detector": {}}, DamagedFileError),
    ],
)
def test_a_model_that_does_not_fit_is_refused(tmp_path, change, error):
    torch.save(load_weights(asset("ocr.pt")) | change, path := tmp_path / "other.pt")
    with pytest.raises(error):
        read(printed(), model=path)


def test_a_cpu_without_int8_reads_the_same(tmp_path, monkeypatch):
    monkeypatch.setattr(speed, "cpu_has_int8", lambda: False)
    (path := tmp_path / "copy.pt").write_bytes(asset("ocr.pt").read_bytes())
    assert text_of(read(printed(), model=path)) == " ".join(LETTER)


def test_eight_bits_find_the_same_lines_as_floats(monkeypatch):
    weights, pixels = load_weights(asset("ocr.pt")), np.asarray(printed())
    chosen = model.Model(weights).detect(pixels)[networks.CORE] > 0.5
    monkeypatch.setattr(speed, "cpu_has_int8", lambda: False)
    exact = model.Model(weights).detect(pixels)[networks.CORE] > 0.5
    assert (chosen != exact).sum() < 0.02 * exact.sum()


def test_cutting_a_page_into_tiles_leaves_no_seam(monkeypatch):
    pixels = np.asarray(printed())
    whole = model.load_model().detect(pixels)
    monkeypatch.setattr(model, "_TILE", 320)
    tiled = model.load_model().detect(pixels)
    assert np.abs(tiled - whole)[networks.CORE].mean() < 0.002


def test_the_callers_thread_count_is_left_alone():
    before = torch.get_num_threads(), cv2.getNumThreads()
    torch.set_num_threads(3)
    cv2.setNumThreads(3)
    try:
        read(printed(["Hello"]))
        assert torch.get_num_threads() == cv2.getNumThreads() == 3
    finally:
        torch.set_num_threads(before[0])
        cv2.setNumThreads(before[1])
