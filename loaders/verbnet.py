"""VerbNet's classes and members, which tie senses and groups to framesets."""

import re
from collections.abc import Iterable

import msgspec
from lxml import etree

from kg.lexicon.words import normalize

from .loader import Job, Loader
from .terms import KG, ONTOLEX, PMOVN, A, string


class Member(msgspec.Struct, frozen=True):
    """A verb in a class. `sense_keys` are those that WordNet has; `groupings` are OntoNotes's names."""

    lemma: str
    sense_keys: tuple[str, ...]
    groupings: tuple[str, ...]
    where: str


class VerbClass(msgspec.Struct, frozen=True):
    members: tuple[Member, ...]


def number_of(class_name: str) -> str:
    """Give 51.1-1 for escape-51.1-1."""
    return re.sub(r"^.*?-(?=\d)", "", class_name)


def top_of(number: str) -> str:
    """Give 51.1 for its subclass 51.1-1."""
    return number.partition("-")[0]


def classes_numbered(number: str, names: Iterable[str]) -> tuple[str, ...]:
    """Find today's classes for a number from an older VerbNet.

    A subclass that is gone falls back on its class, and a class that was split (33 into 33.1 and 33.2)
    gives its heirs.
    """
    by_number = {number_of(name): name for name in names}
    for candidate in (number, top_of(number)):
        if candidate in by_number:
            return (by_number[candidate],)
    return tuple(name for own, name in by_number.items() if own == top_of(own) and own.startswith(f"{top_of(number)}."))


def load(job: Job) -> None:
    folder, out = job.data["verbnet3"], job.out
    classes: dict[str, VerbClass] = {}
    for file in folder.matching("*.xml"):
        for element in folder.xml(file).iter("VNCLASS", "VNSUBCLASS"):
            name = folder.attribute(file, element, "ID")
            if name in classes:
                out.report("class defined twice", f"{file}, line {element.sourceline}", name)
            members = tuple(_member(job, file, member) for member in element.iterfind("MEMBERS/MEMBER"))
            classes[name] = VerbClass(classes.get(name, VerbClass(())).members + members)
            out.add(out.node(name), (A, PMOVN.VerbClass), (KG.name, string(name)))
            for parent in list(element.iterancestors("VNCLASS", "VNSUBCLASS"))[:1]:
                out.add(out.node(name), (PMOVN.subclassOf, out.node(folder.attribute(file, parent, "ID"))))
            for lemma in dict.fromkeys(member.lemma for member in members):
                out.add(job.entries.node(lemma, "v"), (ONTOLEX.evokes, out.node(name)))
            for key in dict.fromkeys(key for member in members for key in member.sense_keys):
                out.add(out.node(key, job.wordnet.part.name), (KG.inVerbClass, out.node(name)))
                out.counts["sense links"] += 1
            out.counts["members"] += len(members)
    out.counts["classes"] = len(classes)
    out.save_table("classes", classes)


def _member(job: Job, file: str, element: etree._Element) -> Member:
    where, keys = f"{file}, line {element.sourceline}", []
    for written in element.get("wn", "").split():
        key = written.lstrip("?").rstrip(":").lower() + "::"
        if job.wordnet.senses.keys.find(key) is None:
            job.out.report("sense key not in WordNet", where, written)
        else:
            keys.append(key)
    # VerbNet writes some phrasal verbs with a hyphen: follow-up.
    lemma = normalize(job.data["verbnet3"].attribute(file, element, "name"))
    as_typed = [match.lemma for match in job.wordnet.matches(lemma, "v") if not match.inflected]
    return Member(as_typed[0] if as_typed else lemma, tuple(keys), tuple(element.get("grouping", "").split()), where)


LOADER = Loader(
    name="verbnet-3.3",
    kind="verbnet",
    title="VerbNet: classes and members",
    version="3.3",
    licence="VerbNet licence; distributed by NLTK with the author's permission",
    homepage="https://verbs.colorado.edu/verbnet/",
    load=load,
    datasets=("verbnet3",),
    needs=("wordnet-3.0",),
)
