from django.dispatch import Signal

deleting_set = Signal()
"""Sent with `word_set` once it and its pupils are locked, for whatever else is deleted with it."""
