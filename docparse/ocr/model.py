"""The networks of an ocr.pt, made ready to run."""

from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from docparse.assets import asset
from docparse.errors import DamagedFileError
from docparse.ocr import networks
from docparse.ocr.crops import LINE_HEIGHT, Floats, Pixels, page_input
from docparse.ocr.decoding import Decoder
from docparse.ocr.networks import DETECTOR_MULTIPLE, DETECTOR_STRIDE, PIXELS_PER_STEP
from docparse.ocr.speed import one_thread, sped_up
from docparse.ocr.spelling import Spelling
from docparse.ocr.weights import Weights, load_weights

# Inputs are cut into pieces, which bounds the memory; pieces overlap by what a network sees.
_TILE, _TILE_OVERLAP = 1536, 96
_STRIP, _STRIP_OVERLAP = 3072, 96
# In steps: paper after a line, as in training; then a gap that no kernel reaches across.
_AFTER_LINE, _BETWEEN_LINES = 3, 8


class Model:
    def __init__(self, weights: Weights) -> None:
        self.alphabet = weights["alphabet"]
        self.decoder = Decoder(self.alphabet, Spelling(weights["spelling"].numpy()))
        self._detector = _ready(networks.Detector(), weights["detector"])
        self._recogniser = _ready(networks.Recogniser(len(self.alphabet)), weights["recogniser"])

    def detect(self, page: Pixels) -> Floats:
        """The detector's maps (4, height / 2, width / 2), with the cores as probabilities."""
        padding = [(0, -side % DETECTOR_MULTIPLE) for side in page.shape]
        padded = np.pad(page, padding, mode="median", stat_length=8)
        maps = np.empty((4, *(side // DETECTOR_STRIDE for side in padded.shape)), np.float32)
        down, across = (
            list(_pieces(side, _TILE, _TILE_OVERLAP, DETECTOR_STRIDE)) for side in padded.shape
        )
        with one_thread(), torch.inference_mode():
            for rows, kept_rows, rows_out in down:
                for columns, kept_columns, columns_out in across:
                    found = _run(self._detector, page_input(padded[rows, columns]))
                    found[[networks.CORE, networks.SIDEWAYS_CORE]] = found[:2].sigmoid()
                    maps[:, rows_out, columns_out] = found[:, kept_rows, kept_columns].numpy()
        height, width = (-(-side // DETECTOR_STRIDE) for side in page.shape)
        return maps[:, :height, :width]

    def recognise(self, lines: list[Floats]) -> list[Floats]:
        """For each line, the probability of the blank and of each symbol at every step.

        Lines are laid end to end: torch compiles its kernels anew for each shape of input.
        """
        steps = [-(-line.shape[1] // PIXELS_PER_STEP) for line in lines]
        starts = np.cumsum([0] + [count + _AFTER_LINE + _BETWEEN_LINES for count in steps])
        width = -(-int(starts[-1]) * PIXELS_PER_STEP // 512) * 512
        strip = np.zeros((LINE_HEIGHT, width), np.float32)
        in_line = torch.zeros(width // PIXELS_PER_STEP)
        for line, start, count in zip(lines, starts, steps, strict=False):
            strip[:, start * PIXELS_PER_STEP :][:, : line.shape[1]] = line
            in_line[start : start + count + _AFTER_LINE] = 1
        chances = np.empty((width // PIXELS_PER_STEP, len(self.alphabet) + 1), np.float32)
        with one_thread(), torch.inference_mode():
            for columns, kept, out in _pieces(width, _STRIP, _STRIP_OVERLAP, PIXELS_PER_STEP):
                mask = in_line[columns.start // PIXELS_PER_STEP : columns.stop // PIXELS_PER_STEP]
                scores = _run(self._recogniser, strip[:, columns], mask)
                chances[out] = scores[kept].softmax(1).numpy()
        return [chances[start : start + count] for start, count in zip(starts, steps, strict=False)]


def load_model(path: Path | None = None) -> Model:
    """The shipped model, or the one at `path`. A file is read again only when it has changed."""
    path = path or asset("ocr.pt")
    return _load(path, path.stat().st_mtime_ns if path.exists() else 0)


@lru_cache(maxsize=2)
def _load(path: Path, _changed: int) -> Model:
    weights = load_weights(path)
    try:
        return Model(weights)
    except (RuntimeError, TypeError) as error:
        raise DamagedFileError(
            f"{path.name} does not fit this version's networks; train it again."
        ) from error


def _ready(network: nn.Module, state: dict[str, Tensor]) -> nn.Module:
    network.load_state_dict(state)
    return sped_up(network)


def _run(network: nn.Module, pixels: Floats, *more: Tensor) -> Tensor:
    batch = torch.from_numpy(pixels)[None, None]
    output: Tensor = network(batch.to(memory_format=torch.channels_last), *more)
    return output[0]


def _pieces(length: int, size: int, overlap: int, stride: int) -> Iterator[tuple[slice, ...]]:
    """What to feed a network, what to keep of its output, and where that belongs."""
    done = 0
    while done < length:
        start = max(done - overlap, 0)
        end = length if start + size >= length else start + size - overlap
        yield (
            slice(start, start + size),
            slice((done - start) // stride, (end - start) // stride),
            slice(done // stride, end // stride),
        )
        done = end
