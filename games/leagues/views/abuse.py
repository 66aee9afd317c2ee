"""Reporting a league's name, or a nickname in it."""

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404

from accounts.players import player_id
from accounts.receipts import takes_receipt
from games.leagues.models import League, Member
from games.moderation.kinds import Reportable
from games.moderation.views import report_page
from games.web.requests import Request
from games.web.responses import personal, shows_and_takes_forms


@personal
@shows_and_takes_forms
def report_league(request: Request, code: str) -> HttpResponse:
    viewer = get_object_or_404(Member, league__code=code, player=player_id(request))
    members = sorted(viewer.league.members.all(), key=lambda member: member.nickname.casefold())
    items = [Reportable("league", viewer.league), *(Reportable("member", each) for each in members)]
    return report_page(request, items, back=viewer.league.get_absolute_url())


@takes_receipt
@personal
@shows_and_takes_forms
def report_invitation(request: Request, code: str) -> HttpResponse:
    invited_to = get_object_or_404(League.objects.defer("ledger"), invite_code=code)
    if not invited_to.members.exists():
        raise Http404
    return report_page(
        request, [Reportable("league", invited_to)], back=invited_to.get_invite_url()
    )
