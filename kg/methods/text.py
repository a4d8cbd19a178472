"""Disambiguating text, and labelling its roles."""

from kg.methods.base import Base


class TextMethods(Base):
    pass
