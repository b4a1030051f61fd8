"""A training run: a folder with one checkpoint per network, and the ocr.pt made from them."""

import copy
import itertools
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

from docparse.errors import MissingProgramError, OptionError
from docparse.ocr import crops, weights
from docparse.ocr.training import files
from docparse.ocr.training.alphabet import ALPHABET, ALPHABETS, as_world_recogniser, shared_traits
from docparse.ocr.training.batches import Batch, Examples, batches, echoed
from docparse.ocr.training.fonts import Face, font_files, read_faces, system_faces
from docparse.ocr.training.hardware import hardware_for
from docparse.ocr.training.losses import detector_loss, recogniser_loss, symbol_loss
from docparse.ocr.training.maths.sheets import Labels
from docparse.ocr.training.networks import Detector, Recogniser, SymbolFinder
from docparse.ocr.training.optimiser import Optimiser
from docparse.ocr.training.spelling import spelling_table
from docparse.ocr.training.text import word_shares
from docparse.ocr.training.world.text import symbol_shares
from docparse.ocr.world_symbols import SPELLED

PARTS = ("recogniser", "detector", "world", "symbols")
_RATE = 2e-3  # the highest learning rate of a first run
_LATER_RATE = 8e-4  # and of a later run, which must not undo what earlier ones learned
_DECAY_SHARE = 2 / 3  # of a run: its last part, over which the rate falls to zero
_SHORT_RUN = 600  # steps; fewer leave no time to recover from a high rate
_WARM_UP_STEPS = 50  # over which the rate rises, after each start
_AVERAGE_EVERY = 5  # steps between updates of the running mean of the weights
_AVERAGE_SHARE = 0.02  # of that mean, at least, that each update replaces
_LARGEST_GRADIENT = 2.0  # the norm to which a larger gradient is cut
_FAKES_PER_STEP = 6  # made-up names and addresses to prepare, for each step of a round
_MOST_FAKES = 3000  # of those in all

Report = Callable[[str, int, int, float], None]  # network, steps done, steps in all, loss


@dataclass(frozen=True)
class Plan:
    """What to train, from what, and for how long."""

    folder: Path
    rounds: int
    steps_per_round: int = 500
    parts: tuple[str, ...] = PARTS
    resume: bool = False
    start_from: Path | None = None
    fonts: Path | None = None
    text: tuple[str, ...] = ()
    seed: int = 0
    minutes: float | None = None  # for each network; if given, the clock ends the run


def train(plan: Plan, report: Report) -> Path:
    """Trains until each network has had `plan.rounds` rounds; returns the model's path."""
    if not plan.resume and any(_checkpoint(plan, part).exists() for part in plan.parts):
        raise OptionError(f"{plan.folder} holds a run already; add --resume, or name a new folder.")
    faces, own_faces = _faces(plan.fonts)
    plan.folder.mkdir(parents=True, exist_ok=True)
    trainers = [_Trainer(part, plan, faces, own_faces) for part in plan.parts]
    spelling = _spelling(plan)
    while unfinished := [trainer for trainer in trainers if trainer.progress < 1]:
        for trainer in unfinished:
            with _tiny_numbers_as_zero():
                trainer.train_round(report)
            _export(plan, spelling)
    return _export(plan, spelling)


@contextmanager
def _tiny_numbers_as_zero() -> Iterator[None]:
    """Rounds subnormal floats to zero: rare symbols have such gradients, which slow a CPU down."""
    torch.set_flush_denormal(True)
    try:
        yield
    finally:
        torch.set_flush_denormal(False)


def _faces(own_folder: Path | None) -> tuple[list[Face], list[Face]]:
    """Returns the system's faces, and those in the user's folder."""
    own = read_faces(font_files(own_folder)) if own_folder else []
    if own_folder and not own:
        raise OptionError(f"{own_folder} holds no .ttf or .otf font.")
    if not (faces := system_faces()) and not own:
        raise MissingProgramError(
            "No fonts are installed; add some, or name a folder with --fonts."
        )
    return faces, own


def _checkpoint(plan: Plan, part: str) -> Path:
    return plan.folder / f"{part}.checkpoint"


def _latest(plan: Plan, part: str) -> dict[str, Any]:
    """Returns a network's checkpoint, or else its starting point in the same shape."""
    if _checkpoint(plan, part).exists():
        return files.load_checkpoint(_checkpoint(plan, part), part)
    torch.manual_seed(plan.seed)
    start: Any = weights.load_weights(plan.start_from) if plan.start_from else {}
    if part in start:
        state = files.trainable(start[part], part, start["alphabet"])
        earlier = start["training"][part]
    elif part == "world":
        state, earlier = as_world_recogniser(_latest(plan, "recogniser")["average"]), []
    else:
        state, earlier = _network(part).state_dict(), []
    this_run = {"rounds": 0, "steps": 0, "examples": 0, "seconds": 0.0, "seed": plan.seed}
    return {"current": state, "average": state, "runs": [*earlier, this_run]}


def _network(part: str) -> nn.Module:
    if part == "detector":
        return Detector()
    if part == "symbols":
        return SymbolFinder()
    if part == "world":
        return Recogniser(len(ALPHABETS[part]), crops.WORLD_FRAMING.rows)
    return Recogniser(len(ALPHABET), crops.LATIN_FRAMING.rows)


def _spelling(plan: Plan) -> dict[str, Tensor]:
    """Returns both recognisers' letter statistics. They are counted again only for new text."""
    start: Any = weights.load_weights(plan.start_from) if plan.start_from else {}
    tables = {key: start[key] for key in ("spelling", "world_spelling") if key in start}
    if plan.text or start.get("alphabet") != ALPHABET:
        tables["spelling"] = spelling_table(word_shares(plan.text))
    has_world = "world" in plan.parts or _checkpoint(plan, "world").exists()
    if has_world and (plan.text or "world_spelling" not in tables):
        tables["world_spelling"] = spelling_table(symbol_shares(plan.text), SPELLED)
    return {key: torch.tensor(table) for key, table in tables.items()}


def _export(plan: Plan, spelling: dict[str, Tensor]) -> Path:
    """Writes the run's ocr.pt from the latest checkpoints, and returns its path."""
    latest = {part: _latest(plan, part) for part in PARTS}
    records = {part: [run for run in latest[part]["runs"] if run["steps"]] for part in PARTS}
    for part in ("world", "symbols"):
        if not records[part]:  # without one, a model borrows the shipped one
            del latest[part], records[part]
    model = {
        "format_version": weights.FORMAT_VERSION,
        "alphabet": ALPHABET,
        "world_alphabet": ALPHABETS["world"],
        **{part: files.halved(latest[part]["average"]) for part in latest},
        **spelling,
        "training": records,
    }
    files.save_tensors(model, plan.folder / "ocr.pt")
    return plan.folder / "ocr.pt"


class _Trainer:
    """Trains one network, a round at a time."""

    def __init__(self, part: str, plan: Plan, faces: list[Face], own_faces: list[Face]) -> None:
        self._part, self._plan = part, plan
        self._hardware = hardware_for(part)
        self._device, self._dtype = self._hardware.device, self._hardware.floats
        latest = _latest(plan, part)
        self._network = _network(part).to(self._device, memory_format=torch.channels_last)  # type: ignore[call-overload]
        self._average = copy.deepcopy(self._network)
        self._network.load_state_dict(latest["current"])
        self._average.load_state_dict(latest["average"])
        self._runs = latest["runs"]
        self._record = self._runs[-1]
        self._record.update(faces=len(faces) + len(own_faces), device=self._device)
        self._optimiser = Optimiser(
            self._network, self._dtype, shared_traits() if part == "recogniser" else None
        )
        self._steps_since_start = 0
        # A resumed run goes on with fresh examples.
        seed = f"{part} {plan.seed} {len(self._runs)} {self._record['steps']}"
        fakes = min(plan.steps_per_round * _FAKES_PER_STEP, _MOST_FAKES)
        examples = Examples(
            part, seed, faces, own_faces, plan.text, fakes, self._hardware.batch_scale
        )
        self._batches = echoed(batches(examples, self._hardware.workers), self._hardware.uses)

    @property
    def progress(self) -> float:
        """The share of the run that is done."""
        plan, record = self._plan, self._record
        if plan.minutes:
            return float(record["seconds"] / (60 * plan.minutes))
        return float(record["rounds"] / plan.rounds) if plan.rounds else 1.0

    def train_round(self, report: Report) -> None:
        """Takes a round of steps, and saves a checkpoint."""
        plan, record = self._plan, self._record
        started = time.monotonic() - record["seconds"]
        total_loss = torch.zeros((), device=self._device)
        last_step = record["steps"] + (plan.rounds - record["rounds"]) * plan.steps_per_round
        for done, batch in enumerate(itertools.islice(self._batches, plan.steps_per_round), 1):
            progress = self.progress if plan.minutes else record["steps"] / last_step
            total_loss += self._step(batch, self._rate(progress, last_step))
            record["examples"] += len(batch[0])
            record["seconds"] = time.monotonic() - started
            is_last = done == plan.steps_per_round or self.progress >= 1
            if is_last or (done - 1) % self._hardware.steps_per_report == 0:
                record["loss"] = total_loss.item() / done
            if plan.minutes:  # at the pace so far
                last_step = max(round(record["steps"] / self.progress), record["steps"])
            report(self._part, record["steps"], last_step, record["loss"])
            if is_last:
                break
        record["rounds"] += 1
        checkpoint = {
            "format_version": weights.FORMAT_VERSION,
            "alphabet": ALPHABET,
            "current": files.on_cpu(self._network.state_dict()),
            "average": files.on_cpu(self._average.state_dict()),
            "runs": self._runs,
        }
        files.save_tensors(checkpoint, _checkpoint(plan, self._part))

    def _rate(self, progress: float, last_step: int) -> float:
        """Returns the learning rate, which rises quickly, stays level and then falls to zero."""
        peak = _RATE
        if any(run["steps"] for run in self._runs[:-1]):
            peak = _LATER_RATE * min(last_step / _SHORT_RUN, 1) ** 0.5
        warm = min((self._steps_since_start + 1) / _WARM_UP_STEPS, 1)
        return peak * warm * min((1 - progress) / _DECAY_SHARE, 1)

    def _step(self, batch: Batch, rate: float) -> Tensor:
        inputs, wanted = batch
        inputs = inputs.to(self._device, non_blocking=True, memory_format=torch.channels_last)
        cells = [torch.from_numpy(wanted.cells)] if isinstance(wanted, Labels) else []
        with torch.autocast(self._device, torch.bfloat16, enabled=self._dtype == torch.bfloat16):
            outputs = self._network(inputs, *cells)
        if isinstance(wanted, Labels):
            loss = symbol_loss(outputs[0], outputs[1], wanted)
        elif isinstance(wanted, Tensor):
            loss = detector_loss(outputs, wanted)
        else:
            loss = recogniser_loss(outputs, wanted)
        self._network.zero_grad()
        torch.autograd.backward(loss)
        nn.utils.clip_grad_norm_(self._network.parameters(), _LARGEST_GRADIENT)
        self._optimiser.step(rate)
        self._record["steps"] += 1
        self._steps_since_start += 1
        if self._record["steps"] % _AVERAGE_EVERY == 1:
            self._update_average()
        return loss.detach()

    def _update_average(self) -> None:
        """Updates the running mean of the weights, which reads better than the last step's."""
        share = max(_AVERAGE_SHARE, min(10 * _AVERAGE_EVERY / self._record["steps"], 1))
        current = self._network.state_dict()
        for name, tensor in self._average.state_dict().items():
            if tensor.is_floating_point():
                tensor.lerp_(current[name], share)
