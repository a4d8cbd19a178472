"""When a pattern may move, and when it may be run once for each solution before it."""

from kg.sparql.planner.syntax import (
    NOTHING,
    Bind,
    Group,
    Minus,
    Optional,
    Pattern,
    Select,
    Union,
    Unplannable,
    Values,
    Variables,
)

BARRIERS = (Optional, Minus, Bind)


def hoisted(patterns: list[Pattern]) -> list[Pattern]:
    """Move each joined pattern up past the OPTIONAL, MINUS and BIND clauses that can't tell the difference."""
    arranged: list[Pattern] = []
    for pattern in patterns:
        place = len(arranged)
        if not isinstance(pattern, BARRIERS):
            for at in reversed(range(len(arranged))):
                if isinstance(barrier := arranged[at], BARRIERS):
                    bound_before = NOTHING.union(*(earlier.binds for earlier in arranged[:at]))
                    if not (barrier.mentions & pattern.may_bind <= bound_before and is_steady(barrier)):
                        break
                    place = at
        arranged.insert(place, pattern)
    return arranged


def is_steady(pattern: Pattern) -> bool:
    """Tell whether a pattern gives the same solutions each time that it is run."""
    if isinstance(pattern, Bind):
        return pattern.expression.is_steady
    if isinstance(pattern, Optional | Minus):
        return is_steady(pattern.group)
    if isinstance(pattern, Union):
        return all(map(is_steady, pattern.groups))
    if isinstance(pattern, Group):
        return all(test.is_steady for test in pattern.filters) and all(map(is_steady, pattern.patterns))
    return True


def require_well_scoped(group: Group, outer: Variables, filters_see_outer: bool = False) -> None:
    """Give up on a query in which a group asks about an outer variable before it has bound that variable itself.

    In any other query, a group gives the same solutions whether or not the outer variables are bound first.
    Oxigraph's own answers to these queries depend on the order that it picks.
    """
    bound = NOTHING
    for pattern in group.patterns:
        if isinstance(pattern, BARRIERS) and not pattern.mentions & outer <= bound:
            raise Unplannable("an inner OPTIONAL, MINUS or BIND uses a variable from outside its group")
        if outer and isinstance(pattern, Minus) and not pattern.group.binds & bound:
            raise Unplannable("an inner MINUS may share no variable with what it follows")
        around = outer.union(*(other.may_bind for other in group.patterns if other is not pattern))
        if isinstance(pattern, Select):
            require_well_scoped(pattern.where, around & pattern.plain)
        for inner in pattern.groups if isinstance(pattern, Union) else []:
            require_well_scoped(inner, around)
        if isinstance(pattern, Optional | Minus):
            require_well_scoped(pattern.group, around, filters_see_outer=isinstance(pattern, Optional))
        bound |= pattern.binds
    if not filters_see_outer and any(not test.mentions & outer <= bound for test in group.filters):
        raise Unplannable("an inner FILTER uses a variable from outside its group")
    for expression in [
        *group.filters,
        *(pattern.expression for pattern in group.patterns if isinstance(pattern, Bind)),
    ]:
        for inner in (piece for piece in expression.pieces if isinstance(piece, Group)):
            require_well_scoped(inner, outer | group.may_bind, filters_see_outer=True)
            if not can_correlate(inner, outer | group.may_bind):
                raise Unplannable("an EXISTS holds a MINUS, or a subquery, or sets an outer variable")


def can_correlate(group: Group, outer: Variables) -> bool:
    """Tell whether a well-scoped group may run once for each outer solution."""

    def allows(pattern: Pattern) -> bool:
        if isinstance(pattern, Values | Bind):
            return not pattern.may_bind & outer  # LATERAL forbids it
        if isinstance(pattern, Optional):
            return can_correlate(pattern.group, outer | group.may_bind)
        if isinstance(pattern, Union):
            return all(can_correlate(branch, outer) for branch in pattern.groups)
        return not isinstance(pattern, Minus | Select)

    return is_steady(group) and all(map(allows, group.patterns))
