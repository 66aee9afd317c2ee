"""Builds the bundled word lists from openly licensed dictionaries."""
