from pathlib import Path
from random import Random

import pytest

from docparse.ocr import networks
from docparse.ocr.crops import line_input
from docparse.ocr.homoglyphs import shapes
from docparse.ocr.model import load_model
from docparse.ocr.training import fonts, text
from docparse.ocr.training.alphabet import ALPHABET, ALPHABETS
from docparse.ocr.training.lines import LineMaker
from docparse.ocr.training.text import TextSource
from docparse.ocr.training.tiles import TileMaker
from docparse.ocr.training.typeset import Typesetter
from tests.ocr.printing import font


def faces(*names):
    return fonts.read_faces(Path(font(10, name).path) for name in names)


@pytest.fixture(scope="module")
def sources():
    rng = Random(0)
    chosen = faces(
        "DejaVuSans", "LiberationSerif-Regular", "LiberationMono-Regular", "LiberationSerif-Italic"
    )
    with pytest.MonkeyPatch.context() as patch:  # each further language takes time to load
        patch.setattr(text, "_LANGUAGE_SHARES", {"ms": 1})
        patch.setattr(text, "_LOCALES", ["en_US"])
        yield TextSource(rng, fakes=20), Typesetter(chosen, rng), rng


def test_the_shipped_model_has_the_trainers_alphabet():
    model = load_model()
    assert "".join(model.latin.decoder.symbols) == ALPHABET
    assert "".join(model.world.decoder.symbols) == ALPHABETS["world"]


def test_labels_say_what_the_lines_show(sources):
    maker, model = LineMaker(*sources), load_model()
    crops, labels = zip(*(maker.example() for _ in range(200)), strict=True)
    symbols = [label.symbols for label in labels]
    assert set("".join(symbols)) <= set(ALPHABET)
    seen = model.latin([line_input(crop) for crop in crops])
    lines = model.latin.decoder.lines([line.chances for line in seen])
    read = [shapes(" ".join(word.text for word in words)) for words in lines]
    assert sum(map(str.__eq__, symbols, read)) > 0.4 * len(labels)


def test_maps_say_where_the_tiles_have_lines(sources):
    maker, shared, either = TileMaker(*sources), 0, 0
    for pixels, maps in (maker.example() for _ in range(24)):
        wanted = maps[..., networks.CORE] > 0.5
        found = load_model().detect(pixels)[networks.CORE] > 0.5
        shared, either = shared + (wanted & found).sum(), either + (wanted | found).sum()
    assert shared > 0.7 * either


def test_own_fonts_get_half_of_the_lines():
    [own] = faces("Carlito-Italic")
    typesetter = Typesetter(faces("DejaVuSans", "LiberationSans-Regular"), Random(0), [own])
    assert sum(typesetter.face() == own for _ in range(1000)) == pytest.approx(500, abs=50)


def test_own_text_gets_half_of_the_lines(sources):
    source = TextSource(Random(0), ["zyxomma zyxomma\n", "漢字\n", "\n"], fakes=5)
    assert sum("zyxomma" in source.line(20) for _ in range(400)) == pytest.approx(200, abs=40)


def test_the_test_fonts_stay_out_of_training(monkeypatch):
    folders = [Path(font(10, name).path).parent for name in ("Carlito-Bold", "DejaVuSans")]
    monkeypatch.setattr(fonts, "SYSTEM_FOLDERS", folders)
    families = " ".join(face.family for face in fonts.system_faces())
    assert "DejaVu" in families
    assert "Carlito" not in families
