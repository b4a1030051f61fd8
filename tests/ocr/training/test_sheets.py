from itertools import islice
from random import Random

import numpy as np
import pytest
import torch

from docparse.errors import MissingProgramError
from docparse.ocr.maths import network
from docparse.ocr.model import load_model
from docparse.ocr.training import files, fonts, run
from docparse.ocr.training.maths.sheets import SheetMaker
from docparse.ocr.training.maths.style import Faces
from docparse.ocr.training.networks import SymbolFinder
from docparse.ocr.training.text import TextSource
from docparse.ocr.weights import load_weights
from docparse.support.assets import asset

pytestmark = pytest.mark.usefixtures("small_world")


def sheets(count):
    rng = Random(0)
    maker = SheetMaker(TextSource(rng, fakes=20), Faces(fonts.system_faces()), rng)
    return list(islice(maker.batches(1), count))


def test_labels_say_what_the_sheets_show_and_eight_bits_agree_with_torch(maths_font):
    finder = SymbolFinder().eval()
    finder.load_state_dict(files.trainable(load_weights(asset("ocr.pt"))["symbols"], "symbols", ""))
    for sheet, labels in sheets(3):
        output = load_model().symbols(sheet[0, 0])
        with torch.no_grad():
            exact, labelled = (
                finder(torch.from_numpy(sheet), torch.from_numpy(cells))[1][:, network.SYMBOL]
                for cells in (output.cells, labels.cells)
            )
        assert np.mean(labelled.argmax(1).numpy() == labels.classes[:, 0]) > 0.75
        assert (
            np.mean(exact.argmax(1).numpy() == output.answers[:, network.SYMBOL].argmax(1)) > 0.95
        )


def test_the_symbol_network_is_trained_on_from_the_shipped_one(maths_font, tmp_path):
    shipped = load_weights(asset("ocr.pt"))
    plan = run.Plan(tmp_path, 1, 2, parts=("symbols",), start_from=asset("ocr.pt"))
    weights = load_weights(run.train(plan, lambda *_: None))
    assert weights["training"]["symbols"][:-1] == shipped["training"]["symbols"]
    assert not np.array_equal(weights["symbols"]["head.bias"], shipped["symbols"]["head.bias"])


def test_without_a_font_for_mathematics_training_names_one():
    with pytest.raises(MissingProgramError, match="Latin Modern Math"):
        Faces(fonts.system_faces())
