"""`docparse extract` on a folder."""

import signal
from collections import Counter
from contextlib import closing
from functools import partial
from typing import Any

from docparse.batch.conversion import Conversion
from docparse.batch.locations import Location
from docparse.batch.report import REPORT_NAME
from docparse.batch.run import StartWorkers, local_workers, run_folder
from docparse.cli.terminal import progress_bar, tell, tell_trace
from docparse.errors import OptionError
from docparse.writers.output import Output

_OUTCOMES = {"done": "done", "skipped": "done before", "failed": "failed", "ignored": "ignored"}


def extract_folder(
    folder: str,
    output: str | None,
    rendering: Output,
    keywords: dict[str, Any],
    images: str | None,
    timeout: float | None,
    scheduler: str | None,
) -> tuple[int, bool]:
    """Converts a folder.

    Returns the first failure's exit code, and whether any result has warnings.
    """
    source = Location.of(folder)
    if not output or output == "-":
        raise OptionError("A folder's results cannot be printed; name a folder for them with -o.")
    start_workers = _chosen_workers(keywords["jobs"], timeout, scheduler)
    pictures = Location.of(images) if images else None
    conversion = Conversion(source, Location.of(output), rendering, keywords, pictures)
    exit_code, warned, counts = 0, False, Counter[str]()
    handler = signal.signal(signal.SIGTERM, signal.default_int_handler)  # to tidy up as for Ctrl-C
    try:
        with (
            progress_bar(folder) as bar,
            closing(run_folder(conversion, start_workers, bar)) as entries,
        ):
            for entry in entries:
                counts[entry.status] += 1
                exit_code = exit_code or entry.exit_code or 0
                warned = warned or bool(entry.warnings)
                if entry.status == "failed":
                    tell(f"error: {entry.file}: {entry.reason}")
                    tell_trace(entry.traceback)
                elif entry.status == "done":
                    for warning in entry.warnings or ():
                        tell(f"warning: {entry.file}: {warning}")
    finally:
        signal.signal(signal.SIGTERM, handler)
    summary = ", ".join(f"{counts[key]:,} {word}" for key, word in _OUTCOMES.items() if counts[key])
    tell(f"{summary or 'No files'}; see {(conversion.target / REPORT_NAME).path}")
    return exit_code, warned


def _chosen_workers(jobs: int | None, timeout: float | None, scheduler: str | None) -> StartWorkers:
    if timeout is not None and not timeout > 0:
        raise OptionError(f"The timeout is {timeout:g}; give more than 0 seconds.")
    if not scheduler:
        return partial(local_workers, jobs=jobs, timeout=timeout)
    if jobs:
        raise OptionError("A cluster reads as many files as it has threads; leave out --jobs.")
    from docparse.batch.cluster import cluster_workers

    return partial(cluster_workers, address=scheduler, timeout=timeout)
