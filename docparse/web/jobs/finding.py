"""Finds text in a result. The browser's own search sees only the parts that it has loaded."""

import json
from collections.abc import Iterator
from itertools import count, islice, takewhile
from pathlib import Path

from docparse.document import Block

MOST_FOUND = 1000


def find(folder: Path, wanted: str) -> list[tuple[int, int]]:
    """The part and the index of each block that has it, in any letter case."""
    return list(islice(_places(folder, _plain(wanted)), MOST_FOUND))


def _places(folder: Path, wanted: str) -> Iterator[tuple[int, int]]:
    for path in takewhile(Path.exists, (folder / "parts" / f"{n}.json" for n in count())):
        for piece in json.loads(path.read_bytes())["pieces"]:
            if wanted in _plain(_text_of(piece["block"])):
                yield int(path.stem), piece["index"]


def _text_of(block: Block) -> str:
    return " ".join([block.get("text", ""), *map(" ".join, block.get("rows", ()))])


def _plain(text: str) -> str:
    return " ".join(text.lower().replace("’", "'").split())
