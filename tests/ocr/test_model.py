import os
import zipfile

import cv2
import numpy as np
import pytest
import torch

from docparse.errors import DamagedFileError, FileAccessError, UnsupportedFormatError
from docparse.ocr import model, networks, tiling
from docparse.ocr.crops import line_input, page_input
from docparse.ocr.maths.detection import find_symbols
from docparse.ocr.training import files
from docparse.ocr.training.alphabet import ALPHABET
from docparse.ocr.training.networks import Detector, Recogniser
from docparse.ocr.weights import FORMAT_VERSION, load_weights
from docparse.support.assets import asset
from tests.ocr.printing import printed, read, released


def test_the_shipped_model_is_small_and_records_its_training():
    assert asset("ocr.pt").stat().st_size <= 16_000_000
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
        ({"recogniser": 7}, DamagedFileError),
        ({"spelling": torch.zeros(0, 4, dtype=torch.uint8)}, DamagedFileError),
    ],
)
def test_a_model_that_does_not_fit_is_refused(tmp_path, change, error):
    torch.save(
        torch.load(asset("ocr.pt"), weights_only=True) | change, path := tmp_path / "other.pt"
    )
    with pytest.raises(error):
        read(printed(), model=path)


def test_a_file_that_would_run_code_is_refused(tmp_path):
    class Trap:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "sprung"),)

    torch.save({"format_version": 1, "alphabet": Trap()}, path := tmp_path / "trap.pt")
    with pytest.raises(DamagedFileError, match="not an OCR model"):
        load_weights(path)
    assert not (tmp_path / "sprung").exists()


def test_a_tensor_that_reaches_beyond_its_bytes_is_refused(tmp_path):
    with (
        zipfile.ZipFile(asset("ocr.pt")) as whole,
        zipfile.ZipFile(tmp_path / "cut.pt", "w") as cut,
    ):
        for name in whole.namelist():
            cut.writestr(name, whole.read(name)[: 2 if name.endswith("/data/0") else None])
    with pytest.raises(DamagedFileError, match="not an OCR model"):
        load_weights(tmp_path / "cut.pt")


def test_weights_of_format_1_open_whole_and_mark_no_italics(tmp_path):
    path = released("ocr.pt", tmp_path)
    ours, torchs = load_weights(path), torch.load(path, weights_only=True)
    assert torchs["format_version"] == 1
    assert (ours["alphabet"], ours["training"]) == (torchs["alphabet"], torchs["training"])
    assert np.array_equal(ours["spelling"], torchs["spelling"])
    for part in ("recogniser", "detector"):
        assert all(np.array_equal(ours[part][name], t) for name, t in torchs[part].items())
    [seen] = model.load_model(path).latin([np.ones((32, 40), np.float32)])
    assert seen.chances.shape == (10, len(torchs["alphabet"]) + 1)
    assert (seen.style < 0).all()


def test_weights_of_format_2_open_whole_and_borrow_the_shipped_world_recogniser(tmp_path):
    path = released("ocr.pt", tmp_path, version=2)
    ours, torchs = load_weights(path), torch.load(path, weights_only=True)
    assert (torchs["format_version"], "world" in torchs) == (2, False)
    assert (ours["alphabet"], ours["training"]) == (torchs["alphabet"], torchs["training"])
    for part in ("recogniser", "detector"):
        assert all(np.array_equal(ours[part][name], t) for name, t in torchs[part].items())
    line = [line_input(np.asarray(printed(size=27))[50:90, 48:200])]
    [borrowed], [shipped] = model.load_model(path).world(line), model.load_model().world(line)
    assert np.array_equal(borrowed.chances, shipped.chances)


def in_torch(network, part, pixels):
    weights = load_weights(asset("ocr.pt"))
    network.load_state_dict(files.trainable(weights[part], part, weights["alphabet"]))
    with torch.no_grad():
        return network.eval()(torch.from_numpy(pixels)[None, None])[0]


def test_eight_bits_find_the_lines_that_torch_finds():
    pixels = np.asarray(printed())[:320, :512]
    exact = in_torch(Detector(), "detector", page_input(pixels))[networks.CORE].numpy() > 0
    found = model.load_model().detect(pixels)[networks.CORE] > 0.5
    assert (found != exact).sum() < 0.02 * exact.sum()


def test_eight_bits_see_the_symbols_that_torch_sees():
    line = line_input(np.asarray(printed(size=27))[54:86, 48:560])
    exact = in_torch(Recogniser(len(ALPHABET), 32), "recogniser", line)[:, :-1].argmax(1).numpy()
    _, seen = model.load_model().latin([line, line])
    assert (exact > 0).sum() > 30
    assert (seen.chances.argmax(1) == exact).mean() > 0.96


def test_cutting_a_page_into_tiles_leaves_no_seam(monkeypatch):
    pixels = np.asarray(printed())
    whole = model.load_model().detect(pixels)
    monkeypatch.setattr(tiling, "_TILE", 320)
    tiled = model.load_model().detect(pixels)
    assert np.abs(tiled - whole)[networks.CORE].mean() < 0.002


def test_cutting_a_page_into_tiles_finds_each_symbol_once(monkeypatch):
    ink = 1 - np.asarray(printed(size=27), np.float32) / 255
    whole = find_symbols(model.load_model().symbols(ink))
    monkeypatch.setattr(tiling, "_TILE", 320)
    tiled = find_symbols(model.load_model().symbols(ink))
    assert len(whole) > 300
    assert abs(len(tiled) - len(whole)) <= 2
    assert np.mean([s.left for s in tiled]) == pytest.approx(
        np.mean([s.left for s in whole]), abs=2
    )


def test_the_callers_thread_count_is_left_alone():
    before = cv2.getNumThreads()
    cv2.setNumThreads(3)
    try:
        read(printed(["Hello"]))
        assert cv2.getNumThreads() == 3
    finally:
        cv2.setNumThreads(before)
