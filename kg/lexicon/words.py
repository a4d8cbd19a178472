"""Words as people type them, and parts of speech."""

import re
import unicodedata
from collections.abc import Iterator

from kg.errors import InvalidInput, LimitExceeded, unknown_choice
from kg.vocabulary import split_resource

POS_NAMES = {"n": "noun", "v": "verb", "a": "adjective", "r": "adverb"}
_POS_SPELLINGS = (
    {letter: letter for letter in POS_NAMES}
    | {name: letter for letter, name in POS_NAMES.items()}
    | {"s": "a", "adj": "a", "adv": "r"}
)
_PLAIN = str.maketrans({"_": " ", "\u2019": "'", "\u2018": "'", "\u2010": "-", "\u2011": "-", "\u2013": "-"})
_PUNCTUATION = "'\"\u201c\u201d()[],.;:?! "
_LANGUAGE = re.compile(r"[a-z]{2,3}(-[a-z]+)*")
_SURROGATE = re.compile("[\ud800-\udfff]")
# WordNet's longest lemma has 71 characters.
LONGEST_WORD = 1000


def parts_of_speech(pos: str | None) -> str:
    """Give the letters that `pos` allows: all four for None."""
    if pos is None:
        return "nvar"
    if (letter := _POS_SPELLINGS.get(str(pos).lower())) is None:
        raise unknown_choice("part of speech", pos, POS_NAMES)
    return letter


def checked(text: object) -> str:
    if not isinstance(text, str):
        if isinstance(iri := getattr(text, "iri", None), str):  # a record
            return iri
        raise InvalidInput(f"expected a word or an id, got {type(text).__name__}")
    if len(text) > LONGEST_WORD:
        raise LimitExceeded(f"a word or id may have {LONGEST_WORD} characters; this one has {len(text)}")
    if not text.isascii() and _SURROGATE.search(text):
        raise InvalidInput(f"{text!r} is not valid Unicode")
    return text.strip()


def normalize(word: str) -> str:
    """Give the form that lemmas are indexed by: lower case, with single spaces between words."""
    text = checked(word)
    text = text.replace("_", " ") if text.isascii() else unicodedata.normalize("NFKC", text).translate(_PLAIN)
    return " ".join(text.lower().split())


def form_and_pos(word: str, pos: str | None) -> tuple[str, str]:
    """Normalize a word and its parts of speech. An entry's IRI gives both."""
    source, local_id = split_resource(checked(word).strip("<>")) or ("", "")
    lemma, _, letter = local_id.rpartition("-")
    if _LANGUAGE.fullmatch(source) and letter in POS_NAMES:
        return normalize(lemma), letter
    return normalize(word), parts_of_speech(pos)


def respellings(form: str) -> Iterator[str]:
    """Yield the ways in which a dictionary may spell a form that it lacks: *café*, *hot-dog*, *Oct.*, *women's*"""
    plain = "".join(c for c in unicodedata.normalize("NFD", form) if not unicodedata.combining(c))
    yield plain
    yield plain.replace("-", " ")
    yield plain.replace(" ", "-")
    yield plain.replace("-", "")
    yield plain.replace(".", "")
    yield plain.strip(_PUNCTUATION).removesuffix("'s")
