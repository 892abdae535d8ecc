"""Calling the compiled kernel. Without its library, which hatch_build.py makes, every puzzle goes to CaDiCaL."""

from __future__ import annotations

import ctypes
import mmap
import os
from collections.abc import Sequence
from ctypes import POINTER, c_char_p, c_double, c_int, c_int64, c_size_t, c_uint64, c_void_p
from enum import IntEnum
from functools import cache

from gridwright.ir.bitsets import Unsupported

PATH = os.path.join(os.path.dirname(__file__), "kernel.bin")
VERSION = 1  # as in kernel.h
BITS = 64
_MOST_BYTES = 1 << 28


class Outcome(IntEnum):
    PAUSED, FOUND, EXHAUSTED = range(3)


class _State(ctypes.Structure):
    """The start of `Kernel` in kernel.h."""

    _fields_ = (
        ("solutions", c_int64),
        ("work", c_int64),
        ("conflicts", c_int64),
        ("progress", c_double),
        ("weights", c_double),
        ("squared_weights", c_double),
        ("solution", POINTER(c_uint64)),
        ("tallies", POINTER(c_double)),
    )


@cache
def library() -> ctypes.CDLL | None:
    try:
        found = ctypes.CDLL(PATH)
    except OSError:
        return None
    found.kernel_load.argtypes, found.kernel_load.restype = (c_void_p, c_size_t, c_char_p), c_void_p
    found.kernel_find.argtypes = c_void_p, c_int, c_int64, c_int64
    found.kernel_count.argtypes = c_void_p, c_int64, c_int64
    found.kernel_sample.argtypes = c_void_p, c_int64
    return found if found.kernel_version() == VERSION else None


class Kernel:
    """One model in the kernel. search.c says what each call does."""

    def __init__(self, model: bytes) -> None:
        loaded = library()
        assert loaded
        self._library, self._model = loaded, model
        size = 4 * len(model) + (1 << 21)
        while True:
            self._block = ctypes.c_char.from_buffer(mmap.mmap(-1, size, access=mmap.ACCESS_COPY))
            self._address = loaded.kernel_load(ctypes.addressof(self._block), size, model)
            if self._address:
                break
            if (size := 4 * size) > _MOST_BYTES:
                raise Unsupported
        self.state = _State.from_address(self._address)

    def find(self, variable: int, values: int, work: int) -> Outcome:
        """A solution with a new answer, in which the variable has one of the values."""
        return Outcome(self._library.kernel_find(self._address, variable, values, self.state.work + work))

    def count(self, solutions: int, work: int) -> Outcome:
        """Until there have been so many solutions, or for so much more work."""
        return Outcome(self._library.kernel_count(self._address, solutions, self.state.work + work))

    def sample(self, work: int) -> int:
        return int(self._library.kernel_sample(self._address, self.state.work + work))

    def solution(self, count: int) -> Sequence[int]:
        found: list[int] = self.state.solution[:count]
        return found
