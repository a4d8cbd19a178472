"""Tasks that a thesaurus helps with. Their modules load SciPy, so each is imported when it is first used.

`thesaurus` is a name, "none", or "all" for all of them together, which is the default.
"""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING

from kg.errors import InvalidInput, LimitExceeded, check_limit
from kg.lexicon.words import checked
from kg.methods.base import Base, operation
from kg.similarity.inputs import as_list
from kg.tasks.agreement import overlaps
from kg.tasks.records import (
    ALL,
    ATTACHMENTS,
    NONE,
    Antecedent,
    Association,
    Attachment,
    Overlap,
    Phrase,
    Proxy,
    Scope,
    Segment,
)
from kg.tasks.sentences import sentences_of
from kg.thesaurus.keys import PREPOSITIONS

if TYPE_CHECKING:
    from kg.tasks.attachment import Attacher
    from kg.tasks.likeness import Likeness

_MOST_CANDIDATES = 5000


def _word(given: str) -> str:
    if word := checked(given):
        return word
    raise InvalidInput("expected a word, got an empty text")


class TaskMethods(Base):
    @cached_property
    def _likenesses(self) -> dict[str, "Likeness"]:
        return {}

    def likeness(self, thesaurus: str | None) -> "Likeness":
        from kg.tasks.likeness import Likeness

        name = ALL if thesaurus is None else thesaurus
        return self._likenesses.get(name) or self._likenesses.setdefault(name, Likeness(self, name))

    @cached_property
    def attacher(self) -> "Attacher":
        from kg.tasks.attachment import Attacher

        return Attacher(self.snapshot.first_of_kind(ATTACHMENTS), self.wordnet)

    @operation
    def pp_attachment(
        self, verb: str, noun: str, preposition: str, object: str, thesaurus: str | None = None
    ) -> Attachment:
        """Tell whether a prepositional phrase modifies the verb or the noun, from the four head words."""
        phrase = Phrase(*map(_word, (verb, noun, preposition, object)))
        if thesaurus == NONE:
            score = float(self.attacher.by_back_off([phrase])[0])
        else:
            score = float(self.attacher.by_likeness([phrase], self.likeness(thesaurus))[0])
        return Attachment("verb", phrase.verb, score) if score > 0.5 else Attachment("noun", phrase.noun, score)

    @operation
    def conjunction_scope(self, modifier: str, first: str, second: str, thesaurus: str | None = None) -> Scope:
        """Tell whether a modifier, such as "old" or "box of", covers both of two conjoined nouns."""
        from kg.tasks.conjunction import Coordination, wide_scope

        modifier, first, second = map(_word, (modifier, first, second))
        *head, last = modifier.split()
        case = Coordination(head[-1] if head and last.lower() in PREPOSITIONS else None, first, second)
        if (score := float(wide_scope([case], self.likeness(thesaurus))[0])) >= 0.5:
            return Scope(True, f"{modifier} [{first} and {second}]", score)
        return Scope(False, f"[{modifier} {first}] and {second}", score)

    @operation
    def antecedents(self, word: str, candidates: Sequence[str], thesaurus: str | None = None) -> list[Antecedent]:
        """Rank the earlier nouns, given in the order of the text, as what a noun refers back to."""
        from kg.tasks.bridging import Anaphor, antecedent_scores

        if len(candidates := as_list(candidates)) > _MOST_CANDIDATES:
            raise LimitExceeded(f"there may be {_MOST_CANDIDATES:,} candidates; these are {len(candidates):,}")
        (scores,) = antecedent_scores([Anaphor(_word(word), list(map(_word, candidates)))], self.likeness(thesaurus))
        return [Antecedent(candidates[i], i, float(scores[i])) for i in (-scores).argsort(kind="stable").tolist()]

    @operation
    def segments(self, text: str | list[str], count: int | None = None, thesaurus: str | None = None) -> list[Segment]:
        """Cut a text, or a list of sentences, where its topic changes: into `count` segments, if that is given."""
        from kg.tasks.cohesion import boundaries, prepare

        sentences, likeness = sentences_of(text), self.likeness(thesaurus)
        cuts = boundaries(prepare(sentences, likeness), likeness, count)
        return [Segment(start, end, " ".join(sentences[start:end])) for start, end in pairwise(cuts)]

    @operation
    def proxies(self, word: str, text: str | list[str], thesaurus: str | None = None, limit: int = 10) -> list[Proxy]:
        """Rank a text's commoner nouns as stand-ins for a rare one."""
        from kg.tasks.corpus_statistics import proxies

        check_limit(limit)
        return proxies(_word(word), sentences_of(text), self.likeness(thesaurus), limit)

    @operation
    def cooccurrence(self, a: str, b: str, text: str | list[str]) -> Association:
        """Measure by Yule's Q how far two words, in any of their forms, keep to the same sentences."""
        from kg.tasks.corpus_statistics import association

        return association(_word(a), _word(b), sentences_of(text), self.wordnet)

    @operation
    def agreement(self, word: str, pos: str | None = None, limit: int = 10) -> list[Overlap]:
        """Compare a word's neighbours in each two thesauruses that have it."""
        # Each thesaurus would otherwise choose a part of speech of its own.
        pos = pos or next((n.pos for n in self.thesauruses.neighbours(word, None, None, 1, None)), None)
        names = (own.name for own in self.thesauruses.named(None))
        return overlaps({n: [o.word for o in self.thesauruses.neighbours(word, pos, n, limit, None)] for n in names})
