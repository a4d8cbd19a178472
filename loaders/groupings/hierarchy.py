"""Giving each sense its groups: manual ones first, then derived ones, then computed ones."""

from collections import defaultdict
from collections.abc import Iterable

from kg.senses.inventory import Place
from kg.senses.records import COMPUTED, DERIVED, SenseGroup
from kg.snapshot import Part

from ..loader import Job
from .derived import Memberships, verb_groups


class Hierarchy:
    """`groups` has every group by its place, and `places` the winning groups of each sense."""

    def __init__(self, job: Job, manual: list[Part], verbnets: list[Memberships]) -> None:
        self._job = job
        self.groups: dict[Place, SenseGroup] = {}
        self.places: dict[str, list[Place]] = {}
        for part in manual:
            self._add({(part.name, name): group for name, group in part.table("groups", SenseGroup).items()})
        for verbnet in verbnets:
            # A name that is taken is that of the same group, from a better source.
            taken = {name for _, name in self.groups}
            self._make(((name, sorted(keys)) for name, keys in verbnet.keys.items() if name not in taken), verbnet.name)
        wordnet, (computed,) = job.wordnet, job.parts("computed groups")
        clusters = dict(computed.table("clusters", list[int]).items())
        for lemma, entries in wordnet.entries.items():
            name = lemma.replace(" ", "_")
            if "v" in entries:
                left = ([key for key in keys if key not in self.places] for keys in verb_groups(wordnet, lemma))
                numbered = ((f"wordnet:{name}.{i:02d}", keys) for i, keys in enumerate(left, 1) if len(keys) > 1)
                self._make(numbered, wordnet.part.name)
            for pos in (pos for pos in "nv" if pos in entries):
                # A verb with one sense gets a group too, as its way to a frameset.
                if labels := clusters.get(f"{pos} {lemma}", [0] * (pos == "v")):
                    members = defaultdict(list)
                    for label, sense in zip(labels, entries[pos].senses, strict=True):
                        members[label].append(wordnet.senses.keys[sense])
                    names = (f"{computed.name}:{name}-{pos}.{i:02d}" for i in range(1, len(members) + 1))
                    self._make(zip(names, members.values(), strict=True), computed.name, COMPUTED)

    def _make(self, named: Iterable[tuple[str, list[str]]], source: str, method: str = DERIVED) -> None:
        """Make groups of those of the senses that have none yet."""
        out = self._job.out
        left = ((name, tuple(key for key in keys if key not in self.places)) for name, keys in named)
        self._add(
            {(out.name, n): SenseGroup(n, source, keys, (), (), out.address(n), method) for n, keys in left if keys}
        )

    def _add(self, groups: dict[Place, SenseGroup]) -> None:
        """One source may put a sense in several groups."""
        new = defaultdict(list)
        for place, group in groups.items():
            for key in group.sense_keys:
                if key not in self.places:
                    new[key].append(place)
        self.groups.update(groups)
        self.places.update(new)
