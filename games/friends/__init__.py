"""The page "Play together", which offers each way to play with others."""
