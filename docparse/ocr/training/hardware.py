"""How training uses the machine that it runs on."""

from dataclasses import dataclass

import torch

from docparse.support.cores import usable_cores

# A GPU takes about as long over a large batch as over a small one.
_GPU_BATCH_SCALES = {"recogniser": 8, "world": 8, "detector": 4, "symbols": 8}
_GPU_STEPS_PER_LOOK = 50
_GPU_USES = 3  # even with every core making examples, it would mostly wait for fresh ones
_MOST_WORKERS = 16  # each may hold 150 MB of batches in shared memory


@dataclass(frozen=True)
class Hardware:
    device: str
    floats: torch.dtype
    workers: int = 0  # processes that make examples; with none, the training process does
    batch_scale: int = 1
    uses: int = 1  # of each batch
    steps_per_look: int = 1  # at the loss, which means waiting for the device


def hardware_for(part: str) -> Hardware:
    """A GPU learns faster than examples can be made, so all cores but one make them."""
    if not torch.cuda.is_available():
        return Hardware("cpu", _fastest_floats(torch.cpu._is_avx512_bf16_supported()))
    return Hardware(
        "cuda",
        _fastest_floats(torch.cuda.is_bf16_supported()),
        workers=min(usable_cores() - 1, _MOST_WORKERS),
        batch_scale=_GPU_BATCH_SCALES[part],
        uses=_GPU_USES,
        steps_per_look=_GPU_STEPS_PER_LOOK,
    )


def _fastest_floats(has_bfloat16: bool) -> torch.dtype:
    """bfloat16 doubles the speed where the processor has it, and quarters it elsewhere."""
    return torch.bfloat16 if has_bfloat16 else torch.float32
