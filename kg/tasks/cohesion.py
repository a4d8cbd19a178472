"""Where does the topic change? The boundaries are those that make the text most probable.

As in Utiyama and Isahara (2001), each segment has its own distribution of words and dynamic programming finds the
best cuts. Here a word is predicted from the words before it in its segment, and each of those also lends some of
its weight to the words that are like it.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from kg.arrays import Array, numbered, starts_of
from kg.errors import InvalidInput, LimitExceeded
from kg.lexicon.phrases import FUNCTION_WORDS, stem
from kg.tasks.likeness import Likeness
from kg.tasks.records import NONE
from kg.tasks.sentences import words_of

MOST_SENTENCES, MOST_WORDS, MOST_DISTINCT_WORDS = 2000, 30_000, 5000


class Model(NamedTuple):
    """`prior` is the weight, in words, of the whole text's vocabulary in each segment, and `cost` that of a cut.

    A word lends the share `lent` of its weight, in proportion to likeness to the power `sharpness`.
    """

    prior: float
    cost: float
    lent: float = 0.0
    sharpness: float = 1.0


# benchmarks/task_fit.py gives these.
MODEL_ALONE, MODEL = Model(800, 1), Model(200, 2, 0.6, 2)


class Text(NamedTuple):
    """`tokens` are places in `words`, and `starts` says where each sentence's begin."""

    words: list[str]
    tokens: Array
    starts: Array
    alike: Array


def _is_content(word: str) -> bool:
    return word not in FUNCTION_WORDS and len(word) > 2 and not word[0].isdigit()


def prepare(sentences: Sequence[str], likeness: Likeness) -> Text:
    _check(len(sentences), MOST_SENTENCES, "sentences")
    content = [list(filter(_is_content, words_of(sentence))) for sentence in sentences]
    _check(sum(map(len, content)), MOST_WORDS, "content words")
    tokens, words = numbered(stem(likeness.wordnet, word) for own in content for word in own)
    _check(len(words), MOST_DISTINCT_WORDS, "distinct words")
    starts = starts_of([len(own) for own in content])
    return Text(words, tokens, starts, likeness.matrix(words, words, None))


def _check(count: int, most: int, what: str) -> None:
    if count > most:
        raise LimitExceeded(f"a text to segment may have {most:,} {what}; this one has {count:,}, so give it in parts")


def segment_costs(text: Text, model: Model) -> Array:
    """Give -log P of the sentences from i up to j as one segment, at [i, j]. It is infinite unless i < j."""
    size, sentences = len(text.words), len(text.starts) - 1
    lending = text.alike**model.sharpness
    np.fill_diagonal(lending, 0)
    totals = lending.sum(axis=1)
    lending *= (model.lent / np.maximum(totals, 1e-20))[:, None]
    np.fill_diagonal(lending, np.where(totals > 0, 1 - model.lent, 1))
    # What the words before each sentence give to every word.
    before, costs = np.zeros((sentences + 1, size)), np.full((sentences + 1, sentences + 1), np.inf)
    for last in range(sentences):
        start, end = text.starts[last : last + 2]
        tokens = text.tokens[start:end]
        given = np.zeros(len(tokens))
        before[last + 1] = before[last]
        for place, token in enumerate(tokens.tolist()):
            given[place] = before[last + 1, token]
            before[last + 1] += lending[token]
        weights = given - before[: last + 1, tokens] + model.prior / max(size, 1)
        lengths = np.arange(start, end) - text.starts[: last + 1, None] + model.prior
        costs[last, last] = 0
        costs[: last + 1, last + 1] = costs[: last + 1, last] - np.log(weights / lengths).sum(axis=1)
        costs[last, last] = np.inf
    return costs


def best_cuts(costs: Array, cost_of_a_cut: float, count: int | None = None) -> list[int]:
    """Give the first sentence of each segment, and then the number of sentences."""
    end = len(costs) - 1
    if count is not None and not 1 <= count <= end:
        raise InvalidInput(f"{end} sentences can't make {count} segments")
    # With a count, row k is for exactly k segments. Without one, a single row builds on itself.
    rows = 1 if count is None else count + 1
    best, previous = np.full((rows, end + 1), np.inf), np.zeros((rows, end + 1), np.int64)
    best[0, 0], new = 0, slice(rows > 1, rows)
    for stop in range(1, end + 1):
        totals = best[: count or 1, :stop] + costs[:stop, stop] + cost_of_a_cut
        best[new, stop], previous[new, stop] = totals.min(axis=1), totals.argmin(axis=1)
    cuts = [end]
    while cuts[-1] > 0:
        cuts.append(int(previous[max(0, rows - len(cuts)), cuts[-1]]))
    return cuts[::-1]


def boundaries(text: Text, likeness: Likeness, count: int | None = None) -> list[int]:
    model = MODEL_ALONE if likeness.name == NONE else MODEL
    return best_cuts(segment_costs(text, model), model.cost, count)
