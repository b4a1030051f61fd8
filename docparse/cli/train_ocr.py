"""`docparse train-ocr`."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import FileText, Option

from docparse.errors import FileAccessError, MissingProgramError


class Part(StrEnum):
    both = "both"
    recogniser = "recogniser"
    detector = "detector"
    world = "world"
    symbols = "symbols"


def train_ocr(
    run: Annotated[Path, Option(file_okay=False, help="Folder for checkpoints and the ocr.pt.")],
    rounds: Annotated[int, Option(min=0, help="Rounds in all; each ends in a checkpoint.")] = 10,
    resume: Annotated[bool, Option("--resume", help="Go on from the last checkpoint.")] = False,
    fonts: Annotated[
        Path | None, Option(exists=True, file_okay=False, help="Folder of your own fonts.")
    ] = None,
    text: Annotated[
        FileText | None,
        Option(encoding="utf-8-sig", errors="replace", help="Your own lines of text, in UTF-8."),
    ] = None,
    from_scratch: Annotated[
        bool, Option("--from-scratch", help="Start from random weights, not the shipped ones.")
    ] = False,
    part: Annotated[
        Part, Option(help="Which network to train; both are the first two.")
    ] = Part.both,
    steps: Annotated[int, Option(min=1, help="Batches in a round.")] = 500,
    seed: Annotated[int, Option(help="Seed for the weights and the generated text.")] = 0,
    minutes: Annotated[
        float | None, Option(min=0.001, help="Train each network this long, not for --rounds.")
    ] = None,
) -> None:
    """Train the OCR model on generated text."""
    from rich.console import Console
    from rich.progress import Progress

    from docparse.support.assets import asset

    try:
        from docparse.ocr.training.run import Plan, train
    except ModuleNotFoundError as error:
        raise MissingProgramError(
            f"Training needs {error.name}; install docparse with its `train` extra."
        ) from error

    plan = Plan(
        folder=run,
        rounds=rounds,
        steps_per_round=steps,
        parts=("recogniser", "detector") if part is Part.both else (part.value,),
        resume=resume,
        start_from=None if from_scratch else asset("ocr.pt"),
        fonts=fonts,
        text=tuple(text or ()),
        seed=seed,
        minutes=minutes,
    )
    with Progress(console=Console(stderr=True)) as bars:
        tasks = {name: bars.add_task(name, total=None) for name in plan.parts}

        def report(name: str, done: int, total: int, loss: float) -> None:
            bars.update(tasks[name], completed=done, total=total)
            if done % steps == 0:
                print(f"{name}: step {done} of {total}, loss {loss:.4f}", file=sys.stderr)

        try:
            model = train(plan, report)
        except OSError as error:
            raise FileAccessError(f"Cannot write to {run}: {error.strerror}.") from error
    print(model)
