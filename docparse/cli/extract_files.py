"""`docparse extract` on files named one by one."""

import io
import os
import sys
from collections import Counter
from pathlib import Path
from typing import Any, BinaryIO

from docparse.cli.terminal import print_result, progress_bar, tell, tell_error
from docparse.converting import read_for
from docparse.document import Document
from docparse.errors import DocparseError, OptionError
from docparse.extract import load
from docparse.support.exceptions import explaining
from docparse.support.saving import save
from docparse.writers.output import Output

STDIN = Path("-")


def extract_files(
    files: list[Path],
    output: str | None,
    rendering: Output,
    keywords: dict[str, Any],
    images: str | None,
) -> tuple[int, bool]:
    """Converts each file.

    Returns the first failure's exit code, and whether there were warnings.
    """
    exit_code, warned = 0, False
    for file, target in zip(files, _targets(files, output, rendering), strict=True):
        prefix = f"{file}: " if len(files) > 1 else ""
        try:
            with explaining(), progress_bar(file.name) as progress:
                source = _standard_input(target) if file == STDIN else file
                document, ready = read_for(
                    rendering, source, **keywords, images=bool(images), progress=progress
                )
            with explaining():
                _write(document, ready, target, images)
        except DocparseError as error:
            tell_error(error, prefix)
            exit_code = exit_code or error.exit_code
            continue
        if len(files) > 1 and not target and rendering.format not in ("json", "chunks"):
            print_result("\n")
        for warning in rendering.warnings(document):
            tell(f"warning: {prefix}{warning}")
            warned = True
    return exit_code, warned


def _standard_input(target: Path | None) -> BinaryIO:
    """Reads standard input.

    Raises if the target holds these very bytes, and so may be the input.
    """
    name, data = load(sys.stdin.buffer)
    is_alike = target and target.is_file() and target.stat().st_size == len(data)
    if target and is_alike and target.read_bytes() == data:
        raise OptionError(f"{target} would replace an input or another result; change -o.")
    file = io.BytesIO(data)
    file.name = name
    return file


def names_folder(output: str) -> bool:
    """Whether `-o` means a folder: one that exists, or a name that ends in a slash."""
    return output.endswith(("/", "\\")) or os.path.isdir(output)


def _targets(files: list[Path], output: str | None, rendering: Output) -> list[Path | None]:
    """Where each file's result goes; None is standard output."""
    if output in (None, "-"):
        if rendering.writer.is_binary and (len(files) > 1 or sys.stdout.isatty()):
            raise OptionError(
                f"{rendering.format.upper()} cannot be printed; name a file or folder with -o."
            )
        return [None] * len(files)
    path, suffix = Path(output or ""), rendering.writer.suffix
    if len(files) == 1 and not names_folder(output or ""):
        targets = [path]
    elif path.suffix.lower() == suffix and not path.is_dir():
        raise OptionError(f"Several files cannot share {output}; give -o a folder.")
    else:
        stems = Counter(file.stem.casefold() for file in files)
        names = (file.name if stems[file.stem.casefold()] > 1 else file.stem for file in files)
        targets = [path / (name + suffix) for name in names]
    taken = {file.resolve() for file in files}
    inputs = {_identity(file) for file in files if os.path.isfile(file)}
    for target in targets:
        is_input = os.path.isfile(target) and _identity(target) in inputs  # under any name or case
        if is_input or target.resolve() in taken:
            raise OptionError(f"{target} would replace an input or another result; change -o.")
        taken.add(target.resolve())
    return list(targets)


def _identity(path: Path) -> tuple[int, int]:
    facts = path.stat()
    return facts.st_dev, facts.st_ino


def _write(document: Document, rendering: Output, target: Path | None, images: str | None) -> None:
    if images:
        from docparse.writers.images import save_images

        document = save_images(document, Path(images), target.parent if target else Path.cwd())
    if target:
        save(target, rendering.render(document))
    else:
        print_result(rendering.render(document))
