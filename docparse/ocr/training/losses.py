"""How wrong each network is on a batch."""

import torch
from torch import Tensor
from torch.nn import functional

from docparse.ocr.networks import CAPS_TO_BASELINE, CORE, LOG_CAP_HEIGHT, SIDEWAYS_CORE


def recogniser_loss(scores: Tensor, texts: list[str], alphabet: str) -> Tensor:
    """CTC loss per character. Class 0 is the blank."""
    targets = torch.tensor(
        [alphabet.index(c) + 1 for text in texts for c in text], dtype=torch.long
    )
    loss = functional.ctc_loss(
        scores.float().log_softmax(2).transpose(0, 1),
        targets.to(scores.device),
        [scores.shape[1]] * len(texts),  # type: ignore[arg-type]
        [len(text) for text in texts],  # type: ignore[arg-type]
        reduction="sum",
        zero_infinity=True,
    )
    return loss / max(len(targets), 1)


def detector_loss(maps: Tensor, wanted: Tensor) -> Tensor:
    maps = maps.float()
    cores, measures = [CORE, SIDEWAYS_CORE], [LOG_CAP_HEIGHT, CAPS_TO_BASELINE]
    finding = functional.binary_cross_entropy_with_logits(maps[:, cores], wanted[:, cores])
    inside = (wanted[:, CORE : CORE + 1] > 0.9).float()
    errors = (maps[:, measures] - wanted[:, measures]).abs() * inside
    return 6 * finding + errors.sum() / (inside.sum() + 1)
