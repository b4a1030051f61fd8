"""The ocr.pt file: the networks, their alphabets, letter statistics and a record of training."""

from pathlib import Path
from typing import Any, NotRequired, TypedDict

import numpy as np

from docparse.errors import DamagedFileError, FileAccessError, UnsupportedFormatError
from docparse.ocr.torch_files import read_torch_file
from docparse.ocr.weights_migration import with_italic_head

FORMAT_VERSION = 3

State = dict[str, np.ndarray]  # a network's tensors, under torch's names for them


class Weights(TypedDict):
    format_version: int
    alphabet: str
    recogniser: State
    detector: State
    spelling: np.ndarray
    world: NotRequired[State]  # the recogniser of other scripts, from format 3 on
    world_alphabet: NotRequired[str]
    world_spelling: NotRequired[np.ndarray]
    symbols: NotRequired[State]  # the finder of mathematical symbols, from format 3 on
    training: dict[str, list[dict[str, Any]]]  # per network, one entry for each run


def load_weights(path: Path) -> Weights:
    """Reads a model into today's format, whichever the file has."""
    weights: Weights = load_file(path, Weights.__required_keys__)
    if weights["format_version"] == 1 and isinstance(weights["recogniser"], dict):
        weights["recogniser"] = with_italic_head(weights["recogniser"])
    return weights


def load_file(path: Path, keys: frozenset[str]) -> Any:
    """Reads a model or a checkpoint that has these keys. No code from the file is ever run."""
    no_model = DamagedFileError(
        f"{path.name} is not an OCR model; use the ocr.pt written by `docparse train-ocr`."
    )
    try:
        content = read_torch_file(path)
    except OSError as error:
        raise FileAccessError(f"Cannot open the model {path}: {error.strerror}.") from error
    except ValueError as error:
        raise no_model from error
    if not isinstance(content, dict) or not isinstance(content.get("format_version"), int):
        raise no_model
    if content["format_version"] > FORMAT_VERSION:
        raise UnsupportedFormatError(f"{path.name} needs a newer docparse; upgrade it.")
    if not keys <= content.keys():
        raise no_model
    return content
