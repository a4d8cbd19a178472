"""A cursor over a query's tokens, which reads terms and property paths."""

import re
from collections.abc import Mapping, Sequence
from typing import NoReturn

from kg.sparql.planner.syntax import Path, Unplannable
from kg.sparql.tokens import NESTING, Token
from kg.vocabulary import PREFIXES

RDF_TYPE = f"<{PREFIXES['rdf']}type>"
_ABSOLUTE = re.compile(r"<[A-Za-z][A-Za-z0-9+.-]*:[^\\]*>")
_DOT_SEGMENT = re.compile(r"[/:]\.\.?[/>?#]")


class TermReader:
    def __init__(self, query: str, tokens: Sequence[Token], prefixes: Mapping[str, str]) -> None:
        self.text = query
        self.tokens = [*tokens, Token("end", "", len(query))]
        self.keys = [token.text.upper() if token.kind == "word" else token.text for token in self.tokens]
        self.prefixes = dict(prefixes)
        self.at = 0

    @property
    def token(self) -> Token:
        return self.tokens[self.at]

    @property
    def key(self) -> str:
        return self.keys[self.at]

    def give_up(self) -> NoReturn:
        raise Unplannable(f"the planner does not handle {self.token.text[:40] or 'the end of the query'!r} there")

    def next(self) -> Token:
        token = self.tokens[self.at]
        if token.kind == "end":
            self.give_up()
        self.at += 1
        return token

    def take(self, key: str) -> bool:
        if self.keys[self.at] != key:
            return False
        self.at += 1
        return True

    def expect(self, key: str) -> None:
        if not self.take(key):
            self.give_up()

    def source(self, start: int, end: int) -> str:
        last = self.tokens[end - 1]
        return self.text[self.tokens[start].start : last.start + len(last.text)] if end > start else ""

    def skip_brackets(self) -> None:
        depth = NESTING.get(self.next().text, 0)
        while depth > 0:
            depth += NESTING.get(self.next().text, 0)

    def split(self, start: int, end: int, separator: str) -> list[tuple[int, int]]:
        return [
            (start + first, start + last) for first, last in split_outside_brackets(self.keys[start:end], separator)
        ]

    def iri(self) -> str:
        """Read an IRI or a prefixed name. The statistics know IRIs in full, so only sure ones will do."""
        kind, text, _ = self.token
        if kind == "name":
            prefix, _, local = text.partition(":")
            text = f"<{self.prefixes[prefix]}{local.replace(chr(92), '')}>" if prefix in self.prefixes else ""
        if not _ABSOLUTE.fullmatch(text) or _DOT_SEGMENT.search(text):
            self.give_up()
        self.at += 1
        return text

    def term(self) -> str:
        kind, text, start = self.token
        if kind in ("iri", "name"):
            return self.iri()
        if text in ("+", "-") and self.tokens[self.at + 1][::2] == ("number", start + 1):
            return self.next().text + self.next().text
        if kind not in ("variable", "string", "number") and text not in ("true", "false"):
            self.give_up()
        self.at += 1
        if kind == "variable":
            return "?" + text[1:]
        if kind == "string" and self.token.kind == "language":
            return text + self.next().text.lower()
        return f"{text}^^{self.iri()}" if kind == "string" and self.take("^^") else text

    def path(self, operators: str = "|/") -> Path | str:
        if not operators:
            return self._step()
        parts = [self.path(operators[1:])]
        while self.take(operators[0]):
            parts.append(self.path(operators[1:]))
        return parts[0] if len(parts) == 1 else Path(operators[0], tuple(parts))

    def _step(self) -> Path | str:
        if self.take("^"):
            return Path("^", (self._step(),))
        step: Path | str
        if self.take("("):
            step = self.path()
            self.expect(")")
        elif self.token.text == "a":
            self.at += 1
            step = RDF_TYPE
        else:
            step = self.iri()
        if self.key == "+" and self.tokens[self.at + 1][::2] == ("number", self.token.start + 1):
            self.give_up()  # a path or a sign
        return Path(self.next().text, (step,)) if self.key in ("*", "+", "?") else step


def split_outside_brackets(texts: Sequence[str], separator: str) -> list[tuple[int, int]]:
    spans, start, depth = [], 0, 0
    for at, text in enumerate(texts):
        depth += NESTING.get(text, 0)
        if depth == 0 and text == separator:
            spans.append((start, at))
            start = at + 1
    return [*spans, (start, len(texts))]
