"""Reporting a league's name, or a nickname in it."""

from django.http import HttpResponse

from accounts.receipts import takes_receipt
from games.leagues.views.members import invited_or_404, member_or_404
from games.moderation.kinds import Reportable
from games.moderation.views import report_page
from games.web.requests import Request
from games.web.responses import personal, shows_and_takes_forms


@personal
@shows_and_takes_forms
def report_league(request: Request, code: str) -> HttpResponse:
    viewer = member_or_404(request, code)
    members = sorted(viewer.league.members.all(), key=lambda member: member.nickname.casefold())
    items = [Reportable("league", viewer.league), *(Reportable("member", each) for each in members)]
    return report_page(request, items, back=viewer.league.get_absolute_url())


@takes_receipt
@personal
@shows_and_takes_forms
def report_invitation(request: Request, code: str) -> HttpResponse:
    invited_to = invited_or_404(code)
    return report_page(
        request, [Reportable("league", invited_to)], back=invited_to.get_invite_url()
    )
