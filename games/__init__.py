"""The game: its rules, words, puzzles and pages."""
