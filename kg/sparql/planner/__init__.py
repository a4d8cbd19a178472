"""Rewriting a query so that Oxigraph runs it in a good order. A rewrite never changes an answer."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from kg.sparql.planner.groups import Planner
from kg.sparql.planner.parser import Parser
from kg.sparql.planner.scope import require_well_scoped
from kg.sparql.planner.statistics import Statistics
from kg.sparql.planner.syntax import NOTHING, Unplannable
from kg.sparql.tokens import Token

__all__ = ["Plan", "Statistics", "plan"]


class Plan(NamedTuple):
    """`query` is what Oxigraph runs; `reason` says why, if that is the query as written."""

    query: str
    reason: str | None = None


def plan(query: str, tokens: Sequence[Token], prefixes: Mapping[str, str], statistics: Statistics) -> Plan:
    """Plan a query that Oxigraph has found valid."""
    try:
        prologue, select = Parser(query, tokens, prefixes).query()
        require_well_scoped(select.where, NOTHING)
        return Plan(prologue + Planner(statistics).select(select).text)
    except Unplannable as reason:
        return Plan(query, str(reason))
    except RecursionError:
        return Plan(query, "it nests too deeply")
