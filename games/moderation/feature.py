from itertools import count

from django.utils.translation import gettext_lazy as _

from accounts import usernames
from accounts.models import User
from games.features import Feature, PlayerRows, TextKind
from games.moderation import records
from games.moderation.models import Complaint


def _remove_username(user: User) -> None:
    names = (f"player{number}" for number in count(user.pk))
    usernames.rename(user, next(name for name in names if not usernames.is_taken(name)))


USERNAME = TextKind(
    label=_("Username"),
    rows=User.objects.filter(player__isnull=False).select_related("player"),
    text=lambda user: user.username,
    author=lambda user: user.player.pk,
    location=lambda user: (
        "An account. If you change the name, its owner can still sign in with the old one"
    ),
    rename=usernames.rename,
    max_length=150,
    remove=_remove_username,
    removal="The account gets a neutral username. Its owner is told on their account page.",
    may_change=lambda user, admin: admin.is_superuser or not (user.is_staff or user.is_superuser),
)


class Moderation(Feature):
    name = "moderation"
    player_rows = [
        PlayerRows(
            model=Complaint,
            field="reporter",
            merge=records.move_made,
            deletion_destroys=lambda player: [],  # they stay, without the reporter
            merges_after_games=True,
            export_as="reports_made",
            export=records.made_by,
        ),
        PlayerRows(
            model=Complaint,
            field="author",
            merge=records.move_received,
            deletion_destroys=lambda player: [],  # they are the reporters', not the player's
            merges_after_games=True,
            export_as="reported_texts",
            export=records.received_by,
        ),
    ]
    reportable = {"username": USERNAME}

    def clear_out(self) -> None:
        records.delete_old_complaints()


feature = Moderation()
