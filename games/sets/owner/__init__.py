"""The pages of a set's owner: making it, changing it, and seeing its results."""
