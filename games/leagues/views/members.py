"""Making, joining and leaving a league."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.players import current_player, player_id
from accounts.receipts import drop_receipts, takes_receipt
from games.leagues import membership
from games.leagues.digest.status import notice
from games.leagues.forms import NewLeagueForm
from games.leagues.models import League, Member
from games.models import Edition
from games.web.forms import NicknameForm
from games.web.missing import Missing, get_or_explain
from games.web.players import stored_creator, stored_player
from games.web.requests import Request
from games.web.responses import form_status, personal, see_other, shows_and_takes_forms

NOT_A_MEMBER = "leagues/not_a_member.html"
"""Also shown for a league that does not exist, so that a stranger cannot tell them apart."""


@takes_receipt
@personal
@shows_and_takes_forms
def new(request: Request) -> HttpResponse:
    form = NewLeagueForm(
        request.POST if request.method == "POST" else None,
        offered=list(Edition.objects.known_to(player_id(request))),
        initial={"edition": request.GET.get("edition")},
    )
    if not form.is_valid():
        return render(request, "leagues/new.html", {"form": form}, status=form_status(form))
    return see_other(
        membership.create(player=stored_creator(request), **form.cleaned_data).get_absolute_url()
    )


@takes_receipt
@personal
@shows_and_takes_forms
def join(request: Request, code: str) -> HttpResponse:
    league = invited_or_404(code)
    if league.members.filter(player=player_id(request)).exists():
        return see_other(league.get_absolute_url())
    form = NicknameForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            membership.join(league=league, player=stored_player(request), **form.cleaned_data)
            return see_other(league.get_absolute_url())
        except membership.CannotJoin as refusal:
            form.add_error("nickname", str(refusal))
    context = {"form": form, "name": league.name, "edition": league.edition.label}
    context["is_barred"] = membership.is_barred(league, player_id(request))
    context["digest"] = notice(league)
    return render(request, "leagues/join.html", context, status=form_status(form))


@personal
@require_POST
def leave(request: Request, code: str) -> HttpResponse:
    if member := Member.objects.filter(league__code=code, player=player_id(request)).first():
        membership.remove(member)
        drop_receipts(request)
        messages.success(request, _("You have left the league."))
    return see_other(reverse("friends"))


def invited_or_404(code: str) -> League:
    template = "leagues/missing_invitation.html"
    league = get_or_explain(League.objects.defer("ledger"), template, invite_code=code)
    if not league.members.exists():  # an admin deleted its last, and no job has cleared it out yet
        raise Missing(template)
    return league


def member_or_404(request: Request, code: str) -> Member:
    members = Member.objects.select_related("league__edition")
    player = current_player(request).pk
    return get_or_explain(members, NOT_A_MEMBER, league__code=code, player=player)
