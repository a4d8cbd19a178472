"""The models that are trained during a build: for senses, and for roles."""
