"""The benchmark: the real server, on private databases, measured against an empty view."""
