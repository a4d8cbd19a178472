"""Read-only SPARQL over a snapshot's store."""
