"""Reading text that comes with tags or with a parse: word/TAG, vertical files, BNC-style XML and CoNLL-U."""

import re
from collections.abc import Callable, Sequence

import numpy as np

from kg.arrays import Array
from kg.errors import InvalidInput

from ..reading.folder import parse_xml
from . import patterns
from .formats import Piece, tag_separator
from .parsed import Interner, Parsed, sentences_of
from .tagsets import KNOWN, as_penn

Lemmatize = Callable[[Sequence[tuple[str, str]]], list[str]]
# A word, its tag, and its lemma if the file gives one. An empty word marks the end of a sentence.
Token = tuple[str, str, str]
_BOUNDARY: Token = ("", "", "")
_BREAKING = re.compile(r"</?(s|p|doc|text|g?div)\b|\s*$")
_UD_VERBS = (("Tense=Past|VerbForm=Part", "VBN"), ("VerbForm=Ger", "VBG"), ("VerbForm=Part", "VBG"))


def read_tagged(piece: Piece, strings: Interner, lemmatize: Lemmatize) -> Parsed:
    separator, distinct = tag_separator(piece.text[:5000]) or "/", Interner()
    # A file with a few words to a line has not put a sentence on each.
    has_lines = piece.text.count(" ") > 2 * piece.text.count("\n")
    items = distinct((piece.text.replace("\n", f" {separator} ") if has_lines else piece.text).split())
    split = (item.rpartition(separator) for item in distinct.ids)
    types = [(word, tag, "") if found else (tag, "SYM", "") for word, found, tag in split]
    return _from_types(types, items, strings, lemmatize)


def read_vertical(piece: Piece, strings: Interner, lemmatize: Lemmatize) -> Parsed:
    """The word comes first; its tag and its lemma follow in either order."""
    distinct = Interner()
    items = distinct(piece.text.split("\n"))
    rows = [line.split("\t") for line in distinct.ids]
    columns = range(1, max(2, *map(len, rows)))
    tag_at = max(columns, key=lambda at: sum(row[at].upper() in KNOWN for row in rows if len(row) > at))
    lemma_at = 2 if tag_at == 1 else 1
    types, is_kept = [], np.ones(len(rows), bool)
    for number, (line, row) in enumerate(zip(distinct.ids, rows, strict=True)):
        if len(row) > tag_at:
            lemma = row[lemma_at] if len(row) > lemma_at and row[lemma_at] != "<unknown>" else ""
            types.append((row[0], row[tag_at], re.sub(r"(?<=.)-[nvjaxcidmp]$", "", lemma)))  # a "lempos" ends so
        elif line.startswith("<") or not line.strip():
            types.append(_BOUNDARY)
            is_kept[number] = _BREAKING.match(line) is not None
        else:
            raise InvalidInput(f"{piece.where(int(np.argmax(items == number)))}: {line!r} has no tag after a tab")
    return _from_types(types, items[is_kept[items]], strings, lemmatize)


def read_tagged_xml(piece: Piece, strings: Interner, lemmatize: Lemmatize) -> Parsed:
    types: dict[Token, int] = {}
    items = []
    for element in parse_xml(piece.text.encode(), piece.file, "utf-8").iter("{*}s", "{*}w", "{*}c", "{*}pc"):
        get, token = element.get, _BOUNDARY
        if element.tag[-1] != "s":
            tag = get("c5") or get("pos") or get("type") or ("SYM" if element.tag[-1] == "w" else ".")
            token = (element.text or "").strip(), tag, get("hw") or get("lemma") or ""
        items.append(types.setdefault(token, len(types)))
    return _from_types(list(types), np.array(items, np.int32), strings, lemmatize)


def _from_types(types: Sequence[Token], items: Array, strings: Interner, lemmatize: Lemmatize) -> Parsed:
    """Work on each distinct token once. `items` gives the text as places in `types`."""
    penn = as_penn({tag for _, tag, _ in types})
    tags = [penn[tag] for _, tag, _ in types]
    wanted = [(word.lower(), tag) for (word, _, lemma), tag in zip(types, tags, strict=True) if not lemma]
    found = iter(lemmatize(wanted))
    lemmas = [lemma.lower() if lemma else next(found) for _, _, lemma in types]
    is_token = np.array([bool(word) for word, _, _ in types], bool)[items]
    is_last = np.array([word in ("", ".", "?", "!") for word, _, _ in types], bool)[items]
    items, is_first = items[is_token], np.roll(is_last, 1)[is_token]
    sentence, sentences = sentences_of(np.array([word for word, _, _ in types], object)[items].tolist(), is_first)
    lemma, tag = strings(lemmas)[items], strings(tags)[items]
    return Parsed(lemma, tag, *patterns.attach(lemma, tag, sentence, strings), sentence, sentences)


def read_conllu(piece: Piece, strings: Interner, lemmatize: Lemmatize) -> Parsed:
    lines = piece.text.split("\n")
    # Ranges such as 1-2 and empty nodes such as 1.1 have no place in the tree.
    rows = [line for line in lines if line.partition("\t")[0] in _SMALL_NUMBERS or not _NO_TOKEN.match(line)]
    # One flat list is several times quicker than a list for each row.
    cells = "\t".join(rows).split("\t") if rows else []
    ids, forms, lemmas, _, tags, _, heads, labels = (cells[column::10] for column in range(8))
    is_parsed = any(head != "_" for head in heads[:20])
    try:
        place = np.fromiter(map(int, ids), np.int64, len(rows))
        parent = np.fromiter(map(int, heads), np.int64, len(rows)) if is_parsed else 0 * place
    except (ValueError, OverflowError):
        raise _bad_conllu(piece, lines) from None
    sentence, sentences = sentences_of(forms, place == 1)
    head = np.arange(len(place)) + np.where(parent > 0, parent - place, 0)
    if len(cells) != 10 * len(rows) or ((head < 0) | (head >= len(head))).any() or (sentence[head] != sentence).any():
        raise _bad_conllu(piece, lines)

    if KNOWN.isdisjoint(map(str.upper, set(tags))):
        tags = list(map(_from_features, cells[3::10], cells[5::10]))
    distinct = Interner()
    tag_of, penn = distinct(tags), as_penn(distinct.ids)
    if lemmas.count("_") > len(lemmas) / 2:
        lemmas = lemmatize(list(zip(map(str.lower, forms), map(penn.__getitem__, tags), strict=True)))
    lemma, tag = strings(map(str.lower, lemmas)), strings(penn.values())[tag_of]
    label, head = (strings(labels), head) if is_parsed else patterns.attach(lemma, tag, sentence, strings)
    return Parsed(lemma, tag, label, head, sentence, sentences)


_SMALL_NUMBERS = frozenset(map(str, range(1, 200)))
_NO_TOKEN = re.compile(r"#|\s*$|\d+[-.]\d+\t")
_UD_TAGS = as_penn("NOUN PROPN ADJ ADV VERB AUX ADP PRON DET NUM CCONJ PART PUNCT".split())  # noqa: SIM905


def _from_features(tag: str, features: str) -> str:
    if tag == "PRON" and "PronType=Rel" in features:
        return "WDT"
    return next((penn for mark, penn in _UD_VERBS if tag == "VERB" and mark in features), _UD_TAGS.get(tag, "SYM"))


def _bad_conllu(piece: Piece, lines: list[str]) -> InvalidInput:
    """Go over the piece again, slowly, to find the line at fault."""
    furthest, last = (0, 0), 0
    for number, line in enumerate([*lines, ""]):
        row = line.split("\t")
        if not line.strip() or row[0] == "1":
            if furthest[0] > last:
                return InvalidInput(f"{piece.where(furthest[1])}: head {furthest[0]} is not in its sentence")
            furthest, last = (0, 0), 0
        if _NO_TOKEN.match(line):
            continue
        if len(row) != 10 or not row[0].isdecimal() or not row[6].isdecimal() or int(row[0]) != last + 1:
            return InvalidInput(f"{piece.where(number)}: expected token {last + 1}, in 10 columns with a head")
        furthest, last = max(furthest, (int(row[6]), number)), last + 1
    return InvalidInput(f"{piece.where(0)}: not CoNLL-U")


READERS = {"tagged": read_tagged, "vertical": read_vertical, "tagged-xml": read_tagged_xml, "conllu": read_conllu}
