"""Muon (Jordan et al., 2024) for convolutions; torch's own takes only flat matrices."""

import torch
from torch import Tensor, nn

_MOMENTUM = 0.95  # share of its velocity that a kernel keeps at each step
_WEIGHT_DECAY = 0.03  # share of a kernel that a step takes off, at a learning rate of 1
_ITERATION = (3.4445, -4.7750, 2.0315)  # the published Newton-Schulz coefficients


class Optimiser:
    """Gives hidden kernels orthogonalised steps, and all other parameters AdamW's."""

    def __init__(self, network: nn.Module, dtype: torch.dtype, kinship: Tensor | None) -> None:
        """With `kinship`, rows of the head that have a trait in common also step together."""
        self._kernels: list[Tensor] = []
        others: list[Tensor] = []
        for name, parameter in network.named_parameters():
            hidden = parameter.dim() == 4 and parameter.shape[1] > 1 and "head" not in name
            (self._kernels if hidden else others).append(parameter)
        self._head = network.get_parameter("head.weight")
        self._kinship = None if kinship is None else kinship.to(self._head.device)
        if self._kinship is not None:
            self._traits = self._head.new_zeros(self._kinship.shape[1], self._head.shape[1])
            others.append(self._traits)
        self._adam = torch.optim.AdamW(others, betas=(0.9, 0.98), weight_decay=0.0)
        self._velocities = [torch.zeros_like(kernel) for kernel in self._kernels]
        self._dtype = dtype

    @torch.no_grad()
    def step(self, rate: float) -> None:
        self._adam.param_groups[0]["lr"] = rate
        if self._kinship is not None and self._head.grad is not None:
            self._traits.zero_().grad = self._kinship.T @ self._head.grad
        self._adam.step()
        if self._kinship is not None:
            self._head.addmm_(self._kinship, self._traits)
        for kernel, velocity in zip(self._kernels, self._velocities, strict=True):
            assert kernel.grad is not None
            velocity.lerp_(kernel.grad, 1 - _MOMENTUM)
            flat = kernel.grad.lerp(velocity, _MOMENTUM).to(self._dtype).flatten(1)
            # This factor gives the step the size of AdamW's, so that one rate serves both.
            size = rate * 0.2 * max(flat.shape) ** 0.5
            kernel.mul_(1 - rate * _WEIGHT_DECAY)
            kernel.sub_(_orthogonalised(flat).view(kernel.shape), alpha=size)


def _orthogonalised(matrix: Tensor) -> Tensor:
    a, b, c = _ITERATION
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(4):
        gram = matrix @ matrix.T
        matrix = torch.addmm(matrix, torch.addmm(gram, gram, gram, beta=b, alpha=c), matrix, beta=a)
    return matrix
