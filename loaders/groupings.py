"""Sense groups: the OntoNotes groups that VerbNet's members imply, and WordNet's own verb groups.

A group lies in a frameset when one of its verbs is a member of a VerbNet class that PropBank gives to a
roleset of that same verb.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from kg.lexicon.ids import lemma_of_key
from kg.lexicon.wordnet import Target
from kg.records import Frameset, FramesetLink, SenseGroup

from .loader import Job, Loader
from .terms import DCT, KG, PMO, A, iri, string, within
from .verbnet import Member, VerbClass, number_of, top_of

# A verb's lemma, and the name of a class that it is a member of.
Membership = tuple[str, str]
Draft = tuple[str, str, Iterable[str], Iterable[Membership]]


def load(job: Job) -> None:
    classes = job.parts["verbnet"].table("classes", VerbClass)
    members = [(name, member) for name, verb_class in classes.items() for member in verb_class.members]
    framesets = defaultdict(list)
    for name, frameset in job.parts["propbank"].table("framesets", Frameset).items():
        for verb_class in frameset.verbnet_classes:
            framesets[frameset.lemma, top_of(number_of(verb_class))].append(name)

    groups = {}
    for name, source, keys, memberships in (*_ontonotes_groups(job, members), *_verb_groups(job, members)):
        links = {
            FramesetLink(frameset, verb_class, job.out.name): None
            for lemma, verb_class in sorted(memberships)
            for frameset in framesets.get((lemma, top_of(number_of(verb_class))), ())
        }
        linked = tuple(sorted({link.frameset for link in links}))
        groups[name] = SenseGroup(name, source, tuple(sorted(keys)), linked, tuple(links), job.out.address(name))
        _write_group(groups[name], job)

    job.out.save_table("groups", groups)
    job.out.save_table("groups_of_sense", _invert((g.name, g.sense_keys) for g in groups.values()))
    job.out.save_table("groups_of_frameset", _invert((g.name, g.framesets) for g in groups.values()))


def _ontonotes_groups(job: Job, members: list[tuple[str, Member]]) -> Iterator[Draft]:
    keys: dict[str, set[str]] = defaultdict(set)
    memberships: dict[str, set[Membership]] = defaultdict(set)
    for verb_class, member in members:
        groupings = {grouping.lower() for grouping in member.groupings}
        if len(groupings) > 1 and member.sense_keys:
            # Nothing says which sense goes with which group.
            job.out.report("member with several groupings", member.where, " ".join(member.groupings))
        if len(groupings) != 1:
            continue
        (grouping,) = groupings
        verb = grouping.rpartition(".")[0]
        for key in member.sense_keys:
            if _is_form_of(lemma_of_key(key), verb):
                keys[grouping].add(key)
            else:
                job.out.report("grouping of another verb", member.where, f"{key} in {grouping}")
        if _is_form_of(member.lemma, verb):
            memberships[grouping].add((member.lemma, verb_class))
    for grouping in sorted(keys):
        yield f"ontonotes:{grouping}", job.parts["verbnet"].name, keys[grouping], memberships[grouping]


def _is_form_of(lemma: str, verb: str) -> bool:
    """OntoNotes files a phrase under its verb: *leave out* is in `leave.05`."""
    words, own = re.split("[ _-]", lemma), re.split("[ _-]", verb)
    return words[: len(own)] == own


def _verb_groups(job: Job, members: list[tuple[str, Member]]) -> Iterator[Draft]:
    """Group the senses of one verb whose synsets are joined, however indirectly, by verb-group pointers."""
    wordnet = job.wordnet
    classes_of = _invert((verb_class, member.sense_keys) for verb_class, member in members)
    for lemma, entries in wordnet.entries.items():
        if "v" not in entries:
            continue
        sense_in = dict(zip(entries["v"].synsets, entries["v"].senses, strict=True))
        grouped: list[set[int]] = []
        for synset, sense in sense_in.items():
            joined = {synset, *wordnet.related(Target(synset, sense), "verb_group", True)}.intersection(sense_in)
            if len(joined) > 1 and not any(joined <= group for group in grouped):
                grouped.append(joined)
        for number, group in enumerate(grouped, 1):
            keys = [wordnet.senses.keys[sense_in[synset]] for synset in group]
            memberships = {(lemma, verb_class) for key in keys for verb_class in classes_of.get(key, ())}
            yield f"wordnet:{lemma.replace(' ', '_')}.{number:02d}", wordnet.part.name, keys, memberships


def _invert(pairs: Iterable[tuple[str, Iterable[str]]]) -> dict[str, list[str]]:
    inverse = defaultdict(list)
    for key, values in pairs:
        for value in values:
            inverse[value].append(key)
    return inverse


def _write_group(group: SenseGroup, job: Job) -> None:
    out, node = job.out, iri(group.iri or "")
    propbank, verbnet = job.parts["propbank"].name, job.parts["verbnet"].name
    out.add(
        node,
        (A, KG.SenseGroup),
        (KG.name, string(group.name)),
        (DCT.source, out.source_node(group.source)),
        *((KG.inFrameset, out.node(name, propbank)) for name in group.framesets),
    )
    for key in group.sense_keys:
        out.add(out.node(key, job.wordnet.part.name), (KG.inGroup, node))
    for number, link in enumerate(group.links, 1):
        link_node = within(node, f"link-{number}")
        out.add(node, (KG.link, link_node))
        out.add(
            link_node,
            (A, PMO.Mapping),
            (PMO.item, node),
            (PMO.item, out.node(link.frameset, propbank)),
            (KG.verbClass, out.node(link.verbnet_class, verbnet)),
            (DCT.source, out.source_node(link.source)),
        )
    out.counts[f"groups from {group.source}"] += 1
    out.counts.update({"sense links": len(group.sense_keys), "frameset links": len(group.framesets)})


LOADER = Loader(
    name="groupings",
    kind="groupings",
    title="Sense groups from VerbNet's OntoNotes links and WordNet's verb groups",
    version="1",
    licence="As VerbNet, WordNet and PropBank",
    homepage="https://verbs.colorado.edu/verbnet/",
    load=load,
    needs=("wordnet-3.0", "verbnet-3.3", "propbank-1.0"),
)
