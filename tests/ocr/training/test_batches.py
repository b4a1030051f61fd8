import pickle
from itertools import islice

import pytest
import torch

from docparse.ocr.training import fonts, hardware
from docparse.ocr.training.batches import Examples, batches, echoed
from docparse.ocr.training.hardware import hardware_for
from docparse.ocr.training.run import PARTS

pytestmark = [
    pytest.mark.usefixtures("small_world"),
    pytest.mark.filterwarnings("ignore:This DataLoader will create"),
]


def examples(part, scale=1):
    return Examples(part, "seed", fonts.system_faces(), fakes=5, scale=scale)


def test_each_worker_makes_its_own_lines_and_the_seed_repeats_them():
    def drawn():
        made = islice(batches(examples("recogniser"), workers=2), 4)
        return [tuple(wanted.classes) for _, wanted in made]

    first = drawn()
    assert len(set(first)) == 4
    assert drawn() == first


def test_examples_can_be_sent_to_a_worker_that_is_not_forked():
    assert pickle.loads(pickle.dumps(examples("detector"))) == examples("detector")


@pytest.mark.parametrize("part", PARTS)
def test_the_scale_multiplies_a_batch(part, maths_font):
    small, large = (next(batches(examples(part, scale), 0))[0].numel() for scale in (1, 3))
    assert large == pytest.approx(3 * small, rel=0.25)


def test_an_echoed_batch_comes_back_only_after_many_others():
    stream = list(echoed(iter(range(1000)), uses=3))
    first, second, third = (place for place, batch in enumerate(stream) if batch == 500)
    assert min(second - first, third - second) > 200
    assert list(echoed(iter(range(1000)), uses=1)) == list(range(1000))


def test_a_cpu_makes_its_own_small_batches(monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    cpu = hardware_for("recogniser")
    assert (cpu.device, cpu.workers) == ("cpu", 0)
    assert cpu.batch_scale == cpu.uses == cpu.steps_per_report == 1


@pytest.mark.parametrize(("cores", "workers"), [(1, 0), (8, 7), (200, 16)])
def test_a_gpu_is_fed_large_batches_by_the_other_cores(monkeypatch, cores, workers):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch.cuda, "is_bf16_supported", lambda: True)
    monkeypatch.setattr(hardware, "usable_cores", lambda: cores)
    gpu = hardware_for("recogniser")
    assert (gpu.device, gpu.workers) == ("cuda", workers)
    assert min(gpu.batch_scale, gpu.uses) > 1
