"""Answering whole-graph counts, and lists of predicates and classes, from the statistics."""

from kg.sparql.planner.statistics import Statistics
from kg.sparql.planner.syntax import HIDDEN, Clause, Select, Triple, Values, is_variable, variables_in
from kg.sparql.planner.terms import RDF_TYPE

_TRIPLES, _SUBJECTS, _OBJECTS = (f"{HIDDEN}_{name}" for name in ("triples", "subjects", "objects"))
_OTHER_AGGREGATES = {"SUM", "AVG", "MIN", "MAX", "SAMPLE", "GROUP_CONCAT"}


def from_statistics(select: Select, statistics: Statistics) -> str | None:
    """Put a table of counts in place of the one triple pattern, and SUM in place of COUNT."""
    if select.values or select.where.filters or len(select.where.patterns) != 1:
        return None
    (triple,) = select.where.patterns
    if not isinstance(triple, Triple) or not (table := _table(triple, statistics)):
        return None
    keys = set(table.variables[:-3])
    tokens = [*select.head.tokens, *select.modifiers.tokens]
    words = select.head.words | select.modifiers.words
    is_listing = [token.text.upper() for token in tokens[:2]] == ["SELECT", "DISTINCT"] and "GROUP" not in words
    if tokens[0].text.upper() != "SELECT" or words & _OTHER_AGGREGATES or not ("COUNT" in words or is_listing):
        return None
    if any(token.kind in ("iri", "name") for token in tokens):  # it may be an aggregate of some other kind
        return None

    sums = {"*": _TRIPLES} | dict.fromkeys(triple.binds, _TRIPLES) | {"DISTINCT " + key: "" for key in keys}
    grouping = " ".join(token.text.upper() if token.kind == "word" else token.text for token in select.modifiers.tokens)
    if all(f"{grouping} ".startswith(f"GROUP BY {key} ") for key in keys):  # distinct counts don't add up
        sums = {f"DISTINCT {triple.subject}": _SUBJECTS, f"DISTINCT {triple.object}": _OBJECTS} | sums
    head, modifiers = (_summing(clause, sums, triple.binds - keys) for clause in (select.head, select.modifiers))
    return None if head is None or modifiers is None else f"{head} WHERE {{ {table.text} }} {modifiers}"


def _table(triple: Triple, statistics: Statistics) -> Values | None:
    subject, predicate, value = triple.subject, triple.predicate, triple.object
    terms = [term for term in (subject, predicate, value) if is_variable(term)]
    if not isinstance(predicate, str) or not is_variable(subject) or len(set(terms)) != len(terms):
        return None
    if predicate == RDF_TYPE and (is_variable(value) or value[0] == "<"):
        key, counts = value, {name: (n, n, 1) for name, n in statistics.of(RDF_TYPE).objects.common.items()}
    elif is_variable(value):
        key = predicate
        counts = {
            name: (p.triples, p.subjects.distinct, p.objects.distinct) for name, p in statistics.predicates.items()
        }
    else:
        return None
    if is_variable(key):
        if not all(name[0] in '<"' for name in counts):  # a blank node can't stand in VALUES
            return None
        return Values([key, _TRIPLES, _SUBJECTS, _OBJECTS], [[name, *map(str, row)] for name, row in counts.items()])
    return Values([_TRIPLES, _SUBJECTS, _OBJECTS], [list(map(str, counts[key]))]) if key in counts else None


def _summing(clause: Clause, sums: dict[str, str], dropped: frozenset[str]) -> str | None:
    """Rewrite each COUNT. Gives None if one has no sum, or if a dropped variable is used in any other way."""
    tokens, texts, at = clause.tokens, [], 0
    while at < len(tokens):
        token = tokens[at]
        if token.text.upper() == "COUNT":
            end = next((i for i in range(at, len(tokens)) if tokens[i].text == ")"), at)
            argument = " ".join(t.text.upper() if t.kind == "word" else t.text for t in tokens[at + 2 : end])
            if argument not in sums:
                return None
            texts.append(f"SUM({sums[argument]})" if sums[argument] else f"COUNT({argument})")
            at = end + 1
        elif variables_in([token]) & dropped or token.kind == "language":
            return None
        else:
            texts.append(token.text)
            at += 1
    return " ".join(texts)
