"""WordNet, from Princeton's database files."""

from kg.lexicon import WordNet

from ..loader import Job, Loader
from .princeton import read_database
from .similarity import write_glosses, write_terms
from .tables import write_tables
from .triples import write_triples


def load(job: Job) -> None:
    database = read_database(job.data["wordnet"], job.out)
    depth = write_tables(database, job.out)
    write_triples(database, depth, job.out, "http://wordnet-rdf.princeton.edu/wn30/")
    del database
    wordnet = WordNet(job.out.saved())
    write_terms(wordnet, job.out)
    write_glosses(wordnet, job.out)


LOADER = Loader(
    name="wordnet-3.0",
    kind="wordnet",
    title="Princeton WordNet",
    version="3.0",
    licence="WordNet 3.0 licence; copyright 2006 Princeton University",
    homepage="https://wordnet.princeton.edu/",
    load=load,
    datasets=("wordnet",),
)
