from datetime import date
from typing import Any

from django.apps import AppConfig
from django.urls import register_converter


class DateConverter:
    """Matches `<date:day>` in a route, written as YYYY-MM-DD."""

    regex = "[0-9]{4}-[0-9]{2}-[0-9]{2}"
    to_python = staticmethod(date.fromisoformat)
    to_url = staticmethod(str)


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from accounts.signals import deleting_account, guest_signed_in
        from games import features, schedule
        from games.player_data.records import erase
        from games.player_data.signin import on_guest_signed_in
        from games.words.signals import words_changed

        def follow_words(*, sender: Any, signal: Any, word_list: Any, **details: Any) -> list[str]:
            return schedule.follow_words(word_list, **details)

        def erase_account(*, player: Any, **details: Any) -> None:
            erase(player, keep_admin_log=True)

        register_converter(DateConverter, "date")
        guest_signed_in.connect(on_guest_signed_in)
        deleting_account.connect(erase_account, weak=False, dispatch_uid="games.player_data")
        words_changed.connect(follow_words, weak=False, dispatch_uid="games.schedule")
        features.installed()  # each connects its own signals
