"""From text to a thesaurus: parse, count grammatical relations, score neighbours."""
