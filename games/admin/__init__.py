"""The Django admin: word lists, editions and their schedule."""

from games.admin import editions, reports, words

__all__ = ["editions", "reports", "words"]
