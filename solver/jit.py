"""How the kernel is compiled, and the processor's bit instructions."""

import pickle
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import FunctionCache
from numba.extending import intrinsic

from kabal.solver.cache import cache_folder

Function = TypeVar("Function", bound=Callable[..., Any])
_numba: Any = numba


class _ForgivingCache(FunctionCache):
    """Numba's own raises at a damaged file or a full disk, where compiling again would do."""

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            return cast(Any, super()).load_overload(sig, target_context)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError):
            with suppress(OSError):
                cast(Any, self).flush()
            return None

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(OSError):
            cast(Any, super()).save_overload(sig, data)


def _compile(function: Function, **options: object) -> Function:
    folder, usual = cache_folder(), _numba.config.CACHE_DIR
    _numba.config.CACHE_DIR = str(folder)
    try:
        # The kernel allocates nothing, so it does without reference counts, which slow every call.
        options |= {"nogil": True, "_nrt": False, "fastmath": True, "error_model": "numpy", "no_cfunc_wrapper": True}
        compiled = _numba.njit(function, **options)
        if folder:
            compiled._cache = cast(Any, _ForgivingCache)(function)
        return cast(Function, compiled)
    finally:
        _numba.config.CACHE_DIR = usual


def entry(function: Function) -> Function:
    """A function that Python may call."""
    return _compile(function)


def inner(function: Function) -> Function:
    """A function that only the kernel calls, which compiles faster."""
    return _compile(function, no_cpython_wrapper=True)


def _instruction(name: str, *flags: bool) -> Callable[[int], int]:
    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return getattr(builder, name)(arguments[0], *(context.get_constant(numba.boolean, flag) for flag in flags))

    def typed(_context: Any, _mask: Any) -> Any:
        return numba.int64(numba.int64), emit

    return cast(Callable[[int], int], cast(Any, intrinsic)(typed))


count = _instruction("ctpop")
lowest = _instruction("cttz", False)
leading_zeros = _instruction("ctlz", False)
