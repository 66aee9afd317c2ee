"""The Django admin: word lists, editions and their schedule."""

from games.admin import editions, friends, reports, word_lists, words

__all__ = ["editions", "friends", "reports", "word_lists", "words"]
