"""Judges guesses with NumPy. It all follows from one idea: a guess splits the possible answers.

The *field* is the answers that are still possible, and a *group* is those that give a guess the
same marks. docs/review.md defines the figures.
"""
