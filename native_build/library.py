"""Builds the one library that holds every compiled module.

python -m native_build.library FOLDER

docparse uses it when FOLDER is on Python's path, and for as long as the source stays as it is.
"""

import os
import runpy
import shutil
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import chdir
from pathlib import Path
from typing import Any

from mypyc.build import mypycify
from setuptools import Distribution, Extension
from setuptools.command.build_ext import build_ext

from native_build.rewriting import for_mypyc

PACKAGE = Path(__file__).resolve().parent.parent / "docparse"
# The modules that the profile of a page names, and those that define or extend their classes.
_HOT = Path(__file__).with_name("modules.txt")
_LOOP = Path(__file__).resolve().with_name("call_each.c")
# `make lint` checks the types. Here other packages are absent, as they are when pip builds.
_MYPY_OPTIONS = (
    "--config-file=",
    "--no-site-packages",
    "--ignore-missing-imports",
    "--follow-imports=silent",
    "--disable-error-code=var-annotated",
)
# The C compiler's level. Most time goes into Python's own functions, so higher ones only cost time.
_OPTIMISATION = "1" if os.name == "nt" else "g"
_MOST_JOBS = 8  # C compilers at once; each takes about 500 MB


def build(folder: Path) -> None:
    """Leaves the library in `folder`, under a name that holds the source's fingerprint."""
    folder = folder.resolve()
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        copy = Path(shutil.copytree(PACKAGE, PACKAGE.name, ignore=shutil.ignore_patterns("*.pyc")))
        # docparse cannot be imported yet, since its dependencies may not be installed.
        name = runpy.run_path(str(copy / "support/compiled.py"))["library_name"]()
        (copy / "__init__.py").write_text("")  # or mypy would read the whole package
        modules = [path for hot in _HOT.read_text().split() for path in sorted(copy.glob(hot))]
        for path in modules:
            path.write_text(for_mypyc(path.read_text("utf-8")), "utf-8")
        # The other extensions are a stub for each module, which docparse's finder does without.
        library, *_ = mypycify(
            [*_MYPY_OPTIONS, *map(str, modules)],
            opt_level=_OPTIMISATION,
            debug_level="0",
            multi_file=True,
            group_name=name.removesuffix("__mypyc"),
        )
        _compile(library, folder)


def _compile(library: Extension, folder: Path) -> None:
    """Joins the C files into a few, since each reads the same long headers, and compiles those."""
    sources = sorted(map(str, library.sources), key=os.path.getsize)
    library.sources = [source for source in sources if "__native_" not in source]
    generated = [source for source in sources if "__native_" in source]
    for index in range(_MOST_JOBS):
        lines = (f'#include "{Path(source).name}"\n' for source in generated[index::_MOST_JOBS])
        (part := Path(f"build/part{index}.c")).write_text("".join(lines))
        library.sources.append(str(part))
    library.sources.append(str(shutil.copy(_LOOP, "build")))
    library.extra_compile_args = [flag for flag in library.extra_compile_args if flag != "-Werror"]
    command = _ParallelBuild(Distribution({"ext_modules": [library]}))
    command.build_lib = str(folder)
    command.ensure_finalized()
    command.run()


class _ParallelBuild(build_ext):  # type: ignore[misc]
    """Compiles the files of one extension side by side, which setuptools does one by one."""

    def build_extension(self, extension: Extension) -> None:
        compile_all = self.compiler.compile

        def compile_each(sources: list[str], **options: Any) -> list[str]:
            with ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_JOBS)) as pool:
                return list(pool.map(lambda source: compile_all([source], **options)[0], sources))

        self.compiler.compile = compile_each
        super().build_extension(extension)


if __name__ == "__main__":
    build(Path(sys.argv[1]))
