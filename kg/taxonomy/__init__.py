"""The hypernym hierarchy: subsumers and information content."""
