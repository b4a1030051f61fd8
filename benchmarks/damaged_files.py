"""Each damaged file must give a result or a refusal, in time: no bug, and no end of its process.

python -m benchmarks.damaged_files [--cases 2000] [--kinds pdf docx] [--keep FOLDER]
"""

import argparse
import sys
import time
import traceback
from collections import Counter, defaultdict
from pathlib import Path
from random import Random

from benchmarks.damage import IMAGES, NATIVE, SLOW, damaged, read_and_write, sound_file
from docparse import DocparseError
from docparse.errors import InternalError
from docparse.workers import CrashError, Limits, WorkerPool

WEIGHTS = dict.fromkeys(NATIVE, 50) | dict.fromkeys(IMAGES, 20) | dict.fromkeys(SLOW, 1)


def attempt(kind: str, data: bytes) -> tuple[str, float, str]:
    """The outcome, its CPU time, and the place of an error that no reader had foreseen."""
    began, outcome, place = time.process_time(), "read", ""
    try:
        read_and_write(kind, data)
    except InternalError as error:
        outcome, place = "FAILED", f"{error.__cause__!r} at {error.where}"
    except DocparseError as error:
        outcome = "refused"
        if "seems damaged (" in str(error) and (cause := error.__cause__):
            frames = traceback.extract_tb(cause.__traceback__)
            ours = [frame for frame in frames if "docparse" in Path(frame.filename).parts][-1]
            place = f"{type(cause).__name__} at {Path(ours.filename).name}:{ours.lineno}"
    return outcome, time.process_time() - began, place


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", type=int, default=2000)
    parser.add_argument("--kinds", nargs="+", choices=WEIGHTS, default=list(WEIGHTS))
    parser.add_argument("--timeout", type=float, default=60, help="seconds a file")
    parser.add_argument("--keep", type=Path, help="a folder for the files that are listed")
    given = parser.parse_args()
    kinds = Random(0).choices(given.kinds, [WEIGHTS[kind] for kind in given.kinds], k=given.cases)
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    slowest: Counter[str] = Counter()
    with WorkerPool(1, queue_size=1, limits=Limits(given.timeout, 4096)) as pool:
        for seed, kind in enumerate(kinds):
            data = damaged(sound_file(kind), seed)
            try:
                with pool.admit() as job:
                    outcome, seconds, note = job.start(attempt, kind, data).result()
            except DocparseError as error:  # the pool's: a crash, a bug, time or memory
                where = error.where if isinstance(error, CrashError) else ""
                outcome, seconds, note = "FAILED", 0, f"{error} {where}"
            counts[kind][outcome] += 1
            slowest[kind] = max(slowest[kind], round(seconds * 1000))
            if note:
                print(f"{seed}.{kind}: {outcome}: {note}", flush=True)
                if given.keep:
                    given.keep.mkdir(parents=True, exist_ok=True)
                    (given.keep / f"{seed}.{kind}").write_bytes(data)
    for kind, count in sorted(counts.items()):
        print(f"{kind:<10} {dict(count)}, slowest {slowest[kind]} ms of CPU")
    total = sum(counts.values(), Counter[str]())
    print(f"{'all':<10} {dict(total)}")
    return bool(total["FAILED"])


if __name__ == "__main__":
    sys.exit(main())
