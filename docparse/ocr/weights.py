"""The ocr.pt file: both networks, the alphabet, letter statistics and a record of training."""

import pickle
from pathlib import Path
from typing import Any, TypedDict

import torch
from torch import Tensor

from docparse.errors import DamagedFileError, FileAccessError, UnsupportedFormatError

FORMAT_VERSION = 1


class Weights(TypedDict):
    format_version: int
    alphabet: str
    recogniser: dict[str, Tensor]
    detector: dict[str, Tensor]
    spelling: Tensor
    training: dict[str, list[dict[str, Any]]]  # per network, one entry for each run


def load_tensors(path: Path) -> Any:
    """Always on the CPU, and never running code from the file."""
    try:
        return torch.load(path, map_location="cpu", weights_only=True)
    except (FileNotFoundError, IsADirectoryError, PermissionError) as error:
        raise FileAccessError(f"Cannot open the model {path}: {error.strerror}.") from error
    except (pickle.UnpicklingError, RuntimeError, EOFError, OSError, LookupError) as error:
        raise DamagedFileError(
            f"{path.name} is not an OCR model; use a file written by `docparse train-ocr`."
        ) from error


def save_tensors(content: Any, path: Path, writer: str = "") -> None:
    """A reader, or a crash, never meets half a file."""
    partial = path.with_name(f".{path.name}.{writer}partial")
    with partial.open("wb") as file:
        torch.save(content, file)
    partial.replace(path)


def load_weights(path: Path) -> Weights:
    weights: Weights = load_tensors(path)
    if not isinstance(weights, dict) or not Weights.__required_keys__ <= weights.keys():
        raise DamagedFileError(
            f"{path.name} is not an OCR model; use the ocr.pt written by `docparse train-ocr`."
        )
    if weights["format_version"] > FORMAT_VERSION:
        raise UnsupportedFormatError(f"{path.name} needs a newer docparse; upgrade it.")
    return weights


def halved(state: dict[str, Tensor]) -> dict[str, Tensor]:
    """Kernels in 16 bits, which halves the file; small vectors keep their range."""
    return {
        name: (tensor.half() if tensor.dim() > 1 else tensor).cpu().contiguous()
        for name, tensor in state.items()
    }
