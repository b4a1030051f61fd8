"""Imports the modules that mypyc compiled, if they were compiled from this very source.

They are all in one library, whose name holds a fingerprint of the source. After any edit no library
has the right name, so Python runs the source. The build reads this file too, without the package.
"""

import os
import sys
from collections.abc import Callable, Sequence
from functools import cache
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any, TypeVar, cast

T = TypeVar("T")
SWITCH = "DOCPARSE_COMPILE"  # 0 turns off both the build and the use of the library
# Only these may be compiled, so that a file without pages does not pay for the fingerprint.
COMPILABLE = "docparse.page", "docparse.layout", "docparse.readers.pdf"
_PACKAGE = os.path.dirname(os.path.dirname(__file__))


def library_name() -> str:
    """Returns the name of the library that the present source compiles to."""
    from hashlib import sha1

    digest = sha1(usedforsecurity=False)
    for folder, subfolders, names in os.walk(_PACKAGE):
        subfolders[:] = sorted(set(subfolders) - {"__pycache__", "examples"})
        for name in sorted(name for name in names if name.endswith(".py")):
            with open(os.path.join(folder, name), "rb", buffering=0) as file:
                digest.update(name.encode() + file.read())
    return f"docparse_{digest.hexdigest()[:16]}__mypyc"


@cache
def library() -> ModuleType | None:
    """Returns the compiled library, or None where the source runs as it is."""
    if os.environ.get(SWITCH) == "0":
        return None
    try:
        return import_module(library_name())
    except (ImportError, OSError):
        return None


def c_function(name: str, arguments: int) -> Any:
    """Returns a C function of the library that takes so many machine words, or else None."""
    import ctypes

    if not (found := library()) or not found.__spec__:
        return None
    signature = ctypes.PYFUNCTYPE(None, *[ctypes.c_void_p] * arguments)
    return signature((name, ctypes.PyDLL(found.__spec__.origin)))


def prefer_compiled_modules() -> None:
    """Makes later imports take a module from the library, where that has the module."""
    sys.meta_path.insert(0, _Finder())


def is_in_use() -> bool:
    """Returns whether this process has imported compiled modules."""
    return any(name.startswith(COMPILABLE) for name in list(sys.modules)) and bool(library())


def call_uncompiled(function: Callable[..., T], *arguments: Any) -> T:
    """Calls `function` in a new process that runs the source. Arguments and result must pickle."""
    from loky import ProcessPoolExecutor

    from docparse.support.cores import serve_parent

    pool = ProcessPoolExecutor(
        1, env={SWITCH: "0"}, initializer=serve_parent, initargs=(os.getpid(),)
    )
    try:
        return cast(T, pool.submit(function, *arguments).result())
    finally:
        pool.shutdown(kill_workers=True)


class _Finder:
    """Finds and loads a module in the library, as the stubs that mypyc would write do."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: object = None
    ) -> ModuleSpec | None:
        if not (name.startswith(COMPILABLE) and hasattr(library(), _entry(name))):
            return None
        return ModuleSpec(name, cast(Any, self))

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        import ctypes

        entry, found = _entry(spec.name), cast(ModuleType, library())
        open_capsule = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)(
            ("PyCapsule_GetPointer", ctypes.pythonapi)
        )
        address = open_capsule(getattr(found, entry), f"{found.__name__}.{entry}".encode())
        # mypyc looks for a package's other modules beside the library, and they are here.
        found.__file__ = os.path.join(os.path.dirname(_PACKAGE), found.__name__)
        return cast(ModuleType, ctypes.PYFUNCTYPE(ctypes.py_object)(address)())

    def exec_module(self, module: ModuleType) -> None:
        """Does nothing: making the module has run it."""


def _entry(module: str) -> str:
    return "init_" + module.replace(".", "___")
