"""The networks as onnxruntime runs them: in 8 bits, with the channels last.

`training.networks` has the same ones, for torch. A weights file gives only numbers; what is
computed with them is settled here.
"""

from typing import NamedTuple

import numpy as np

from docparse.ocr.crops import Floats
from docparse.ocr.networks import CONTEXT_GAPS
from docparse.ocr.onnx import Graph
from docparse.ocr.weights import State

_EPSILON = 1e-5  # torch's, in batch normalisation
# Batch normalisation says how each channel is spread, so no sample is needed to find a range.
_DEVIATIONS = 7.5  # standard deviations above a channel's mean, where its range ends
_CHANNELS_HELD = 0.9  # of a layer's channels, whose ranges the layer's own holds
_LARGEST_WEIGHT = 63  # in 8 bits; with larger ones, processors that lack VNNI clip their sums
_LEAST_PEAK = 1e-4  # of a channel's weights, so that a dead one does not divide by zero
_ZERO = np.zeros((), np.uint8)  # the zero point of activations
_SIGNED_ZERO = np.zeros((), np.int8)  # and of weights

Pair = tuple[int, int]


class _Bytes(NamedTuple):
    """A tensor in 8 bits."""

    name: str
    peak: float  # what 255 stands for

    @property
    def step(self) -> Floats:
        return np.array(self.peak / 255, np.float32)

    @property
    def operands(self) -> tuple[str | np.ndarray, ...]:
        return self.name, self.step, _ZERO


def recogniser(state: State, rows: int) -> bytes:
    """Builds a recogniser.

    It takes lines, and a mask with 0 at the steps between them, to each step's chances and its
    odds of a style.
    """
    net = _Builder(state)
    lines = net.input("lines", (1, 1, rows, None))
    in_line = net.input("in_line", (1, 1, None, 1))
    features = net.first_unit("stem.0", lines)
    for index, stride in enumerate([(2, 2), (1, 1), (2, 1)], 1):
        features = net.unit(f"stem.{index}", features, stride)
    features = net.unit("stem.4", features, padding=(0, 0))
    # The running sum stays in floats, or each layer would round it again.
    total, peak = net.floats(features), features.peak
    for index, gap in enumerate(CONTEXT_GAPS):
        features = net.quantised(net.node("Mul", total, in_line), peak)
        seen = net.unit(f"context.{index}", features, padding=(0, gap), gap=(1, gap))
        total, peak = net.node("Add", total, net.floats(seen)), float(np.hypot(peak, seen.peak))
    steps = net.node("Flatten", total, axis=3)
    net.output(net.node("Softmax", net.linear("head", net.quantised(steps, peak))))
    net.output(net.node("Gemm", steps, *net.layer("italic_head"), transB=1))
    return net.model()


def detector(state: State) -> bytes:
    """Builds the detector, which gives 4 maps × 2 × 2 values for each 4 × 4 pixels of a page."""
    net = _Builder(state)
    quarter = net.first_unit("quarter.0", net.input("page", (1, 1, None, None)))
    quarter = net.unit("quarter.2", net.unit("quarter.1", quarter, (2, 2)))
    eighth = net.unit("eighth.1", net.unit("eighth.0", quarter, (2, 2)))
    sixteenth = net.unit("sixteenth.0", eighth, (2, 2))
    sixteenth = net.unit("sixteenth.1", sixteenth, padding=(2, 2), gap=(2, 2))
    sixteenth = net.unit("sixteenth.2", sixteenth)
    eighth = net.unit("eighth_again", net.sum_with_coarser(eighth, sixteenth))
    quarter = net.unit("quarter_again.0", net.sum_with_coarser(quarter, eighth))
    quarter = net.unit("quarter_again.1", quarter)
    net.output(net.maps("head", quarter))
    return net.model()


def symbol_stages(state: State) -> tuple[bytes, bytes]:
    """Builds the symbol network's two stages.

    The first takes a page to its maps, with a column for each cell, and to the features that the
    second takes, with a row for each.
    """
    net = _Builder(state)
    quarter = net.first_unit("quarter.0", net.input("page", (1, 1, None, None)))
    quarter = net.unit("quarter.2", net.unit("quarter.1", quarter, (2, 2)))
    eighth = net.unit("eighth.1", net.unit("eighth.0", quarter, (2, 2)))
    sixteenth = net.unit("sixteenth.1", net.unit("sixteenth.0", eighth, (2, 2)))
    sixteenth = net.unit("sixteenth.2", sixteenth, padding=(2, 2), gap=(2, 2))
    sixteenth = net.unit("sixteenth.3", sixteenth, padding=(1, 3), gap=(1, 3))
    eighth = net.unit("eighth_again", net.sum_with_coarser(eighth, sixteenth))
    quarter = net.sum_with_spread(quarter, net.unit("spread", eighth, padding=(0, 0)))
    net.output(net.maps("map_head", net.unit("marker", quarter)))
    for features in (quarter, eighth):
        net.output(net.node("Flatten", features.name, axis=3), "uint8")

    namer = _Builder(state)
    seen = [
        namer.floats(features._replace(name=namer.input(name, (1, 1, None, None), "uint8")))
        for name, features in (("fine", quarter), ("coarse", eighth))
    ]
    named = namer.quantised(namer.node("Concat", *seen, axis=3), max(quarter.peak, eighth.peak))
    for name in ("namer.0", "namer.1"):
        named = namer.unit(name, named, padding=(0, 0))
    rows = namer.node("Flatten", namer.floats(named), axis=3)
    namer.output(namer.node("Gemm", rows, *namer.layer("head"), transB=1))
    return net.model(), namer.model()


class _Builder(Graph):
    """A graph whose layers take their numbers from a network's state."""

    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state

    def layer(self, name: str, parts: str = "weight bias") -> list[Floats]:
        return [self._state[f"{name}.{part}"].astype(np.float32) for part in parts.split()]

    def folded(self, name: str) -> tuple[Floats, Floats, float]:
        """Folds a batch normalisation into its convolution: kernel, bias and the result's peak."""
        [kernel] = self.layer(f"{name}.0", "weight")
        gain, shift, mean, spread = self.layer(f"{name}.1", "weight bias running_mean running_var")
        factor = gain / np.sqrt(spread + _EPSILON)
        peaks = np.sort(shift + _DEVIATIONS * np.abs(gain))
        peak = float(peaks[int(_CHANNELS_HELD * len(peaks))])
        return kernel * factor[:, None, None, None], shift - mean * factor, peak

    def first_unit(self, name: str, pixels: str) -> _Bytes:
        """Adds the first convolution. It is in floats, which are faster with one channel in."""
        kernel, bias, peak = self.folded(name)
        result = self.quantised(
            self.node("Conv", pixels, kernel, bias, strides=[2, 2], pads=[1] * 4), peak
        )
        return result._replace(name=self.node("Transpose", result.name, perm=[0, 2, 3, 1]))

    def unit(
        self,
        name: str,
        features: _Bytes,
        stride: Pair = (1, 1),
        padding: Pair = (1, 1),
        gap: Pair = (1, 1),
    ) -> _Bytes:
        """Adds a convolution in 8 bits. What falls below zero is clipped, which is its ReLU."""
        kernel, bias, peak = self.folded(name)
        scales = np.abs(kernel).max(axis=(1, 2, 3)).clip(min=_LEAST_PEAK) / _LARGEST_WEIGHT
        result = self.node(
            "com.microsoft.QLinearConv",
            *features.operands,
            *(np.rint(kernel / scales[:, None, None, None]).astype(np.int8), scales, _SIGNED_ZERO),
            *_Bytes("", peak).operands[1:],
            np.rint(bias / (features.step * scales)).astype(np.int32),
            strides=[*stride],
            pads=[*padding, *padding],
            dilations=[*gap],
            channels_last=1,
        )
        return _Bytes(result, peak)

    def linear(self, name: str, rows: _Bytes) -> str:
        """Adds a linear layer in 8 bits, whose result is in floats."""
        weights, bias = self.layer(name)
        scales = np.abs(weights).max(axis=1).clip(min=_LEAST_PEAK) / _LARGEST_WEIGHT
        whole = np.ascontiguousarray(np.rint(weights.T / scales), np.int8)
        operands = rows.name, whole, rows.step, scales, _ZERO, _SIGNED_ZERO, bias
        return self.node("com.microsoft.MatMulIntegerToFloat", *operands)

    def maps(self, name: str, features: _Bytes) -> str:
        """Adds a last convolution of 1 × 1, in floats, with a column for each cell."""
        kernel, bias = self.layer(name)
        cells = self.node("Flatten", self.floats(features), axis=3)
        return self.node("Gemm", kernel[..., 0, 0], cells, bias[:, None], transB=1)

    def sum_with_spread(self, fine: _Bytes, coarse: _Bytes) -> _Bytes:
        """Adds a quarter of each coarse cell's channels to each of the four cells within it."""
        halves = self.node("Reshape", coarse.name, np.array([0, 0, 0, 2, -1], np.int64))
        rows = self.node("Transpose", halves, perm=[0, 1, 3, 2, 4])
        return self._sum(fine, coarse._replace(name=rows))

    def sum_with_coarser(self, fine: _Bytes, coarse: _Bytes) -> _Bytes:
        """Adds features of half the size. Repeating them is ten times as fast as Resize."""
        doubled = self.node("Concat", coarse.name, coarse.name, axis=3)
        doubled = self.node("Concat", doubled, doubled, axis=2)
        return self._sum(fine, coarse._replace(name=doubled))

    def _sum(self, fine: _Bytes, other: _Bytes) -> _Bytes:
        coarse = other._replace(
            name=self.node("Reshape", other.name, self.node("Shape", fine.name))
        )
        total = _Bytes("", float(np.hypot(fine.peak, coarse.peak)))
        operands = *fine.operands, *coarse.operands, *total.operands[1:]
        return total._replace(name=self.node("com.microsoft.QLinearAdd", *operands))

    def quantised(self, floats: str, peak: float) -> _Bytes:
        return _Bytes(self.node("QuantizeLinear", *_Bytes(floats, peak).operands), peak)

    def floats(self, features: _Bytes) -> str:
        return self.node("DequantizeLinear", *features.operands)
