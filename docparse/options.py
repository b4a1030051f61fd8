"""What the caller of `extract` asked for, as the readers see it."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, get_args

from docparse.errors import OptionError

OcrMode = Literal["auto", "always", "never"]
OcrEngine = Literal["docparse", "rapidocr"]
Changes = Literal["accept", "show"]
WordChoice = bool | Literal["ocr"]
Progress = Callable[[int, int], object]  # pages done, pages in all

PageChoice = str | int | Iterable[str | int] | None

_DASH = re.compile(r"\s*(?:[-–—]|\.\.|\bto\b)\s*(?:(?:end|last)\b)?", re.IGNORECASE)
_RANGE = re.compile(r"(\d{1,9})?(-)?(\d{1,9})?")


@dataclass(frozen=True)
class Options:
    """The checked options of `extract`. docs/python.md describes them."""

    ocr: OcrMode = "auto"
    ocr_images: bool | None = None  # None is those that look like print
    pages: str | None = None
    password: str | None = None
    progress: Progress | None = None
    images: bool = False
    image_scale: float = 2.0
    join_tables: bool = True
    ocr_engine: OcrEngine = "docparse"
    model: Path | None = None
    delimiter: str | None = None
    encoding: str | None = None
    jobs: int | None = 1  # None is every core
    words: WordChoice = False
    hidden: bool = False  # give text that a person cannot see, as `Hidden text` notes
    changes: Changes = "accept"  # "show" gives tracked changes as `strike` and `insert` spans
    attachments: bool = True  # read the files within the file

    def __post_init__(self) -> None:
        for name, kind in (("ocr", OcrMode), ("ocr_engine", OcrEngine), ("changes", Changes)):
            if (value := getattr(self, name)) not in (choices := get_args(kind)):
                raise OptionError(f"{name} is {value!r}; use one of {', '.join(choices)}.")
        if not 0 < self.image_scale <= 10:
            raise OptionError(f"The image scale is {self.image_scale}; use more than 0, up to 10.")
        if self.jobs is not None and not (isinstance(self.jobs, int) and self.jobs >= 1):
            raise OptionError(f"jobs is {self.jobs!r}; use 1 or more, or None for every core.")
        if self.words not in (True, False, "ocr"):
            raise OptionError(f"words is {self.words!r}; use True, False or 'ocr'.")
        self._ranges()

    def chosen_pages(self, count: int, unit: str = "page") -> list[int]:
        """The wanted numbers, from 1 and in order. A range may run past the last page."""
        if not (ranges := self._ranges()):
            return list(range(1, count + 1))
        if (beyond := max(first for first, _ in ranges)) > count:
            raise OptionError(f"There is no {unit} {beyond}: the last is {count}.")
        spans = (range(first, min(last or count, count) + 1) for first, last in ranges)
        return sorted({number for span in spans for number in span})

    @property
    def chooses_pages(self) -> bool:
        return bool(self._ranges())

    def report(self, done: int, total: int) -> None:
        """Tells the caller's `progress`, if any, how far the reading is."""
        if self.progress:
            self.progress(done, total)

    def _ranges(self) -> list[tuple[int, int | None]]:
        if (text := self.pages or "").strip().lower() == "all":
            return []
        parts = (part for some in re.split("[,;]", text) for part in _DASH.sub("-", some).split())
        return list(map(_page_range, parts))


def page_ranges(choice: PageChoice) -> str | None:
    """Turns a page number, or a list of them, into the text that `Options` holds."""
    if choice is None or isinstance(choice, str):
        return choice
    parts = list(choice) if isinstance(choice, Iterable) else [choice]
    for part in parts:
        if not isinstance(part, str) and not str(part).isdecimal():
            raise OptionError(f"{part!r} is not a page; count from 1, in whole numbers.")
    return ",".join(map(str, parts))


def _page_range(text: str) -> tuple[int, int | None]:
    match = _RANGE.fullmatch(text)
    if match and (match[1] or match[3]) and (match[2] or not match[3]):
        first = int(match[1] or 1)
        last = (int(match[3]) if match[3] else None) if match[2] else first
        if first >= 1 and (last is None or last >= first):
            return first, last
    raise OptionError(f"{text[:40]!r} is not a page range; count from 1 and write it like 1-3,7.")
