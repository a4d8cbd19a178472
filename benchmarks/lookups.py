"""Each look-up and canned query through each way in, on random common words and on the worst that we know."""

import random
import statistics
import subprocess
import sys
from collections.abc import Callable

from _harness import duration, row, seconds

import kg
from kg.sparql import canned
from tests.support.running import serving

HARD = ["break", "take", "make", "cut", "head", "line"]


def calls(kb: kg.KnowledgeBase) -> dict[str, Callable[[kg.KnowledgeBase, str], object]]:
    def arguments(name: str, word: str) -> dict[str, str]:
        given = {"a": word, "b": "take", "word": word, "id": word, "frameset": f"{word}.01"}
        return {p.name: given[p.name] for p in canned.named(name).parameters if p.name in given}

    return {
        "synsets": lambda kb, word: kb.synsets(word),
        "related": lambda kb, word: kb.related(f"{word}.v.01", "hypernym", transitive=True),
        "lcs": lambda kb, word: kb.lcs(word, "take"),
        "ic": lambda kb, word: kb.ic(word),
        "similarity": lambda kb, word: kb.similarity(word, "dog"),
        "neighbours": lambda kb, word: kb.neighbours(word),
        "sketch": lambda kb, word: kb.sketch(word),
        "clusters": lambda kb, word: kb.clusters(word),
        "senses": lambda kb, word: kb.senses(word, level="group"),
        "frameset": lambda kb, word: kb.frameset(f"{word}.01"),
    } | {
        f"query {name}": lambda kb, word, name=name: kb.query(name, **arguments(name, word))
        for name in canned.catalogue()
    }


def main() -> None:
    local = kg.open()
    verbs = [word[2:] for word in local.thesauruses.named("english")[0].headwords.all if word.startswith("v ")]
    usable = [
        verb
        for verb in verbs
        if local.senses(verb, "v") and f"{verb}.01" in {f.name for f in local.senses(verb, "v", "frameset")}
    ]
    words = random.sample(usable, 200) + HARD
    row(["Look-up", "Python, median", "worst", "Remote, median", "worst"])
    with serving({}) as url:
        remote = kg.connect(url)
        for name, call in calls(local).items():
            cells = []
            for kb in (local, remote):
                call(kb, "leave")
                times = [seconds(lambda: call(kb, word), runs=1) for word in words]  # noqa: B023
                cells += [duration(statistics.median(times)), duration(max(times))]
            row([name, *cells])
    print()
    for command in ("synsets dog", "lcs dog cat", "similarity dog cat", "neighbours doctor", "query lcs a=dog b=cat"):
        line = [sys.executable, "-m", "kg", *command.split()]
        row([f"kg {command}", duration(seconds(lambda: subprocess.check_output(line)))])  # noqa: B023


if __name__ == "__main__":
    main()
