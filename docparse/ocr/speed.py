"""Ways to spend less CPU time on nearly the same output."""

from collections.abc import Iterator
from contextlib import contextmanager

import cv2
import torch
from torch import Tensor, nn
from torch.nn.utils.fusion import fuse_conv_bn_eval


@contextmanager
def one_thread() -> Iterator[None]:
    """With work this small, further threads mostly wait, and burn CPU time."""
    torch_threads, opencv_threads = torch.get_num_threads(), cv2.getNumThreads()
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    try:
        yield
    finally:
        torch.set_num_threads(torch_threads)
        cv2.setNumThreads(opencv_threads)


def sped_up(network: nn.Module) -> nn.Module:
    """Each unit of convolution, batch norm and ReLU becomes one step, in 8 bits if that helps."""
    network.eval().requires_grad_(False)
    for unit in list(network.modules()):
        if isinstance(unit, nn.Sequential) and isinstance(unit[0], nn.Conv2d):
            assert isinstance(unit[1], nn.BatchNorm2d)
            convolution = fuse_conv_bn_eval(unit[0], unit[1])
            # The first layer's input is signed, and it costs little.
            if convolution.in_channels > 1 and cpu_has_int8():
                unit[0] = _Int8ConvolutionAndRelu(convolution)
                del unit[1:]
            else:
                unit[0] = convolution
                del unit[1]
    return network.to(memory_format=torch.channels_last)  # type: ignore[call-overload,no-any-return]


def cpu_has_int8() -> bool:
    """With AVX-512 VNNI, 8 bits are four times as fast as floats. Without it, their sums clip."""
    return bool(torch.cpu._is_vnni_supported())


class _Int8ConvolutionAndRelu(nn.Module):
    """For inputs that are never negative. Each is scaled by its own peak, so none is clipped.

    It calls the kernels of torch's compiler directly, since torch.ao.quantization is deprecated.
    """

    def __init__(self, convolution: nn.Conv2d) -> None:
        super().__init__()
        weight = convolution.weight
        scales = weight.abs().amax(dim=(1, 2, 3)).clamp(min=1e-12) / 127
        rounded = (weight / scales.view(-1, 1, 1, 1)).round().to(torch.int8)
        self._geometry = convolution.stride, convolution.padding, convolution.dilation, 1
        # Packed for a shape, or the weights would be rearranged on every call.
        usual = [1, convolution.in_channels, 8, 768]
        packed = torch.ops.onednn.qconv_prepack(rounded, scales, 1.0, 0, *self._geometry, usual)
        self._kernel = packed, scales, torch.zeros(len(scales), dtype=torch.long), convolution.bias

    def forward(self, features: Tensor) -> Tensor:
        pixels = features.permute(0, 2, 3, 1).numpy()
        scale = max(float(pixels.max()), 1e-6) / 255
        # OpenCV scales and rounds in one pass, ten times as fast as torch.
        levels = cv2.convertScaleAbs(pixels.reshape(-1, pixels.shape[3]), alpha=1 / scale)
        inputs = torch.from_numpy(levels).view(pixels.shape).permute(0, 3, 1, 2)
        to_floats = 1.0, 0, torch.float32
        output: Tensor = torch.ops.onednn.qconv_pointwise(
            inputs, scale, 0, *self._kernel, *self._geometry, *to_floats, "relu", [], ""
        )
        return output
