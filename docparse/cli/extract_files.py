"""`docparse extract` on files named one by one."""

import sys
from collections import Counter
from pathlib import Path
from typing import Any

from docparse.cli.terminal import progress_bar, tell
from docparse.document import Document
from docparse.errors import DocparseError, FileAccessError, OptionError
from docparse.extract import extract
from docparse.writers.output import SUFFIXES, Format, Output

STDIN = Path("-")


def extract_files(
    files: list[Path],
    output: str | None,
    form: Output,
    keywords: dict[str, Any],
    images: str | None,
) -> tuple[int, bool]:
    """Returns the first failure's exit code, and whether there were warnings."""
    exit_code, warned = 0, False
    for file, target in zip(files, _targets(files, output, form.format), strict=True):
        prefix = f"{file}: " if len(files) > 1 else ""
        try:
            with progress_bar(file.name) as progress:
                source = sys.stdin.buffer if file == STDIN else file
                document = extract(source, **keywords, images=bool(images), progress=progress)
            _write(document, form, target, images)
        except DocparseError as error:
            tell(f"error: {prefix}{error}")
            exit_code = exit_code or error.exit_code
            continue
        if len(files) > 1 and not target and form.format not in ("json", "chunks"):
            print(flush=True)
        for warning in form.warnings(document):
            tell(f"warning: {prefix}{warning}")
            warned = True
    return exit_code, warned


def _targets(files: list[Path], output: str | None, chosen: Format) -> list[Path | None]:
    """Where each file's result goes; None is standard output."""
    if output in (None, "-"):
        if chosen == "xlsx" and (len(files) > 1 or sys.stdout.isatty()):
            raise OptionError("A workbook cannot be printed; name a file or folder with -o.")
        return [None] * len(files)
    path, suffix = Path(output or ""), SUFFIXES[chosen]
    if len(files) == 1 and not path.is_dir() and not str(output).endswith(("/", "\\")):
        targets = [path]
    elif path.suffix.lower() == suffix and not path.is_dir():
        raise OptionError(f"Several files cannot share {output}; give -o a folder.")
    else:
        stems = Counter(file.stem.casefold() for file in files)
        names = (file.name if stems[file.stem.casefold()] > 1 else file.stem for file in files)
        targets = [path / (name + suffix) for name in names]
    taken = {file.resolve() for file in files}
    for target in targets:
        if target.resolve() in taken:
            raise OptionError(f"{target} would replace an input or another result; change -o.")
        taken.add(target.resolve())
    return list(targets)


def _write(document: Document, form: Output, target: Path | None, images: str | None) -> None:
    try:
        if images:
            from docparse.writers.images import save_images

            document = save_images(document, Path(images), target.parent if target else Path.cwd())
        content = form.render(document)
        if target:
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(content)
    except OSError as error:
        place = error.filename or target
        raise FileAccessError(f"Cannot write {place}: {error.strerror}.") from error
    if not target:
        sys.stdout.buffer.write(content)
        sys.stdout.buffer.flush()
