"""The Open Multilingual Wordnet's files: rows of a WordNet 3.0 offset, a type such as fra:lemma, and a value."""

import re

from kg.errors import InvalidInput
from kg.lexicon import WordNet
from kg.lexicon.ids import OffsetId, parse_id
from kg.lexicon.languages import language_tag
from kg.lexicon.rows import offset_id
from kg.lexicon.words import normalize, parts_of_speech

from ..reading.folder import Folder
from ..writing.writer import PartWriter
from .model import Database, Synset, add_sense

_TYPE = re.compile(r"(?:([a-z]{2,3}):)?(lemma|def|exe)(?::(\w+))?")


def read_tab(folder: Folder, file: str, main: WordNet, out: PartWriter) -> Database:
    database, synsets, code = Database([], {}, {}, {}), dict[str, Synset](), ""
    with folder.lines(file) as rows:
        for number, row in rows:
            fields, where = [field.strip() for field in row.strip().split("\t")], f"{file}, line {number}"
            if row.lstrip().startswith("#"):
                if len(fields) > 1 and not code:
                    title, code, homepage, licence = [*fields, "", ""][:4]
                    out.about = {"title": title.lstrip("# "), "homepage": homepage, "licence": licence}
                continue
            if not isinstance(offset := parse_id(fields[0]), OffsetId) or not (
                kind := _TYPE.fullmatch(fields[1].lower())
            ):
                raise ValueError(
                    "expected an offset such as 02084071-n, a tab, a type such as fra:lemma, a tab, a value"
                )
            code, local_id = code.lower() or kind[1] or "", offset_id(*offset)
            # A definition or example has its number before it.
            is_numbered = kind[2] != "lemma" and "".join(fields[2:3]).isdecimal()
            value = " ".join(fields[3:] if is_numbered else fields[2:3])
            if kind[1] not in (None, code):
                out.counts[f"rows in {kind[1]}, left out"] += 1
            elif not main.has_offset(local_id):
                out.report("synset not in WordNet 3.0", where, fields[0])
            elif not (normalize(value) if kind[2] == "lemma" else value) or value in ("GAP!", "PSEUDOGAP!"):
                out.report("row with no word", where, fields[0])
            else:
                synset = synsets.setdefault(local_id, Synset(offset.offset, offset.pos, "", "", (), []))
                _add(database, synset, kind[2], kind[3], value)
    if not code:
        raise InvalidInput(f"{folder.place(file)} names no language, in its first line or in a type such as fra:lemma")
    database.synsets, database.language = list(synsets.values()), language_tag(code)
    return database


def _add(database: Database, synset: Synset, kind: str, form: str | None, value: str) -> None:
    if kind == "def":
        synset.definition = "; ".join(filter(None, [synset.definition, value]))
    elif kind == "exe":
        synset.examples += (value,)
    elif form is None:
        add_sense(database, value, synset)
    elif synset.lemmas:  # a root or a broken plural, of the word before it
        bases = database.exceptions.setdefault((normalize(value), parts_of_speech(synset.pos)), [])
        bases += {normalize(synset.lemmas[-1])}.difference(bases)
