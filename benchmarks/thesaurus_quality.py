"""The share of each thesaurus's top 10 neighbours that WordNet relates, for the 1,000 most frequent words.

Related means synonym, antonym, direct hypernym or hyponym, sister, or similar-to.
"""

from functools import cache

import numpy as np

import kg

kb = kg.open()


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
    for thesaurus in kb.thesauruses.named(None):
        for pos in "nva":
            rows = sorted(thesaurus.headwords.starting_with(f"{pos} "), key=lambda row: -thesaurus.frequencies[row])
            lists = {thesaurus.headwords[row][2:]: [n.word for n in thesaurus.ranked(row, 10)] for row in rows[:1000]}
            print(f"{thesaurus.name} {pos}: {related_share(lists, pos):.3f}")


if __name__ == "__main__":
    main()
