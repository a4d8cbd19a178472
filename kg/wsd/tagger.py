"""The methods by name, and from their probabilities to records."""

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from kg.errors import InvalidInput, unknown_choice
from kg.parsing.parser import Prepared
from kg.roles.features import Tree
from kg.roles.labeller import Labeller
from kg.senses.inventory import LEVELS
from kg.senses.records import FRAMESET, GROUP, SENSE
from kg.snapshot.tables import Array
from kg.wsd import link_grammar
from kg.wsd.combined import by_combination
from kg.wsd.disjuncts import Table, by_disjunct, disjunct_codes
from kg.wsd.maxent import by_maxent
from kg.wsd.pagerank import by_pagerank
from kg.wsd.records import ScoredMeaning, ScoredSense, Tagged
from kg.wsd.resnik import by_resnik
from kg.wsd.thesaurus import by_thesaurus
from kg.wsd.words import Case, Words

if TYPE_CHECKING:
    from kg.methods.base import Base

LINK_GRAMMAR, NO_THESAURUS = "link-grammar", "none"
# What a tag by `pagerank` counts beside one of SemCor's.
_MACHINE_TAG = 0.1
_SUPERVISED = ("maxent", "combined")
# A longer text is tagged in pieces, so that memory stays level.
_TOKENS_AT_ONCE = 10_000


class Request(NamedTuple):
    case: Case
    text: str
    thesaurus: str | None


class Above(NamedTuple):
    """A sense's groups, and its framesets."""

    groups: tuple[str, ...]
    framesets: tuple[str, ...]


class Tagger:
    def __init__(self, kb: "Base", labeller: Labeller) -> None:
        self._kb, self._labeller = kb, labeller
        self.words = Words(kb.snapshot.first_of_kind("disambiguation"), kb.wordnet)
        corpora = [part for part in kb.snapshot.of_kind("corpus") if part.has("disjuncts.keys")]
        self.tables = [Table(self.words.part), *(Table(part, _MACHINE_TAG) for part in corpora)]
        self.above = lru_cache(maxsize=None)(self._above)
        self.methods: dict[str, Callable[[Request], Array]] = {
            "first": lambda r: r.case.normalized(-np.log1p(r.case.rank) * 2),
            "resnik": lambda r: by_resnik(r.case, kb.hierarchy, kb.information.table("semcor-tagged")),
            "thesaurus": self._by_thesaurus,
            "pagerank": lambda r: by_pagerank(r.case),
            "disjunct": lambda r: by_disjunct(r.case, self.tables, disjunct_codes(r.case.tokens)),
            "maxent": lambda r: by_maxent(r.case),
            "combined": lambda r: by_combination(r.case, self.tables),
            LINK_GRAMMAR: self._by_link_grammar,
        }

    def _by_thesaurus(self, request: Request) -> Array:
        thesauruses = [] if request.thesaurus == NO_THESAURUS else self._kb.thesauruses.named(request.thesaurus)
        return by_thesaurus(request.case, thesauruses, self._kb.snapshot.part("english"))

    def _by_link_grammar(self, request: Request) -> Array:
        if LINK_GRAMMAR not in self._kb.snapshot.parts:
            raise InvalidInput(f"this method needs its table; run `kg add {LINK_GRAMMAR}`")
        levels = link_grammar.levels_of(link_grammar.text_disjuncts(request.text, request.case.tokens))
        return by_disjunct(request.case, [Table(self._kb.snapshot.part(LINK_GRAMMAR))], levels)

    def check(self, method: str, level: str, thesaurus: str | None) -> None:
        if method not in self.methods:
            raise unknown_choice("method", method, self.methods)
        if level not in LEVELS:
            raise unknown_choice("level", level, LEVELS)
        if thesaurus is not None and method != "thesaurus":
            raise InvalidInput(f"only the method `thesaurus` takes a thesaurus, and this is `{method}`")

    def case_of(self, prepared: Prepared) -> Case:
        words, tokens = self.words, prepared.tokens
        single = words.of_tokens(tokens)
        targets = words.find(tokens, single) if prepared.given is None else words.given(tokens, prepared.given)
        return Case(words, tokens, targets, single)

    def tag(self, prepared: Prepared, method: str, level: str, thesaurus: str | None = None) -> list[Tagged]:
        case = self.case_of(prepared)
        found = []
        for piece, _ in case.pieces(_TOKENS_AT_ONCE):
            scores = self.methods[method](Request(piece, prepared.text, thesaurus))
            if level == FRAMESET and method in _SUPERVISED:
                scores = self._with_propbank(piece, scores)
            found += self.records(prepared.text, piece, scores, level)
        return found

    def _with_propbank(self, case: Case, scores: Array) -> Array:
        """SemCor says nothing of framesets. So weigh each sense by the model that PropBank's own labels trained."""
        verbs = np.flatnonzero(self.words.pos[case.targets.entry] == ord("v")).tolist()
        lemmas = (self.words.entries[case.targets.entry[verb]][2:] for verb in verbs)
        names, keys = list(map(self._labeller.framesets.of_verb, lemmas)), self._kb.wordnet.senses.keys
        chances = self._labeller.frameset_chances(
            Tree(case.tokens, self._kb.wordnet), case.targets.token[verbs].tolist(), names
        )
        weights = np.ones(len(scores))
        for verb, chance in zip(verbs, chances, strict=True):
            own = slice(*case.starts[verb : verb + 2])
            above = [self.above(keys[sense]).framesets[:1] for sense in self.words.senses[case.slots[own]].tolist()]
            totals = {name: scores[own][[other == name for other in above]].sum() for name in set(above)}
            if len(chance) > 1:  # each model gets an equal say
                weights[own] = [np.sqrt(chance.get("".join(name), 0.01) / (totals[name] + 1e-9)) for name in above]
        return case.normalized(np.log(scores * weights + 1e-12))

    def _above(self, key: str) -> Above:
        inventory = self._kb.inventory
        places = inventory.places(key)
        return Above(tuple(name for _, name in places), inventory.framesets_above(places, inventory.propbank))

    @cached_property
    def _names(self) -> tuple[Array, Array, Array]:
        wordnet = self._kb.wordnet
        lists = wordnet.senses.keys.all, wordnet.synsets.keys.all, [name[2:] for name in self.words.entries.all]
        keys, synsets, lemmas = (np.array(own, object) for own in lists)
        return keys, synsets, lemmas

    def records(self, text: str, case: Case, scores: Array, level: str) -> list[Tagged]:
        (keys, synsets, lemmas), targets, tokens = self._names, case.targets, case.tokens
        order = case.ranked(scores)
        columns = keys[self.words.senses[case.slots[order]]], synsets[case.synsets[order]], scores[order]
        scored = tuple(map(ScoredSense, *(column.tolist() for column in columns)))
        letters = self.words.pos[targets.entry].tobytes().decode()
        about = (
            tokens.start[targets.first].tolist(),
            tokens.end[targets.end - 1].tolist(),
            lemmas[targets.entry].tolist(),
        )
        found = []
        for (first, last), start, end, lemma, pos in zip(pairwise(case.starts.tolist()), *about, letters, strict=True):
            senses, meanings = scored[first:last], tuple[ScoredMeaning, ...]()
            best, score = senses[0], senses[0].score
            groups, framesets = self.above(best.sense_key)
            if level != SENSE and (meanings := self._meanings(senses, level)):
                name, score, at = meanings[0].name, meanings[0].score, int(level != GROUP)
                best = next(
                    sense for sense in senses if name in (self.above(sense.sense_key)[at] or (sense.sense_key,))
                )
                groups, framesets = (sorted(own, key=name.__ne__) for own in self.above(best.sense_key))  # type: ignore[assignment]
            group, frameset = groups[0] if groups else None, framesets[0] if framesets else None
            found.append(
                Tagged(
                    start,
                    end,
                    text[start:end],
                    lemma,
                    pos,
                    best.synset,
                    best.sense_key,
                    group,
                    frameset,
                    score,
                    senses,
                    meanings,
                )
            )
        return found

    def _meanings(self, senses: Sequence[ScoredSense], level: str) -> tuple[ScoredMeaning, ...]:
        """A sense in no group is one by itself. A sense in several meanings shares its score among them."""
        sums: dict[str, float] = {}
        for sense in senses:
            above = self.above(sense.sense_key)
            for name in (names := (above.groups or (sense.sense_key,)) if level == GROUP else above.framesets):
                sums[name] = sums.get(name, 0.0) + sense.score / len(names)
        return tuple(ScoredMeaning(*item) for item in sorted(sums.items(), key=lambda item: -item[1]))
