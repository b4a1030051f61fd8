"""Calls one of PDFium's functions for a whole array of arguments. Call these under the lock.

An input is an array or a list with an item for each call, or one number for all. The last is never
one number. The compiled library runs the loop in C, and without it ctypes does.
"""

import ctypes
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import islice, repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

from docparse.readers.pdf.calls import Call
from docparse.support import compiled

Input = int | Sequence[int] | NDArray[Any]

_loop_in_c = compiled.c_function("docparse_call_each", arguments=7)

# Under ctypes, PDFium writes its answers here, so that the references are made only once.
_ROWS = 1024  # answers at a time
_ROW_BYTES = 32  # the largest answer is four doubles
_SCRATCH = ctypes.create_string_buffer(_ROWS * _ROW_BYTES)


def results(call: Call, *inputs: Input) -> NDArray[Any]:
    """Returns an array of what each call returns."""
    kind = np.dtype(call.restype)
    if _loop_in_c and kind.kind != "f":
        return _run_in_c(call, inputs).astype(kind)
    return np.fromiter(map(call.unchecked, *_arguments(call, inputs)), kind, _count(inputs))


def outputs(call: Call, *inputs: Input) -> NDArray[Any]:
    """Returns for each call a row of what it writes through the pointers after its inputs."""
    table = np.zeros(_count(inputs), call.writes)  # a call that fails writes nothing
    if _loop_in_c:
        _run_in_c(call, inputs, table.ctypes.data, table.shape[1] * table.itemsize, table.itemsize)
        return table
    scratch = np.frombuffer(memoryview(_SCRATCH), table.dtype).reshape(_ROWS, -1)
    pointers = range(len(call.argtypes) - len(inputs))
    arguments = [*_arguments(call, inputs), *(_references(at * table.itemsize) for at in pointers)]
    for start in range(0, len(table), _ROWS):
        rows = table[start : start + _ROWS]
        scratch[: len(rows)] = 0
        deque(islice(map(call.unchecked, *arguments), len(rows)), maxlen=0)
        rows[:] = scratch[: len(rows), : table.shape[1]]
    return table


def _count(inputs: Sequence[Any]) -> int:
    return len(inputs[-1])


def _run_in_c(
    call: Call, inputs: Sequence[Input], written: int = 0, row_bytes: int = 0, item_bytes: int = 0
) -> NDArray[Any]:
    """Makes the calls, and returns the whole machine word that each returns."""
    table = np.empty((len(inputs) + 1, rows := _count(inputs)), np.intp)
    for at, values in enumerate(inputs):
        table[at] = values
    _loop_in_c(call, rows, len(inputs), table.ctypes.data, written, row_bytes, item_bytes)
    return np.asarray(table[-1])


def _arguments(call: Call, inputs: Sequence[Input]) -> Iterator[Iterable[Any]]:
    """Yields each input ready-made, since converting it costs more than most calls do."""
    for kind, values in zip(call.argtypes, inputs, strict=False):
        is_pointer = kind is ctypes.c_void_p
        if isinstance(values, int):
            yield repeat(kind.from_param(values) if is_pointer else values)
        else:
            items = values.tolist() if isinstance(values, np.ndarray) else values
            yield map(kind.from_param, items) if is_pointer else iter(items)


@cache
def _references(offset: int) -> list[Any]:
    return [ctypes.byref(_SCRATCH, start) for start in range(offset, len(_SCRATCH), _ROW_BYTES)]
