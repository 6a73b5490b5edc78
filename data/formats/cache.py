"""Files of what is slow to derive from a catalogue, so that a later start can read it instead. Nothing in them is
about a person, and deleting them loses nothing."""

import logging
import os
import zlib
from collections.abc import Callable
from functools import cache
from hashlib import blake2b
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any, TypeVar

import msgspec
import numpy as np

PACKAGES = Path(__file__).parent.parent.parent
_CHECKSUM_BYTES = 4

log = logging.getLogger(__name__)
Value = TypeVar("Value")


class DerivedCache:
    """A file's name says what it was derived from: `source`, and the installed code, word lists and notes."""

    def __init__(self, folder: Path | None = None, source: str = "") -> None:
        """Without a folder, nothing is kept."""
        self._folder = folder
        self._version = blake2b(f"{source}{_installed()}".encode(), digest_size=8).hexdigest() if folder else ""

    def get(self, name: str, kind: type[Value], derive: Callable[[], Value]) -> Value:
        if not self._folder:
            return derive()
        path = self._folder / f"{name}-{self._version}"
        try:
            content = memoryview(path.read_bytes())
            if content[:_CHECKSUM_BYTES] == _checksum(content[_CHECKSUM_BYTES:]):
                return msgspec.msgpack.decode(content[_CHECKSUM_BYTES:], type=kind, dec_hook=_to_array)
        except (OSError, msgspec.MsgspecError):
            pass  # not there yet, or not whole
        value = derive()
        try:
            _write(path, msgspec.msgpack.encode(value, enc_hook=_from_array), older=f"{name}-*")
        except OSError as error:
            log.debug("Could not keep %s: %s", path.name, error.strerror)
        return value


NO_CACHE = DerivedCache()


def _write(path: Path, content: bytes, older: str) -> None:
    path.parent.mkdir(exist_ok=True)
    for other in path.parent.glob(older):
        other.unlink(missing_ok=True)
    with NamedTemporaryFile(dir=path.parent, prefix=path.name, delete=False) as file:
        file.writelines([_checksum(content), content])
    Path(file.name).replace(path)


def _checksum(content: bytes | memoryview) -> bytes:
    return zlib.crc32(content).to_bytes(_CHECKSUM_BYTES)


@cache
def _installed() -> list[tuple[str, int, int]]:
    """Read once, because this process goes on with the code that it started with."""
    found = []
    for package in ("data", "ml"):
        for folder, folders, names in os.walk(PACKAGES / package):
            folders[:] = [name for name in folders if name != "__pycache__"]
            found += [(name, (stat := Path(folder, name).stat()).st_size, stat.st_mtime_ns) for name in names]
    return sorted(found)


def _from_array(array: np.ndarray) -> tuple[str, tuple[int, ...], bytes]:
    return array.dtype.str, array.shape, array.tobytes()


def _to_array(_kind: Any, stored: Any) -> np.ndarray:
    dtype, shape, content = stored
    return np.frombuffer(content, dtype).reshape(shape)
