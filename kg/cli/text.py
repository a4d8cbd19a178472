"""`kg disambiguate` and `kg roles`."""

from pathlib import Path
from typing import Annotated

import typer

import kg
from kg.cli.input import read_text
from kg.cli.output import Json, print_json, print_list, print_table
from kg.errors import InvalidInput, unknown_choice
from kg.methods.text import DEFAULT_METHOD
from kg.wsd.records import METHODS, Tagged

commands = typer.Typer()
Text = Annotated[str | None, typer.Argument(help="The text, a file of it, or - for standard input, the default.")]
Iri = Annotated[str | None, typer.Option(help="For NIF: the text's IRI.")]
Server = Annotated[str | None, typer.Option(help="Ask the server at this address, whose parser is loaded already.")]
_LONGEST_NAME = 255


def _text(given: str | None, encoding: str) -> str:
    """Something that looks like a file's name and is none must not be tagged as if it were text."""
    if given is None or given == "-":
        return read_text(Path("-"), encoding)
    if len(given.encode(errors="replace")) <= _LONGEST_NAME and Path(given).is_file():
        return read_text(Path(given), encoding)
    if given.lower().endswith((".txt", ".text", ".md")) and " " not in given:
        raise InvalidInput(f"there is no file {given}")
    return given


def _check(output: str, *formats: str) -> None:
    if output not in formats:
        raise unknown_choice("format", output, formats)


@commands.command()
def disambiguate(
    text: Text = None,
    method: Annotated[str, typer.Option(help=f"One of {', '.join(METHODS)}.")] = DEFAULT_METHOD,
    level: Annotated[str, typer.Option(help="sense, group or frameset.")] = "sense",
    thesaurus: str | None = None,
    output: Annotated[str, typer.Option("--format", help="table, json or nif.")] = "table",
    iri: Iri = None,
    encoding: str = "utf-8-sig",
    server: Server = None,
    as_json: Json = False,
) -> None:
    """Give each content word of a text its sense, group and frameset."""
    _check(output, "table", "json", "nif")
    kb, given = kg.connect(server) if server else kg.open(), _text(text, encoding)
    if output == "nif":
        return print(kb.nif(given, method, level, thesaurus, iri), end="")

    def row(word: Tagged) -> tuple[object, ...]:
        meaning = word.meanings[0].name if word.meanings else word.sense_key
        return word.start, word.text, word.synset, meaning, f"{word.score:.2f}", kb.synset(word.synset).definition

    found = kb.disambiguate(given, method, level, thesaurus)
    return print_list(found, as_json or output == "json", row, "no word of this text has a sense")


@commands.command()
def roles(
    text: Text = None,
    output: Annotated[str, typer.Option("--format", help="table, json, penman or nif.")] = "table",
    iri: Iri = None,
    encoding: str = "utf-8-sig",
    server: Server = None,
    as_json: Json = False,
) -> None:
    """Say who did what to whom."""
    _check(output, "table", "json", "penman", "nif")
    kb, given = kg.connect(server) if server else kg.open(), _text(text, encoding)
    if output in ("nif", "penman"):
        return print(kb.nif(given, iri=iri) if output == "nif" else kb.penman(given))
    found = kb.roles(given)
    if as_json or output == "json":
        return print_json(found)
    for verb in found:
        print_table([(verb.text, verb.frameset, verb.definition)])
        print_table(("", own.role, own.text, own.description, " ".join(own.verbnet_roles)) for own in verb.arguments)
    return None
