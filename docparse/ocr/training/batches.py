"""The stream of batches that a network learns from, made in this process or in workers."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from random import Random

import cv2
import torch
from torch import Tensor
from torch.utils.data import DataLoader, IterableDataset, get_worker_info

from docparse.ocr.training.alphabet import ALPHABETS
from docparse.ocr.training.fonts import Face
from docparse.ocr.training.lines import LineMaker
from docparse.ocr.training.losses import Transcripts, transcripts
from docparse.ocr.training.maths.sheets import Labels, SheetMaker
from docparse.ocr.training.maths.style import Faces
from docparse.ocr.training.text import TextSource
from docparse.ocr.training.tiles import TileMaker
from docparse.ocr.training.typeset import Typesetter
from docparse.ocr.training.world.lines import WorldLineMaker
from docparse.ocr.training.world.text import WorldText
from docparse.ocr.training.world.typeset import WorldTypesetter

_BATCHES_AHEAD = 16  # that a worker may queue; lines come in bursts of about 14
_ECHO_GAP = 100  # fresh batches; a repeat that came at once would teach little

Batch = tuple[Tensor, Transcripts | Labels | Tensor]  # inputs, and what is wanted for them


@dataclass(frozen=True)
class Examples(IterableDataset[Batch]):
    """What batches are made from: plain values, so that they can be sent to a worker."""

    part: str
    seed: str
    faces: list[Face]
    own_faces: Sequence[Face] = ()
    own_lines: Sequence[str] = ()
    fakes: int = 3000
    scale: int = 1  # of a batch, against the size that suits a CPU

    def __iter__(self) -> Iterator[Batch]:
        if worker := get_worker_info():
            cv2.setNumThreads(1)
            return replace(self, seed=f"{self.seed} worker {worker.id}")._batches()
        return self._batches()

    def _batches(self) -> Iterator[Batch]:
        rng = Random(self.seed)
        text = TextSource(rng, self.own_lines, self.fakes)
        faces, own_faces = (
            [face for face in some if face.has_latin] for some in (self.faces, self.own_faces)
        )
        if self.part == "world":  # it learns to tell handwriting from print
            faces = [face for face in faces if not face.is_hand]
        if self.part == "symbols":
            sheets = SheetMaker(text, Faces([*self.faces, *own_faces]), rng).batches(self.scale)
            return ((torch.from_numpy(x), y) for x, y in sheets)
        typesetter = Typesetter(faces, rng, own_faces)
        if self.part == "detector":
            tiles = TileMaker(text, typesetter, rng).batches(self.scale)
            return ((torch.from_numpy(x), torch.from_numpy(y)) for x, y in tiles)
        maker = LineMaker(text, typesetter, rng)
        if self.part == "world":
            shaper = WorldTypesetter([f for f in self.faces if not f.is_hand], rng, self.own_faces)
            hands = [face for face in self.faces if face.is_hand and face.has_latin]
            world_text = WorldText(text, rng, self.own_lines)
            maker = WorldLineMaker(text, world_text, (typesetter, shaper), hands, rng)
        lines, alphabet = maker.batches(self.scale), ALPHABETS[self.part]
        return ((torch.from_numpy(x), transcripts(y, x.shape[-1], alphabet)) for x, y in lines)


def batches(examples: Examples, workers: int) -> Iterator[Batch]:
    """Returns an endless stream of batches. The workers stop when the iterator is dropped."""
    cv2.setNumThreads(1)  # a forked worker would wait for threads that it does not have
    if not workers:
        return iter(examples)
    loader = DataLoader(
        examples,
        batch_size=None,
        num_workers=workers,
        collate_fn=_as_made,  # type: ignore[arg-type]
        prefetch_factor=_BATCHES_AHEAD,
        pin_memory=torch.cuda.is_available(),
    )
    return iter(loader)


def echoed(fresh: Iterator[Batch], uses: int) -> Iterator[Batch]:
    """Yields each batch `uses` times, far apart: data echoing (Choi et al., 2019)."""
    recent: deque[Batch] = deque(maxlen=(uses - 1) * _ECHO_GAP + 1)
    for batch in fresh:
        recent.appendleft(batch)
        yield from islice(recent, 0, None, _ECHO_GAP)


def _as_made(batch: Batch) -> Batch:
    """Leaves a batch as it is: its small arrays would travel more slowly as tensors."""
    return batch
