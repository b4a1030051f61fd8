"""How wrong each network is on a batch."""

from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from docparse.ocr.crops import Floats
from docparse.ocr.maths import network as symbols
from docparse.ocr.networks import (
    CAPS_TO_BASELINE,
    CORE,
    LOG_CAP_HEIGHT,
    PIXELS_PER_STEP,
    SIDEWAYS_CORE,
)
from docparse.ocr.training.lines import LineLabel
from docparse.ocr.training.maths.sheets import Labels

_MAP_WEIGHTS = (0.5, 0.15, *[0.12] * 8)  # of each of the symbol network's maps
_MEASURE_WEIGHTS = (0.3, 0.3, 0.3, 0.6, 0.6, 0.8)  # and of each of its measures
_STYLE_WEIGHT = 0.1  # of a recogniser's loss on italics or handwriting, against that on the text
_SOFT_LIMIT = 0.4  # loss for each character, beyond which a line's loss grows ever more slowly
_FINDING_WEIGHT = 6  # of the detector's loss on where lines are, against that on their measures
_INSIDE = 0.9  # the label from which a pixel is in a line's core, where the measures count


@dataclass(frozen=True)
class Transcripts:
    """The labels of a batch, packed where it is made so that the training loop need not."""

    classes: NDArray[np.int64]  # of all lines, end to end
    lengths: list[int]
    style: Floats  # (lines, steps), NaN where there is no telling


def transcripts(labels: list[LineLabel], width: int, alphabet: str) -> Transcripts:
    """Packs the labels of lines that are `width` pixels wide."""
    style = np.full((len(labels), width // PIXELS_PER_STEP), np.nan, np.float32)
    for row, label in zip(style, labels, strict=True):
        row[: len(label.style)] = label.style
    symbols = "".join(label.symbols for label in labels)
    classes = np.array([alphabet.index(c) + 1 for c in symbols], np.int64)  # 0 is the blank
    return Transcripts(classes, [len(label.symbols) for label in labels], style)


def recogniser_loss(scores: Tensor, wanted: Transcripts) -> Tensor:
    """Returns the loss on the text of some lines, and on their style."""
    styled = torch.from_numpy(wanted.style).to(scores.device, non_blocking=True)
    known = ~styled.isnan()
    # Weighed, since picking by a mask would wait for a GPU to count it.
    style = functional.binary_cross_entropy_with_logits(
        scores[..., -1].float(), styled.nan_to_num(), known.float(), reduction="sum"
    )
    return _ctc_loss(scores[..., :-1], wanted) + _STYLE_WEIGHT * style / known.sum().clamp(min=1)


def _ctc_loss(scores: Tensor, wanted: Transcripts) -> Tensor:
    """Returns the CTC loss for each character."""
    # Some lines are damaged beyond reading, and their large errors would drown the others'.
    limits = torch.tensor([2 + _SOFT_LIMIT * length for length in wanted.lengths])
    limits = limits.to(scores.device, non_blocking=True)
    loss = functional.ctc_loss(
        scores.float().log_softmax(2).transpose(0, 1),
        torch.from_numpy(wanted.classes).to(scores.device, non_blocking=True),
        [scores.shape[1]] * len(scores),  # type: ignore[arg-type]
        wanted.lengths,  # type: ignore[arg-type]
        reduction="none",
        zero_infinity=True,
    )
    return (limits * torch.log1p(loss / limits)).sum() / max(len(wanted.classes), 1)


def detector_loss(maps: Tensor, wanted: Tensor) -> Tensor:
    """Returns the loss on where the lines are, and on their cap heights and baselines."""
    maps, wanted = maps.float(), wanted.to(maps.device, non_blocking=True)
    cores, measures = slice(CORE, SIDEWAYS_CORE + 1), slice(LOG_CAP_HEIGHT, CAPS_TO_BASELINE + 1)
    finding = functional.binary_cross_entropy_with_logits(maps[:, cores], wanted[:, cores])
    inside = (wanted[:, CORE : CORE + 1] > _INSIDE).float()
    errors = (maps[:, measures] - wanted[:, measures]).abs() * inside
    return _FINDING_WEIGHT * finding + errors.sum() / (inside.sum() + 1)


def symbol_loss(maps: Tensor, answers: Tensor, wanted: Labels) -> Tensor:
    """Returns the loss for each symbol: on finding it and the bars, naming it and measuring it."""
    maps, answers = maps.float(), answers.float()
    marks, _, classes, measures = (torch.from_numpy(array).to(maps.device) for array in wanted)
    finding = functional.binary_cross_entropy_with_logits(
        maps, marks.nan_to_num(), ~marks.isnan() * maps.new_tensor(_MAP_WEIGHTS)[:, None, None],
        reduction="sum",
    )  # fmt: skip
    symbol, alphabet, role = (
        functional.cross_entropy(answers[:, part], classes[:, index], reduction="sum")
        for index, part in enumerate((symbols.SYMBOL, symbols.ALPHABET, symbols.ROLE))
    )
    errors = (answers[: len(measures), symbols.MEASURES] - measures).abs()
    measuring = (errors * maps.new_tensor(_MEASURE_WEIGHTS)).sum()
    return (finding + symbol + (alphabet + role) / 2 + measuring) / len(measures)
