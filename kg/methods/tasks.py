"""Tasks that a thesaurus helps with."""

from kg.methods.base import Base


class TaskMethods(Base):
    pass
