"""Scoring one pair, a batch, a matrix, or one item against all."""

from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from kg.errors import InvalidInput, NotFound, unknown_choice
from kg.lexicon.languages import ENGLISH
from kg.lexicon.words import parts_of_speech
from kg.records import Similar, Synset
from kg.similarity import combined, measures
from kg.similarity.inputs import as_list, first_pair
from kg.similarity.spaces import CombinedSpace, ContextSpace, GlossSpace, LineageSpace, Space
from kg.similarity.words import COMBINATIONS, Formula, OverRuns, runs_of
from kg.snapshot.tables import Array
from kg.thesaurus.choice import check_limit
from kg.thesaurus.lists import Lists

if TYPE_CHECKING:
    from kg.methods.base import Base
    from kg.similarity.batch import Batches
    from kg.similarity.kernels import Kernel

# After this many single calls, a dictionary of all lines by name has paid for itself.
_CALLS_BEFORE_SHORTCUT = 200
# And after this many, so has loading Numba, for a measure that takes a millisecond without it.
_CALLS_BEFORE_COMPILING = 500


class Request(NamedTuple):
    """The options of a call, as given."""

    measure: str | None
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
    over_runs: OverRuns

    def compiled(self) -> "Kernel":
        from kg.similarity.kernels import kernel

        return kernel(self.formula, self.over_runs)


class Scoring:
    def __init__(self, kb: "Base", shortcuts: dict[Any, Any]) -> None:
        self._kb = kb
        self._shortcuts = shortcuts
        self._spaces: dict[tuple[str, str], Space] = {}
        self._scorers: dict[Request, Scorer] = {}
        self._single_calls = 0

    def _is_id(self, given: object) -> bool:
        try:
            return isinstance(given, str | Synset) and self._kb.wordnet.resolve_if_id(given) is not None
        except NotFound:
            return True

    def scorer(self, request: Request, *given: object) -> Scorer:
        """Where no measure is named, what is `given` to be scored settles it."""
        if request.measure is None:
            is_for_ids = request.ic is not None or all(map(self._is_id, given))
            request = request._replace(measure=measures.DEFAULT_FOR_IDS if is_for_ids else measures.DEFAULT_FOR_WORDS)
        if request not in self._scorers:
            name = measures.canonical(str(request.measure))
            formula, kind, over_runs = measures.MEASURES[name]
            parts_of_speech(request.pos)
            if request.senses not in COMBINATIONS:
                raise unknown_choice("way to combine senses", request.senses, COMBINATIONS)
            space = self._space(kind, request)
            scorer = Scorer(name, formula, space, request.pos, request.senses == "weighted", over_runs)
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
        elif request.thesaurus is None and kind == "several" and kb.wordnet.language == ENGLISH:
            thesaurus = kb.thesauruses.named(combined.THESAURUS)[0]
        ic, listed = kb.information.canonical(request.ic), thesaurus.name if thesaurus else ""
        name = {"ic": ic, "contexts": listed, "several": f"{ic} {listed}"}.get(kind, "")
        if (kind, name) not in self._spaces:
            space: Space
            if kind == "glosses":
                space = GlossSpace(kb.wordnet)
            elif kind == "several":
                lineages, vectors = self._space("ic", request), kb.snapshot.first_of_kind(combined.KIND)
                assert isinstance(lineages, LineageSpace)
                space = CombinedSpace(lineages, vectors, thesaurus if isinstance(thesaurus, Lists) else None)
            elif kind == "contexts":
                if not isinstance(thesaurus, Lists):
                    raise InvalidInput(f"the thesaurus {name} is not distributional; use a measure such as path")
                space = ContextSpace(kb.wordnet, thesaurus)
            else:
                space = LineageSpace(kb.wordnet, kb.hierarchy, kb.information.table(name)) if name else self._by_depth
            self._spaces[kind, name] = space
        return self._spaces[kind, name]

    def one(self, a: str | Synset, b: str | Synset, request: Request) -> float:
        _, formula, space, pos, weighted, over_runs = self.scorer(request, a, b)
        self._single_calls += 1
        if self._single_calls > _CALLS_BEFORE_SHORTCUT and isinstance(space, LineageSpace):
            self._shortcuts[request] = formula, space.views(), space.lines_by_name
        if self._single_calls > _CALLS_BEFORE_COMPILING and isinstance(space, CombinedSpace):
            return float(self.pairs([(a, b)], request)[0])
        return over_runs(formula, space.views(), runs_of(space.items(a, pos), space.items(b, pos)), 0, 1, weighted)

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
        pairs = as_list(pairs)
        own = self.scorer(request, *first_pair(pairs))
        return self._batches.pairs(own.compiled(), own.space, pairs, own.pos, own.weighted)

    def matrix(self, rows: Any, columns: Any, request: Request) -> Array:
        rows = as_list(rows)
        columns = rows if columns is None else as_list(columns)
        own = self.scorer(request, *rows[:1], *columns[:1])
        return self._batches.matrix(own.compiled(), own.space, rows, columns, own.pos, own.weighted)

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
