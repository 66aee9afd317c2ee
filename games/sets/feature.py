from typing import Any

from django.db.models import Q
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import Player
from games.features import Feature, PlayerRows
from games.sets import editing, moderation, records, session
from games.sets.models import Pupil, WordSet


def _merge_sets(guest: Player, player: Player) -> None:
    guest.word_sets.update(owner=player)


def _sets_destroyed(player: Player) -> list[str]:
    line = _(
        "The word set “%(name)s”, with its pupils, their results and any live room that uses it"
    )
    return [line % {"name": word_set.name} for word_set in player.word_sets.order_by("pk")]


def _keep_pupils(guest: Player, player: Player) -> None:
    """Do nothing: a pupil has a player of their own, which a sign-in does not merge."""


class Sets(Feature):
    name = "sets"
    player_rows = [
        PlayerRows(
            model=WordSet,
            field="owner",
            merge=_merge_sets,
            deletion_destroys=_sets_destroyed,
            export_as="word_sets",
            export=records.export,
        ),
        PlayerRows(
            model=Pupil,
            merge=_keep_pupils,
            deletion_destroys=lambda player: [],  # no browser's own player is a pupil
            export_as="places_in_sets",
            export=records.as_pupil,
        ),
    ]
    own_players = Q(pupil__isnull=False)
    reportable = {"set": moderation.SET_NAME, "set_clue": moderation.CLUE}
    joinable = WordSet.objects.all()

    def before_deleting_player(self, player: Player) -> None:
        for word_set in player.word_sets.order_by("pk"):
            editing.delete(word_set)

    def clear_out(self) -> None:
        records.delete_old_results()

    def who_url(self, request: HttpRequest, joined: WordSet) -> str | None:
        pupil = session.current_pupil(request, joined)
        return reverse("set_who", args=[joined.invite_code]) if pupil else None

    def friends_card(self, player_id: int) -> dict[str, Any]:
        return {"has_sets": WordSet.objects.filter(owner=player_id).exists()}


feature = Sets()
