"""Links from framesets to FrameNet's frames, and from roles to frame elements, where no source states any."""

from collections import defaultdict
from functools import cache

from kg.senses.catalogue import Item, loose
from kg.senses.records import COMPUTED, FRAME, FRAMESET, Frame, Frameset, VerbClass
from kg.snapshot import Part

from ..writing.links import Linker
from .framesets import Framesets
from .wording import Bag, Wording, likeness

# The least score of a link where the verb has other framesets or frames, and of a link between roles.
LEAST_FOR_A_FRAME, LEAST_FOR_A_ROLE = 0.1, 0.25
CLASSMATES, SAME_NAME, SAME_PLACE = 0.5, 0.6, 0.25
_DOERS = ("Sentient", "Human", "Animate_being")


class FrameChoice:
    def __init__(self, framenet: Part, verbnet: Part, wording: Wording) -> None:
        self._name, self._wording = framenet.name, wording
        self._frames = dict(framenet.table("frames", Frame).items())
        self._verbs = {name: {u.lemma for u in frame.units if u.pos == "v"} for name, frame in self._frames.items()}
        self._of_verb = defaultdict(list)
        for name, verbs in self._verbs.items():
            for verb in verbs:
                self._of_verb[verb].append(name)
        self._members = {
            name: {m.lemma for m in own.members} for name, own in verbnet.table("classes", VerbClass).items()
        }
        self._element_bags = cache(self._element_bags_of)

    def link(self, frameset: Frameset, framesets: Framesets, linker: Linker) -> None:
        """A frameset gets its best frame, unless another frameset of the verb fits that frame better."""
        candidates, rivals = self._of_verb.get(frameset.lemma, []), framesets.of_word(frameset.lemma, "v")
        if not candidates or frameset.name not in rivals:
            return
        scores = {name: self._score(frameset, framesets, name) for name in candidates}
        best = max(scores, key=scores.__getitem__)
        if len(candidates) + len(rivals) > 2 and (
            scores[best] < LEAST_FOR_A_FRAME
            or any(self._score(framesets.all[other], framesets, best) > scores[best] for other in rivals)
        ):
            return
        target = Item(FRAME, self._name, best)
        linker.link(Item(FRAMESET, frameset.source, frameset.name), target, COMPUTED)
        for role, element in self._aligned(frameset, best).items():
            linker.link_roles(frameset, frameset.roles[role], target, element, COMPUTED)

    def _score(self, frameset: Frameset, framesets: Framesets, name: str) -> float:
        frame, verb, others = self._frames[name], frameset.lemma, self._verbs[name] - {frameset.lemma}
        texts = [(name.replace("_", " "), 2.0), (frame.definition[:400], 0.5), (" ".join(sorted(others)), 1.0)]
        texts += [
            (unit.definition.partition(":")[2], 3.0) for unit in frame.units if (unit.lemma, unit.pos) == (verb, "v")
        ]
        classmates = set[str]().union(*(self._members[own] for own in frameset.verbnet_classes))
        shared = len(others & classmates) / max(1, min(len(others), len(classmates)) + 2)
        return likeness(framesets.bag(frameset.name), self._wording.bag(texts, verb)) + CLASSMATES * shared

    def _element_bags_of(self, name: str) -> list[Bag]:
        texts = ([(e.name.replace("_", " "), 4.0), (e.definition[:160], 1.0)] for e in self._frames[name].elements)
        return list(map(self._wording.bag, texts))

    def _aligned(self, frameset: Frameset, name: str) -> dict[int, str]:
        """Pair roles and elements one to one, the surest first. FrameNet tends to list the doer first."""
        elements, scores = self._frames[name].elements, []
        core = [element for element in elements if element.core_type.startswith("Core")]
        doer = next((e for e in core if e.name == "Agent"), None) or next(
            (e for e in core if e.semantic_type in _DOERS), None
        )
        if doer is None and any(role.name == "ARG0" for role in frameset.roles):
            doer = next(iter(core), None)
        others = [element for element in core if element is not doer]
        for place, role in enumerate(frameset.roles):
            thematic = {loose(link.role) for link in role.verbnet_roles}
            bag = self._wording.bag([(role.description, 1.0)])
            for element, own in zip(elements, self._element_bags(name), strict=True):
                is_expected = element is doer if role.name == "ARG0" else role.name == "ARG1" and element in others[:1]
                score = likeness(bag, own) + SAME_NAME * (loose(element.name) in thematic) + SAME_PLACE * is_expected
                scores.append((score * (1 if element in core else 0.6), place, element.name))
        aligned: dict[int, str] = {}
        for score, place, element_name in sorted(scores, reverse=True):
            if score >= LEAST_FOR_A_ROLE and place not in aligned and element_name not in aligned.values():
                aligned[place] = element_name
        return aligned
