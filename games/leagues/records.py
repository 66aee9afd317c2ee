"""The leagues' part of a player's data download."""

from typing import Any

from accounts.models import Player
from games.leagues.digest import webhooks
from games.leagues.models import FormerMember, Member


def memberships(player: Player) -> list[dict[str, Any]]:
    return [
        _record(member)
        | {
            "joined_at": member.joined_at,
            "digest": webhooks.record_of(member),
            "reactions_sent": list(member.reactions_sent.order_by("pk").values("date", "kind")),
            "reactions_received": list(member.reactions.order_by("pk").values("date", "kind")),
        }
        for member in player.memberships.select_related("league__edition").defer("league__ledger")
    ]


def former_memberships(player: Player) -> list[dict[str, Any]]:
    stored = player.former_memberships.select_related("league__edition").defer("league__ledger")
    return [_record(former) | {"is_barred": former.is_barred} for former in stored]


def _record(member: Member | FormerMember) -> dict[str, Any]:
    return {
        "name": member.league.name,
        "edition": member.league.edition.slug,
        "nickname": member.nickname,
        "wins": list(member.wins.order_by("last_date").values("first_date", "last_date", "points")),
    }
