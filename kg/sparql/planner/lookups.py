"""Turning a filter into a list of candidates to start from. The filter stays, so a list may hold too many."""

import re
from collections.abc import Sequence

from kg.sparql.planner.statistics import Statistics
from kg.sparql.planner.syntax import Expression, Triple, Values, is_variable
from kg.sparql.planner.terms import split_outside_brackets
from kg.sparql.planner.text_index import Match

MOST_CANDIDATES = 5000
_STRING = re.compile(
    r"""(["'])((?:(?!["'\\])[ -~])+)\1(?:@[a-z0-9-]+|\^\^<http://www.w3.org/2001/XMLSchema#string>)?"""
)
_TESTS: dict[str, Match] = {"STRSTARTS": "starts", "STRENDS": "ends", "CONTAINS": "contains"}
# Letters that a regular expression must match first, where it has no alternatives.
_LITERAL_START = re.compile(r"(\^?)([\w '-]+)(\$$|(?![*?{]))", re.ASCII)
_FLAGS = ('"i"', "'i'", '""', "''")

Terms = Sequence[str]


def hint_for(test: Expression, triple: Triple, statistics: Statistics) -> Values | None:
    """List the values that a variable of this triple must be among to pass the test."""
    if len(test.mentions) != 1 or not test.mentions <= triple.binds:
        return None
    (variable,) = test.mentions
    found = _Search(variable, statistics, triple.predicate if variable == triple.object else None).any_of(test.terms)
    return None if found is None else Values([variable], [[term] for term in dict.fromkeys(found)], is_hint=True)


def _split(terms: Terms, separator: str) -> list[Terms]:
    return [terms[start:end] for start, end in split_outside_brackets(terms, separator)]


def _arguments(terms: Terms) -> list[Terms] | None:
    """Give the comma-separated parts of `( ... )`, if the brackets enclose all of it."""
    if len(terms) < 2 or terms[0] != "(" or split_outside_brackets(terms, ")")[0][1] != len(terms) - 1:
        return None
    return _split(terms[1:-1], ",")


def _text(terms: Terms) -> str | None:
    return match[2] if len(terms) == 1 and (match := _STRING.fullmatch(terms[0])) else None


class _Search:
    def __init__(self, variable: str, statistics: Statistics, predicate: object) -> None:
        self._variable = variable
        self._index = statistics.text_index(predicate)

    def any_of(self, terms: Terms) -> list[str] | None:
        return self._all([self._one(alternative) for alternative in _split(terms, "||")])

    @staticmethod
    def _all(lists: list[list[str] | None]) -> list[str] | None:
        found = [term for own in lists for term in own or ()]
        return None if None in lists or len(found) > MOST_CANDIDATES else found

    def _one(self, terms: Terms) -> list[str] | None:
        if (inner := _arguments(terms)) and len(inner) == 1:
            return self.any_of(inner[0])
        if len(sides := _split(terms, "=")) == 2:
            return self._equal(*sides)
        if len(sides := _split(terms, "IN")) == 2 and (options := _arguments(sides[1])):
            return self._all([self._equal(sides[0], option) for option in options])
        name, arguments = terms[0] if terms else "", _arguments(terms[1:]) or []
        if name == "SAMETERM" and len(arguments) == 2:
            return self._equal(*arguments)
        if name in _TESTS and len(arguments) == 2:
            return self._matching(arguments[0], _TESTS[name], _text(arguments[1]))
        if name == "REGEX" and len(arguments) >= 2 and all(len(f) == 1 and f[0] in _FLAGS for f in arguments[2:]):
            pattern = _text(arguments[1]) or ""
            if "|" not in pattern and (match := _LITERAL_START.match(pattern)):
                kinds: tuple[Match, ...] = ("contains", "ends", "starts", "equals")
                return self._matching(arguments[0], kinds[2 * bool(match[1]) + bool(match[3])], match[2])
        return None

    def _equal(self, first: Terms, second: Terms) -> list[str] | None:
        subject, constant = (first, second) if any(map(is_variable, first)) else (second, first)
        if list(subject) == [self._variable] and len(constant) == 1 and (constant[0][0] == "<" or _text(constant)):
            # One spelling for each string, so that no term is listed twice.
            match = _STRING.fullmatch(constant[0])
            suffix = constant[0][match.end(2) + 1 :] if match else ""
            return [f'"{match[2]}"{suffix if suffix.startswith("@") else ""}' if match else constant[0]]
        return self._matching(subject, "equals", _text(constant))

    def _matching(self, subject: Terms, match: Match, needle: str | None) -> list[str] | None:
        while len(subject) > 3 and subject[0] in ("STR", "LCASE", "UCASE") and _arguments(subject[1:]):
            subject = subject[2:-1]
        if self._index is None or needle is None or list(subject) != [self._variable]:
            return None
        return self._index.candidates(match, needle, MOST_CANDIDATES)
