"""Keep glibc's allocator from holding on to memory that the bot has freed. With another C library this does nothing."""

import ctypes
import platform
from collections.abc import Iterator
from contextlib import contextmanager

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8  # from malloc.h
MAPPED_FROM = 1 << 20  # bytes; a block this large goes back to the system when it is freed
MAPPED_WHILE_LOADING = 32 << 10
KEPT_FREE = 2 << 20  # bytes at the end of the heap, so that each turn need not ask the system again

_glibc: ctypes.CDLL | None = None  # once tuned: a program that only calls `serve` keeps its own settings


def tune_allocator() -> None:
    global _glibc
    if platform.libc_ver()[0] == "glibc":
        _glibc = ctypes.CDLL(None)
    _set(_M_ARENA_MAX, 1)  # otherwise each thread keeps the most that it has ever needed
    _set(_M_MMAP_THRESHOLD, MAPPED_FROM)
    _set(_M_TRIM_THRESHOLD, KEPT_FREE)


@contextmanager
def loading_models() -> Iterator[None]:
    """Keeps a model's arrays out of the heap, where each switch would leave holes too small for the next."""
    _set(_M_MMAP_THRESHOLD, MAPPED_WHILE_LOADING)
    try:
        yield
    finally:
        _set(_M_MMAP_THRESHOLD, MAPPED_FROM)


def return_free_memory() -> None:
    if _glibc:
        _glibc.malloc_trim(0)


def _set(parameter: int, value: int) -> None:
    if _glibc:
        _glibc.mallopt(parameter, value)
