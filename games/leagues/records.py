"""The leagues' part of a player's data: the download, and what a merge or a deletion loses."""

from typing import Any

from django.utils.translation import gettext as _

from accounts.models import Player
from games.leagues.digest import webhooks
from games.leagues.models import FormerMember, Member, Webhook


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


def nicknames_dropped(guest: Player, player: Player) -> list[str]:
    kept = dict(player.memberships.values_list("league", "nickname"))
    shared = guest.memberships.filter(league__in=kept).order_by("pk")
    note = _("You had two nicknames in “%(league)s”, so %(nickname)s was removed.")
    return [
        note % {"league": name, "nickname": nickname}
        for league, name, nickname in shared.values_list("league", "league__name", "nickname")
        if nickname != kept[league]
    ]


def memberships_destroyed(player: Player) -> list[str]:
    lines = []
    for member in player.memberships.select_related("league").defer("league__ledger"):
        name = {"league": member.league.name}
        if member.league.members.exclude(pk=member.pk).exists():
            lines.append(_("Your membership and points in the league “%(league)s”") % name)
        else:
            lines.append(_("The league “%(league)s”, which has no other member") % name)
        if Webhook.objects.filter(owner=member).exists():
            lines.append(_("The daily digest of “%(league)s”, which stops for everyone") % name)
    return lines


def former_wins_destroyed(player: Player) -> list[str]:
    has_won = player.former_memberships.filter(wins__isnull=False).exists()
    return [_("Your nickname among the past winners of leagues you have left")] if has_won else []


def _record(member: Member | FormerMember) -> dict[str, Any]:
    return {
        "name": member.league.name,
        "edition": member.league.edition.slug,
        "nickname": member.nickname,
        "wins": list(member.wins.order_by("last_date").values("first_date", "last_date", "points")),
    }
