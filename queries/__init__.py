"""Canned SPARQL, one commented .rq file each."""
