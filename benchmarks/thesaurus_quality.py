"""The share of each thesaurus's top 10 neighbours that WordNet relates, for the 1,000 most frequent words.

Related means synonym, antonym, direct hypernym or hyponym, sister, or similar-to.
"""

from functools import cache

import numpy as np

import kg

kb = kg.open()
# The first five of the entries that Kilgarriff (2003) prints.
KILGARRIFF = {
    ("doctor", "n"): "nurse teacher solicitor practitioner lawyer",
    ("exception", "n"): "exemption limitation exclusion instance modification",
    ("pot", "n"): "bowl pan jar container dish",
    ("zebra", "n"): "giraffe buffalo hippopotamus rhinoceros gazelle",
    ("measure", "v"): "determine assess calculate decrease monitor",
    ("meddle", "v"): "verse tinker interfere enmesh tamper",
    ("irritate", "v"): "amuse disgust alarm perturb puzzle",
    ("boil", "v"): "simmer heat cook fry bubble",
    ("hypnotic", "a"): "haunting piercing expressionless dreamy monotonous",
    ("awkward", "a"): "uncomfortable clumsy tricky uneasy painful",
    ("pink", "a"): "purple yellow red blue white",
}


@cache
def related_words(word: str, pos: str) -> frozenset[str]:
    found = set()
    for synset in kb.synsets(word, pos):
        if synset.inflection_of is None:
            parents = kb.related(synset, "broader")
            found |= {synset, *parents, *(sister for parent in parents for sister in kb.related(parent, "narrower"))}
            found |= {other for name in ("narrower", "antonym", "similar") for other in kb.related(synset, name)}
    return frozenset(lemma.lower() for synset in found for lemma in synset.lemmas)


def related_share(lists: dict[str, list[str]], pos: str) -> float:
    return float(np.mean([other in related_words(word, pos) for word, top in lists.items() for other in top]))


def main() -> None:
    """Every thesaurus is asked about the same words: each corpus's own most frequent."""
    for corpus in kb.thesauruses.with_contexts():
        for pos in "nva":
            rows = sorted(corpus.headwords.starting_with(f"{pos} "), key=lambda row: -corpus.frequencies[row])
            words = [corpus.headwords[row][2:] for row in rows[:1000]]
            for name in (corpus.name, "lin"):
                lists = {word: [n.word for n in kb.neighbours(word, pos, name, 10)] for word in words}
                print(f"{name}, on {corpus.name}'s {pos}: {related_share(lists, pos):.3f}")
        for (word, pos), printed in KILGARRIFF.items():
            found = [n.word for n in kb.neighbours(word, pos, corpus.name, 29)]
            print(
                f"{word}: {len(set(found) & set(printed.split()))} of WASPS's first 5 in our 29: {' '.join(found[:8])}"
            )


if __name__ == "__main__":
    main()
