"""Senses, the groups that they fall in, and the framesets above those."""

from kg.senses.inventory import LEVELS, SenseInventory

__all__ = ["LEVELS", "SenseInventory"]
