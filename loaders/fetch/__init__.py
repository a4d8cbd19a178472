"""Getting datasets: a copy on this machine, else from the publisher, else from conda-forge."""

from .fetcher import SPACY_MODEL, Fetcher

__all__ = ["SPACY_MODEL", "Fetcher"]
