"""Word vectors in word2vec's or GloVe's text format, as a thesaurus by cosine."""

import hashlib
import io
from pathlib import Path

import numpy as np

from kg.arrays import Array
from kg.errors import InvalidInput
from kg.lexicon.words import LONGEST_WORD, normalize
from kg.progress import progress
from kg.records import Problem
from kg.text import decode
from kg.thesaurus.lists import headword
from kg.thesaurus.ranking import Ranking, top_of_each

from .loader import Job
from .reading.inputs import naming_damage, unpacked
from .storage.added import Input
from .storage.files import move_into_place
from .writing.neighbours import MOST_HEADWORDS, SCORED, STORED, rank_each_pos, write_lists

# Such files list the commonest words first.
MOST_WORDS = 200_000
_TAGS = {"_NOUN": "n", "_VERB": "v", "_ADJ": "a"}
IN_GRAPH = 10


def store_vectors(path: Path, folder: Path, encoding: str) -> Input:
    words: list[str] = []
    vectors: list[Array] = []
    beyond = 0
    with naming_damage(path), path.open("rb") as raw, progress("Reading vectors", None, "words") as advance:
        for file in unpacked(str(path), raw):
            for number, data in enumerate(io.BufferedReader(file.content), 1):  # type: ignore[type-var]
                if len(words) == MOST_WORDS:
                    beyond += 1
                    continue
                where = f"{file.name}, line {number}"
                fields = decode(data, where, encoding, numbered=False).split()
                if not fields or (not words and len(fields) == 2 and "".join(fields).isdecimal()):  # the header
                    continue
                size = len(vectors[0]) if vectors else len(fields) - 1
                words.append(" ".join(fields[: max(1, len(fields) - size)])[:LONGEST_WORD])
                vectors.append(_vector(fields, size, where))
                advance(1)
    if not words:
        raise InvalidInput(f"{path} holds no vectors")
    arrays = {"words": np.frombuffer("\n".join(words).encode(), np.uint8), "vectors": np.stack(vectors)}
    # As a .zip, it is swept like any other copy if it goes unused.
    name = hashlib.sha256(b"".join(array.tobytes() for array in arrays.values())).hexdigest()[:24] + ".zip"
    folder.mkdir(parents=True, exist_ok=True)
    with (partial := folder / "vectors.partial").open("wb") as target:
        np.savez(target, allow_pickle=False, **arrays)
    move_into_place(partial, folder / name)
    return Input([name], [Problem("past the limit of words", path.name, f"the last {beyond} lines")] * bool(beyond))


def _vector(fields: list[str], size: int, where: str) -> Array:
    extra = fields[1 : max(1, len(fields) - size)]  # the rest of a phrase, or numbers too many
    try:
        vector = np.array(fields[len(extra) + 1 :], np.float32)
    except ValueError:
        vector = np.zeros(0, np.float32)
    if (
        not 0 < len(vector) == size
        or not np.isfinite(vector).all()
        or any(text[-1].isdigit() and "." in text[:-1] for text in extra)
    ):
        raise InvalidInput(f"{where}: expected a word and {size or 'some'} numbers, with spaces between")
    return vector


def load(job: Job) -> None:
    with naming_damage(job.added_files[0]), np.load(job.added_files[0]) as saved:
        words, vectors = saved["words"].tobytes().decode().split("\n"), saved["vectors"]
    rows: dict[str, dict[str, int]] = {letter: {} for letter in SCORED}
    for row, word in enumerate(words):
        tag = next((tag for tag in _TAGS if word.endswith(tag)), "")
        lemma = normalize(word.removesuffix(tag))
        # A vector has no part of speech, so it serves for each that WordNet gives; else it is taken for a noun.
        for pos in _TAGS.get(tag) or job.wordnet.entries.get(lemma) or "n":
            if lemma and pos in rows and len(rows[pos]) < MOST_HEADWORDS:
                rows[pos].setdefault(headword(lemma, pos), row)
    chosen = dict(sorted(item for own in rows.values() for item in own.items()))
    places = np.array(list(chosen.values()), int)
    units = vectors[places] / np.maximum(np.linalg.norm(vectors[places], axis=1, keepdims=True), 1e-30)
    job.out.counts.update({"vectors": len(words), "vectors with no list": len(words) - len(set(chosen.values()))})

    def rank(own: slice) -> Ranking:
        return top_of_each(len(units[own]), lambda block: units[own][block] @ units[own].T, STORED, 0.0, block=512)

    headwords = list(chosen)
    write_lists(job, headwords, rank_each_pos(headwords, rank) | {"frequencies": len(words) - places}, IN_GRAPH, True)
