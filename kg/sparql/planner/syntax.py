"""The part of SPARQL that the planner reads. Whatever it need not understand stays as source text.

Each pattern knows three sets of variables: those it `mentions` anywhere, those it `may_bind`, and those it
`binds` in every solution.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from kg.sparql.tokens import Token

Variables = frozenset[str]
NOTHING: Variables = frozenset()
# Blank nodes and the middles of paths become variables that start so.
HIDDEN = "?_kg"


class Unplannable(Exception):
    """The query is to run as written."""


def union_of(sets: Iterable[Variables]) -> Variables:
    return NOTHING.union(*sets)


def variables_in(tokens: Iterable[Token]) -> Variables:
    return frozenset("?" + token.text[1:] for token in tokens if token.kind == "variable")


def is_variable(term: object) -> bool:
    return isinstance(term, str) and term[0] == "?"


class Path(NamedTuple):
    """`operator` is one of ^ / | * + ?. A term is its text, with IRIs written in full."""

    operator: str
    parts: tuple["Path | str", ...]

    def __str__(self) -> str:
        if self.operator == "^":
            return f"(^{self.parts[0]})"
        joined = self.operator.join(map(str, self.parts))
        return f"({joined})" if self.operator in "/|" else f"({joined}{self.operator})"


def inverse(path: Path | str) -> Path | str:
    """Turn a path round from the inside, where Oxigraph won't turn it back."""
    if isinstance(path, str):
        return Path("^", (path,))
    if path.operator == "^":
        return path.parts[0]
    return Path(path.operator, tuple(map(inverse, reversed(path.parts))))


class Pattern:
    mentions: Variables = NOTHING
    may_bind: Variables = NOTHING
    binds: Variables = NOTHING


@dataclass(eq=False)
class Triple(Pattern):
    subject: str
    predicate: Path | str
    object: str

    def __post_init__(self) -> None:
        terms = self.subject, self.predicate, self.object
        self.mentions = self.may_bind = self.binds = frozenset(str(term) for term in terms if is_variable(term))
        self.text = f"{self.subject} {self.predicate} {self.object} ."


@dataclass(eq=False)
class Values(Pattern):
    """`is_hint` marks a list that only repeats what a filter demands."""

    variables: Sequence[str]
    rows: Sequence[Sequence[str]]
    is_hint: bool = False

    def __post_init__(self) -> None:
        self.mentions = self.may_bind = frozenset(self.variables)
        self.binds = frozenset(v for i, v in enumerate(self.variables) if all(row[i] != "UNDEF" for row in self.rows))
        rows = " ".join(f"({' '.join(row)})" for row in self.rows)
        self.text = f"VALUES ({' '.join(self.variables)}) {{ {rows} }}"


class Expression(NamedTuple):
    """`pieces` are source text with the patterns of any EXISTS between. `terms` are its tokens, IRIs in full."""

    pieces: Sequence["str | Group"]
    terms: Sequence[str]
    mentions: Variables
    is_steady: bool


@dataclass(eq=False)
class Bind(Pattern):
    expression: Expression
    variable: str

    def __post_init__(self) -> None:
        self.may_bind = frozenset([self.variable])
        self.mentions = self.expression.mentions | self.may_bind


@dataclass(eq=False)
class Group(Pattern):
    patterns: list[Pattern]
    filters: list[Expression] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.mentions = union_of(item.mentions for item in [*self.patterns, *self.filters])  # type: ignore[attr-defined]
        self.may_bind = union_of(pattern.may_bind for pattern in self.patterns)
        self.binds = union_of(pattern.binds for pattern in self.patterns)


@dataclass(eq=False)
class Union(Pattern):
    """One group in braces, or several alternatives."""

    groups: list[Group]

    def __post_init__(self) -> None:
        self.mentions = union_of(group.mentions for group in self.groups)
        self.may_bind = union_of(group.may_bind for group in self.groups)
        self.binds = self.may_bind.intersection(*(group.binds for group in self.groups))


@dataclass(eq=False)
class Optional(Pattern):
    group: Group

    def __post_init__(self) -> None:
        self.mentions, self.may_bind = self.group.mentions, self.group.may_bind


@dataclass(eq=False)
class Minus(Pattern):
    group: Group

    def __post_init__(self) -> None:
        self.mentions = self.group.mentions


class Clause(NamedTuple):
    """Source text that the planner mostly passes on, and its tokens."""

    text: str
    tokens: Sequence[Token]

    @property
    def words(self) -> set[str]:
        return {token.text.upper() for token in self.tokens if token.kind == "word"}


@dataclass(eq=False)
class Select(Pattern):
    """A query of any form, or a subquery. `plain` and `computed` are the variables that it projects."""

    head: Clause
    where: Group
    modifiers: Clause
    values: Values | None
    plain: Variables
    computed: Variables

    def __post_init__(self) -> None:
        self.mentions = self.may_bind = self.plain | self.computed
        self.binds = self.plain & self.where.binds
