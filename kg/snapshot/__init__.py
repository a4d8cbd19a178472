"""Immutable snapshots: an Oxigraph store, one part for each source, and a manifest."""

from kg.snapshot.reader import Arrays, Part, Snapshot
from kg.snapshot.tables import Strings, Table

__all__ = ["Arrays", "Part", "Snapshot", "Strings", "Table"]
