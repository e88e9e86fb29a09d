"""Numba, without the cache, which would miss edits to the kernel."""

from typing import Any, cast

import numba

from kabal.solver.jit import Function


def compiled(function: Function) -> Function:
    return cast(Function, cast(Any, numba).njit(function, fastmath=True, error_model="numpy", _nrt=False))
