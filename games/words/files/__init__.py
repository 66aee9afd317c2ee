"""Reads word files as people save them. `reader.read` is the way in."""
