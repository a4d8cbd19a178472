"""The HTTP server: the SPARQL protocol, the JSON API and pages."""
