"""How loops are compiled. Importing this loads Numba."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])

# Without Numba's runtime a function can't allocate, and an array or slice costs no atomic reference counting.
OPTIONS: Any = {"_nrt": False, "error_model": "numpy", "forceinline": True}


def compiled(function: Function) -> Function:
    """Compile on first use, keep the result on disk, and let other threads run meanwhile."""
    return cast(Function, numba.njit(cache=True, nogil=True, **OPTIONS)(function))
