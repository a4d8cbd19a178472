"""The ways to name a synset."""

import re
from typing import NamedTuple

from kg.lexicon.words import normalize
from kg.vocabulary import PREFIXES, split_resource


class OffsetId(NamedTuple):
    """02084071-n"""

    offset: int
    pos: str


class SenseKey(NamedTuple):
    """dog%1:05:00::"""

    key: str


class NumberedSense(NamedTuple):
    """dog#n#1, which names a sense, or dog.n.01, which names only its synset."""

    lemma: str
    pos: str
    number: int
    names_sense: bool


class LemmaId(NamedTuple):
    """car.n.01.automobile, as NLTK names a sense."""

    synset: NumberedSense
    lemma: str


Id = OffsetId | SenseKey | NumberedSense | LemmaId

ILI = PREFIXES["ili"]
_POS_OF_KEY = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "a"}
_PRINCETON = re.compile(r"https?://wordnet-rdf\.princeton\.edu/wn30/")
_OFFSET = re.compile(r"(?P<offset>[0-9]{8})-?(?P<pos>[nvasr])|(?P<first>[nvasr])(?P<rest>[0-9]{8})")
_SENSE_KEY = re.compile(r"[^%]+%[1-5]:[0-9]{2}:[0-9]{2}(?P<head>:[^:]*:[0-9]*)?")
# A wordnet without sense keys gets ones such as chien%02084071-n.
_MADE_KEY = re.compile(r"[^%]+%[0-9]{8}-[nvar]")
_LEMMA = re.compile(r"(.+?\.[nvasr]\.[0-9]{1,4})\.(.+)")
_NUMBERED = re.compile(r"(?P<lemma>.+)(?P<mark>[.#])(?P<pos>[nvasr])(?P=mark)(?P<number>[0-9]{1,4})")


def parse_id(text: str) -> Id | None:
    """Read any form of id, or give None for what can only be a word."""
    if "://" in text:
        resource = split_resource(text.strip("<>"))
        text = resource[1] if resource else _PRINCETON.sub("", text.strip("<>"))
    text = text.lower()
    if match := _OFFSET.fullmatch(text):
        return OffsetId(int(match["offset"] or match["rest"]), match["pos"] or match["first"])
    if match := _SENSE_KEY.fullmatch(text):
        return SenseKey(text.replace(" ", "_") + ("" if match["head"] else "::"))
    if _MADE_KEY.fullmatch(text):
        return SenseKey(text.replace(" ", "_"))
    if match := _NUMBERED.fullmatch(text):
        return NumberedSense(normalize(match["lemma"]), match["pos"], int(match["number"]), match["mark"] == "#")
    if (match := _LEMMA.fullmatch(text)) and isinstance(synset := parse_id(match[1]), NumberedSense):
        return LemmaId(synset, normalize(match[2]))
    return None


def lemma_of_key(sense_key: str) -> str:
    return sense_key.rpartition("%")[0].replace("_", " ")


def pos_of_key(sense_key: str) -> str:
    """Satellites count as adjectives."""
    return _POS_OF_KEY[sense_key.rpartition("%")[2][:1]]


def plain_key(written: str) -> str:
    """Tagged corpora keep capitals and an adjective's position, as in asleep(p), which the sense index drops."""
    return re.sub(r"\(\w+\)", "", written.lower())


def may_be_other(text: str) -> bool:
    """Ids from files hold a digit, and few words do. But *i7* and *i386* are likelier words than interlingual ids."""
    return any(map(str.isdigit, text)) and not re.fullmatch(r"i[0-9]{1,3}", text)
