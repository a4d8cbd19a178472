"""Roles as graphs in PENMAN notation, in the manner of AMR."""

import json
import re
from collections import Counter
from collections.abc import Sequence

from kg.roles.records import Proposition

_RELATIONS = {
    "TMP": "time",
    "LOC": "location",
    "MNR": "manner",
    "DIR": "direction",
    "EXT": "extent",
    "CAU": "cause",
    "PNC": "purpose",
}
_DEEPEST = 30


def as_penman(propositions: Sequence[Proposition]) -> str:
    """A verb that is another's argument nests in it, and a word in two roles is one node. Other verbs start a graph."""
    by_start = {proposition.start: proposition for proposition in propositions}
    nested = {filler.head_start for proposition in propositions for filler in proposition.arguments}
    written: set[int] = set()

    def graph(root: Proposition) -> str:
        variables: dict[int, str] = {}
        letters: Counter[str] = Counter()

        def node(start: int, lemma: str, depth: int) -> str:
            if start in variables:
                return variables[start]
            letter = lemma[0] if "a" <= lemma[:1] <= "z" else "x"
            letters[letter] += 1
            variables[start] = letter + (str(letters[letter]) if letters[letter] > 1 else "")
            verb = by_start.get(start) if depth < _DEEPEST and start not in written else None
            concept, lines = verb.frameset.replace(".", "-") if verb and verb.frameset else lemma, []
            written.add(start)
            for filler in sorted(verb.arguments, key=lambda own: own.role) if verb else ():
                if filler.role == "ARGM-NEG":
                    lines.append(":polarity -")
                else:
                    relation = _RELATIONS.get(filler.role[5:], "mod") if filler.role.startswith("ARGM") else filler.role
                    lines.append(f":{relation} {node(filler.head_start, filler.head, depth + 1)}")
            symbol = concept if re.fullmatch(r"[\w-]+", concept) else json.dumps(concept, ensure_ascii=False)
            return (
                f"({variables[start]} / {symbol}" + "".join(f"\n{'    ' * (depth + 1)}{line}" for line in lines) + ")"
            )

        return node(root.start, root.lemma, 0)

    roots = sorted(propositions, key=lambda proposition: proposition.start in nested)
    graphs = {root.start: graph(root) for root in roots if root.start not in written}
    return "\n\n".join(graphs[start] for start in sorted(graphs))
