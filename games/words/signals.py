from typing import Any

from django.dispatch import Signal

from games.models import WordList

# Sent with `word_list`, inside the transaction that changed its words or what it accepts. An edit
# that knows them adds the `keys` that it touched, and `respelt`, the new key for each old one. The
# schedule receives it, and brings the days in line. A receiver returns a list of notes for the
# editor.
words_changed = Signal()


def announce_change(word_list: WordList, **details: Any) -> list[str]:
    """Send `words_changed`, and return its receivers' notes for the editor."""
    replies = words_changed.send(WordList, word_list=word_list, **details)
    return [note for _, notes in replies for note in notes or []]
