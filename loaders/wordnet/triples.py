"""A wordnet as OntoLex, with the Global WordNet schema's relations."""

from collections.abc import Sequence
from urllib.parse import quote

from kg.lexicon.relations import BY_POINTER
from kg.lexicon.rows import offset_id
from kg.lexicon.words import POS_NAMES
from kg.progress import progress

from ..entries import entry_node, write_entry
from ..terms import KG, ONTOLEX, RDF, RDFS, SKOS, SYNSEM, WN, A, english, integer, iri, string, within
from ..writer import PartWriter
from .glosses import join_gloss, split_gloss
from .model import Database, Sense, Synset

_RELATIONS = {name: WN[name] for name in BY_POINTER.values()} | {"verb_group": KG.verbGroup}
_POS = {pos: WN[name] for pos, name in POS_NAMES.items()} | {"s": WN.adjective_satellite}


def write_triples(database: Database, depth: Sequence[int], out: PartWriter, same_as_base: str) -> None:
    nodes: dict[Synset | Sense, str] = {s: out.node(offset_id(s.offset, s.pos)) for s in database.synsets}
    nodes |= {sense: out.node(sense.key) for synset in database.synsets for sense in synset.senses}
    frames = {number: out.node(f"frame-{number}") for number in database.frames}
    for number, text in database.frames.items():
        out.add(frames[number], (A, SYNSEM.SyntacticFrame), (RDFS.label, english(text)))

    with progress("Writing WordNet", len(database.synsets) + len(database.entries), "records") as advance:
        for synset, synset_depth in zip(database.synsets, depth, strict=True):
            _write_synset(synset, synset_depth, nodes, out, same_as_base)
            advance(1)
        for (lemma, pos), senses in database.entries.items():
            # The label is in lower case if any sense has it so: *turkey*, but *Greece*.
            spellings = sorted(dict.fromkeys(w for sense in senses for w in sense.spellings), key=lemma.__ne__)
            entry = write_entry(out, lemma, pos, spellings)
            for sense in senses:
                out.add(entry, (ONTOLEX.sense, nodes[sense]))
                _write_sense(sense, spellings[0], nodes, out)
                for frame in sense.frames:
                    out.add(frames[frame], (WN.senseSubcat, nodes[sense]))
            advance(1)
    _write_exceptions(database, out)


def _write_synset(
    synset: Synset, depth: int, nodes: dict[Synset | Sense, str], out: PartWriter, same_as_base: str
) -> None:
    definition, examples = split_gloss(synset.gloss)
    out.add(
        nodes[synset],
        (A, ONTOLEX.LexicalConcept),
        (KG.name, string(synset.name)),
        (SKOS.prefLabel, english(", ".join(synset.lemmas))),
        (WN.partOfSpeech, _POS[synset.pos]),
        (WN.lexfile, string(synset.lexfile)),
        (SKOS.definition, english(definition)),
        (SKOS.exactMatch, iri(f"{same_as_base}{synset.offset:08d}-{synset.pos}")),
        (KG.depth, integer(depth)),
        *((SKOS.example, english(example)) for example in examples),
        *((_RELATIONS[name], nodes[target]) for name, target in synset.relations),
    )
    if join_gloss(definition, examples) != synset.gloss:  # it names an example's author, say
        out.add(nodes[synset], (KG.gloss, english(synset.gloss)))
    out.counts["examples"] += len(examples)


def _write_sense(sense: Sense, label: str, nodes: dict[Synset | Sense, str], out: PartWriter) -> None:
    node = nodes[sense]
    out.add(
        node,
        (A, ONTOLEX.LexicalSense),
        (KG.senseKey, string(sense.key)),
        (ONTOLEX.isLexicalizedSenseOf, nodes[sense.synset]),
        (WN.n, integer(sense.number)),
        *((KG.spelling, english(spelling)) for spelling in sense.spellings if spelling != label),
        *((_RELATIONS[name], nodes[target]) for name, target in sense.relations),
    )
    if sense.position:
        out.add(node, (KG.adjectivePosition, string(sense.position)))
    if sense.tag_count:
        out.add(node, (WN.count, within(node, "count")))
        out.add(within(node, "count"), (RDF.value, integer(sense.tag_count)))


def _write_exceptions(database: Database, out: PartWriter) -> None:
    """Hang each irregular form on its entry. Many listed base forms have no entry, and stand by themselves."""
    for (form, pos), bases in database.exceptions.items():
        for base in bases:
            if (base, pos) in database.entries:
                entry = entry_node(out, base, pos)
                node = within(entry, f"form-{quote(form, safe='')}")
                out.add(entry, (ONTOLEX.otherForm, node))
            else:
                node = out.node(f"form-{form}-of-{base}-{pos}".replace(" ", "_"))
                out.add(node, (KG.baseForm, english(base)), (KG.baseFormPartOfSpeech, _POS[pos]))
            out.add(node, (A, ONTOLEX.Form), (ONTOLEX.writtenRep, english(form)))
