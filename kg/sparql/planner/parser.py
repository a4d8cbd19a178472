"""Reading a valid query into the planner's syntax. Anything unusual makes it Unplannable."""

import re
from collections.abc import Mapping, Sequence
from itertools import count, pairwise

from kg.sparql.planner.syntax import (
    HIDDEN,
    NOTHING,
    Bind,
    Clause,
    Expression,
    Group,
    Minus,
    Optional,
    Path,
    Pattern,
    Select,
    Triple,
    Union,
    Unplannable,
    Values,
    variables_in,
)
from kg.sparql.planner.terms import TermReader
from kg.sparql.tokens import Token

# These give another value at each call, so an expression with one must be evaluated as often as it was written to be.
_UNSTEADY = re.compile(r"RAND|UUID|BNODE", re.IGNORECASE)
_OPERANDS = ("variable", "number", "string", "name", "iri", "language")


class Parser(TermReader):
    def __init__(self, query: str, tokens: Sequence[Token], prefixes: Mapping[str, str]) -> None:
        super().__init__(query, tokens, prefixes)
        if HIDDEN[1:] in query:
            raise Unplannable("it uses the planner's own variable names")
        if any(token.kind == "string" and "\n" in token.text for token in tokens):
            raise Unplannable("a string spans lines")
        self._numbers = count(1)
        self._blank_nodes: dict[str, str] = {}

    def query(self) -> tuple[str, Select]:
        while self.take("PREFIX"):
            prefix = self.next().text.removesuffix(":")
            self.prefixes[prefix] = self.iri()[1:-1]
        if self.key not in ("SELECT", "ASK", "CONSTRUCT", "DESCRIBE"):
            self.give_up()
        prologue, select = self.text[: self.token.start], self._select()
        self.expect("")
        return prologue, select

    def _hidden(self) -> str:
        return f"{HIDDEN}{next(self._numbers)}"

    def _clause(self, ends: tuple[str, ...]) -> Clause:
        """Pass over tokens up to one of `ends` outside brackets."""
        start = self.at
        while self.key not in ends and self.key != "":
            if self.key == "(":
                self.skip_brackets()
            elif self.key.startswith("FROM") or self.key == "{":
                self.give_up()
            else:
                self.next()
        return Clause(self.source(start, self.at), self.tokens[start : self.at])

    def _select(self) -> Select:
        start, form = self.at, self.next().text.upper()
        is_short_construct = form == "CONSTRUCT" and self.key != "{"
        if form == "CONSTRUCT" and not is_short_construct:
            self.skip_brackets()
        self._clause(("WHERE", "{"))
        head = Clause(self.source(start, self.at), self.tokens[start : self.at])
        self.take("WHERE")
        start, where = self.at, self._group()
        if is_short_construct:
            head = Clause(f"CONSTRUCT {self.source(start, self.at)}", head.tokens)
        modifiers = self._clause(("VALUES", "}"))
        values = self._values() if self.take("VALUES") else None

        texts = [token.text.upper() for token in (*head.tokens, *modifiers.tokens)]
        if "( DISTINCT *" in " ".join(texts):
            raise Unplannable("COUNT(DISTINCT *) would see the planner's own variables")
        if "{" in texts and form != "CONSTRUCT":
            raise Unplannable("it has EXISTS outside its WHERE clause")
        if head.tokens[-1].text == "*":
            in_scope = where.may_bind | (values.may_bind if values else NOTHING)
            if not (named := sorted(name for name in in_scope if not name.startswith(HIDDEN))):
                raise Unplannable("it has no variables")
            listed = [Token("variable", name, 0) for name in named]
            head = Clause(head.text[:-1] + " " + " ".join(named), [*head.tokens[:-1], *listed])
        return Select(head, where, modifiers, values, *_projection(head.tokens))

    def _group(self) -> Group:
        self.expect("{")
        patterns: list[Pattern] = [self._select()] if self.key == "SELECT" else []
        filters = []
        while not self.take("}"):
            if self.take("."):
                continue
            if self.key == "{":
                groups = [self._group()]
                while self.take("UNION"):
                    groups.append(self._group())
                patterns += _unwrapped(Union(groups))
            elif self.take("OPTIONAL"):
                patterns.append(self._optional())
            elif self.take("MINUS"):
                patterns.append(Minus(self._group()))
            elif self.take("FILTER"):
                filters += self._constraint()
            elif self.take("BIND"):
                patterns.append(self._bind())
            elif self.take("VALUES"):
                patterns.append(self._values())
            else:
                has_properties = self.key == "[" and self.keys[self.at + 1] != "]"
                subject = self._node(patterns)
                if not has_properties or self._at_verb():
                    self._properties(subject, patterns)
        return Group(patterns, filters)

    def _optional(self) -> Optional:
        group = self._group()
        if not group.filters and any(isinstance(p, Union) and p.groups[0].filters for p in group.patterns[:1]):
            raise Unplannable("engines differ on whose filter stands in OPTIONAL {{ }}")
        return Optional(group)

    def _node(self, patterns: list[Pattern]) -> str:
        if self.take("["):
            node = self._hidden()
            if self.key != "]":
                self._properties(node, patterns)
            self.expect("]")
            return node
        if self.token.kind == "blank":
            return self._blank_nodes.setdefault(self.next().text, self._hidden())
        return self.term()

    def _at_verb(self) -> bool:
        return self.token.kind in ("variable", "iri", "name") or self.token.text in ("a", "^", "(", "!")

    def _properties(self, subject: str, patterns: list[Pattern]) -> None:
        while True:
            verb = self.term() if self.token.kind == "variable" else self.path()
            self._add(subject, verb, self._node(patterns), patterns)
            while self.take(","):
                self._add(subject, verb, self._node(patterns), patterns)
            if self.key != ";":
                return
            while self.take(";"):
                pass
            if not self._at_verb():
                return

    def _add(self, subject: str, path: Path | str, value: str, patterns: list[Pattern]) -> None:
        """Split sequences and inverses into plain triples, as SPARQL's own translation does."""
        if isinstance(path, Path) and path.operator == "^":
            self._add(value, path.parts[0], subject, patterns)
        elif isinstance(path, Path) and path.operator == "/":
            nodes = [subject, *(self._hidden() for _ in path.parts[1:]), value]
            for start, step, end in zip(nodes, path.parts, nodes[1:], strict=False):
                self._add(start, step, end, patterns)
        else:
            patterns.append(Triple(subject, path, value))

    def _values(self) -> Values:
        def row() -> list[str]:
            if is_single:
                return ["UNDEF" if self.take("UNDEF") else self.term()]
            self.expect("(")
            terms = []
            while not self.take(")"):
                terms.append("UNDEF" if self.take("UNDEF") else self.term())
            return terms

        is_single = self.key != "("
        variables, rows = row(), []
        self.expect("{")
        while not self.take("}"):
            rows.append(row())
        return Values(variables, rows)

    def _bind(self) -> Bind | Values:
        start = self.at + 1
        self.skip_brackets()
        end = self.at
        if self.keys[end - 3] != "AS":
            self.give_up()
        variable, expression = "?" + self.tokens[end - 2].text[1:], self._expression(start, end - 3)
        self.at = end
        if len(expression.terms) == 1 and expression.terms[0][0] in "<\"'":
            return Values([variable], [expression.terms])
        return Bind(expression, variable)

    def _constraint(self) -> list[Expression]:
        """Read a filter, as its conjuncts."""
        start = self.at
        while self.key not in ("(", "{"):
            self.next()
        self.skip_brackets()
        end, spans = self.at, [(start, self.at)]
        if self.keys[start] == "(" and len(self.split(start + 1, end - 1, "||")) == 1:
            spans = self.split(start + 1, end - 1, "&&")
        conjuncts = [self._expression(*span) for span in spans]
        self.at = end
        return conjuncts

    def _expression(self, start: int, end: int) -> Expression:
        pieces: list[str | Group] = []
        terms, copied = [], start
        self.at = start
        while self.at < end:
            before = self.tokens[self.at - 1]
            if self.key == "{":
                pieces += [self.source(copied, self.at), self._group()]
                terms.append("{}")
                copied = self.at
            elif self.token.kind == "iri" and (
                before.kind in _OPERANDS or before.text.lower() in (")", "true", "false")
            ):
                raise Unplannable("a comparison looks like an IRI")
            else:
                is_term = self.token.kind in ("variable", "iri", "name", "string")
                terms.append(self.term() if is_term else self.next().text.upper())
        tokens = self.tokens[start:end]
        is_steady = not any(token.kind == "word" and _UNSTEADY.search(token.text) for token in tokens)
        return Expression([*pieces, self.source(copied, end)], terms, variables_in(tokens), is_steady)


def _unwrapped(union: Union) -> list[Pattern]:
    """Braces round nothing but joins mean nothing."""
    (group, *others) = union.groups
    if not others and not group.filters and not any(isinstance(p, Optional | Minus | Bind) for p in group.patterns):
        return group.patterns
    return [union]


def _projection(head: Sequence[Token]) -> tuple[frozenset[str], frozenset[str]]:
    plain, computed, depth = [], [], 0
    for before, token in pairwise(head):
        depth += {"(": 1, ")": -1}.get(token.text, 0)
        if depth == 0:
            plain.append(token)
        elif before.text.upper() == "AS":
            computed.append(token)
    return variables_in(plain), variables_in(computed)
