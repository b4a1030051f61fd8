"""Writes a graph in ONNX's format. The numbers are those of the fields in onnx.proto.

The `onnx` package would do the same, but importing it takes as long as reading a scan.
"""

from collections.abc import Sequence

import numpy as np

_IR_VERSION = 8
_OPERATOR_SETS = {"": 17, "com.microsoft": 1}
_TYPES = {"float32": 1, "uint8": 2, "int8": 3, "int32": 6, "int64": 7}
_INT = 2  # the type of an attribute that is one integer
_INTS = 7  # and of a list of them


class Graph:
    """A graph that is being built. Values are known by name."""

    def __init__(self) -> None:
        self._fields: list[bytes] = []

    def input(self, name: str, shape: Sequence[int | None], dtype: str = "float32") -> str:
        """Declares an input. None stands for a side of any length."""
        sides = b"".join(_field(1, _field(1, side) if side else b"") for side in shape)
        self._declare(11, name, dtype, _field(2, sides))
        return name

    def output(self, name: str, dtype: str = "float32") -> None:
        self._declare(12, name, dtype, b"")

    def node(self, operator: str, *inputs: str | np.ndarray, **settings: int | list[int]) -> str:
        """Adds an operator and returns its result. An array among the inputs becomes a constant."""
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        domain, _, operator = operator.rpartition(".")
        result = f"{operator}{len(self._fields)}"
        node = [_field(1, name) for name in names]
        node += [_field(2, result), _field(4, operator), _field(7, domain)]
        for name, value in settings.items():
            node.append(_field(5, _field(1, name) + _attribute(value)))
        self._fields.append(_field(1, b"".join(node)))
        return result

    def model(self) -> bytes:
        """Encodes the graph as an ONNX file."""
        graph = b"".join([*self._fields, _field(2, "docparse")])
        sets = (_field(8, _field(1, name) + _field(2, n)) for name, n in _OPERATOR_SETS.items())
        return b"".join([_field(1, _IR_VERSION), _field(7, graph), *sets])

    def _constant(self, array: np.ndarray) -> str:
        name = f"constant{len(self._fields)}"
        shape = b"".join(_field(1, side) for side in array.shape)
        tensor = shape + _field(2, _TYPES[array.dtype.name]) + _field(8, name)
        self._fields.append(_field(5, tensor + _field(9, array.tobytes())))
        return name

    def _declare(self, number: int, name: str, dtype: str, shape: bytes) -> None:
        tensor = _field(1, _TYPES[dtype]) + shape
        self._fields.append(_field(number, _field(1, name) + _field(2, _field(1, tensor))))


def _attribute(value: int | list[int]) -> bytes:
    if isinstance(value, list):
        return b"".join(_field(8, each) for each in value) + _field(20, _INTS)
    return _field(3, value) + _field(20, _INT)


def _field(number: int, value: int | str | bytes) -> bytes:
    """Encodes one field of a protocol buffer."""
    if isinstance(value, int):
        return _varint(number << 3) + _varint(value)
    content = value.encode() if isinstance(value, str) else value
    return _varint(number << 3 | 2) + _varint(len(content)) + content


def _varint(value: int) -> bytes:
    return bytes([value]) if value < 128 else bytes([value & 127 | 128]) + _varint(value >> 7)
