"""Ordering the patterns of one join.

The cheapest step is always taken next: start a new partial result from a pattern, extend one by a pattern, or
join two. So two selective ends of a query grow towards each other and meet in a hash join.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from kg.sparql.planner.estimates import SEEK, Estimate
from kg.sparql.planner.syntax import NOTHING, Pattern, Values, Variables

# The cost of putting a row in a hash table or looking one up.
HASH = 1.5
# A query that may stop early builds no hash table with more rows than this.
_SMALL = 2000


class Partial(NamedTuple):
    """The text of a group's contents so far, and what is known of its solutions."""

    text: str = ""
    rows: float = 1.0
    cost: float = 0.0
    binds: Variables = NOTHING
    may_bind: Variables = NOTHING

    def then(self, text: str, rows: float, cost: float, added: "Pattern | Partial | None" = None) -> "Partial":
        binds, may_bind = (added.binds, added.may_bind) if added else (NOTHING, NOTHING)
        return Partial(text, max(rows, 1.0), self.cost + cost, self.binds | binds, self.may_bind | may_bind)


class Context(NamedTuple):
    """Where a group runs.

    `binds` and `may_bind` are variables from outside that it can see. If `is_correlated`, it runs once for each
    outer solution. If `may_stop`, only its first solutions may be needed.
    """

    binds: Variables = NOTHING
    may_bind: Variables = NOTHING
    is_correlated: bool = False
    may_stop: bool = False

    def inside(self, before: Partial) -> "Context":
        return Context(self.binds | before.binds, self.may_bind | before.may_bind, True, True)


def braced(text: str) -> str:
    return "{\n  " + text.replace("\n", "\n  ") + "\n}" if "\n" in text else f"{{ {text} }}"


def lines(*texts: str) -> str:
    return "\n".join(text for text in texts if text)


class _Step(NamedTuple):
    """`rank` is the step's cost with what its rows will cost later. Its text is made only if it is taken."""

    rank: float
    tie: str
    used: tuple[object, ...]
    make: Callable[[], Partial]


class Join:
    """`run` estimates a pattern in a context, or gives None if it can't run there. `finish` adds filters."""

    def __init__(
        self,
        context: Context,
        run: Callable[[Pattern, Context], Estimate | None],
        finish: Callable[[Partial], Partial],
    ) -> None:
        self._context = context
        self._run = run
        self._finish = finish

    def order(self, before: Partial, patterns: Sequence[Pattern]) -> Partial:
        partials, waiting = [before] if before.text else [], list(patterns)
        alone = {pattern: found for pattern in patterns if (found := self._run(pattern, self._context))}
        while waiting or len(partials) > 1:
            best = min(self._steps(partials, waiting, alone), key=lambda step: step[:2])
            waiting = [pattern for pattern in waiting if not any(pattern is used for used in best.used)]
            partials = [partial for partial in partials if not any(partial is used for used in best.used)]
            if (made := best.make()).text:
                partials.append(self._finish(made))
        return partials[0] if partials else before

    def _steps(
        self, partials: list[Partial], waiting: list[Pattern], alone: dict[Pattern, Estimate]
    ) -> Iterator[_Step]:
        context = self._context
        is_stuck = not any(pattern.may_bind & partial.may_bind for pattern in waiting for partial in partials)
        for pattern in waiting:
            own = alone[pattern]
            touching = [partial for partial in partials if pattern.may_bind & partial.may_bind]
            if isinstance(pattern, Values) and pattern.is_hint and touching:
                yield _Step(0.0, "", (pattern,), Partial)  # too late to help, and the filter is still there
                continue
            may_hash = not context.is_correlated and (not context.may_stop or own.rows < _SMALL)
            if may_hash or not partials:
                yield _start(pattern, own)
            for partial in touching or ([] if may_hash else partials):
                looped = self._run(pattern, context.inside(partial))
                if looped and (may_hash or touching or is_stuck or looped.rows < _SMALL):
                    yield _loop(partial, pattern, looped)
                if not looped or may_hash:
                    yield self._hash(partial, pattern, own, looped.rows if looped else 1.0)
        for first, second in combinations(partials, 2):
            if first.may_bind & second.may_bind or not waiting:
                yield _merge(first, second)

    def _hash(self, partial: Partial, pattern: Pattern, own: Estimate, fan_out: float) -> _Step:
        rows, cost = partial.rows * fan_out, own.cost + HASH * (own.rows + partial.rows)

        def make() -> Partial:
            both = (partial.text, own.text)
            return partial.then(
                lines(*map(braced if self._context.is_correlated else _sealed, both)), rows, cost, pattern
            )

        return _Step(cost + SEEK * rows, own.text, (partial, pattern), make)


def _sealed(text: str) -> str:
    """Oxigraph joins a subquery by hashing, and leaves its inside alone."""
    return f"{{ SELECT * {braced(text)} }}"


def _start(pattern: Pattern, own: Estimate) -> _Step:
    return _Step(own.cost + SEEK * own.rows, own.text, (pattern,), lambda: Partial().then(*own, pattern))


def _loop(partial: Partial, pattern: Pattern, looped: Estimate) -> _Step:
    rows, cost = partial.rows * looped.rows, partial.rows * looped.cost
    # At equal cost, extending beats starting anew: it leaves no join to do.
    return _Step(
        0.9 * (cost + SEEK * rows),
        looped.text,
        (partial, pattern),
        lambda: partial.then(lines(partial.text, f"LATERAL {braced(looped.text)}"), rows, cost, pattern),
    )


def _merge(first: Partial, second: Partial) -> _Step:
    rows = min(first.rows, second.rows) if first.may_bind & second.may_bind else first.rows * second.rows
    cost = HASH * (first.rows + second.rows)
    return _Step(
        cost + SEEK * rows,
        first.text,
        (first, second),
        lambda: first.then(lines(_sealed(first.text), _sealed(second.text)), rows, cost + second.cost, second),
    )
