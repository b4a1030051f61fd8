"""Reads a submitted file: the first stage of every job."""

import io
import logging
import time
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from docparse.document import Document
from docparse.errors import DocparseError
from docparse.extract import extract, load, to_json, to_markdown, to_text
from docparse.options import OcrMode, Options
from docparse.readers.containers import read_with_parts
from docparse.support.assets import asset
from docparse.vision.passes import Report, read_with_vision
from docparse.web.log import JobStats
from docparse.workers import report_progress


@dataclass(frozen=True)
class Submission:
    """A file and how to read it. The caller's name for the file is never used as a path."""

    path: Path
    name: str
    ocr: OcrMode = "auto"
    pages: str | None = None
    password: str | None = None
    images: bool = False
    image_scale: float = 2.0
    vision_seconds: float | None = None  # None: no vision model is asked
    transcribe_images: bool | None = None
    more: Mapping[str, Any] = field(default_factory=dict)  # further options of `extract`


class Stopwatch:
    """Times the stages of a job."""

    def __init__(self) -> None:
        self.seconds: dict[str, float] = {}

    @contextmanager
    def stage(self, name: str) -> Iterator[None]:
        began = time.perf_counter()
        yield
        self.seconds[name] = time.perf_counter() - began


def warm_up() -> None:
    """Imports the PDF reader before the first request. OCR loads with the first scan."""
    # What libraries say about a damaged file can quote it, and would go to the server's log.
    logging.disable()
    warnings.simplefilter("ignore")
    with suppress(DocparseError):  # a Space's owner may have removed the examples
        extract(asset("examples") / "report.pdf", pages="2")


def read(submission: Submission, watch: Stopwatch) -> Document:
    """Returns the document in the submitted file."""
    return read_with_report(submission, watch)[0]


def read_with_report(submission: Submission, watch: Stopwatch) -> tuple[Document, Report]:
    """Returns the document, and a report of what a vision model did, if one was asked."""
    file = io.BytesIO(submission.path.read_bytes())
    file.name = submission.name
    options: dict[str, Any] = {
        "ocr": submission.ocr,
        "pages": submission.pages,
        "password": submission.password or None,
        "progress": report_progress,
        "images": submission.images,
        "image_scale": submission.image_scale,
        **submission.more,
    }
    with watch.stage("read"):
        if submission.vision_seconds is None:
            return extract(file, **options), Report()
        name, data = load(file)
        deadline, reports = time.monotonic() + submission.vision_seconds, []

        def read_one(data: bytes, name: str, options: Options) -> Document:
            seconds = max(deadline - time.monotonic(), 0)
            document, report = read_with_vision(
                data, name, options, submission.transcribe_images, seconds
            )
            reports.append(report)
            return document

        document, report = read_with_parts(data, name, Options(**options), read_one), reports[0]
    document["source"] = name
    watch.seconds |= report.seconds
    return document, report


def read_all_forms(submission: Submission) -> tuple[tuple[str, str, str, list[str]], JobStats]:
    """Returns what `/extract` answers: Markdown, JSON, text and the warnings."""
    watch = Stopwatch()
    document = read(submission, watch)
    with watch.stage("write"):
        forms = to_markdown(document), to_json(document), to_text(document), document["warnings"]
    return forms, JobStats.of(document, watch.seconds)
