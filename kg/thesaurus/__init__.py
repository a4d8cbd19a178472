"""Distributional neighbours: scoring them at build time, and looking them up."""
