"""What the results of one folder's files are called."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, count
from pathlib import PurePosixPath
from unicodedata import normalize


def result_names(files: Sequence[str], suffix: str, reserved: Iterable[str] = ()) -> list[str]:
    """Names each file's result: `a.md` for `a.pdf`, or `a.pdf.md` beside an `a.docx`.

    No two clash.
    """
    stems = [PurePosixPath(file).stem for file in files]
    claims = Counter(_key(n) for pair in zip(files, stems, strict=True) for n in set(pair))
    taken = set(map(_key, reserved))
    names = []
    for file, stem in zip(files, stems, strict=True):
        plain = [stem, file] if claims[_key(stem)] == 1 else [file]
        numbered = map(f"{file}~".__add__, map(str, count(2)))
        name = next(n + suffix for n in chain(plain, numbered) if _key(n + suffix) not in taken)
        taken.add(_key(name))
        names.append(name)
    return names


def _key(name: str) -> str:
    """The form in which names are compared: some file systems ignore case and the form of
    accents."""
    return normalize("NFC", name).casefold()
