"""The helper, which lists the words that still fit a player's guesses."""
