"""Fetching outside data, reading each format into a part, and building snapshots."""
