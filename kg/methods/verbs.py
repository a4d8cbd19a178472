"""Senses, groups, framesets, classes and frames."""

from kg.errors import unknown_choice
from kg.methods.base import Base, operation
from kg.senses.catalogue import Item
from kg.senses.inventory import LEVELS
from kg.senses.records import (
    FRAME,
    FRAMESET,
    GROUP,
    SENSE,
    VERB_CLASS,
    Frame,
    Frameset,
    Link,
    RoleLink,
    Sense,
    SenseGroup,
    VerbClass,
)


class VerbMethods(Base):
    @operation
    def senses(
        self,
        word: str,
        pos: str | None = None,
        level: str = "sense",
        source: str | None = None,
        wordnet: str | None = None,
    ) -> list[Sense | SenseGroup | Frameset]:
        """List a word's meanings at one level: sense, group or frameset. Each has `sense_keys`.

        `source` names an added grouping or PropBank to use by itself.
        """
        if level not in LEVELS:
            raise unknown_choice("level", level, LEVELS)
        inventory = self.using(wordnet).inventory
        if level not in (SENSE, GROUP):
            return list(inventory.framesets(word, pos, source))
        senses = inventory.senses(word, pos, source)
        return list(senses if level == SENSE else inventory.groups(senses, source))

    @operation
    def group(self, id: str) -> SenseGroup:
        """Find a sense group by name, such as ontonotes:leave.01, or by IRI."""
        _, resource, name = self.catalogue.resolve(id, GROUP)
        return self.inventory.group((resource, name))

    @operation
    def frameset(self, id: str, source: str | None = None) -> Frameset:
        """Find a PropBank roleset by name, such as leave.01, or by IRI. The first PropBank that has it answers."""
        return self.inventory.frameset(id, source)

    @operation
    def verb_class(self, id: str, source: str | None = None) -> VerbClass:
        """Find a VerbNet class by name, such as give-13.1, by number or by IRI."""
        found: VerbClass = self.catalogue.record(self.catalogue.resolve(id, VERB_CLASS, source))
        return found

    @operation
    def frame(self, id: str) -> Frame:
        """Find a FrameNet frame by name, such as Giving, or by IRI."""
        found: Frame = self.catalogue.record(self.catalogue.resolve(id, FRAME))
        return found

    @operation
    def links(self, id: str) -> list[Link]:
        """Go from a sense, group, frameset, class or frame to the others, with the source of each step."""
        return self.linked.around(self.linked.items_named(id))

    @operation
    def alignment(self, id: str, source: str | None = None) -> list[RoleLink]:
        """List what PropBank's roles are in VerbNet and FrameNet, for a verb, sense, group, frameset, class or frame.

        `source` names the one PropBank to show.
        """
        propbanks = self.catalogue.sources(FRAMESET, source)
        starts = [item for item in [source and self.catalogue.find(id, [FRAMESET], source)] if item]
        # A frame may be named like a verb, but then has a capital.
        if not starts and ((named := self.catalogue.find(id)) is None or named.name != id):
            framesets = (own for name in propbanks for own in self.inventory.framesets(id, "v", name))
            starts = [Item(FRAMESET, own.source, own.name) for own in framesets]
            if not starts and named is None and self.wordnet.matches(id, "v"):
                return []
        found = self.linked.alignment(starts or self.linked.items_named(id))
        return [link for link in found if link.propbank in propbanks]
