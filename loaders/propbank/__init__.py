"""PropBank's rolesets, from its frame files."""

from collections import defaultdict

from ..loader import Job, Loader
from .frames import FrameReader
from .triples import write_frameset


def load(job: Job) -> None:
    framesets = FrameReader(job).read()
    by_lemma = defaultdict(list)
    for frameset in framesets.values():
        write_frameset(frameset, job)
        by_lemma[frameset.lemma].append(frameset.name)
        job.out.counts.update(rolesets=1, roles=len(frameset.roles), examples=len(frameset.examples))
    job.out.save_table("framesets", framesets)
    job.out.save_table("framesets_of_lemma", {lemma: sorted(names) for lemma, names in by_lemma.items()})


LOADER = Loader(
    name="propbank-1.0",
    kind="propbank",
    title="The Proposition Bank",
    version="1.0",
    licence="Distributed by NLTK with the authors' permission",
    homepage="https://propbank.github.io/",
    load=load,
    datasets=("propbank",),
    needs=("wordnet-3.0", "verbnet-3.3"),
)
