"""Values for a query's variables that come from outside it, as rdflib's `initBindings` do."""

from collections.abc import Mapping
from typing import Any

from pyoxigraph import RdfFormat, Variable, parse

from kg.errors import InvalidInput
from kg.sparql.tokens import tokenize

Bindings = Mapping[Variable, Any]


def read_bindings(written: Mapping[str, str]) -> Bindings:
    """Take each variable's name, with a term as N-Triples writes it."""
    bindings = {}
    for name, term in written.items():
        try:
            (quad,) = parse(f"<urn:s> <urn:p> {term} .", RdfFormat.N_TRIPLES)
            bindings[Variable(name)] = quad.object
        except (SyntaxError, ValueError) as error:
            raise InvalidInput(f"${name} must name a variable and give it one term in N-Triples: {error}") from None
    return bindings


def with_values(query: str, bindings: Bindings) -> tuple[str, Bindings]:
    """Oxigraph substitutes only the variables that a SELECT returns. Bind any others at the start of its pattern."""
    tokens, depth = tokenize(query) if bindings else [], 0
    for at, token in enumerate(tokens[:-1]):
        depth += (token.text == "(") - (token.text == ")")
        if token.text == "{" and depth == 0:
            head = {own.text.upper() if own.kind == "word" else own.text.replace("$", "?") for own in tokens[:at]}
            if "SELECT" not in head or tokens[at + 1].text.upper() == "SELECT":
                break
            hidden = {name: term for name, term in bindings.items() if str(name) not in head}
            rows = "".join(f" VALUES {name} {{ {term} }}" for name, term in hidden.items())
            rest = {name: term for name, term in bindings.items() if name not in hidden}
            return query[: token.start + 1] + rows + query[token.start + 1 :], rest
    return query, bindings
