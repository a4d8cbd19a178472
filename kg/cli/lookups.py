"""Commands that look things up."""

from typing import Annotated

import typer

import kg
from kg.cli.output import Json, Pos, print_json, print_list, print_table
from kg.records import Frameset, Sense, SenseGroup, Synset

commands = typer.Typer()
Ic = Annotated[str | None, typer.Option(help="The table of information content, such as brown.")]


def _synset_row(synset: Synset) -> tuple[str, str]:
    via = f" [as an inflection of {synset.inflection_of}]" if synset.inflection_of else ""
    return synset.name, synset.definition + via


@commands.command()
def synsets(word: str, pos: Pos = None, as_json: Json = False) -> None:
    """List a word's synsets."""
    print_list(kg.open().synsets(word, pos), as_json, _synset_row, f"no synsets for {word!r}")


@commands.command()
def synset(id: str, as_json: Json = False) -> None:
    """Show a synset, by name, offset, sense key or IRI."""
    found = kg.open().synset(id)
    if as_json:
        return print_json(found)
    rows = [("name", found.name), ("lemmas", ", ".join(found.lemmas)), ("definition", found.definition)]
    return print_table([*rows, *(("example", example) for example in found.examples), ("iri", found.iri)])


@commands.command()
def related(id: str, relation: str, transitive: bool = False, as_json: Json = False) -> None:
    """List the synsets that a relation, such as hypernym, leads to."""
    print_list(kg.open().related(id, relation, transitive), as_json, _synset_row, f"{id} has no {relation}")


@commands.command()
def lcs(a: str, b: str, pos: Pos = None, as_json: Json = False) -> None:
    """List the lowest common subsumers of two words or synsets."""
    kb = kg.open()
    found = kb.lcs(a, b, pos)
    if not found and not as_json:
        for given in (a, b):
            kb.wordnet.known_meanings(given, pos)
    print_list(found, as_json, _synset_row, f"no synset lies above both {a} and {b}")


@commands.command()
def ic(id: str, ic: Ic = None, as_json: Json = False) -> None:
    """Give the information content of a synset, in nats."""
    content = kg.open().ic(id, ic)
    return print_json(content) if as_json else print(f"{content:.6f}")


def _meaning_row(meaning: Sense | SenseGroup | Frameset) -> tuple[str, ...]:
    if isinstance(meaning, Sense):
        return meaning.key, meaning.synset, meaning.definition
    if isinstance(meaning, SenseGroup):
        return meaning.name, meaning.source, " ".join(meaning.framesets), " ".join(meaning.sense_keys)
    return meaning.name, meaning.definition, " ".join(meaning.sense_keys)


@commands.command()
def senses(
    word: str,
    pos: Pos = None,
    level: Annotated[str, typer.Option(help="sense, group or frameset.")] = "sense",
    as_json: Json = False,
) -> None:
    """List a word's senses, sense groups or framesets."""
    print_list(kg.open().senses(word, pos, level), as_json, _meaning_row, f"no {level}s for {word!r}")


@commands.command()
def frameset(id: str, as_json: Json = False) -> None:
    """Show a PropBank roleset, such as leave.01."""
    found = kg.open().frameset(id)
    if as_json:
        return print_json(found)
    roles = [(role.name, role.description) for role in found.roles]
    return print_table([(found.name, found.definition), *roles, *(("example", e.text) for e in found.examples)])
