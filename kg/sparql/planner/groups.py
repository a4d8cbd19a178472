"""Planning queries and their groups: joins between the clauses that fix an order, and filters as early as may be."""

from itertools import groupby, islice, pairwise

from kg.sparql.planner import counts, lookups, scope
from kg.sparql.planner.estimates import PASSING, SEEK, Estimate, estimate
from kg.sparql.planner.joins import HASH, Context, Join, Partial, braced, lines
from kg.sparql.planner.statistics import Statistics
from kg.sparql.planner.syntax import (
    NOTHING,
    Bind,
    Expression,
    Group,
    Minus,
    Optional,
    Pattern,
    Select,
    Triple,
    Union,
    Unplannable,
    Values,
)

_AGGREGATING = {"GROUP", "HAVING", "COUNT", "SUM", "AVG", "MIN", "MAX", "SAMPLE", "GROUP_CONCAT"}
# Planning stays under about 50 ms.
_MOST_ESTIMATES = 20_000
_MOST_PATTERNS = 80
# A loop that costs less than this is taken without planning the alternative.
_CHEAP = 5000


class Planner:
    def __init__(self, statistics: Statistics) -> None:
        self._statistics = statistics
        self._known: dict[object, Estimate | None] = {}
        self._estimates = 0

    def select(self, select: Select) -> Estimate:
        if answered := counts.from_statistics(select, self._statistics):
            return Estimate(answered, len(self._statistics.predicates), SEEK)
        words, where, values = select.head.words | select.modifiers.words, select.where, select.values
        if values and values.may_bind <= where.binds and not words & _AGGREGATING:
            where, values = Group([*where.patterns, values], where.filters), None
        may_stop = "ASK" in words or ("LIMIT" in words and not words & (_AGGREGATING | {"ORDER"}))
        body = self.group(where, Context(may_stop=may_stop))
        text = lines(
            f"{select.head.text} WHERE {braced(body.text)}", select.modifiers.text, values.text if values else ""
        )
        return Estimate(text, _rows_left(select, words, body.rows), body.cost)

    def group(self, group: Group, context: Context) -> Partial:
        if len(group.patterns) > _MOST_PATTERNS:
            raise Unplannable(f"a group has more than {_MOST_PATTERNS} patterns")
        pending, visible = list(group.filters), group.may_bind | context.may_bind

        def add_filters(partial: Partial) -> Partial:
            ready = [
                test for test in pending if test.is_steady and test.mentions & visible <= partial.binds | context.binds
            ]
            if not ready:
                return partial
            pending[:] = [test for test in pending if not any(test is done for done in ready)]
            text = braced(lines(partial.text, self._filters(ready, context.inside(partial))))
            return partial.then(text, partial.rows * PASSING, partial.rows * len(ready))

        so_far = Partial()
        for is_barrier, run in groupby(
            scope.hoisted(group.patterns), lambda pattern: isinstance(pattern, scope.BARRIERS)
        ):
            patterns = list(run)
            if is_barrier:
                for barrier in patterns:
                    so_far = add_filters(self._barrier(barrier, so_far, context))
            else:
                join = Join(context, self._run, add_filters)
                so_far = join.order(so_far, [*patterns, *self._hints(group, patterns, context)])
        return so_far._replace(text=lines(so_far.text, self._filters(pending, context.inside(so_far))))

    def _hints(self, group: Group, patterns: list[Pattern], context: Context) -> list[Values]:
        hints: list[Values] = []
        for test in (test for test in group.filters if not test.mentions & context.may_bind):
            found = (lookups.hint_for(test, p, self._statistics) for p in patterns if isinstance(p, Triple))
            hints += islice(filter(None, found), 1)
        return hints

    def _run(self, pattern: Pattern, context: Context) -> Estimate | None:
        self._estimates += 1
        if self._estimates > _MOST_ESTIMATES:
            raise Unplannable("it is too large to plan")
        mentions = pattern.mentions
        key = pattern, context.binds & mentions, context.may_bind & mentions, context.is_correlated, context.may_stop
        if key not in self._known:
            self._known[key] = self._estimate(pattern, context)
        return self._known[key]

    def _estimate(self, pattern: Pattern, context: Context) -> Estimate | None:
        if isinstance(pattern, Triple):
            return estimate(pattern, context.binds, self._statistics)
        if isinstance(pattern, Values):
            is_legal = not (context.is_correlated and pattern.may_bind & context.may_bind)
            return Estimate(pattern.text, len(pattern.rows), len(pattern.rows)) if is_legal else None
        if isinstance(pattern, Select):
            inner = None if context.is_correlated else self.select(pattern)
            return inner and inner._replace(text=braced(inner.text))
        assert isinstance(pattern, Union)
        if not context.is_correlated:
            context = Context(may_stop=context.may_stop)
        elif not all(scope.can_correlate(group, context.may_bind) for group in pattern.groups):
            return None
        branches = [self.group(group, context) for group in pattern.groups]
        text = " UNION ".join(braced(branch.text) for branch in branches)
        return Estimate(text, sum(branch.rows for branch in branches), sum(branch.cost for branch in branches))

    def _barrier(self, barrier: Pattern, before: Partial, context: Context) -> Partial:
        if isinstance(barrier, Bind):
            expression = self._expression(barrier.expression, context.inside(before))
            return before.then(
                lines(before.text, f"BIND({expression} AS {barrier.variable})"), before.rows, before.rows, barrier
            )
        assert isinstance(barrier, Optional | Minus)
        group, is_optional = barrier.group, isinstance(barrier, Optional)
        inside = context.inside(before)
        can_loop = scope.can_correlate(group, inside.may_bind) and bool(group.binds & before.binds)
        looped = self.group(group, inside) if can_loop or context.is_correlated else None
        whole = None
        if not (looped and (context.is_correlated or context.may_stop or before.rows * looped.cost < _CHEAP)):
            # An OPTIONAL's own filters see the variables before it.
            whole = self.group(group, Context(may_bind=before.may_bind if is_optional else NOTHING))
        rows = before.rows * (max(1.0, looped.rows if looped else 1.0) if is_optional else 1.0)
        if looped and (not whole or before.rows * looped.cost < whole.cost + HASH * (whole.rows + before.rows)):
            if is_optional:
                text = lines(before.text, f"LATERAL {braced(f'OPTIONAL {braced(looped.text)}')}")
            else:
                text = braced(lines(before.text, f"FILTER NOT EXISTS {braced(looped.text)}"))
            return before.then(text, rows, before.rows * looped.cost, barrier)
        assert whole is not None
        text = lines(before.text, f"{'OPTIONAL' if is_optional else 'MINUS'} {braced(whole.text)}")
        return before.then(text, rows, whole.cost + HASH * (whole.rows + before.rows), barrier)

    def _filters(self, tests: list[Expression], context: Context) -> str:
        return lines(*(f"FILTER({self._expression(test, context)})" for test in tests))

    def _expression(self, expression: Expression, context: Context) -> str:
        pieces = expression.pieces
        return " ".join(
            piece if isinstance(piece, str) else braced(self.group(piece, context).text) for piece in pieces
        )


def _rows_left(select: Select, words: set[str], rows: float) -> float:
    if words & _AGGREGATING and "GROUP" not in words:
        return 1.0
    tokens = select.modifiers.tokens
    limits = [after.text for token, after in pairwise(tokens) if token.text.upper() == "LIMIT"]
    return min([rows, *map(float, limits)])
