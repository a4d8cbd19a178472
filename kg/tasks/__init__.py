"""Tasks that a thesaurus helps with (Kilgarriff 2003, section 3; Hoberman and Rosenfeld 2002).

Each is one method that takes any thesaurus, or none, so that kg.evaluation can compare them.
"""
