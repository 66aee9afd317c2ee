from typing import Any

from django.db.models.signals import pre_delete

from accounts.models import Player
from games.features import Feature, Finish, PlayerRows, ResultLine
from games.leagues import membership, moderation, records, status_lines, winners
from games.leagues.models import FormerMember, League, Member
from games.leagues.templatetags.leagues import in_words
from games.locking import lock, lock_and_delete
from games.models import Edition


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

    def result_line(self, finish: Finish) -> ResultLine | None:
        """Give the player's rank in a league. Several leagues take turns, a day each."""
        day = finish.game.puzzle.date
        rankings = [each for each in status_lines.rankings(finish.game) if each.day_rank]
        if not (day and rankings):
            return None
        ranking = rankings[day.toordinal() % len(rankings)]
        url = ranking.url if finish.is_today else f"{ranking.url}?day={day.isoformat()}"
        return ResultLine("league", ranking.name, in_words(ranking, finish.is_today), url)


feature = Leagues()
pre_delete.connect(winners.on_member_deleted, Member)
