"""Thin doors: each finds the player, calls an operation, and shows the result."""
