"""What only a league's owner can do."""

from copy import copy
from http import HTTPStatus

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST, require_safe

from accounts.receipts import drop_receipts, takes_receipt, takes_receipt_if
from games.leagues import membership
from games.leagues.digest import views as digest
from games.leagues.export import results_csv
from games.leagues.forms import EditLeagueForm
from games.leagues.models import League, Member
from games.leagues.views.members import member_or_404
from games.locking import lock_and_delete
from games.web.requests import Request
from games.web.responses import (
    csv_download,
    form_status,
    personal,
    see_other,
    shows_and_takes_forms,
    unless_gone,
)


@takes_receipt_if(lambda fields: fields.get("digest") == "test")
@sensitive_post_parameters("webhook_url")
@personal
@shows_and_takes_forms
def manage(request: Request, code: str) -> HttpResponse:
    owner = _owner(request, code)
    if digest.is_change(request):
        return digest.change(request, owner)
    if request.method != "POST":
        return _page(request, owner, EditLeagueForm(instance=owner.league), HTTPStatus.OK)
    with transaction.atomic():
        league = get_object_or_404(League.objects.select_for_update(), pk=owner.league_id)
        form = EditLeagueForm(request.POST, instance=copy(league))
        if form.is_valid():
            membership.configure(league, **form.cleaned_data)
            return _saved(request, league)
    return _page(request, owner, form, form_status(form))


@takes_receipt
@personal
@require_POST
def replace_link(request: Request, code: str) -> HttpResponse:
    league = _owner(request, code).league
    membership.replace_link(league)
    return _saved(request, league)


@personal
@require_POST
def remove_member(request: Request, code: str) -> HttpResponse:
    owner = _owner(request, code)
    if not (member := _chosen_member(request, owner)):
        sent = request.POST.get("member", "")
        if not (sent.isdecimal() and len(sent) < 19) or Member.objects.filter(pk=sent).exists():
            return _no_such_member(request, owner)
        messages.info(
            request, _("That person is no longer in this league.")
        )  # as after a second tap
        return see_other(owner.league.get_absolute_url())
    keep_link = "keep_link" in request.POST
    membership.expel(member, keep_link=keep_link)
    if keep_link:
        messages.success(
            request, _("Member removed. The invite link still works for everyone else.")
        )
    else:
        messages.success(
            request,
            _("Member removed. The league has a new invite link, and the old one no longer works."),
        )
    return see_other(owner.league.get_absolute_url())


@personal
@require_POST
def readmit(request: Request, code: str) -> HttpResponse:
    league = _owner(request, code).league
    for former in league.former_members.filter(is_barred=True):
        if str(former.pk) == request.POST.get("former_member"):
            membership.readmit(former)
            messages.success(request, _("They can now rejoin with the invite link."))
    return see_other(reverse("manage", args=[code]))


@personal
@require_POST
def hand_over(request: Request, code: str) -> HttpResponse:
    try:
        owner = _owner(request, code)
    except PermissionDenied:
        member = member_or_404(request, code)
        if _chosen_member(request, member) != member.league.owner():
            raise
        return see_other(member.league.get_absolute_url())  # a second tap: it is theirs already
    heir = _chosen_member(request, owner)
    if not (heir and membership.hand_over(heir)):
        return _no_such_member(request, owner)
    return _saved(request, owner.league)


@personal
@require_POST
def delete(request: Request, code: str) -> HttpResponse:
    with unless_gone(League.objects.filter(code=code)):
        lock_and_delete(League.objects.filter(pk=_owner(request, code).league_id))
    drop_receipts(request)
    messages.success(request, _("League deleted."))
    return see_other(reverse("friends"))


@personal
@require_safe
def export(request: Request, code: str) -> HttpResponse:
    return csv_download("league.csv", results_csv(_owner(request, code).league))


def _owner(request: Request, code: str) -> Member:
    member = member_or_404(request, code)
    owner = member.league.owner()
    if owner is None:  # it has just been deleted
        raise Http404
    if member != owner:
        raise PermissionDenied
    return member


def _chosen_member(request: Request, owner: Member) -> Member | None:
    for member in owner.league.members.exclude(pk=owner.pk):
        if str(member.pk) == request.POST.get("member"):
            return member
    return None


def _no_such_member(request: Request, owner: Member) -> HttpResponse:
    messages.error(request, _("That person is no longer in this league, so nothing was changed."))
    return _page(request, owner, EditLeagueForm(instance=owner.league), HTTPStatus.NOT_FOUND)


def _page(request: Request, owner: Member, form: EditLeagueForm, status: int) -> HttpResponse:
    league = owner.league
    others = league.members.exclude(pk=owner.pk).order_by("nickname")
    context = {"form": form, "name": league.name, "code": league.code, "others": others}
    context["barred"] = league.former_members.filter(is_barred=True).order_by("nickname")
    context |= digest.manage_context(owner)
    return render(request, "leagues/manage.html", context, status=status)


def _saved(request: Request, league: League) -> HttpResponse:
    messages.success(request, _("Saved"))
    return see_other(league.get_absolute_url())
