"""Reads what `torch.save` wrote, without torch. Tensors come out as numpy arrays.

Such a file is a zip archive: a pickle, and the bytes of each tensor. The pickle may name nothing
but a dictionary and a tensor, so it cannot run code.
"""

import io
import pickle
import zipfile
from collections import OrderedDict
from pathlib import Path
from typing import Any

import numpy as np

_MOST_BYTES = 200_000_000  # unpacked; our own files have a few million
_TYPES = {
    "HalfStorage": "<f2",
    "FloatStorage": "<f4",
    "DoubleStorage": "<f8",
    "LongStorage": "<i8",
    "ByteStorage": "u1",
}


def read_torch_file(path: Path) -> Any:
    """Returns what was saved.

    Raises OSError if the file cannot be opened, and ValueError if it is not such a file.
    """
    with path.open("rb") as file:
        try:
            with zipfile.ZipFile(file) as archive:
                if sum(member.file_size for member in archive.infolist()) > _MOST_BYTES:
                    raise ValueError("too large")
                return _Unpickler(archive).load()
        except Exception as error:  # unpickling is documented to raise anything
            raise ValueError(str(error)) from error


class _Unpickler(pickle.Unpickler):
    def __init__(self, archive: zipfile.ZipFile) -> None:
        folder = archive.namelist()[0].partition("/")[0]
        self._members = {
            name.removeprefix(f"{folder}/"): archive.read(name) for name in archive.namelist()
        }
        super().__init__(io.BytesIO(self._members["data.pkl"]))

    def find_class(self, module: str, name: str) -> Any:
        if (module, name) == ("collections", "OrderedDict"):
            return OrderedDict
        if (module, name) == ("torch._utils", "_rebuild_tensor_v2"):
            return self._tensor
        if module == "torch" and name in _TYPES:
            return name
        raise pickle.UnpicklingError(f"{module}.{name} is not allowed")

    def persistent_load(self, identity: Any) -> tuple[str, bytes]:
        _, kind, key, *_ = identity
        return kind, self._members[f"data/{key}"]

    def _tensor(
        self, storage: tuple[str, bytes], offset: int, shape: Any, strides: Any, *_: Any
    ) -> np.ndarray:
        kind, content = storage
        dtype = np.dtype(_TYPES[kind])
        steps = [stride * dtype.itemsize for stride in strides]
        # numpy refuses a view that reaches beyond its bytes.
        tensor = np.ndarray(shape, dtype, content, offset * dtype.itemsize, steps)
        if tensor.nbytes > len(content):
            raise ValueError("a tensor is larger than its bytes")
        return tensor
