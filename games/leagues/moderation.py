"""What can be reported in a league, and how an admin changes it."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from games import nicknames
from games.features import TextKind
from games.leagues.models import FormerMember, League, Member
from games.locking import lock
from games.models.games import MAX_NICKNAME_LENGTH
from games.moderation.neutral_names import language_of, neutral_nickname


def _rename_league(league: League, name: str) -> None:
    League.objects.filter(pk=league.pk).update(name=name)


def _remove_league_name(league: League) -> None:
    owner = league.owner()
    with language_of(owner.player if owner else Player()):
        _rename_league(league, gettext("League %(number)d") % {"number": league.pk})


@transaction.atomic
def _rename_member(member: Member, nickname: str) -> None:
    if nicknames.is_taken(nickname, _lock_other_nicknames(member)):
        raise ValidationError("Someone in this league already has that nickname.")
    Member.objects.filter(pk=member.pk).update(nickname=nickname)
    _rename_former(member, nickname)


def _rename_former(member: Member | FormerMember, nickname: str) -> None:
    """Change the name beside what the player won in this league before they left it."""
    earlier = FormerMember.objects.filter(league=member.league_id, player=member.player_id)
    earlier.update(nickname=nickname)


def _remove_former_nickname(former: FormerMember) -> None:
    taken = [former.nickname, *former.league.members.values_list("nickname", flat=True)]
    _rename_former(former, neutral_nickname(former.player, taken))


@transaction.atomic
def _remove_nickname(member: Member) -> None:
    taken = [member.nickname, *_lock_other_nicknames(member)]
    _rename_member(member, neutral_nickname(member.player, taken))


def _lock_other_nicknames(member: Member) -> list[str]:
    """Return the others' nicknames, and lock the league so that nobody joins meanwhile."""
    lock(League.objects.filter(pk=member.league_id))
    others = Member.objects.filter(league=member.league_id).exclude(pk=member.pk)
    return list(others.values_list("nickname", flat=True))


LEAGUE_NAME = TextKind(
    label=_("League name"),
    rows=League.objects.defer("ledger").select_related("edition"),
    text=lambda league: league.name,
    author=lambda league: owner.player_id if (owner := league.owner()) else None,
    location=lambda league: f"A league that plays {league.edition}",
    rename=_rename_league,
    max_length=60,
    remove=_remove_league_name,
    removal="The league gets a neutral name, and keeps its members and points.",
)
NICKNAME = TextKind(
    label=_("Nickname"),
    rows=Member.objects.select_related("league").defer("league__ledger"),
    text=lambda member: member.nickname,
    author=lambda member: member.player_id,
    location=lambda member: f"In the league “{member.league}”",
    rename=_rename_member,
    max_length=MAX_NICKNAME_LENGTH,
    remove=_remove_nickname,
    removal="The member gets a neutral nickname, and keeps their place and points.",
)
FORMER_NICKNAME = TextKind(
    label=_("Nickname"),
    rows=FormerMember.objects.filter(Q(wins__isnull=False) | Q(is_barred=True)),
    text=lambda former: former.nickname,
    author=lambda former: former.player_id,
    location=lambda former: f"Still shown in the league “{former.league}”, which they left",
    rename=_rename_former,
    max_length=MAX_NICKNAME_LENGTH,
    remove=_remove_former_nickname,
    removal="The former member gets a neutral nickname, and keeps what they won.",
)
