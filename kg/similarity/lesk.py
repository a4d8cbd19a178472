"""Extended gloss overlap (Banerjee and Pedersen 2003).

A synset's extended gloss is its own gloss with those of the synsets that it points to. A shared phrase of n
content words scores n². That is counted without aligning anything: the phrase holds n words, which score 1
each, and n(n-1)/2 longer stretches, which score 2 each.
"""

from math import sqrt
from typing import Any, NamedTuple


class Tables(NamedTuple):
    """A line lists the synsets whose glosses count. Phrases are numbered, with the single words first."""

    lines: Any
    starts: Any
    phrases: Any
    phrase_starts: Any
    word_count: Any
    size: Any
    scratch: Any


def overlap(t: Tables, a: Any, b: Any) -> float:
    unmatched, words, score = t.scratch, t.word_count[0], 0.0
    for synset in a:
        for phrase in t.phrases[t.phrase_starts[synset] : t.phrase_starts[synset + 1]]:
            unmatched[phrase] += 1
    for synset in b:
        for phrase in t.phrases[t.phrase_starts[synset] : t.phrase_starts[synset + 1]]:
            if unmatched[phrase] > 0:
                unmatched[phrase] -= 1
                score += 1.0 if phrase < words else 2.0
    for synset in a:
        for phrase in t.phrases[t.phrase_starts[synset] : t.phrase_starts[synset + 1]]:
            unmatched[phrase] = 0
    return score


def lesk(t: Tables, a: Any, b: Any) -> float:
    """The overlap, over the geometric mean of each side's overlap with itself."""
    return overlap(t, a, b) / sqrt(t.size[a[-1]] * t.size[b[-1]])
