"""Checkpoints and weights, between the disk and torch."""

import io
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from docparse.ocr.training.alphabet import FIRST_ALPHABET, widened
from docparse.ocr.weights import State, load_file
from docparse.ocr.weights_migration import with_italic_head
from docparse.support.saving import save


def load_checkpoint(path: Path, part: str) -> dict[str, Any]:
    """Reads a part's checkpoint of any release: its current and averaged states, and its runs."""
    checkpoint = load_file(path, frozenset({"current", "average", "runs"}))
    alphabet = checkpoint.get("alphabet", FIRST_ALPHABET)
    states = {key: trainable(checkpoint[key], part, alphabet) for key in ("current", "average")}
    return states | {"runs": checkpoint["runs"]}


def trainable(state: State, part: str, alphabet: str) -> dict[str, Tensor]:
    """Turns a network of any release into tensors for today's."""
    if part != "recogniser":
        return _tensors(state)
    return widened(_tensors(with_italic_head(state)), alphabet)


def _tensors(state: State) -> dict[str, Tensor]:
    return {name: torch.tensor(array) for name, array in state.items()}


def save_tensors(content: Any, path: Path) -> None:
    """Writes with `torch.save`, whole or not at all."""
    torch.save(content, packed := io.BytesIO())
    save(path, packed.getvalue())


def on_cpu(state: dict[str, Tensor]) -> dict[str, Tensor]:
    """Moves tensors to the CPU, so that their file opens on a machine without a GPU."""
    return {name: tensor.cpu() for name, tensor in state.items()}


def halved(state: dict[str, Tensor]) -> dict[str, Tensor]:
    """Stores kernels in 16 bits, which halves the file; small vectors keep their range."""
    return {
        name: (tensor.half() if tensor.dim() > 1 else tensor).cpu().contiguous()
        for name, tensor in state.items()
    }
