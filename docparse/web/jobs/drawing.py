"""Draws page images. The upload does not stay, so pages are drawn while the server has it."""

import json
import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby
from pathlib import Path

from PIL import Image

from docparse import readers
from docparse.options import Options
from docparse.readers.containers import find_part
from docparse.readers.render import page_images
from docparse.web.jobs.reading import Submission
from docparse.web.jobs.running_pages import Origin

DRAWING_SECONDS = 20  # of a worker, for each time that the file is sent
FIRST_PAGES = 3  # drawn before the result shows, and before drawing gives way
LONGEST_SIDE = 2000  # pixels, of an ordinary page
SHORTEST_SIDE = 1000  # pixels; a till receipt is drawn longer, to reach this width
LONGEST_STRIP = 8000  # pixels; the limit to that length
REQUESTED = "requested"  # a file with the number of the page that the visitor waits for
QUEUED = "queued"  # a file that is there while other documents wait for a worker

Sizes = dict[int, tuple[float, float]]  # by page


def image_path(folder: Path, number: int) -> Path:
    """Returns where a page's image is kept. The file is empty if the page cannot be drawn."""
    return folder / "pages" / f"{number}.jpg"


def request_page(folder: Path, number: int) -> None:
    """Tells the worker that is drawing which page the visitor waits for."""
    (folder / "pages" / REQUESTED).write_text(str(number))


def note_queue(folder: Path, others_wait: bool) -> None:
    """Tells the worker that is drawing whether other documents wait for it."""
    with suppress(FileNotFoundError):
        (Path.touch if others_wait else Path.unlink)(folder / "pages" / QUEUED)


def draw_rest(submission: Submission, sizes: Sizes, folder: Path) -> None:
    """Draws the missing pages, from the requested one on. It stops when the time is up, other
    documents wait or the result is deleted."""
    data = submission.path.read_bytes()
    submission.path.unlink()
    deadline = time.monotonic() + DRAWING_SECONDS
    drawn = 0
    with suppress(FileNotFoundError):
        while left := [number for number in sizes if not image_path(folder, number).exists()]:
            wanted = _requested_page(folder)
            ahead = [number for number in left if number >= wanted] or left
            for _ in draw(data, submission.password, {n: sizes[n] for n in ahead}, folder):
                drawn += 1
                gives_way = drawn >= FIRST_PAGES and (folder / "pages" / QUEUED).exists()
                if gives_way or time.monotonic() > deadline:
                    return
                if _requested_page(folder) != wanted:
                    break


def draw(data: bytes, password: str | None, sizes: Sizes, folder: Path) -> Iterator[int]:
    """Draws the pages of `sizes`, which must be in order, and yields the number of each."""
    stated = folder / "facts.json"
    facts = json.loads(stated.read_bytes()) if stated.exists() else {}
    origins = {number: Origin(*origin) for number, *origin in facts.get("pages", ())}
    for path, numbers in groupby(sizes, lambda number: origins.get(number, ("",))[0]):
        content = _part(data, facts["name"], path, password) if path else data
        for side, alike in groupby(numbers, lambda number: _longest_side(*sizes[number])):
            running = {origins[number].page if path else number: number for number in alike}
            options = Options(pages=",".join(map(str, running)), password=password)
            for own, image in page_images(content, options, side):
                draft = image_path(folder, running[own]).with_suffix(".part")
                _on_white(image).save(draft, "JPEG", quality=80)
                draft.replace(image_path(folder, running[own]))
                yield running[own]
            for number in running.values():
                image_path(folder, number).touch()


def _part(data: bytes, name: str, path: str, password: str | None) -> bytes:
    options = Options(ocr="never", ocr_images=False, password=password)
    return find_part(data, name, path, options, readers.read)


def _requested_page(folder: Path) -> int:
    path = folder / "pages" / REQUESTED
    return int((path.exists() and path.read_text()) or 0)


def _longest_side(width: float, height: float) -> int:
    slenderness = max(width, height) / max(min(width, height), 1)
    return min(max(LONGEST_SIDE, round(SHORTEST_SIDE * slenderness)), LONGEST_STRIP)


def _on_white(image: Image.Image) -> Image.Image:
    if image.has_transparency_data:
        paper = Image.new("RGBA", image.size, "white")
        image = Image.alpha_composite(paper, image.convert("RGBA"))
    return image if image.mode in ("L", "RGB") else image.convert("RGB")
