"""Finding words and ids from what people type."""

from kg.methods.base import Base


class SearchMethods(Base):
    pass
