"""The browse pages."""

from collections.abc import Sequence
from contextlib import suppress
from urllib.parse import quote

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue
from pyoxigraph import NamedNode, Quad

from kg.errors import NotFound
from kg.lexicon import ids, relations, words
from kg.records import Synset
from kg.vocabulary import ENTRIES, compact

from .state import current_kb

blueprint = Blueprint("pages", __name__)


@blueprint.app_template_filter()
def link(iri: str) -> str:
    """Make one of our IRIs relative, so that links work whatever host and port the server has."""
    base = current_kb().snapshot.manifest.base_iri
    return f"{request.script_root}/{iri.removeprefix(base)}" if iri.startswith(base) else iri


@blueprint.app_template_filter()
def word_link(word: str) -> str:
    return f"{request.script_root}/word/{quote(word.replace(' ', '_'), safe='')}"


@blueprint.app_template_filter()
def search_link(text: str) -> str:
    return f"{request.script_root}/search?q={quote(text, safe='')}"


@blueprint.get("/")
def home() -> str:
    return render_template("home.html", sources=current_kb().sources())


@blueprint.get("/search")
def search() -> ResponseReturnValue:
    """Send any id to its page, and anything else to the word's."""
    kb, text = current_kb(), words.checked(request.args.get("q", ""))
    if not text:
        return redirect(f"{request.script_root}/")
    with suppress(NotFound):
        return redirect(link(kb.frameset(text).iri))
    if ids.parse_id(text):
        return redirect(link(kb.synset(text).iri))
    if text.startswith(f"{kb.snapshot.manifest.base_iri}id/"):
        return redirect(link(text))
    return redirect(word_link(text))


@blueprint.get("/word/<path:word>")
def word(word: str) -> str:
    kb, sections = current_kb(), []
    for pos, pos_name in words.POS_NAMES.items():
        matches = kb.wordnet.matches(word, pos)
        for lemma in [match.lemma for match in matches] or [words.normalize(word)]:
            section = {
                "senses": [(sense, kb.synset(sense.key)) for sense in kb.inventory.senses(lemma, pos)],
                "groups": [group for group in kb.inventory.groups(lemma, pos) if group.iri],
                "framesets": kb.inventory.framesets(lemma, pos),
                "neighbours": [
                    found for own in kb.thesauruses.named(None) if (found := kb.neighbours(lemma, pos, own.name))
                ],
                "sketch": kb.sketch(lemma, pos, limit=6),
            }
            if any(section.values()):
                sections.append({"lemma": lemma, "pos": pos_name, **section})
    if not sections and not kb.thesauruses.lists_as_a_neighbour(word):
        raise NotFound(f"no word {word!r}", kb.wordnet.near_words(word))
    return render_template("word.html", word=words.normalize(word), sections=sections)


@blueprint.get("/compare")
def compare() -> str:
    kb, a, b = current_kb(), request.args["a"], request.args["b"]
    for given in (a, b):
        kb.wordnet.known_meanings(given)
    return render_template("compare.html", a=a, b=b, subsumers=[(synset, kb.ic(synset)) for synset in kb.lcs(a, b)])


def resource(source: str, local_id: str, quads: Sequence[Quad]) -> ResponseReturnValue:
    """Show a resource on the page made for its kind, or else as a table of its triples."""
    kb = current_kb()
    if source == ENTRIES:
        return redirect(word_link(local_id.rpartition("-")[0]), 303)
    if source == kb.wordnet.part.name and ids.parse_id(local_id):
        return _synset_page(kb.synset(local_id))
    if source == kb.snapshot.first_of_kind("propbank").name:
        frameset = kb.frameset(local_id)
        senses = [kb.synset(key) for key in frameset.sense_keys]
        return render_template("frameset.html", frameset=frameset, synsets=list(dict.fromkeys(senses)))
    rows = [
        (
            str(quad.subject)[1:-1].partition("#")[2],
            compact(quad.predicate.value),
            compact(getattr(quad.object, "value", "")),
            _address(quad.object),
        )
        for quad in quads
    ]
    return render_template("resource.html", title=local_id, rows=sorted(rows, key=lambda row: row[:3]))


def _address(term: object) -> str | None:
    if isinstance(term, NamedNode) and term.value.startswith(("http://", "https://")):
        return link(term.value)
    return None


def _synset_page(synset: Synset) -> str:
    kb = current_kb()
    related = {name: found for name in relations.BY_POINTER.values() if (found := kb.related(synset, name))}
    above = kb.related(synset, "broader", transitive=True)
    return render_template("synset.html", synset=synset, related=related, above=above, ic=kb.ic(synset))
