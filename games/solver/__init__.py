"""Judges guesses with NumPy. It all follows from one idea: a guess splits the possible answers.

The *field* is the answers that are still possible, and a *group* is those that give a guess the
same marks. `scores` defines skill and luck, and `costs` what makes a guess the best.
"""
