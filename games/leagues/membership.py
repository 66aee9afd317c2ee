"""Making, joining and running a league. Whatever changes its members locks it first."""

from django.db import transaction
from django.db.models import Exists, F, OuterRef, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.players import hold_player
from games import nicknames
from games.leagues import reactions, winners
from games.leagues.digest import webhooks
from games.leagues.models import MAX_MEMBERS, FormerMember, League, Member
from games.locking import lock
from games.models import Edition
from games.models.codes import new_code
from games.moderation import records as complaints
from games.rules import calendar


class CannotJoin(Exception):
    """The player cannot join the league. The message tells them why."""


@transaction.atomic
def create(
    *, player: Player, name: str, nickname: str, edition: Edition, skips_weekends: bool
) -> League:
    hold_player(player)
    league = League.objects.create(name=name, edition=edition, skips_weekends=skips_weekends)
    _admit(league, player, nickname, is_owner=True)
    return league


@transaction.atomic
def join(*, league: League, player: Player, nickname: str) -> None:
    hold_player(player)
    stored = League.objects.filter(pk=league.pk)
    lock(stored)
    taken = dict(league.members.values_list("player", "nickname"))
    if player.pk in taken:
        return
    if not stored.filter(invite_code=league.invite_code).exists():
        raise CannotJoin(_("This league has just been deleted, or has a new link."))
    if is_barred(league, player.pk):
        raise CannotJoin(
            _("You were removed from this league. Only its owner can let you back in.")
        )
    if len(taken) >= MAX_MEMBERS:
        raise CannotJoin(
            _("This league is full: it has %(count)d members.") % {"count": len(taken)}
        )
    if nicknames.is_taken(nickname, taken.values()):
        raise CannotJoin(_("Someone in this league already has that nickname."))
    _admit(league, player, nickname)


def is_barred(league: League, player_id: int | None) -> bool:
    return league.former_members.filter(player=player_id, is_barred=True).exists()


@transaction.atomic
def configure(league: League, *, name: str, skips_weekends: bool) -> None:
    """Save the league's settings. Weeks and months that have closed keep their winners."""
    winners.record(league.pk)
    stored = League.objects.filter(pk=league.pk)
    stored.update(name=name)
    if stored.exclude(skips_weekends=skips_weekends).update(skips_weekends=skips_weekends):
        webhooks.follow_weekends(league)


@transaction.atomic
def remove(member: Member, *, bar: bool = False) -> None:
    """Take a member out of the league, and with `bar` stop them from joining again.

    Their nickname stays beside what they won, and reports of it wait in case they come back. A
    league with no members left is deleted.
    """
    lock(Player.objects.filter(pk=member.player_id))
    league = League.objects.filter(pk=member.league_id)
    lock(league)
    winners.record(member.league_id)
    stored = Member.objects.filter(pk=member.pk).first()
    reports = complaints.about("member", member.pk)
    if stored and (bar or stored.wins.exists() or reports.exists()):
        former = FormerMember.objects.create(
            league_id=stored.league_id,
            player_id=stored.player_id,
            nickname=stored.nickname,
            is_barred=bar,
        )
        stored.wins.update(former_member=former)
        complaints.retarget(reports, "former_member", former.pk)
    member.delete()
    league.filter(members=None).delete()


@transaction.atomic
def leave_all(player: Player) -> None:
    for member in player.memberships.order_by("league"):
        remove(member)


@transaction.atomic
def expel(member: Member, *, keep_link: bool = False) -> None:
    """Remove a member against their will.

    They know the invitation link, so it is replaced or, with `keep_link`, they are barred.
    """
    league = member.league
    remove(member, bar=keep_link)
    if not keep_link:
        replace_link(league)


@transaction.atomic
def readmit(former: FormerMember) -> None:
    """Let someone who was removed join by the link again."""
    lock(League.objects.filter(pk=former.league_id))
    _lift_bars(FormerMember.objects.filter(league=former.league_id, player=former.player_id))


@transaction.atomic
def hand_over(heir: Member) -> bool:
    """Make `heir` the owner. Return False, and change nothing, if they have left."""
    lock(League.objects.filter(pk=heir.league_id))
    members = Member.objects.filter(league=heir.league_id)
    if not members.filter(pk=heir.pk).update(is_owner=True):
        return False
    members.exclude(pk=heir.pk).update(is_owner=False)
    webhooks.pass_to(heir)
    return True


def replace_link(league: League) -> None:
    League.objects.filter(pk=league.pk).update(invite_code=new_code())


def move_memberships(guest: Player, player: Player) -> None:
    """Move a guest's memberships to the player that they sign in as.

    In a league that both had joined, the player keeps their own nickname and gets the earlier date
    of joining.
    """
    for league_id in lock(League.objects.filter(members__player__in=[guest, player])):
        winners.record(league_id)  # the games that each brings must not rewrite who won
    for own in player.memberships.filter(league__in=guest.memberships.values("league")):
        theirs = guest.memberships.get(league=own.league_id)
        own.joined_at = min(own.joined_at, theirs.joined_at)
        own.counts_from = min(filter(None, [own.counts_from, theirs.counts_from]), default=None)
        own.is_owner |= theirs.is_owner
        own.save()
        winners.move(theirs, own)
        reactions.move(theirs, own)
        webhooks.move(theirs, own)
        theirs.delete()
    guest.memberships.update(player=player)
    player.memberships.update(revision=F("revision") + 1)


def move_former_memberships(guest: Player, player: Player) -> None:
    """Move a guest's former memberships, lifting bars from leagues that the player is in."""
    guest.former_memberships.update(player=player)
    _lift_bars(player.former_memberships.filter(league__in=player.memberships.values("league")))


def delete_unneeded(former_members: QuerySet[FormerMember]) -> None:
    """Delete the former members who are not barred, have won nothing and are not reported."""
    is_reported = Exists(complaints.about("former_member", OuterRef("pk")))
    former_members.filter(~is_reported, is_barred=False, wins=None).delete()


def _admit(league: League, player: Player, nickname: str, *, is_owner: bool = False) -> None:
    """Add a member. People often play first and join afterwards, so every open date counts."""
    now = timezone.now()
    member = league.members.create(
        player=player,
        nickname=nickname,
        is_owner=is_owner,
        joined_at=now,
        counts_from=calendar.earliest_open(now),
    )
    for former in league.former_members.filter(player=player):
        complaints.retarget(complaints.about("former_member", former.pk), "member", member.pk)


def _lift_bars(former_members: QuerySet[FormerMember]) -> None:
    former_members.update(is_barred=False)
    delete_unneeded(former_members)
