"""Scoring one pair, a batch, a matrix, or one item against all."""

from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from kg.errors import InvalidInput, unknown_choice
from kg.lexicon.words import parts_of_speech
from kg.records import Similar, Synset
from kg.similarity import measures
from kg.similarity.inputs import as_list
from kg.similarity.spaces import ContextSpace, GlossSpace, LineageSpace, Space
from kg.similarity.words import COMBINATIONS, Formula, Runs, over_senses
from kg.snapshot.tables import Array
from kg.thesaurus.choice import check_limit
from kg.thesaurus.lists import Lists

if TYPE_CHECKING:
    from kg.methods.base import Base
    from kg.similarity.batch import Batches

# After this many single calls, a dictionary of all lines by name has paid for itself.
_CALLS_BEFORE_SHORTCUT = 200


class Request(NamedTuple):
    """The options of a call, as given."""

    measure: str
    ic: str | None
    pos: str | None
    senses: str
    thesaurus: str | None


class Scorer(NamedTuple):
    measure: str
    formula: Formula
    space: Space
    pos: str | None
    weighted: bool


class Scoring:
    def __init__(self, kb: "Base", shortcuts: dict[Any, Any]) -> None:
        self._kb = kb
        self._shortcuts = shortcuts
        self._spaces: dict[tuple[str, str], Space] = {}
        self._scorers: dict[Request, Scorer] = {}
        self._single_calls = 0

    def scorer(self, request: Request) -> Scorer:
        if request not in self._scorers:
            name = measures.canonical(request.measure)
            formula, kind = measures.MEASURES[name]
            parts_of_speech(request.pos)
            if request.senses not in COMBINATIONS:
                raise unknown_choice("way to combine senses", request.senses, COMBINATIONS)
            scorer = Scorer(name, formula, self._space(kind, request), request.pos, request.senses == "weighted")
            if len(self._scorers) > 1000:  # a server may meet endless spellings of the same options
                self._scorers.clear()
                self._shortcuts.clear()
            self._scorers[request] = scorer
            return scorer
        return self._scorers[request]

    def _space(self, kind: str, request: Request) -> Space:
        kb = self._kb
        # A wrong name is an error even for a measure that would not use it.
        thesaurus = None if request.thesaurus is None else kb.thesauruses.named(request.thesaurus)[0]
        if request.thesaurus is None and kind == "contexts":
            thesaurus = kb.thesauruses.with_contexts()[0]
        names = {"ic": kb.information.canonical(request.ic), "contexts": thesaurus.name if thesaurus else ""}
        name = names.get(kind, "")
        if (kind, name) not in self._spaces:
            space: Space
            if kind == "glosses":
                space = GlossSpace(kb.wordnet)
            elif kind == "contexts":
                if not isinstance(thesaurus, Lists):
                    raise InvalidInput(f"the thesaurus {name} is not distributional; use a measure such as path")
                space = ContextSpace(kb.wordnet, thesaurus)
            else:
                space = LineageSpace(kb.wordnet, kb.hierarchy, kb.information.table(name)) if name else self._by_depth
            self._spaces[kind, name] = space
        return self._spaces[kind, name]

    def one(self, a: str | Synset, b: str | Synset, request: Request) -> float:
        _, formula, space, pos, weighted = self.scorer(request)
        self._single_calls += 1
        if self._single_calls > _CALLS_BEFORE_SHORTCUT and isinstance(space, LineageSpace):
            self._shortcuts[request] = formula, space.views(), space.lines_by_name
        first, second = space.items(a, pos), space.items(b, pos)
        runs = Runs((0, len(first), len(first) + len(second)), [*first, *second], [*first.values(), *second.values()])
        return over_senses(formula, space.views(), runs, 0, runs, 1, weighted)

    @cached_property
    def _by_depth(self) -> LineageSpace:
        return LineageSpace(self._kb.wordnet, self._kb.hierarchy)

    def lowest_common(self, a: str | Synset, b: str | Synset, pos: str | None) -> list[int]:
        space = self._by_depth
        self._single_calls += 1
        by_name = space.lines_by_name if self._single_calls > _CALLS_BEFORE_SHORTCUT else {}

        def lines(given: Any) -> str:
            return (isinstance(given, str) and by_name.get(given)) or "".join(map(space.line, space.items(given, pos)))

        return space.lowest_common(lines(a), lines(b))

    @cached_property
    def _batches(self) -> "Batches":
        from kg.similarity.batch import Batches

        return Batches(self._kb.wordnet, self._kb.hierarchy.pos, self._kb.settings.worker_count)

    def pairs(self, pairs: Any, request: Request) -> Array:
        _, formula, space, pos, weighted = self.scorer(request)
        return self._batches.pairs(formula, space, as_list(pairs), pos, weighted)

    def matrix(self, rows: Any, columns: Any, request: Request) -> Array:
        _, formula, space, pos, weighted = self.scorer(request)
        rows = as_list(rows)
        return self._batches.matrix(formula, space, rows, rows if columns is None else as_list(columns), pos, weighted)

    def most_similar(self, given: str | Synset, limit: int, request: Request) -> list[Similar]:
        """Rank every synset but the given ones themselves. Ties go by name."""
        check_limit(limit)
        wordnet = self._kb.wordnet
        scores = self.matrix(wordnet.synsets.keys.all, [given], request)[:, 0]
        scores[wordnet.meanings(given, request.pos)] = np.nan
        defined = np.flatnonzero(~np.isnan(scores))
        best = defined[np.argsort(-scores[defined], kind="stable")[:limit]].tolist()
        found = [wordnet.record(synset) for synset in best]
        return [
            Similar(s.name, float(scores[i]), rank, s) for rank, (i, s) in enumerate(zip(best, found, strict=True), 1)
        ]
