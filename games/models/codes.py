"""Codes for links, which are too long to guess. `short_codes` has those that people type."""

import secrets


def new_code() -> str:
    """Return about 70 random bits, written without vowels so that they spell nothing."""
    return "".join(secrets.choice("23456789bcdfghjkmnpqrstvwxz") for _ in range(15))
