"""Checks that a wheel's compiled library reads files exactly as the source does.

python -m native_build.comparison WHEEL FOLDER...

Files in a folder called `generated` are read without OCR, which would take minutes.
"""

import sys
import traceback
import warnings
from pathlib import Path
from zipfile import ZipFile

from loky import ProcessPoolExecutor

from docparse import DocparseError, extract
from docparse.support import compiled


def main(wheel: str, *folders: str) -> None:
    """Exits with the names of the files whose results differ, if any do."""
    files = [path for folder in folders for path in sorted(Path(folder).iterdir())]
    with ZipFile(wheel) as archive:
        libraries = [name for name in archive.namelist() if "__mypyc." in name]
        archive.extractall(Path(wheel).parent, libraries)
    sys.path.append(str(Path(wheel).parent.resolve()))  # which the processes inherit
    # Each kind needs a process of its own, which has imported nothing yet.
    pools = [ProcessPoolExecutor(1, env={compiled.SWITCH: on}) for on in "01"]
    source, native = (pool.submit(_read_all, files) for pool in pools)
    (was_compiled, expected), (is_compiled, found) = source.result(), native.result()
    if was_compiled or not is_compiled:
        sys.exit(f"{wheel} has no library that was compiled from this source.")
    if differing := [str(p) for p, a, b in zip(files, expected, found, strict=True) if a != b]:
        sys.exit("Compiled code reads these differently:\n" + "\n".join(differing))
    print(f"Compiled code reads all {len(files)} files as the source does.")


def _read_all(files: list[Path]) -> tuple[bool, list[object]]:
    """Returns whether compiled code ran, and each file's document or error."""
    warnings.filterwarnings("error", "docparse's compiled code failed")
    results: list[object] = []
    for file in files:
        try:
            results.append(extract(file, ocr="never" if "generated" in file.parts else "auto"))
        except DocparseError as error:
            results.append(str(error))
        except RuntimeWarning as warning:
            traceback.print_exception(warning)
            results.append(None)
    return compiled.library() is not None, results


if __name__ == "__main__":
    main(*sys.argv[1:])
