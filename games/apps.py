from typing import Any

from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from accounts.signals import guest_signed_in
        from games.merge import merge

        def keep_what_the_guest_had(*, guest: Any, player: Any, **_: Any) -> None:
            merge(guest=guest, player=player)

        guest_signed_in.connect(keep_what_the_guest_had, weak=False, dispatch_uid="games.merge")
