"""Adds the compiled library to a wheel. Where it cannot be built, the wheel is pure Python."""

import os
import shlex
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path
from subprocess import PIPE, STDOUT
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# docparse/support/compiled.py loads modules as this version's stubs do, so it is pinned.
_TOOLS = ["mypy>=2.5,<2.6", "setuptools>=75"]
_FAILED = "docparse could not be compiled, and will run as plain Python."
_LINES_SHOWN = 30  # of a failed build's output


class CompileHook(BuildHookInterface[Any]):
    _scratch: tempfile.TemporaryDirectory[str] | None = None

    def dependencies(self) -> list[str]:
        return _TOOLS if _can_compile() else []

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if not _can_compile():
            return
        self._scratch = tempfile.TemporaryDirectory()
        # mypyc ends its process when it meets an error.
        command = [sys.executable, "-m", "native_build.library", self._scratch.name]
        self.app.display_info("Compiling docparse's hot modules, which takes a minute or two.")
        done = subprocess.run(command, cwd=self.root, stdout=PIPE, stderr=STDOUT, check=False)
        if done.returncode:
            lines = done.stdout.decode(errors="replace").splitlines()
            faults = [line for line in lines if ": warning: " not in line][-_LINES_SHOWN:]
            self.app.display_warning("\n".join([*faults, _FAILED]))
            return
        (library,) = Path(self._scratch.name).iterdir()
        files = "force_include_editable" if version == "editable" else "force_include"
        build_data[files][str(library)] = library.name
        build_data.update(pure_python=False, infer_tag=True)

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        if self._scratch:
            self._scratch.cleanup()


def _can_compile() -> bool:
    """Returns whether compiling is wanted, and this machine has a C compiler and Python.h."""
    compiler = shlex.split(os.environ.get("CC") or sysconfig.get_config_var("CC") or "cl")[0]
    return (
        os.environ.get("DOCPARSE_COMPILE") != "0"
        and not sysconfig.get_config_var("Py_GIL_DISABLED")  # mypyc loads modules another way there
        and shutil.which(compiler) is not None
        and Path(sysconfig.get_path("include"), "Python.h").exists()
    )
