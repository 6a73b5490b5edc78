"""Models and catalogues as plain arrays: `.npz`, never pickle."""

import io
import zipfile
import zlib
from collections.abc import Iterable, Mapping
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.floating[Any]]
Ints: TypeAlias = NDArray[np.integer[Any]]
Mask: TypeAlias = NDArray[np.bool_]
Arrays: TypeAlias = Mapping[str, NDArray[Any]]


class Damaged(ValueError):
    """The bytes are not the arrays that were written."""


def pack(arrays: Arrays) -> bytes:
    buffer = io.BytesIO()
    np.savez_compressed(buffer, allow_pickle=False, **arrays)
    return buffer.getvalue()


def unpack(content: bytes) -> dict[str, NDArray[Any]]:
    try:
        with np.load(io.BytesIO(content), allow_pickle=False) as stored:
            return dict(stored)
    except (zipfile.BadZipFile, zlib.error, ValueError, EOFError, OSError, NotImplementedError) as error:
        raise Damaged from error


def from_lines(lines: Iterable[str]) -> NDArray[np.uint8]:
    return np.frombuffer("".join(f"{line}\n" for line in lines).encode(), np.uint8)


def to_lines(array: NDArray[np.uint8]) -> list[str]:
    return array.tobytes().decode().split("\n")[:-1]


def to_bytes_and_scale(matrix: Floats) -> tuple[NDArray[np.int8], Floats]:
    """A byte a value, and a scale for each row. `bytes * scale` gives the matrix back."""
    scale = (np.abs(matrix).max(axis=1, keepdims=True, initial=1e-20) / 127).astype(np.float32)
    return np.rint(matrix / scale).astype(np.int8), scale


class ScaledRows:
    """What `to_bytes_and_scale` gives, kept that small: for a matrix that is seldom read whole."""

    def __init__(self, values: NDArray[np.int8], scale: Floats) -> None:
        self._values, self._scale = values, scale.astype(np.float32)

    def __len__(self) -> int:
        return len(self._values)

    @property
    def nbytes(self) -> int:
        return self._values.nbytes + self._scale.nbytes

    def __getitem__(self, rows: Ints | slice) -> Floats:
        return np.asarray(self._values[rows] * self._scale[rows])

    def __matmul__(self, vector: Floats) -> Floats:
        return np.asarray(np.einsum("rc,c->r", self._values, vector) * self._scale[:, 0])

    def take(self, rows: Ints, axis: Literal[0], mode: Literal["clip"]) -> Floats:
        return np.asarray(self._values.take(rows, axis, mode=mode) * self._scale.take(rows, axis, mode=mode))
