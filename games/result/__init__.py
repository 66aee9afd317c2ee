"""The extras: the slower parts of the result panel, which it fetches after it has opened."""
