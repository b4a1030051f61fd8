"""How training uses the machine that it runs on."""

from dataclasses import dataclass

import torch

from docparse.support.cores import usable_cores

# A GPU takes about as long over a large batch as over a small one.
_GPU_BATCH_SCALES = {"recogniser": 8, "world": 8, "detector": 4, "symbols": 8}
_GPU_STEPS_PER_REPORT = 50  # reading the loss means waiting for the GPU
_GPU_USES = 3  # of each batch; even with every core making examples, it would wait for fresh ones
_MOST_WORKERS = 16  # processes; each may hold 150 MB of batches in shared memory


@dataclass(frozen=True)
class Hardware:
    """Where a network is trained, and how it is fed."""

    device: str
    floats: torch.dtype
    workers: int = 0  # processes that make examples; with none, the training process does
    batch_scale: int = 1
    uses: int = 1  # of each batch
    steps_per_report: int = 1  # of the loss


def hardware_for(part: str) -> Hardware:
    """Chooses the GPU if there is one. All cores but one then make examples, to keep it busy."""
    if not torch.cuda.is_available():
        return Hardware("cpu", _fastest_floats(torch.cpu._is_avx512_bf16_supported()))
    return Hardware(
        "cuda",
        _fastest_floats(torch.cuda.is_bf16_supported()),
        workers=min(usable_cores() - 1, _MOST_WORKERS),
        batch_scale=_GPU_BATCH_SCALES[part],
        uses=_GPU_USES,
        steps_per_report=_GPU_STEPS_PER_REPORT,
    )


def _fastest_floats(has_bfloat16: bool) -> torch.dtype:
    """Chooses bfloat16 where the processor has it: twice as fast there, far slower elsewhere."""
    return torch.bfloat16 if has_bfloat16 else torch.float32
