import multiprocessing
import shutil

import numpy as np
import pytest
import torch
from typer.testing import CliRunner
from wordfreq import top_n_list

from docparse.cli import app
from docparse.errors import FileAccessError, OptionError
from docparse.ocr.spelling import Spelling
from docparse.ocr.training import alphabet, fonts, run
from docparse.ocr.training.hardware import Hardware
from docparse.ocr.training.world import text as world_text
from docparse.ocr.training.world import words
from docparse.ocr.weights import load_weights
from docparse.support.assets import asset
from tests.ocr.printing import font, printed, read, released, score, text_of

BOTH = "recogniser", "detector"
pytestmark = pytest.mark.usefixtures("small_world")


def train(folder, *arguments):
    command = ["train-ocr", "--run", folder, "--steps", 2, *arguments]
    CliRunner().invoke(app, list(map(str, command)), catch_exceptions=False)
    return load_weights(folder / "ocr.pt")


def test_fine_tuning_starts_from_the_shipped_model_and_can_be_resumed(tmp_path):
    shipped = load_weights(asset("ocr.pt"))
    first = train(tmp_path, "--rounds", 1)
    assert first["training"]["world"] == shipped["training"]["world"]
    for part in BOTH:
        assert first["training"][part][:-1] == shipped["training"][part]
        assert not np.array_equal(first[part]["head.bias"], shipped[part]["head.bias"])
    assert score(text_of(read(printed(), model=tmp_path / "ocr.pt"))) > 0.95

    with pytest.raises(OptionError, match="--resume"):
        train(tmp_path, "--rounds", 2)
    second = train(tmp_path, "--rounds", 2, "--resume", "--part", "recogniser")
    assert [second["training"][part][-1]["steps"] for part in BOTH] == [4, 2]


def test_a_format_2_model_gains_a_world_recogniser_that_starts_from_its_own(tmp_path, monkeypatch):
    monkeypatch.setattr(words, "_LIST_SIZE", 300)
    monkeypatch.setattr(
        words.wordfreq, "top_n_list", lambda code, n, *_: top_n_list(code, n, "small")
    )
    monkeypatch.setattr(world_text, "_SAMPLED_WORDS", 100)
    start = released("ocr.pt", tmp_path, version=2)
    plan = run.Plan(tmp_path / "run", 1, 2, parts=("world",), start_from=start)
    weights = load_weights(run.train(plan, lambda *_: None))
    assert [record["steps"] for record in weights["training"]["world"]] == [2]
    assert len(weights["world"]["head.bias"]) == len(weights["world_alphabet"]) + 1
    spelling = Spelling(weights["world_spelling"])
    assert spelling.cost(" िल") < spelling.cost(" िि")


def test_a_run_of_format_1_is_resumed_with_the_wider_alphabet(tmp_path):
    before = torch.load(released("recogniser.checkpoint", tmp_path), weights_only=True)
    kept = train(tmp_path, "--rounds", 1, "--resume", "--part", "recogniser")
    assert kept["alphabet"] == alphabet.ALPHABET
    biases, old = kept["recogniser"]["head.bias"], before["average"]["head.bias"].numpy()
    assert np.array_equal(biases[: len(old)], old)
    new, likest = (alphabet.ALPHABET.index(letter) + 1 for letter in "ệê")
    assert biases[new] == pytest.approx(biases[likest] - 2)
    resumed = train(tmp_path, "--rounds", 2, "--resume", "--part", "recogniser")
    assert resumed["training"]["recogniser"][-1]["steps"] == before["runs"][-1]["steps"] + 2


def test_the_clock_can_end_a_run(tmp_path):
    weights = train(tmp_path, "--minutes", 0.005, "--steps", 10_000, "--part", "recogniser")
    last = weights["training"]["recogniser"][-1]
    assert last["seconds"] >= 0.3
    assert 0 < last["steps"] < 10_000


def test_own_fonts_and_text_are_learned_from(tmp_path):
    (folder := tmp_path / "fonts").mkdir()
    shutil.copy(font(10).path, folder)
    (folder / "broken.ttf").write_bytes(b"no font")
    (words := tmp_path / "words.txt").write_text("zyxomma qwghlm\n", encoding="utf-8")
    own = ["--fonts", folder, "--text", words, "--part", "recogniser", "--rounds", 1]
    weights = train(tmp_path / "run", *own)
    assert weights["training"]["recogniser"][-1]["faces"] == len(fonts.system_faces()) + 1
    assert Spelling(weights["spelling"]).cost(" qwghl") < 0.1


def test_a_folder_without_fonts_is_refused(tmp_path):
    with pytest.raises(OptionError, match="holds no"):
        train(tmp_path / "run", "--fonts", tmp_path)


def test_a_run_folder_that_cannot_be_made_is_refused(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(FileAccessError, match="Cannot write"):
        train(tmp_path / "file/run")


def test_training_from_scratch_lowers_the_loss(tmp_path):
    losses = []
    plan = run.Plan(tmp_path, rounds=3, steps_per_round=7, parts=("recogniser",))
    model = run.train(plan, lambda _part, _done, _total, loss: losses.append(loss))
    assert losses[-1] < 0.95 * losses[6]
    assert load_weights(model)["training"]["detector"] == []


@pytest.mark.filterwarnings("ignore:This DataLoader will create")
def test_a_run_fed_by_workers_counts_every_loss_and_leaves_no_process(tmp_path, monkeypatch):
    def losses(steps_per_report):
        fed = Hardware("cpu", torch.float32, workers=1, steps_per_report=steps_per_report)
        monkeypatch.setattr(run, "hardware_for", lambda _part: fed)
        plan = run.Plan(tmp_path / str(steps_per_report), 1, 3, parts=("recogniser",))
        seen = []
        run.train(plan, lambda _part, _done, _total, loss: seen.append(loss))
        return seen

    others = set(multiprocessing.active_children())
    first, _, last = losses(steps_per_report=1)
    assert losses(steps_per_report=50) == pytest.approx([first, first, last], rel=1e-3)
    assert set(multiprocessing.active_children()) <= others
