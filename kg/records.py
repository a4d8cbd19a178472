"""What look-ups return: frozen records, the same from `kg.open` and `kg.connect`."""

import msgspec

# The version of every source that a user added.
ADDED = "added"


class Record(msgspec.Struct, frozen=True, gc=False):
    """The base of every record. None holds a cycle, so the collector may ignore them."""


class Synset(Record, frozen=True, eq=False):
    """A WordNet concept. `pos` is `s` for a satellite adjective.

    `inflection_of` names the lemma through which an inflected word reached it: *stamina* reaches
    `stamen.n.01` as an inflection of *stamen*. However they were reached, synsets are equal by IRI.
    """

    name: str
    offset: int
    pos: str
    definition: str
    lemmas: tuple[str, ...]
    iri: str
    examples: tuple[str, ...]
    sense_keys: tuple[str, ...]
    lexfile: str
    inflection_of: str | None = None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Synset) and self.iri == other.iri

    def __hash__(self) -> int:
        return hash(self.iri)


class Neighbour(Record, frozen=True):
    word: str
    score: float
    rank: int
    thesaurus: str
    pos: str


class Collocate(Record, frozen=True):
    relation: str
    word: str
    pos: str
    frequency: int
    log_dice: float
    mi: float
    examples: tuple[str, ...]


class SketchRelation(Record, frozen=True):
    name: str
    frequency: int
    collocates: tuple[Collocate, ...]


class Sketch(Record, frozen=True):
    word: str
    pos: str
    corpus: str
    frequency: int
    relations: tuple[SketchRelation, ...]


class Contrast(Record, frozen=True):
    """A collocate of either of two words. One that a word never has gets no logDice."""

    relation: str
    word: str
    pos: str
    frequency_a: int
    frequency_b: int
    log_dice_a: float | None
    log_dice_b: float | None


class SketchDifference(Record, frozen=True):
    a: str
    b: str
    pos: str
    corpus: str
    collocates: tuple[Contrast, ...]


class Similar(Record, frozen=True):
    """A synset in a ranking. `name` repeats the synset's."""

    name: str
    score: float
    rank: int
    synset: Synset


class Explanation(Record, frozen=True):
    """The pair of senses that did most for a score, and what joins them.

    A path names the synsets from a sense up to the subsumer. Verbs may have no subsumer, and their paths
    then end at their roots. `shared` holds phrases for `lesk`, and contexts for `distributional`.
    """

    measure: str
    score: float | None
    a: Synset | None = None
    b: Synset | None = None
    subsumer: Synset | None = None
    path_a: tuple[str, ...] = ()
    path_b: tuple[str, ...] = ()
    ic: str | None = None
    ic_a: float | None = None
    ic_b: float | None = None
    ic_subsumer: float | None = None
    shared: tuple[str, ...] = ()


class Sense(Record, frozen=True, tag=True):
    """One word in one synset, with the names of the groups and framesets above it."""

    key: str
    lemma: str
    pos: str
    number: int
    synset: str
    definition: str
    tag_count: int
    frames: tuple[str, ...]
    sense_keys: tuple[str, ...]
    groups: tuple[str, ...]
    framesets: tuple[str, ...]
    iri: str


class FramesetLink(Record, frozen=True):
    """Why a group lies in a frameset: both are tied to this VerbNet class."""

    frameset: str
    verbnet_class: str
    source: str


class SenseGroup(Record, frozen=True, tag=True):
    """Senses that a source holds to be close. A sense in no group stands alone, with no `iri`."""

    name: str
    source: str
    sense_keys: tuple[str, ...]
    framesets: tuple[str, ...] = ()
    links: tuple[FramesetLink, ...] = ()
    iri: str | None = None


class VerbNetRole(Record, frozen=True):
    """A thematic role in the class that PropBank names by `number`; `verbnet_classes` are today's names."""

    number: str
    role: str
    verbnet_classes: tuple[str, ...]


class Role(Record, frozen=True):
    name: str
    description: str
    verbnet_roles: tuple[VerbNetRole, ...]
    function: str | None = None


class Argument(Record, frozen=True):
    """A labelled stretch of an example. The predicate itself has the role `rel`."""

    role: str
    function: str | None
    text: str


class Example(Record, frozen=True):
    name: str
    text: str
    arguments: tuple[Argument, ...]
    inflection: str | None = None
    notes: tuple[str, ...] = ()


class Frameset(Record, frozen=True, tag=True):
    """A PropBank roleset. `frequency` counts its instances in the annotated corpus."""

    name: str
    lemma: str
    definition: str
    roles: tuple[Role, ...]
    examples: tuple[Example, ...]
    verbnet_numbers: tuple[str, ...]
    verbnet_classes: tuple[str, ...]
    frequency: int
    notes: tuple[str, ...]
    source: str
    iri: str
    groups: tuple[str, ...] = ()
    sense_keys: tuple[str, ...] = ()


class Source(Record, frozen=True):
    """What one source put in the snapshot. `problems` counts, by kind, what it could not use as given."""

    name: str
    kind: str
    title: str
    version: str
    licence: str
    homepage: str
    checksum: str
    triples: int
    counts: dict[str, int]
    problems: dict[str, int]


class Problem(Record, frozen=True):
    kind: str
    where: str
    detail: str


Value = str | bool | int | float | None
Row = dict[str, Value]
