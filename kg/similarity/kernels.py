"""The measures compiled, and their loops. Importing this loads Numba, so only batches do."""

import hashlib
import inspect
import sys
from collections.abc import Callable
from functools import cache
from typing import Any

import numba
from llvmlite import ir
from numba.core import types
from numba.extending import intrinsic, overload, overload_method, register_jitable

from kg.arrays import Array
from kg.compiled import OPTIONS, compiled
from kg.similarity import taxonomic
from kg.similarity.measures import MEASURES
from kg.similarity.spaces import PADDING
from kg.similarity.words import Formula, OverRuns, Runs, over_senses

_MODULES = list(dict.fromkeys(sys.modules[f.__module__] for m in MEASURES.values() for f in (m.over_runs, m.formula)))

for _module in _MODULES:
    for _, _function in inspect.getmembers(_module, inspect.isfunction):
        if _function.__module__ == _module.__name__ and _function is not taxonomic.subsumer:
            register_jitable(**OPTIONS)(_function)


@intrinsic
def _places_of(_, line, item):  # type: ignore[no-untyped-def]
    """Compare an item with the PADDING numbers from a line's start at once, and give a bit for each."""

    def emit(context, builder, signature, arguments):  # type: ignore[no-untyped-def]
        vector = ir.VectorType(ir.IntType(32), PADDING)
        data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
        ancestors = builder.load(builder.bitcast(data, vector.as_pointer()), align=4)
        first = builder.insert_element(vector(None), arguments[1], ir.IntType(32)(0))
        equal = builder.icmp_signed("==", ancestors, builder.shuffle_vector(first, first, vector(None)))
        return builder.zext(builder.bitcast(equal, ir.IntType(PADDING)), ir.IntType(64))

    return types.int64(line, types.int32), emit


@overload(taxonomic.subsumer, jit_options=OPTIONS)
def _subsumer(a, b):  # type: ignore[no-untyped-def]
    """The same search, with `in` as one vector instruction."""

    def subsumer(a, b):  # type: ignore[no-untyped-def]
        within = (1 << min(len(b), PADDING)) - 1
        for i in range(len(a)):
            if _places_of(b, a[i]) & within or (len(b) > PADDING and a[i] in b):  # type: ignore[call-arg]
                return ord(a[i])
        return -1

    return subsumer


@overload(ord, jit_options=OPTIONS)
def _code_point(c):  # type: ignore[no-untyped-def]
    return (lambda c: numba.int64(c)) if isinstance(c, types.Integer) else None


@overload_method(types.Array, "index", jit_options=OPTIONS)  # type: ignore[call-arg]
def _index(line, item):  # type: ignore[no-untyped-def]
    def index(line, item):  # type: ignore[no-untyped-def]
        position = 0
        while line[position] != item:
            position += 1
        return position

    return index


@register_jitable(**OPTIONS)
def _touch(t: Any, runs: Runs, chosen: Array) -> Any:
    """Read the first line of each run, so that the cache misses overlap instead of waiting in turn."""
    total = 0
    for run in chosen:
        item = runs.items[min(runs.starts[run], len(runs.items) - 1)]
        item = min(item, len(t.starts) - 2)
        total += t.lines[t.starts[item]] + t.lines[t.starts[item + 1] - 1]
    return total


_AHEAD = 128
Kernel = Callable[[Any, Runs, Array, Array, bool, bool, Array], None]


@cache
def kernel(formula: Formula, over_runs: OverRuns = over_senses) -> Kernel:
    """Compile a loop that fills `out` with each of `a` against its own of `b` or, if `crossed`, against all."""
    # Numba's cache notices changes to this file and to a closure's variables, not to the functions called.
    sources = hashlib.sha256("".join(map(inspect.getsource, _MODULES)).encode()).hexdigest()

    def score(t: Any, runs: Runs, a: Array, b: Array, crossed: bool, weighted: bool, out: Array) -> None:
        _ = sources
        for i in range(len(a)):
            if not crossed and i % _AHEAD == 0:
                out[i] = _touch(t, runs, a[i : i + _AHEAD]) + _touch(t, runs, b[i : i + _AHEAD])
            for j in range(len(b)) if crossed else range(i, i + 1):
                out[i * len(b) + j if crossed else i] = over_runs(formula, t, runs, a[i], b[j], weighted)

    return compiled(score)
