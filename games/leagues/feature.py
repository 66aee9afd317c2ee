from typing import Any

from django.db.models.signals import pre_delete

from accounts.models import Player
from games.features import Feature, PlayerRows
from games.leagues import membership, moderation, records, status_lines, winners
from games.leagues.models import FormerMember, League, Member
from games.locking import lock, lock_and_delete
from games.models import Edition, Game
from games.models.site import current_site


class Leagues(Feature):
    name = "leagues"
    player_rows = [
        PlayerRows(
            model=Member,
            merge=membership.move_memberships,
            merge_drops=records.nicknames_dropped,
            deletion_destroys=records.memberships_destroyed,
            export_as="leagues",
            export=records.memberships,
            involves_friends=True,
        ),
        PlayerRows(
            model=FormerMember,
            merge=membership.move_former_memberships,
            deletion_destroys=records.former_wins_destroyed,
            export_as="former_leagues",
            export=records.former_memberships,
        ),
    ]
    reportable = {
        "league": moderation.LEAGUE_NAME,
        "member": moderation.NICKNAME,
        "former_member": moderation.FORMER_NICKNAME,
    }

    def before_deleting_player(self, player: Player) -> None:
        membership.leave_all(player)

    def before_deleting_edition(self, edition: Edition) -> None:
        lock(edition.leagues.all())

    def clear_out(self) -> None:
        lock_and_delete(League.objects.filter(members=None))
        membership.delete_unneeded(FormerMember.objects.all())

    def friends_card(self, player_id: int) -> dict[str, Any]:
        leagues = League.objects.filter(members__player=player_id).select_related("edition")
        return {"leagues": leagues.defer("ledger").order_by("name")}

    def result_context(self, player: Player, game: Game) -> dict[str, Any]:
        """Give the result panel the player's leagues, so that it keeps room for their lines."""
        if not (game.puzzle.date and game.on_time and current_site().offers(self.name)):
            return {}
        return {"memberships": player.memberships.filter(league__edition=game.puzzle.edition)}

    def result_extras(self, game: Game) -> dict[str, Any]:
        return {"rankings": status_lines.rankings(game), "date": game.puzzle.date}


feature = Leagues()
pre_delete.connect(winners.on_member_deleted, Member)
