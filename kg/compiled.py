"""How loops are compiled, and when that is worth loading Numba for."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])
# Without Numba's runtime a function can't allocate, and an array or slice costs no atomic reference counting.
OPTIONS: Any = {"_nrt": False, "error_model": "numpy", "forceinline": True}
_LOADING_SECONDS = 0.25


def compiled(function: Function) -> Function:
    """Compile on first use, keep the result on disk, and let other threads run meanwhile."""
    import numba

    return cast(Function, numba.njit(cache=True, nogil=True, **OPTIONS)(function))


class Patience:
    """A process does its work the slow way until that has cost as much as setting up the quick way would."""

    def __init__(self) -> None:
        self._spent = 0.0

    def runs_out(self, estimated_seconds: float) -> bool:
        self._spent += estimated_seconds
        return self._spent > _LOADING_SECONDS
