"""Reusing a plan for queries that differ only in which word or resource they ask about."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache

from kg.errors import Error
from kg.sparql.planner import Plan
from kg.sparql.planner.statistics import Statistics
from kg.sparql.tokens import NESTING, Token, tokenize

_MARK = "lexkg-slot-"
_SLOT = re.compile(rf'"{_MARK}(\d+)"|<urn:{_MARK}(\d+)>')
_LONGEST = 10_000


class Shapes:
    """A constant stays in the shape if the plan may depend on it: a common term, or one in a FILTER."""

    def __init__(self, plan: Callable[[str], Plan], statistics: Statistics, base_iri: str) -> None:
        self._plan = plan
        resource = rf"<{re.escape(base_iri)}id/(?:[A-Za-z0-9:._-]+/)?[A-Za-z0-9][A-Za-z0-9:._-]*>"
        self._constant = re.compile(rf'(?i:FILTER).*|"[ !#-\[\]-~]+"|{resource}')
        ends = [end for predicate in statistics.predicates.values() for end in (predicate.subjects, predicate.objects)]
        terms = [*statistics.predicates, *(term for end in ends for term in end.common)]
        self._common = {term[: term.rfind('"') + 1] or term for term in terms}
        self._plan_of_shape = lru_cache(maxsize=512)(self._plan_shape)

    def planned(self, query: str) -> str | None:
        """Give the planned text, or None if this query has to be planned by itself."""
        # The guard reads each query that may hold a SERVICE.
        if len(query) > _LONGEST or _MARK in query or "service" in query.lower():
            return None
        constants: list[str] = []

        def slot(match: re.Match[str]) -> str:
            if match[0][0] not in '"<' or match[0] in self._common or "/." in match[0]:
                return match[0]
            constants.append(match[0])
            return f'"{_MARK}{len(constants) - 1}"' if match[0][0] == '"' else f"<urn:{_MARK}{len(constants) - 1}>"

        template = self._plan_of_shape(self._constant.sub(slot, query))
        return template and _SLOT.sub(lambda match: constants[int(match[1] or match[2])], template)

    def _plan_shape(self, shape: str) -> str | None:
        # What looked like a string may be the gap between two, or part of a comment, or of a filter of several lines.
        slots = [token for token in _outside_filters(tokenize(shape)) if _SLOT.fullmatch(token.text)]
        if len(slots) != shape.count(_MARK):
            return None
        try:
            planned = self._plan(shape)
        except Error:
            return None
        return None if planned.reason else planned.query


def _outside_filters(tokens: Iterable[Token]) -> Iterator[Token]:
    depth = None
    for token in tokens:
        if depth is not None:
            depth += NESTING.get(token.text, 0)
            depth = None if depth <= 0 and token.text in NESTING else depth
        elif token.kind in ("word", "name") and "FILTER" in token.text.upper():
            depth = 0
        else:
            yield token
