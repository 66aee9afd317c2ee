from uuid import UUID

from django.db.models.signals import post_delete, post_save
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import Device, Player
from accounts.players import current_player
from games.features import Feature, Finish, PlayerRows, ResultLine
from games.reminders import offer, reach, subscriptions
from games.reminders.models import Reminder


def _dropped(guest: Player, player: Player) -> list[str]:
    if guest.reminders.count() + player.reminders.count() <= subscriptions.MAX_BROWSERS:
        return []
    note = _("Only the newest %(count)d daily reminders were kept.")
    return [note % {"count": subscriptions.MAX_BROWSERS}]


def _destroyed(player: Player) -> list[str]:
    return [_("Your daily reminders")] if player.reminders.exists() else []


class Reminders(Feature):
    name = "reminders"
    player_rows = [
        PlayerRows(
            model=Reminder,
            merge=subscriptions.move,
            merges_after_games=True,
            merge_drops=_dropped,
            deletion_destroys=_destroyed,
            export_as="reminders",
            export=subscriptions.records,
        )
    ]

    def forget_browser(self, browser: UUID | None) -> None:
        subscriptions.turn_off(browser)

    def result_line(self, finish: Finish) -> ResultLine | None:
        request = finish.request
        if len(finish.history) < offer.WINS or not reach.can_remind(request):
            return None
        if not offer.is_due(current_player(request), finish.game):
            return None
        url = reverse("reminder", query={"edition": finish.edition.slug})
        return ResultLine("invitation", _("Get a daily reminder"), url=url)


feature = Reminders()
post_save.connect(subscriptions.on_device_saved, Device)
post_delete.connect(subscriptions.on_device_deleted, Device)
