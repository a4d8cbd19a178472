"""Fixture data and helpers. All of the data is invented for these tests."""
