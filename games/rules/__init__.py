"""The rules of the game, as pure functions that need only the standard library."""
