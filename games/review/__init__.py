"""The review of a finished game. `offer` is all that playing needs; the rest can load NumPy."""
