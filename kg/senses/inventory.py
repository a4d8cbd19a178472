"""A word's meanings at three granularities (Palmer, Babko-Malaya and Dang 2004)."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from kg.errors import NotFound
from kg.lexicon import WordNet, words
from kg.records import Frameset, Sense, SenseGroup
from kg.snapshot import Part
from kg.spelling import near
from kg.vocabulary import split_resource

LEVELS = ("sense", "group", "frameset")
UNGROUPED = "ungrouped"
Names = tuple[str, ...]


def _distinct(lists: Iterable[Iterable[str]]) -> Names:
    return tuple(dict.fromkeys(name for names in lists for name in names))


class SenseInventory:
    def __init__(self, wordnet: WordNet, groupings: Part, propbank: Part) -> None:
        self._wordnet = wordnet
        self._propbank = propbank
        self._groups = groupings.table("groups", SenseGroup)
        self._groups_of_sense = groupings.table("groups_of_sense", Names)
        self._groups_of_frameset = groupings.table("groups_of_frameset", Names)
        self._framesets = propbank.table("framesets", Frameset)
        self._framesets_of_lemma = propbank.table("framesets_of_lemma", Names)

    def senses(self, word: str, pos: str | None) -> list[Sense]:
        matches = self._wordnet.closest_matches(word, pos)
        return [self._sense(sense, match.pos) for match in matches for sense in match.entry.senses]

    def _sense(self, sense: int, pos: str) -> Sense:
        wordnet = self._wordnet
        key, row = wordnet.senses.keys[sense], wordnet.senses.at(sense)
        groups = self._groups_of_sense.get(key) or ()
        return Sense(
            key=key,
            lemma=row.spelling,
            pos=pos,
            number=row.number,
            synset=wordnet.synsets.keys[row.synset],
            definition=wordnet.synsets.at(row.synset).definition,
            tag_count=row.tag_count,
            frames=row.frames,
            sense_keys=(key,),
            groups=groups,
            framesets=_distinct(group.framesets for group in self._groups_named(groups)),
            iri=wordnet.part.iri(key),
        )

    def _groups_named(self, names: Iterable[str]) -> Iterator[SenseGroup]:
        return (group for name in names if (group := self._groups.get(name)))

    def groups(self, word: str, pos: str | None) -> list[SenseGroup]:
        """List the word's groups in the order of their first senses, each cut down to this word's senses."""
        senses = self.senses(word, pos)
        found: dict[str, SenseGroup] = {}
        for sense in senses:
            if not sense.groups:
                found[sense.key] = SenseGroup(sense.key, UNGROUPED, sense.sense_keys)
            for group in self._groups_named(name for name in sense.groups if name not in found):
                found[group.name] = replace(group, sense_keys=tuple(s.key for s in senses if group.name in s.groups))
        return list(found.values())

    def framesets(self, word: str, pos: str | None) -> list[Frameset]:
        """List the verb's framesets, with those of its senses that a group ties to each."""
        if "v" not in words.parts_of_speech(pos):
            return []
        # PropBank has verbs that WordNet lacks.
        lemmas = [words.normalize(word), *(match.lemma for match in self._wordnet.closest_matches(word, "v"))]
        senses = self.senses(word, "v")
        own = _distinct(self._framesets_of_lemma.get(lemma) or () for lemma in lemmas)
        return [
            replace(self.frameset(name), sense_keys=tuple(s.key for s in senses if name in s.framesets))
            for name in _distinct([own, *(sense.framesets for sense in senses)])
        ]

    def frameset(self, given: str) -> Frameset:
        text = words.checked(given)
        source, name = split_resource(text) or (self._propbank.name, text.lower())
        frameset = self._framesets.get(name) if source == self._propbank.name else None
        if frameset is None:
            own = self._framesets_of_lemma.get(words.normalize(name.partition(".")[0]))
            raise NotFound(f"no frameset {text!r}", own or near(name, self._framesets.keys.all))
        groups = self._groups_of_frameset.get(name) or ()
        keys = _distinct(group.sense_keys for group in self._groups_named(groups))
        return replace(frameset, groups=groups, sense_keys=keys)
