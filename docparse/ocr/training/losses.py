"""How wrong each network is on a batch."""

import torch
from torch import Tensor
from torch.nn import functional

from docparse.ocr.networks import CAPS_TO_BASELINE, CORE, LOG_CAP_HEIGHT, SIDEWAYS_CORE
from docparse.ocr.training.lines import Label

_ITALIC_WEIGHT = 0.1
_BEARABLE_LOSS = 0.4  # for each character


def recogniser_loss(scores: Tensor, labels: list[Label], alphabet: str) -> Tensor:
    wanted = torch.full(scores.shape[:2], torch.nan)
    for row, label in zip(wanted, labels, strict=True):
        row[: len(label.italic)] = torch.from_numpy(label.italic)
    wanted = wanted.to(scores.device)
    known = ~wanted.isnan()
    italic = functional.binary_cross_entropy_with_logits(
        scores[..., -1][known].float(), wanted[known], reduction="sum"
    )
    spelled = _ctc_loss(scores[..., :-1], [label.symbols for label in labels], alphabet)
    return spelled + _ITALIC_WEIGHT * italic / known.sum().clamp(min=1)


def _ctc_loss(scores: Tensor, texts: list[str], alphabet: str) -> Tensor:
    """Per character. Class 0 is the blank."""
    targets = torch.tensor(
        [alphabet.index(c) + 1 for text in texts for c in text], dtype=torch.long
    )
    loss = functional.ctc_loss(
        scores.float().log_softmax(2).transpose(0, 1),
        targets.to(scores.device),
        [scores.shape[1]] * len(texts),  # type: ignore[arg-type]
        [len(text) for text in texts],  # type: ignore[arg-type]
        reduction="none",
        zero_infinity=True,
    )
    # Some lines are damaged beyond reading, and their large errors would drown the others'.
    bearable = loss.new_tensor([2 + _BEARABLE_LOSS * len(text) for text in texts])
    return (bearable * torch.log1p(loss / bearable)).sum() / max(len(targets), 1)


def detector_loss(maps: Tensor, wanted: Tensor) -> Tensor:
    maps = maps.float()
    cores, measures = [CORE, SIDEWAYS_CORE], [LOG_CAP_HEIGHT, CAPS_TO_BASELINE]
    finding = functional.binary_cross_entropy_with_logits(maps[:, cores], wanted[:, cores])
    inside = (wanted[:, CORE : CORE + 1] > 0.9).float()
    errors = (maps[:, measures] - wanted[:, measures]).abs() * inside
    return 6 * finding + errors.sum() / (inside.sum() + 1)
